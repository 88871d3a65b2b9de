// The public play API: judging, scoring and invalid arguments.
#include "formats/json/write.h"
#include "notefall/notefall.h"
#include "support/sandbox.h"

#include <cJSON.h>

static notefall_song *open_song(void)
{
    write_json("c.json", "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0, 'length': 1},"
                         "{'time': 3, 'lane': 1}, {'time': 4, 'lane': 2, 'type': 'mine'}]}");
    return notefall_song_open("c.json", NULL);
}

static void assert_next(notefall_play *play, notefall_outcome_kind kind, int note,
                        const char *grade, int64_t error_us)
{
    notefall_outcome got;
    assert_true(notefall_play_poll(play, &got));
    assert_int_equal(got.kind, kind);
    assert_int_equal(got.note, note);
    assert_int_equal(got.lane, note); // As open_song lays them out.
    assert_string_equal(notefall_play_grade_name(play, got.grade), grade);
    assert_int_equal(got.error_us, error_us);
}

TEST(keys_become_outcomes_states_and_a_score)
{
    notefall_song *song = open_song();
    notefall_play *play = notefall_play_create(notefall_song_chart(song, 0), NULL, 1, NULL);
    assert_int_equal(notefall_play_note_state(play, 0), NOTEFALL_STATE_WAITING);
    assert_true(notefall_play_key(play, 970000, 0, true));
    assert_next(play, NOTEFALL_OUTCOME_HIT, 0, "great", -30000);
    assert_int_equal(notefall_play_note_state(play, 0), NOTEFALL_STATE_HELD);
    assert_true(notefall_play_advance(play, 2500000));
    assert_int_equal(notefall_play_combo(play), 2);
    assert_false(notefall_play_is_finished(play));
    notefall_play_key(play, 3900000, 2, true);
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    assert_next(play, NOTEFALL_OUTCOME_TAIL, 0, "perfect", 0);
    assert_next(play, NOTEFALL_OUTCOME_MISSED, 1, "miss", 0);
    assert_next(play, NOTEFALL_OUTCOME_EXPLODED, 2, "miss", 0);
    assert_false(notefall_play_poll(play, &(notefall_outcome){0}));
    assert_int_equal(notefall_play_note_state(play, 0), NOTEFALL_STATE_DONE);
    assert_int_equal(notefall_play_note_state(play, 1), NOTEFALL_STATE_PASSED);
    assert_true(notefall_play_is_finished(play));
    assert_near(notefall_play_accuracy(play), 45, 1e-9);
    assert_int_equal(notefall_play_combo(play), 0);
    notefall_play_destroy(play);
    notefall_song_close(song);
}

static void assert_refused(const notefall_chart *chart, const char *ruleset, double rate,
                           const char *why)
{
    notefall_error *error;
    assert_null(notefall_play_create(chart, ruleset, rate, &error));
    assert_contains(notefall_error_message(error), why);
    notefall_error_free(error);
}

TEST(misuse_is_refused_and_changes_nothing)
{
    notefall_song *song = open_song();
    const notefall_chart *chart = notefall_song_chart(song, 0);
    assert_refused(notefall_song_chart(song, 1), NULL, 1, "no such chart");
    assert_refused(chart, "osu-od11", 1, "no ruleset \"osu-od11\"");
    assert_refused(chart, "", 1, "no ruleset");
    const double rates[] = {0, -1, 0.499, 2.001, NAN, INFINITY};
    for (size_t i = 0; i < NF_COUNT(rates); i++) {
        assert_refused(chart, NULL, rates[i], "the rate must be");
    }
    notefall_play *play = notefall_play_create(chart, "standard", 2, NULL);
    assert_false(notefall_play_key(play, 9000000, -1, true) ||
                 notefall_play_key(play, 9000000, 4, true) ||
                 notefall_play_key(play, 9000000, 256, true) ||
                 notefall_play_key(play, INT64_MIN, 0, true) ||
                 notefall_play_advance(play, NOTEFALL_MAX_TIME_US + 1));
    assert_int_equal(notefall_play_note_state(play, 0), NOTEFALL_STATE_WAITING);
    assert_int_equal(notefall_play_note_state(play, -1), NOTEFALL_STATE_NO_SUCH_NOTE);
    assert_int_equal(notefall_play_note_state(play, 3), NOTEFALL_STATE_NO_SUCH_NOTE);
    assert_true(!notefall_play_grade_name(play, -1) && !notefall_play_grade_name(play, 5));
    assert_int_equal(notefall_play_grade_tally(play, 5), -1);
    notefall_play_destroy(play);
    notefall_play_destroy(NULL);
    notefall_song_close(song);
}

static void write_inputs(const nf_inputs *inputs)
{
    nf_text text = {0};
    nf_text_add(&text, "{'inputs': [");
    NF_EACH (const nf_input, input, *inputs) {
        nf_text_printf(&text, "{'time': %.6f, 'lane': %d, 'down': %s},", nf_seconds(input->time_us),
                       input->lane, input->down ? "true" : "false");
    }
    nf_text_add(&text, "]}");
    write_json("in.json", keep(text.items));
}

static double number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void assert_matches_report(const notefall_play *play, const char *text)
{
    cJSON *report = cJSON_Parse(text);
    assert_non_null(report);
    const cJSON *counts = cJSON_GetObjectItem(report, "counts");
    assert_near(notefall_play_accuracy(play), number(report, "accuracy"), 1e-6);
    assert_near(notefall_play_max_combo(play), number(report, "max_combo"), 0);
    assert_string_equal(notefall_play_letter(play),
                        cJSON_GetStringValue(cJSON_GetObjectItem(report, "letter")));
    assert_int_equal(notefall_play_grade_count(play), cJSON_GetArraySize(counts));
    for (int grade = 0; grade < notefall_play_grade_count(play); grade++) {
        assert_near(notefall_play_grade_tally(play, grade),
                    number(counts, notefall_play_grade_name(play, grade)), 0);
    }
    cJSON_Delete(report);
}

static void compare_with_command(const nf_inputs *inputs, const char *ruleset, double rate)
{
    notefall_song *song = notefall_song_open("c.json", NULL);
    assert_non_null(song);
    notefall_play *play = notefall_play_create(notefall_song_chart(song, 0), ruleset, rate, NULL);
    assert_non_null(play);
    NF_EACH (const nf_input, input, *inputs) {
        notefall_play_advance(play, input->time_us - 7 * NF_MS); // As a frame would.
        notefall_play_key(play, input->time_us, input->lane, input->down);
    }
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    assert_true(notefall_play_is_finished(play));
    const result judged = notefall("judge", "c.json", "--inputs", "in.json", "--json", "--ruleset",
                                   ruleset, "--rate", keep(nf_string_printf("%.9f", rate)));
    assert_matches_report(play, judged.out);
    notefall_play_destroy(play);
    notefall_song_close(song);
}

TEST(the_score_matches_the_judge_command)
{
    static const char *const rulesets[] = {"standard", "osu",    "osu-od3", "etterna-j4",
                                           "itg",      "quaver", "own.json"};
    static const double rates[] = {0.5, 1, 1.23456789, 2};
    write_json("own.json", notefall("ruleset", "etterna-j7").out);
    nf_random random = {7};
    for (size_t r = 0; r < NF_COUNT(rates); r++) {
        nf_chart chart = random_chart(&random, 300, 60 * NF_MS);
        nf_chart_set_text(&chart, NF_AUDIO, "a.ogg");
        chart.osu_od = 5;
        nf_inputs inputs = random_inputs(&random, &chart);
        write_json("c.json", keep(nf_json_chart_write(&(nf_song){&chart, 1, 1}).items));
        write_inputs(&inputs);
        for (size_t i = 0; i < NF_COUNT(rulesets); i++) {
            compare_with_command(&inputs, rulesets[i], rates[r]);
        }
        free(inputs.items);
        nf_chart_free(&chart);
    }
}

TEST(a_ruleset_in_the_players_notefall_folder_is_not_looked_for)
{
    write_json("home/rulesets/mine.json", notefall("ruleset", "itg").out);
    assert_int_equal(notefall("ruleset", "mine").status, 0);
    notefall_song *song = open_song();
    assert_null(notefall_play_create(notefall_song_chart(song, 0), "mine", 1, NULL));
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(keys_become_outcomes_states_and_a_score),
        sandboxed(misuse_is_refused_and_changes_nothing),
        sandboxed(a_ruleset_in_the_players_notefall_folder_is_not_looked_for),
        sandboxed(the_score_matches_the_judge_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
