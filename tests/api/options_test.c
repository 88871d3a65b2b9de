// Charts from memory, tempo, and the options of a play.
#include "notefall/notefall.h"
#include "support/sandbox.h"

#include <string.h>

static notefall_song *open_text(const char *name, const char *single_quoted, notefall_error **error)
{
    nf_text text = json_text(single_quoted);
    notefall_song *song = notefall_song_open_memory(name, text.items, text.count, error);
    free(text.items);
    return song;
}

static notefall_song *open_song(void)
{
    return open_text(
        "c.json",
        "{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0, 'length': 1, 'type': 'roll'},"
        "{'time': 3, 'lane': 1}, {'time': 4, 'lane': 2, 'type': 'mine'}]}",
        NULL);
}

TEST(a_chart_in_memory_is_read_by_its_name_and_finds_music_beside_it)
{
    write_bytes("pack/tune.ogg", "", 0);
    notefall_song *song = open_text(
        "pack/Tide.sm", "#MUSIC:TUNE.ogg;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;", NULL);
    const notefall_chart *chart = notefall_song_chart(song, 0);
    assert_string_equal(notefall_chart_title(chart), "Tide");
    assert_int_equal(notefall_chart_note_count(chart), 1);
    assert_contains(notefall_chart_audio_path(chart), "/pack/tune.ogg");
    notefall_song_close(song);
}

TEST(bad_bytes_give_an_error_with_its_file_and_line)
{
    notefall_error *error;
    assert_null(
        open_text("c.json", "{'audio': 'a.ogg',\n'notes': [{'time': 1, 'lane': 9}]}", &error));
    assert_string_equal(notefall_error_file(error), "c.json");
    assert_int_equal(notefall_error_line(error), 2);
    notefall_error_free(error);
    assert_null(notefall_song_open_memory("c.json", NULL, 0, NULL));
    assert_null(notefall_song_open_memory(NULL, "{}", 2, NULL));
    assert_null(open_text("pack.osz", "PK", &error));
    assert_contains(notefall_error_message(error), "archive");
    notefall_error_free(error);
    assert_null(notefall_song_open_memory("c.json", "", (size_t)65 << 20, &error)); // Never read.
    assert_contains(notefall_error_message(error), "64 MiB");
    notefall_error_free(error);
}

TEST(beats_and_tempo_follow_the_offset_a_stop_and_a_change)
{
    static const struct {
        int64_t ms;
        double beat, bpm;
    } cases[] = {{0, -2, 120},       {1000, 0, 120}, {2250, 2, 120},
                 {3999, 3.998, 120}, {4000, 4, 60},  {6500, 6.5, 60}};
    notefall_song *song = open_text(
        "c.sm", "#OFFSET:-1;#BPMS:0=120,4=60;#STOPS:2=1;#NOTES:dance-single::Easy:1::1000;", NULL);
    const notefall_chart *chart = notefall_song_chart(song, 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_near(notefall_chart_beat_at(chart, cases[i].ms * 1000), cases[i].beat, 1e-9);
        assert_near(notefall_chart_bpm_at(chart, cases[i].ms * 1000), cases[i].bpm, 0);
    }
    assert_true(isnan(notefall_chart_beat_at(chart, INT64_MIN)));
    notefall_song_close(song);
    song = open_song();
    assert_true(isnan(notefall_chart_bpm_at(notefall_song_chart(song, 0), 0)));
    notefall_song_close(song);
}

TEST(a_late_start_skips_earlier_notes_without_missing_them)
{
    notefall_song *song = open_song();
    notefall_play_options options = notefall_play_default_options();
    options.start_us = 2500000;
    notefall_play *play = notefall_play_create_with(notefall_song_chart(song, 0), &options, NULL);
    notefall_play_key(play, 3000000, 1, true);
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    assert_int_equal(notefall_play_note_state(play, 0), NOTEFALL_STATE_SKIPPED);
    assert_near(notefall_play_accuracy(play), 100, 0);
    assert_int_equal(notefall_play_max_combo(play), 1);
    notefall_play_destroy(play);
    notefall_song_close(song);
}

TEST(only_a_press_that_touches_nothing_is_a_ghost_tap)
{
    static const struct {
        int64_t ms;
        int lane;
        bool down, is_ghost;
    } keys[] = {{100, 0, true, true},    {150, 0, false, false}, {1000, 0, true, false},
                {1050, 0, false, false}, {1100, 0, true, false}, // A tap on the roll.
                {3500, 3, true, true}, // A miss in another lane has just fallen due.
                {4000, 2, true, false}};
    notefall_song *song = open_song();
    notefall_play *play = notefall_play_create(notefall_song_chart(song, 0), NULL, 1, NULL);
    for (size_t i = 0; i < NF_COUNT(keys); i++) {
        notefall_play_key(play, keys[i].ms * 1000, keys[i].lane, keys[i].down);
        assert_int_equal(notefall_play_was_ghost_tap(play), keys[i].is_ghost);
        assert_int_equal(notefall_play_is_down(play, keys[i].lane), keys[i].down);
    }
    assert_false(notefall_play_is_down(play, 4));
    notefall_play_destroy(play);
    notefall_song_close(song);
}

TEST(modifiers_change_the_plays_chart_and_not_the_songs)
{
    notefall_song *song = open_song();
    const notefall_chart *chart = notefall_song_chart(song, 0);
    notefall_play_options options = notefall_play_default_options();
    options.modifiers =
        NOTEFALL_MODIFIER_MIRROR | NOTEFALL_MODIFIER_NO_HOLDS | NOTEFALL_MODIFIER_NO_MINES;
    options.autoplay = true;
    notefall_play *play = notefall_play_create_with(chart, &options, NULL);
    notefall_note note;
    assert_true(notefall_chart_note(notefall_play_chart(play), 0, &note));
    assert_int_equal(note.lane, 3);
    assert_int_equal(note.type, NOTEFALL_NOTE_TAP);
    assert_int_equal(notefall_chart_note_count(notefall_play_chart(play)), 2);
    assert_int_equal(notefall_chart_note_count(chart), 3);
    assert_false(notefall_play_key(play, 0, 0, true));
    notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
    assert_int_equal(notefall_play_grade_tally(play, 0), 2);

    assert_null(notefall_play_create_with(notefall_play_chart(play), &options, NULL));
    options.modifiers = 1U << 20;
    assert_null(notefall_play_create_with(chart, &options, NULL));
    notefall_play_destroy(play);
    notefall_song_close(song);
}

TEST(misses_drain_the_gauge_and_fail_only_a_play_that_has_it_on)
{
    nf_text chart = {0};
    nf_text_add(&chart, "{'audio': 'a.ogg', 'notes': [");
    for (int i = 0; i < 100; i++) {
        nf_text_printf(&chart, "{'time': %d, 'lane': 0},", i);
    }
    nf_text_add(&chart, "]}");
    notefall_song *song = open_text("c.json", keep(chart.items), NULL);
    for (int is_on = 0; is_on < 2; is_on++) {
        notefall_play_options options = notefall_play_default_options();
        options.modifiers = is_on ? NOTEFALL_MODIFIER_LIFE_GAUGE : 0;
        notefall_play *play =
            notefall_play_create_with(notefall_song_chart(song, 0), &options, NULL);
        const double initial = notefall_play_life(play);
        notefall_play_advance(play, 500000);
        assert_true(notefall_play_life(play) < initial && !notefall_play_has_failed(play));
        notefall_play_advance(play, NOTEFALL_MAX_TIME_US);
        assert_near(notefall_play_life(play), 0, 1e-9);
        assert_int_equal(notefall_play_has_failed(play), is_on);
        assert_string_equal(notefall_play_letter(play), is_on ? "F" : "D");
        notefall_play_destroy(play);
    }
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_chart_in_memory_is_read_by_its_name_and_finds_music_beside_it),
        sandboxed(bad_bytes_give_an_error_with_its_file_and_line),
        sandboxed(beats_and_tempo_follow_the_offset_a_stop_and_a_change),
        sandboxed(a_late_start_skips_earlier_notes_without_missing_them),
        sandboxed(only_a_press_that_touches_nothing_is_a_ghost_tap),
        sandboxed(modifiers_change_the_plays_chart_and_not_the_songs),
        sandboxed(misses_drain_the_gauge_and_fail_only_a_play_that_has_it_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
