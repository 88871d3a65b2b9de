// Runs from the root of the repository, as it reads the bundled scores and charts.
#include "effects.h"
#include "loudness.h"
#include "mix.h"
#include "parse.h"
#include "rows.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char *const bundled[] = {
    "paper-lanterns", "neon-causeway", "pixel-rapids", "undertow", "clockwork-carnival",
};

static score *parse(const char *text)
{
    char error[ERROR_SIZE];
    score *song = score_parse(text, "test", error);
    if (!song) {
        fail_msg("%s", error);
        abort(); // cmocka does not declare that fail_msg() never returns.
    }
    return song;
}

static char *read_bundled(const char *folder, const char *name, const char *extension)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension);
    size_t size;
    char *text = read_file(path, &size);
    assert_non_null(text);
    return text;
}

static score *parse_bundled(const char *name)
{
    char *text = read_bundled("songs/scores", name, "score");
    score *song = parse(text);
    free(text);
    return song;
}

static void a_bad_score_names_its_line_and_cause(void **state)
{
    (void)state;
    static const struct {
        const char *text, *want;
    } cases[] = {
        {"title T\ntrack a kazoo", "test:2: error: there is no instrument 'kazoo'"},
        {"track a saw pan=2", "test:1: error: '2' is not a number from -1 to 1"},
        {"track a saw pan", "test:1: error: a number is missing"},
        {"notes a 1 h4", "test:1: error: 'h4' is not a pitch such as c4, f#3 or bb5"},
        {"notes a 1/5 c4", "test:1: error: '1/5' is not a multiple of 1/48 beat"},
        {"notes a 1 c4:4\n| c4:3", "test:2: error: 'a' stops 3 beats into bar 2; a bar has 4"},
        {"drums a 1 x.y.", "test:1: error: 'y' is not a drum step; use X, x, o or ."},
        {"swing # fine\nswing it", "test:2: error: 'it' is one word too many"},
        {"section a 1\nbass riff", "test:2: error: there is no track 'bass'"},
        {"section a 1\ntempo 2 90\ntempo 1 90",
         "test:3: error: changes must be written in time order"},
        {"track t saw\nnotes n 4 R\nsection a 1\nt n",
         "test:4: error: 'n' plays chord tones; put a 'harmony' line before it"},
        {"chart A 4\nfollow verse", "test:2: error: there is no section 'verse'"},
        {"title T\nsection a 1",
         "test:2: error: the first section must set the tempo, as in 'tempo 0 120'"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char error[ERROR_SIZE];
        assert_null(score_parse(cases[i].text, "test", error));
        assert_string_equal(error, cases[i].want);
    }
}

static void chord_tones_follow_the_harmony(void **state)
{
    (void)state;
    score *song = parse("title T\ntrack t saw\nchord C c2 g3 c4 e4\nchord GB b1 g3 b3 d4\n"
                        "notes n 1 F 4 R F\nsection a 1\ntempo 0 120\ntranspose 2\n"
                        "harmony C,GB\nt n@12");
    static const int want[] = {43 + 14, 67 + 14, 35 + 14, 43 + 14}; // g2 g4 b1 g2
    assert_int_equal(song->tracks[0].note_count, COUNT(want));
    for (int i = 0; i < COUNT(want); i++) {
        assert_int_equal(song->tracks[0].notes[i].pitch, want[i]);
    }
    score_destroy(song);
}

static int next_onset(sound audio, int from)
{
    while (from < audio.count && fabsf(audio.frames[from].left) < 0.001F) {
        from++;
    }
    return from;
}

static void onsets_land_on_their_frames_through_swing_stops_and_tempo_changes(void **state)
{
    (void)state;
    score *song = parse("title T\nswing\ntail 0.1\ntrack t block tune=2000 decay=0.002\n"
                        "drums d 1/4 x...x...x....x..\nsection a 1\n"
                        "tempo 0 120\nstop 1 0.3\ntempo 2 200\nt d");
    // The lead-in; a beat of 0.5; another and the stop; a beat and a third of 0.3.
    static const double want_seconds[] = {0.25, 0.75, 1.55, 1.95};
    sound mix = mix_song(song, NULL);
    for (int i = 0; i < COUNT(want_seconds); i++) {
        int want = frames_in(want_seconds[i]);
        assert_int_equal(next_onset(mix, want - frames_in(0.1)), want);
    }
    assert_true(sound_peak(mix) <= from_db(MASTER_CEILING_DB) + 1e-6);
    free(mix.frames);
    score_destroy(song);
}

// The calibration case of EBU Tech 3341.
static void a_sine_at_minus_23_db_measures_minus_23_lufs(void **state)
{
    (void)state;
    sound sine = sound_create(SAMPLE_RATE);
    for (int i = 0; i < sine.count; i++) {
        float sample = (float)(from_db(-23) * sin(TAU * 1000 * i / SAMPLE_RATE));
        sine.frames[i] = (frame){sample, sample};
    }
    assert_true(fabs(loudness_lufs(sine) + 23) < 0.1);
    free(sine.frames);
}

static bool is_heard(const row *played)
{
    for (int i = 0; i < played->track->note_count; i++) {
        if (played->track->notes[i].tick == played->tick) {
            return true;
        }
    }
    return false;
}

static double rest_between(const row *before, const row *after, int lane)
{
    if (before->kind == KIND_MINE || after->kind == KIND_MINE) {
        return after->seconds - before->end_seconds - MINE_SECONDS;
    }
    if (before->end > before->tick && before->lead >> lane & 1) {
        return after->seconds - before->end_seconds - RECOVERY_SECONDS;
    }
    return after->seconds - before->seconds - JACK_SECONDS;
}

static void check_playable(const score *song, const chart *made)
{
    int keys = made->recipe->keys, hands[2] = {0};
    const row *latest[MAX_KEYS] = {0};
    for (const row *r = made->rows; r < made->rows + made->count; r++) {
        assert_true(is_heard(r) && r->seconds >= FIRST_NOTE_SECONDS && r->lanes < 1U << keys);
        for (int lane = 0; lane < keys; lane++) {
            if (!(r->lanes >> lane & 1)) {
                continue;
            }
            if (latest[lane] && rest_between(latest[lane], r, lane) < -1e-9) {
                fail_msg("%s, %s: lane %d is crowded at %.3f s", song->title, made->recipe->name,
                         lane, r->seconds);
            }
            latest[lane] = r;
            hands[0] += 2 * lane < keys - 1;
            hands[1] += 2 * lane > keys - 1;
        }
    }
    assert_true(abs(hands[0] - hands[1]) * 10 < hands[0] + hands[1]);
}

static void bundled_charts_are_heard_playable_and_balanced(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT(bundled); i++) {
        score *song = parse_bundled(bundled[i]);
        for (int k = 0; k < song->recipe_count; k++) {
            chart made = chart_make(song, &song->recipes[k]);
            check_playable(song, &made);
            free(made.rows);
        }
        score_destroy(song);
    }
}

static chart chart_of_tune(score **song, const char *tune, const char *options)
{
    char text[512];
    snprintf(text, sizeof text,
             "title T\ntrack t saw\nnotes n 1/2 %s\nsection a 3\ntempo 0 120\nt _ n n\n"
             "chart A 4\nfollow a %s",
             tune, options);
    *song = parse(text);
    return chart_make(*song, &(*song)->recipes[0]);
}

static void lanes_trace_a_tune_and_mirror_its_repeat(void **state)
{
    (void)state;
    score *song;
    chart made = chart_of_tune(&song, "c4:2 e4:2 g4:2 c5:2", "t");
    static const lane_set want[] = {1, 2, 4, 8, 8, 4, 2, 1};
    assert_int_equal(made.count, COUNT(want));
    for (int i = 0; i < COUNT(want); i++) {
        assert_int_equal(made.rows[i].lanes, want[i]);
    }
    free(made.rows);
    score_destroy(song);
}

static void thinning_keeps_a_syncopation(void **state)
{
    (void)state;
    score *song;
    chart made = chart_of_tune(&song, "c4:2 d4 !e4:5", "t:3/2 hold=2");
    assert_int_equal(made.count, 4);
    assert_int_equal(made.rows[1].tick, 11 * TICKS_PER_BEAT / 2);
    assert_int_equal(made.rows[1].kind, KIND_HOLD);
    assert_int_equal(made.rows[1].end, 15 * TICKS_PER_BEAT / 2);
    free(made.rows);
    score_destroy(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_score_names_its_line_and_cause),
        cmocka_unit_test(chord_tones_follow_the_harmony),
        cmocka_unit_test(onsets_land_on_their_frames_through_swing_stops_and_tempo_changes),
        cmocka_unit_test(a_sine_at_minus_23_db_measures_minus_23_lufs),
        cmocka_unit_test(bundled_charts_are_heard_playable_and_balanced),
        cmocka_unit_test(lanes_trace_a_tune_and_mirror_its_repeat),
        cmocka_unit_test(thinning_keeps_a_syncopation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
