#include "support/sandbox.h"
#include "support/sound.h"

#include "chart/modifiers.h"
#include "gameplay/session.h"

typedef struct fixture {
    fake_device device;
    nf_chart chart;
    nf_session session;
    nf_problems problems;
} fixture;

static void start_players(fixture *f, const nf_player_spec *players, int count)
{
    const nf_session_spec spec = {f->device.mixer, .track.path = "a.wav", .scroll_speed = 1,
                                  .players = players, .player_count = count};
    nf_session_free(&f->session);
    assert_true(nf_session_start(&f->session, &spec, &f->problems));
}

// The music clicks on every whole second.
static fixture *start_session(const char *members, nf_play_options options)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 1, 40, 1, 1});
    fixture *f = NF_NEW(fixture);
    f->device = fake_device_open();
    f->chart = chart_from(members);
    start_players(f, &(nf_player_spec){&f->chart, options, NF_INPUT_LIVE, NULL}, 1);
    return f;
}

static void end_session(fixture *f)
{
    nf_session_free(&f->session);
    nf_chart_free(&f->chart);
    fake_device_close(&f->device);
    free(f);
}

static void frame(fixture *f)
{
    int64_t before_us = nf_song_clock_draw_time(&f->session.clock);
    fake_device_run(&f->device, 0.01);
    nf_session_update(&f->session, f->device.wall_us);
    assert_true(nf_song_clock_draw_time(&f->session.clock) >= before_us);
}

static void play_until(fixture *f, double seconds)
{
    while (f->session.clock.now_us < nf_us(seconds)) {
        frame(f);
    }
}

// Listens for the next click, and presses `late_ms` after it.
static void press_by_ear(fixture *f, int lane, double late_ms)
{
    for (size_t heard = f->device.clicks.count; f->device.clicks.count == heard;) {
        frame(f);
    }
    nf_session_key(&f->session, 0, lane, true, nf_us(NF_LAST(f->device.clicks) + late_ms / 1000));
}

static double last_error_ms(const fixture *f)
{
    const nf_outcome *outcome =
        &NF_LAST(*nf_judge_outcomes(f->session.players.items[0].play.judge));
    assert_int_equal(outcome->kind, NF_HIT);
    return nf_outcome_error_ms(outcome, &f->session.players.items[0].play.options);
}

TEST(offsets_are_real_time_and_separate)
{
    nf_play_options options = nf_play_options_default();
    options.rate = 1.5;
    fixture *f = start_session("'notes': [{'time': 1, 'lane': 0}]", options);
    f->session.clock.offsets = (nf_offsets){.audio_us = 8 * NF_MS, .visual_us = 100 * NF_MS};
    press_by_ear(f, 0, 10);
    assert_near(last_error_ms(f), 2, 0.02);
    assert_near((double)(nf_song_clock_draw_time(&f->session.clock) - f->session.clock.now_us),
                150000, 100);
    end_session(f);
}

TEST(the_songs_offset_is_in_song_time)
{
    nf_play_options options = nf_play_options_default();
    options.rate = 2;
    fixture *f = start_session("'notes': [{'time': 1, 'lane': 0}]", options);
    f->session.clock.offsets.song_us = 20 * NF_MS;
    press_by_ear(f, 0, 10);
    assert_near(last_error_ms(f), 0, 0.02);
    end_session(f);
}

TEST(the_hundredth_lap_of_a_loop_is_as_well_in_time_as_the_first)
{
    nf_play_options options = nf_play_options_default();
    options.start_us = 4500 * NF_MS;
    options.end_us = 5100 * NF_MS;
    fixture *f =
        start_session("'notes': [{'time': 5, 'lane': 0}, {'time': 6, 'lane': 0}]", options);
    for (int lap = 0; lap < 100; lap++) {
        play_until(f, 4.5);
        press_by_ear(f, 0, 0);
        assert_near(last_error_ms(f), 0, 0.03);
        while (!nf_session_is_over(&f->session)) {
            frame(f);
        }
        assert_int_equal(f->session.players.items[0].play.score.judgements, 1);
        options.rate = lap % 2 ? 0.75 : 1.5;
        start_players(f, &(nf_player_spec){&f->chart, options, NF_INPUT_LIVE, NULL}, 1);
    }
    end_session(f);
}

TEST(the_assist_tick_falls_on_the_note)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_ASSIST_TICK;
    fixture *f =
        start_session("'notes': [{'time': 30.37, 'lane': 0}, {'time': 30.37, 'lane': 1}]", options);
    nf_mixer_set_gain(f->device.mixer, 0); // The music's volume is not the tick's.
    nf_session_skip_intro(&f->session, &f->problems);
    play_until(f, 30.2);
    press_by_ear(f, 0, 0);
    assert_near(last_error_ms(f), 1,
                0.1); // The centre of its energy is a millisecond after its start.
    end_session(f);
}

TEST(a_hit_sound_answers_a_hit_and_no_other_press)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_HIT_SOUNDS;
    fixture *f = start_session("'notes': [{'time': 1.5, 'lane': 0}]", options);
    for (int lane = 1; lane >= 0; lane--) {
        play_until(f, 1.45);
        const size_t heard = f->device.clicks.count;
        nf_session_key(&f->session, 0, lane, true, f->device.wall_us);
        fake_device_run(&f->device, 0.06);
        assert_int_equal(f->device.clicks.count - heard, lane == 0);
    }
    end_session(f);
}

TEST(a_pause_keeps_a_hold_and_the_sync)
{
    fixture *f =
        start_session("'notes': [{'time': 3, 'lane': 0, 'length': 3}, {'time': 5, 'lane': 1}]",
                      nf_play_options_default());
    play_until(f, 2.5);
    press_by_ear(f, 0, 0);
    play_until(f, 4.5);
    for (int pauses = 0; pauses < 2; pauses++) { // The second comes during the first one's run-up.
        nf_session_pause(&f->session, f->device.wall_us);
        nf_session_key(&f->session, 0, 0, false, f->device.wall_us);
        size_t heard = f->device.clicks.count;
        fake_device_run(&f->device, 7.77);
        assert_int_equal(f->device.clicks.count, heard);
        assert_true(nf_session_resume(&f->session, &f->problems));
        assert_near(nf_seconds(f->session.clock.now_us), 2.5, 0.011);
        play_until(f, 3.5);
    }
    nf_session_key(&f->session, 0, 0, true, f->device.wall_us);
    play_until(f, 4.8);
    press_by_ear(f, 1, 0);
    assert_near(last_error_ms(f), 0, 0.02);
    play_until(f, 7);
    assert_true(nf_session_is_over(&f->session));
    assert_int_equal(f->session.players.items[0].play.score.counts[0], 3);
    assert_int_equal(f->session.players.items[0].play.inputs.count, 2);
    end_session(f);
}

TEST(a_key_let_go_in_a_pause_is_let_go_at_the_pause)
{
    fixture *f =
        start_session("'notes': [{'time': 1, 'lane': 0, 'length': 3}]", nf_play_options_default());
    press_by_ear(f, 0, 0);
    play_until(f, 2);
    nf_session_pause(&f->session, f->device.wall_us);
    nf_session_key(&f->session, 0, 0, false, f->device.wall_us + NF_SECOND);
    assert_true(nf_session_resume(&f->session, &f->problems));
    play_until(f, 5);
    assert_int_equal(NF_LAST(f->session.players.items[0].play.inputs).time_us,
                     f->session.paused_at_us);
    assert_int_equal(f->session.players.items[0].play.score.counts[4], 1);
    nf_play replay = nf_play_replay(&f->chart, &f->session.players.items[0].play.options,
                                    &f->session.players.items[0].play.inputs);
    assert_same_outcomes(&replay, &f->session.players.items[0].play);
    nf_play_free(&replay);
    end_session(f);
}

TEST(a_long_intro_can_be_skipped_and_a_short_one_gets_a_lead_in)
{
    fixture *f = start_session("'notes': [{'time': 30, 'lane': 0}]", nf_play_options_default());
    assert_true(nf_session_can_skip_intro(&f->session));
    nf_session_skip_intro(&f->session, &f->problems);
    assert_int_equal(f->session.clock.now_us, 28 * NF_SECOND);
    assert_false(nf_session_can_skip_intro(&f->session));
    play_until(f, 29.5);
    press_by_ear(f, 0, 0);
    assert_near(last_error_ms(f), 0, 0.02);
    end_session(f);
    f = start_session("'notes': [{'time': 0, 'lane': 0}]", nf_play_options_default());
    assert_int_equal(f->session.clock.now_us, -2 * NF_SECOND);
    end_session(f);
}

TEST(starting_late_skips_the_earlier_notes)
{
    nf_play_options options = nf_play_options_default();
    options.start_us = 20 * NF_SECOND;
    fixture *f =
        start_session("'notes': [{'time': 19, 'lane': 0}, {'time': 21, 'lane': 0}]", options);
    assert_int_equal(f->session.clock.now_us, 18 * NF_SECOND);
    play_until(f, 23);
    assert_int_equal(f->session.players.items[0].play.score.judgements, 1);
    end_session(f);
}

TEST(players_of_different_charts_share_one_clock_through_a_pause)
{
    const nf_play_options options = nf_play_options_default();
    fixture *f =
        start_session("'notes': [{'time': 2, 'lane': 0}, {'time': 5, 'lane': 1}]", options);
    nf_chart longer = chart_from("'keys': 7, 'notes': [{'time': 1, 'lane': 6}, {'time': 5, 'lane': "
                                 "1}, {'time': 8, 'lane': 0}]");
    nf_input keys[] = {{2030 * NF_MS, 0, true}, {4990 * NF_MS, 1, true}};
    const nf_player_spec players[] = {
        {&f->chart, options, NF_INPUT_LIVE, NULL},
        {&longer, options, NF_INPUT_LIVE, NULL},
        {&f->chart, options, NF_INPUT_REPLAY, &(nf_inputs){keys, 2, 2}},
        {&longer, options, NF_INPUT_AUTOPLAY, NULL}};
    start_players(f, players, NF_COUNT(players));
    assert_int_equal(f->session.clock.now_us,
                     -NF_SECOND); // Two seconds before anyone's first note.
    play_until(f, 3.5);
    nf_session_pause(&f->session, f->device.wall_us);
    fake_device_run(&f->device, 1.234);
    assert_true(nf_session_resume(&f->session, &f->problems));
    play_until(f, 4.5);
    press_by_ear(f, 1, 0);
    nf_session_key(&f->session, 1, 1, true, nf_us(NF_LAST(f->device.clicks) + 0.007));
    play_until(f, 8.5);
    assert_false(nf_session_is_over(&f->session));
    play_until(f, 9);
    assert_true(nf_session_is_over(&f->session));

    static const struct {
        int hits, judgements;
        double mean_ms;
    } wanted[] = {{1, 2, 0}, {1, 3, 7}, {2, 2, 10}, {3, 3, 0}};
    for (size_t i = 0; i < NF_COUNT(wanted); i++) {
        const nf_score *score = &f->session.players.items[i].play.score;
        assert_int_equal(score->hits, wanted[i].hits);
        assert_int_equal(score->judgements, wanted[i].judgements);
        assert_near(score->mean_ms, wanted[i].mean_ms, 0.02);
    }
    end_session(f);
    nf_chart_free(&longer);
}

// Each frame hands over the keys that have moved since the last, stamped with when they did.
static nf_play play_in_frames(const nf_chart *chart, const nf_inputs *keys, int fps, double speed)
{
    fake_device r = fake_device_open();
    nf_session session;
    const nf_player_spec player = {.chart = chart, .options = nf_play_options_default()};
    const nf_session_spec spec = {r.mixer, .scroll_speed = speed, .players = &player,
                                  .player_count = 1};
    assert_true(nf_session_start(&session, &spec, NULL));
    fake_device_run(&r, 0.1);
    const int64_t zero_us = r.wall_us - nf_mixer_song_time(r.mixer, r.wall_us);
    const nf_input *key = keys->items;
    for (int64_t now_us = r.wall_us; !nf_session_is_over(&session); now_us += NF_SECOND / fps) {
        fake_device_run(&r, nf_seconds(now_us - r.wall_us));
        for (; key < keys->items + keys->count && zero_us + key->time_us <= now_us; key++) {
            nf_session_key(&session, 0, key->lane, key->down, zero_us + key->time_us);
        }
        nf_session_update(&session, now_us);
    }
    const nf_play play = session.players.items[0].play;
    session.players.items[0].play = (nf_play){0};
    nf_session_free(&session);
    fake_device_close(&r);
    return play;
}

TEST(the_same_keys_score_the_same_at_any_frame_rate_and_scroll_speed)
{
    static const struct {
        int fps;
        double speed;
    } cases[] = {{30, 1}, {2, 1}, {30, 10}, {2, 10}, {60, 0.1}};
    nf_random random = {5};
    nf_chart chart = random_chart(&random, 200, 60 * NF_MS);
    nf_inputs keys = random_inputs(&random, &chart);
    nf_play smooth = play_in_frames(&chart, &keys, 1000, 1);
    assert_true(smooth.score.hits > 50);
    assert_true(smooth.score.counts[nf_ruleset_miss(&smooth.options.rules)] > 10);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_play other = play_in_frames(&chart, &keys, cases[i].fps, cases[i].speed);
        assert_same_outcomes(&smooth, &other);
        nf_play_free(&other);
    }
    nf_play_free(&smooth);
    free(keys.items);
    nf_chart_free(&chart);
}

TEST(a_key_sounds_after_the_same_delay_wherever_in_a_buffer_it_falls)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_HIT_SOUNDS;
    fixture *f = start_session(
        "'notes': [{'time': 1, 'step': 0.5, 'rows': ['x...', 'x...', 'x...', 'x...']}]", options);
    nf_mixer_set_gain(f->device.mixer, 0);
    for (int note = 0; note < 4; note++) {
        play_until(f, 1 + note * 0.5);
        const int64_t key_us = f->device.wall_us - 100 - note * 3170; // Before the next render.
        nf_session_key(&f->session, 0, 0, true, key_us);
        nf_session_key(&f->session, 0, 0, false, key_us + 1);
        play_until(f, 1.25 + note * 0.5);
        // A buffer, the margin, and the millisecond to the centre of the tick's energy.
        assert_near(NF_LAST(f->device.clicks) - nf_seconds(key_us), 0.0117, 0.0001);
    }
    assert_int_equal(f->device.clicks.count, 4);
    end_session(f);
}

static void tap_at(fixture *f, int player, int lane, double seconds)
{
    play_until(f, seconds);
    nf_session_key(&f->session, player, lane, true, f->device.wall_us);
    nf_session_key(&f->session, player, lane, false, f->device.wall_us + 1);
}

// The easier chart has other lanes, lists its sounds in another order, and has a note at 4 s whose
// sound is in the harder one's background.
TEST(a_keysound_plays_once_for_whoever_hits_it_first)
{
    const nf_play_options options = nf_play_options_default();
    fixture *f = start_session(
        "'sounds': [{'file': 'k.wav'}], 'cues': [{'time': 1, 'sound': 0, 'lane': 0}, "
        "{'time': 2, 'sound': 0, 'lane': 1}, {'time': 3, 'sound': 0, 'lane': 2}, {'time': 4, "
        "'sound': 0}], "
        "'notes': [{'time': 1, 'lane': 0}, {'time': 2, 'lane': 1}, {'time': 3, 'lane': 2}]",
        options);
    nf_chart easy = chart_from(
        "'sounds': [{'file': 'x.wav'}, {'file': 'k.wav'}], 'cues': [{'time': 1, 'sound': 1, "
        "'lane': 3}, "
        "{'time': 2, 'sound': 1, 'lane': 3}, {'time': 4, 'sound': 1, 'lane': 3}], "
        "'notes': [{'time': 1, 'lane': 3}, {'time': 2, 'lane': 3}, {'time': 4, 'lane': 3}]");
    write_clicks((click_track){"k.wav", WAV_16, 48000, 1, 0.02, 0.005, 1});
    nf_progress progress = {0};
    nf_sample_bank *bank = nf_sample_bank_load(
        &(nf_sample_bank_spec){&f->chart, (char *[]){"k.wav"}, 1, .progress = &progress}, NULL);
    const nf_player_spec players[] = {{&easy, options, NF_INPUT_LIVE, NULL},
                                      {&f->chart, options, NF_INPUT_LIVE, NULL}};
    nf_session_free(&f->session);
    assert_true(nf_session_start(&f->session,
                                 &(nf_session_spec){f->device.mixer, .track.bank = bank,
                                                    .scroll_speed = 1, players, 2, .lead = 1},
                                 NULL));

    static const struct {
        int player, lane;
        double seconds;
        size_t clicks;
    } taps[] = {{0, 3, 0.93, 1}, {1, 0, 1.03, 1}, {1, 1, 1.93, 2},
                {0, 3, 2.03, 2}, {1, 2, 3, 3},    {0, 3, 3.92, 3}};
    for (size_t i = 0; i < NF_COUNT(taps); i++) {
        tap_at(f, taps[i].player, taps[i].lane, taps[i].seconds);
        play_until(f, taps[i].seconds + 0.05);
        assert_int_equal(f->device.clicks.count, taps[i].clicks);
    }
    play_until(f, 4.2);
    assert_int_equal(f->device.clicks.count, 4);
    assert_int_equal(f->session.players.items[0].play.score.hits, 3);
    end_session(f);
    nf_sample_bank_release(bank);
    nf_chart_free(&easy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(offsets_are_real_time_and_separate),
        sandboxed(the_songs_offset_is_in_song_time),
        sandboxed(the_hundredth_lap_of_a_loop_is_as_well_in_time_as_the_first),
        sandboxed(the_assist_tick_falls_on_the_note),
        sandboxed(a_hit_sound_answers_a_hit_and_no_other_press),
        sandboxed(a_pause_keeps_a_hold_and_the_sync),
        sandboxed(a_key_let_go_in_a_pause_is_let_go_at_the_pause),
        sandboxed(a_long_intro_can_be_skipped_and_a_short_one_gets_a_lead_in),
        sandboxed(starting_late_skips_the_earlier_notes),
        sandboxed(players_of_different_charts_share_one_clock_through_a_pause),
        sandboxed(the_same_keys_score_the_same_at_any_frame_rate_and_scroll_speed),
        sandboxed(a_key_sounds_after_the_same_delay_wherever_in_a_buffer_it_falls),
        sandboxed(a_keysound_plays_once_for_whoever_hits_it_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
