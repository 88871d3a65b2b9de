// Writing and reading replays through the public API.
#include "notefall/notefall.h"
#include "support/sandbox.h"

#include <string.h>

static notefall_play *read_text(const notefall_song *song, const char *text, notefall_error **error)
{
    return notefall_play_read_replay(song, "r.json", text, strlen(text), error);
}

// Hits each note a little early or late, and returns the replay.
static const char *play_with_timing_errors(const notefall_chart *chart,
                                           const notefall_play_options *options)
{
    nf_random random = {options->seed};
    notefall_play *play = notefall_play_create_with(chart, options, NULL);
    notefall_note note;
    for (int i = 0; notefall_chart_note(notefall_play_chart(play), i, &note); i++) {
        const int64_t at_us = note.time_us + nf_random_between(&random, -40000, 40000);
        notefall_play_key(play, at_us, note.lane, true);
        notefall_play_key(play, at_us + 1000, note.lane, false);
    }
    assert_true(notefall_play_max_combo(play) > 1);
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    notefall_play_key(play, 0, 0, true); // It counts as 48 hours in.
    const char *replay = keep(nf_string_copy(notefall_play_write_replay(play)));
    notefall_play_destroy(play);
    return replay;
}

static void assert_round_trip(const char *path, int index, const notefall_play_options *options)
{
    notefall_song *song = notefall_song_open(path, NULL);
    const char *replay = play_with_timing_errors(notefall_song_chart(song, index), options);
    write_bytes("r.json", replay, strlen(replay));
    assert_string_equal(notefall("judge", path, "--inputs", "r.json", "--json").out, replay);

    notefall_play *watched = read_text(song, replay, NULL);
    const notefall_play_options got = notefall_play_get_options(watched);
    assert_true(got.autoplay && got.rate == options->rate && got.seed == options->seed);
    assert_int_equal(got.modifiers, options->modifiers);
    assert_int_equal(got.start_us, options->start_us);
    assert_int_equal(notefall_play_max_combo(watched), 0); // Its keys are fed by advancing.
    notefall_play_advance(watched, NOTEFALL_MAX_TIME_US);
    assert_string_equal(notefall_play_write_replay(watched), replay);
    notefall_play_destroy(watched);
    notefall_song_close(song);
}

TEST(a_replay_gives_the_same_result_in_the_library_and_on_the_command_line)
{
    write_json("c.sm", "#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;"
                       "#NOTES:dance-single::Hard:9::1000\n0100\n0010\n0001,1000\n0010;");
    notefall_play_options options = {.ruleset = "etterna-j5",
                                     .rate = 1.25,
                                     .modifiers =
                                         NOTEFALL_MODIFIER_SHUFFLE | NOTEFALL_MODIFIER_LIFE_GAUGE,
                                     .start_us = 250000};
    for (options.seed = 1; options.seed < 4; options.seed++) {
        assert_round_trip("c.sm", 1, &options);
    }
}

TEST(the_seed_chooses_a_charts_random_parts_as_it_does_in_the_game)
{
    write_json("c.bms",
               "#BPM 120\n#RANDOM 2\n#IF 1\n#00111:010101\n#ENDIF\n#IF 2\n#00112:0101\n#ENDIF\n");
    notefall_play_options options = notefall_play_default_options();
    for (options.seed = 0; options.seed < 6; options.seed++) {
        assert_round_trip("c.bms", 0, &options);
    }
}

TEST(a_replay_stored_by_1_0_0_is_read)
{
    notefall_song *song = notefall_song_open(NF_PROJECT "/tests/stored/1/chart.json", NULL);
    const char *stored = contents(NF_PROJECT "/tests/stored/1/replay.json");
    notefall_play *play = read_text(song, stored, NULL);
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    assert_string_equal(without_lamp(notefall_play_write_replay(play)), stored);
    notefall_play_destroy(play);
    notefall_song_close(song);
}

TEST(an_invalid_or_mismatched_replay_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"{'inputs': [], 'chart': 2}", "there is no chart"},
        {"{'inputs': [], 'chart_hash': '0123456789abcdef'}", "other notes"},
        {"{'inputs': [], 'ruleset': 'c.json'}", "there is no ruleset"},
        {"{'inputs': [{'time': 1, 'lane': 4, 'down': true}]}", "lane 4"},
        {"{}", "\"inputs\" is missing"}};
    write_json("c.json", "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}]}");
    notefall_song *song = notefall_song_open("c.json", NULL);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        notefall_error *error;
        assert_null(read_text(song, keep(json_text(cases[i][0]).items), &error));
        assert_contains(notefall_error_message(error), cases[i][1]);
        notefall_error_free(error);
    }
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_replay_gives_the_same_result_in_the_library_and_on_the_command_line),
        sandboxed(the_seed_chooses_a_charts_random_parts_as_it_does_in_the_game),
        sandboxed(a_replay_stored_by_1_0_0_is_read),
        sandboxed(an_invalid_or_mismatched_replay_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
