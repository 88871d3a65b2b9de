#include "support/sandbox.h"
#include "support/sound.h"

#include "chart/modifiers.h"
#include "gameplay/session.h"

typedef struct bench {
    rig rig;
    nf_chart chart;
    nf_settings settings;
    nf_session session;
    nf_problems problems;
} bench;

// The music clicks on every whole second.
static bench *sit_down(const char *members, nf_play_options options)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 1, 40, 1, 1});
    bench *b = NF_NEW(bench);
    b->rig = rig_open();
    b->chart = chart_from(members);
    nf_settings_reset(&b->settings);
    nf_session_plan plan = {.chart = &b->chart,
                            .track.path = "a.wav",
                            .options = options,
                            .settings = &b->settings,
                            .mixer = b->rig.mixer};
    assert_true(nf_session_start(&b->session, &plan, &b->problems));
    return b;
}

static void get_up(bench *b)
{
    nf_session_free(&b->session);
    nf_chart_free(&b->chart);
    rig_close(&b->rig);
    free(b);
}

static void frame(bench *b)
{
    int64_t before_us = nf_session_picture_time(&b->session);
    rig_run(&b->rig, 0.01);
    nf_session_update(&b->session, b->rig.wall_us);
    assert_true(nf_session_picture_time(&b->session) >= before_us);
}

static void play_until(bench *b, double seconds)
{
    while (b->session.heard_us < nf_us(seconds)) {
        frame(b);
    }
}

// Listens for the next click, and presses `late_ms` after it.
static void press_by_ear(bench *b, int lane, double late_ms)
{
    for (size_t heard = b->rig.clicks.count; b->rig.clicks.count == heard;) {
        frame(b);
    }
    nf_session_key(&b->session, lane, true, nf_us(NF_LAST(b->rig.clicks) + late_ms / 1000));
}

static double last_error_ms(const bench *b)
{
    const nf_outcome *outcome = &NF_LAST(*nf_judge_outcomes(b->session.play.judge));
    assert_int_equal(outcome->kind, NF_HIT);
    return nf_outcome_error_ms(outcome, &b->session.play.options);
}

TEST(offsets_are_real_time_and_separate)
{
    nf_play_options options = nf_play_options_default();
    options.rate = 1.5;
    bench *b = sit_down("'notes': [{'time': 1, 'lane': 0}]", options);
    nf_settings_set(&b->settings, NF_SET_AUDIO_OFFSET, 8);
    nf_settings_set(&b->settings, NF_SET_VISUAL_OFFSET, 100);
    press_by_ear(b, 0, 10);
    assert_near(last_error_ms(b), 2, 0.02);
    assert_near((double)(nf_session_picture_time(&b->session) - b->session.heard_us), 150000, 100);
    get_up(b);
}

TEST(song_and_pack_offsets_add_up_in_song_time)
{
    nf_play_options options = nf_play_options_default();
    options.rate = 2;
    bench *b = sit_down("'notes': [{'time': 1, 'lane': 0}]", options);
    nf_settings_set(&b->settings, NF_SET_SONG_OFFSET, 11);
    nf_settings_set(&b->settings, NF_SET_PACK_OFFSET, 9);
    press_by_ear(b, 0, 10);
    assert_near(last_error_ms(b), 0, 0.02);
    get_up(b);
}

TEST(the_hundredth_lap_of_a_loop_is_as_well_in_time_as_the_first)
{
    nf_play_options options = nf_play_options_default();
    options.start_us = 4500 * NF_MS;
    options.end_us = 5100 * NF_MS;
    bench *b = sit_down("'notes': [{'time': 5, 'lane': 0}, {'time': 6, 'lane': 0}]", options);
    for (int lap = 0; lap < 100; lap++) {
        play_until(b, 4.5);
        press_by_ear(b, 0, 0);
        assert_near(last_error_ms(b), 0, 0.03);
        while (!nf_session_is_over(&b->session)) {
            frame(b);
        }
        assert_int_equal(b->session.play.score.judgements, 1);
        nf_session_plan plan = b->session.plan;
        plan.options.rate = lap % 2 ? 0.75 : 1.5;
        nf_session_free(&b->session);
        assert_true(nf_session_start(&b->session, &plan, &b->problems));
    }
    get_up(b);
}

TEST(the_assist_tick_falls_on_the_note)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_ASSIST_TICK;
    bench *b =
        sit_down("'notes': [{'time': 30.37, 'lane': 0}, {'time': 30.37, 'lane': 1}]", options);
    nf_mixer_set_gain(b->rig.mixer, 0); // The music's volume is not the tick's.
    nf_session_skip(&b->session, &b->problems);
    play_until(b, 30.2);
    press_by_ear(b, 0, 0);
    assert_near(last_error_ms(b), 1,
                0.1); // The centre of its energy is a millisecond after its start.
    get_up(b);
}

TEST(a_hit_sound_answers_a_hit_and_no_other_press)
{
    nf_play_options options = nf_play_options_default();
    options.modifiers = NF_HIT_SOUNDS;
    bench *b = sit_down("'notes': [{'time': 1.5, 'lane': 0}]", options);
    for (int lane = 1; lane >= 0; lane--) {
        play_until(b, 1.45);
        const size_t heard = b->rig.clicks.count;
        nf_session_key(&b->session, lane, true, b->rig.wall_us);
        rig_run(&b->rig, 0.06);
        assert_int_equal(b->rig.clicks.count - heard, lane == 0);
    }
    get_up(b);
}

TEST(a_pause_keeps_a_hold_and_the_sync)
{
    bench *b = sit_down("'notes': [{'time': 3, 'lane': 0, 'length': 3}, {'time': 5, 'lane': 1}]",
                        nf_play_options_default());
    play_until(b, 2.5);
    press_by_ear(b, 0, 0);
    play_until(b, 4.5);
    for (int pauses = 0; pauses < 2; pauses++) { // The second comes during the first one's run-up.
        nf_session_pause(&b->session, b->rig.wall_us);
        nf_session_key(&b->session, 0, false, b->rig.wall_us);
        size_t heard = b->rig.clicks.count;
        rig_run(&b->rig, 7.77);
        assert_int_equal(b->rig.clicks.count, heard);
        assert_true(nf_session_resume(&b->session, &b->problems));
        assert_near(nf_seconds(b->session.heard_us), 2.5, 0.011);
        play_until(b, 3.5);
    }
    nf_session_key(&b->session, 0, true, b->rig.wall_us);
    play_until(b, 4.8);
    press_by_ear(b, 1, 0);
    assert_near(last_error_ms(b), 0, 0.02);
    play_until(b, 7);
    assert_true(nf_session_is_over(&b->session));
    assert_int_equal(b->session.play.score.counts[0], 3);
    assert_int_equal(b->session.play.inputs.count, 2);
    get_up(b);
}

TEST(a_key_let_go_in_a_pause_is_let_go_at_the_pause)
{
    bench *b =
        sit_down("'notes': [{'time': 1, 'lane': 0, 'length': 3}]", nf_play_options_default());
    press_by_ear(b, 0, 0);
    play_until(b, 2);
    nf_session_pause(&b->session, b->rig.wall_us);
    nf_session_key(&b->session, 0, false, b->rig.wall_us + NF_SECOND);
    assert_true(nf_session_resume(&b->session, &b->problems));
    play_until(b, 5);
    assert_int_equal(NF_LAST(b->session.play.inputs).time_us, b->session.paused_at_us);
    assert_int_equal(b->session.play.score.counts[4], 1);
    nf_play replay = nf_play_replay(&b->chart, &b->session.play.options, &b->session.play.inputs);
    assert_same_outcomes(&replay, &b->session.play);
    nf_play_free(&replay);
    get_up(b);
}

TEST(a_long_intro_can_be_skipped_and_a_short_one_gets_a_lead_in)
{
    bench *b = sit_down("'notes': [{'time': 30, 'lane': 0}]", nf_play_options_default());
    assert_true(nf_session_can_skip(&b->session));
    nf_session_skip(&b->session, &b->problems);
    assert_int_equal(b->session.heard_us, 28 * NF_SECOND);
    assert_false(nf_session_can_skip(&b->session));
    play_until(b, 29.5);
    press_by_ear(b, 0, 0);
    assert_near(last_error_ms(b), 0, 0.02);
    get_up(b);
    b = sit_down("'notes': [{'time': 0, 'lane': 0}]", nf_play_options_default());
    assert_int_equal(b->session.heard_us, -2 * NF_SECOND);
    get_up(b);
}

TEST(starting_late_skips_the_earlier_notes)
{
    nf_play_options options = nf_play_options_default();
    options.start_us = 20 * NF_SECOND;
    bench *b = sit_down("'notes': [{'time': 19, 'lane': 0}, {'time': 21, 'lane': 0}]", options);
    assert_int_equal(b->session.heard_us, 18 * NF_SECOND);
    play_until(b, 23);
    assert_int_equal(b->session.play.score.judgements, 1);
    get_up(b);
}

// Each frame hands over the keys that have moved since the last, stamped with when they did.
static nf_play play_in_frames(const nf_chart *chart, const nf_inputs *keys, int fps, double speed)
{
    rig r = rig_open();
    nf_settings settings;
    nf_session session;
    nf_settings_reset(&settings);
    nf_settings_set(&settings, NF_SET_SPEED, speed);
    const nf_session_plan plan = {.chart = chart,
                                  .options = nf_play_options_default(),
                                  .settings = &settings,
                                  .mixer = r.mixer};
    assert_true(nf_session_start(&session, &plan, NULL));
    rig_run(&r, 0.1);
    const int64_t zero_us = r.wall_us - nf_mixer_song_time(r.mixer, r.wall_us);
    const nf_input *key = keys->items;
    for (int64_t now_us = r.wall_us; !nf_session_is_over(&session); now_us += NF_SECOND / fps) {
        rig_run(&r, nf_seconds(now_us - r.wall_us));
        for (; key < keys->items + keys->count && zero_us + key->time_us <= now_us; key++) {
            nf_session_key(&session, key->lane, key->down, zero_us + key->time_us);
        }
        nf_session_update(&session, now_us);
    }
    const nf_play play = session.play;
    session.play = (nf_play){0};
    nf_session_free(&session);
    rig_close(&r);
    return play;
}

TEST(the_same_keys_score_the_same_at_any_frame_rate_and_scroll_speed)
{
    static const struct {
        int fps;
        double speed;
    } cases[] = {{30, 1}, {2, 1}, {30, NF_MAX_SPEED}, {2, NF_MAX_SPEED}, {60, NF_MIN_SPEED}};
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(offsets_are_real_time_and_separate),
        sandboxed(song_and_pack_offsets_add_up_in_song_time),
        sandboxed(the_hundredth_lap_of_a_loop_is_as_well_in_time_as_the_first),
        sandboxed(the_assist_tick_falls_on_the_note),
        sandboxed(a_pause_keeps_a_hold_and_the_sync),
        sandboxed(a_key_let_go_in_a_pause_is_let_go_at_the_pause),
        sandboxed(a_long_intro_can_be_skipped_and_a_short_one_gets_a_lead_in),
        sandboxed(starting_late_skips_the_earlier_notes),
        sandboxed(a_hit_sound_answers_a_hit_and_no_other_press),
        sandboxed(the_same_keys_score_the_same_at_any_frame_rate_and_scroll_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
