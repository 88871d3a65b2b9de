#include "support/random_edits.h"

#include "chart/beat_grid.h"
#include "edit/selection.h"
#include "formats/journal/journal.h"
#include "formats/json/read.h"
#include "formats/json/write.h"

static void assert_reads_back(const nf_song *song)
{
    nf_text text = nf_json_chart_write(song);
    nf_problems problems = {0};
    nf_song again = {0};
    if (nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &text, .problems = &problems},
                           &again) != NF_READ_OK) {
        fail_msg("%s", take_problems(&problems).items);
    }
    for (size_t i = 0; i < song->count; i++) {
        assert_int_equal(nf_chart_hash(&again.items[i]), nf_chart_hash(&song->items[i]));
    }
    nf_problems_clear(&problems);
    nf_song_free(&again);
    free(text.items);
}

TEST(random_edits_undo_and_redo_through_the_very_same_songs)
{
    enum { EDITS = 150 };
    for (uint64_t seed = 0; seed < 8; seed++) {
        nf_random random = {seed};
        nf_edit_buffer buffer = {.song = rich_song()};
        uint64_t songs[EDITS + 1] = {song_fingerprint(&buffer.song)}; // After each number of steps.
        for (int i = 0; i < EDITS; i++) {
            const nf_edit edit = random_edit(&random, &buffer.song);
            if (!nf_edit_buffer_apply(&buffer, &edit) && edit.kind < NF_EDIT_UNDO) {
                songs[buffer.done] = song_fingerprint(&buffer.song);
                assert_reads_back(&buffer.song);
            } else {
                assert_int_equal(song_fingerprint(&buffer.song), songs[buffer.done]);
            }
            free_edit(edit);
        }
        assert_true(buffer.done > EDITS / 4);
        for (nf_edit_kind way = NF_EDIT_UNDO; way <= NF_EDIT_REDO; way++) {
            while (!nf_edit_buffer_apply(&buffer, &(nf_edit){.kind = way})) {
                assert_int_equal(song_fingerprint(&buffer.song), songs[buffer.done]);
            }
            assert_int_equal(buffer.done, way == NF_EDIT_UNDO ? 0 : buffer.steps.count);
        }
        nf_edit_buffer_free(&buffer);
    }
}

TEST(a_journal_cut_at_any_byte_gives_back_every_whole_edit)
{
    nf_random random = {3};
    nf_edit_buffer buffer = {.song = rich_song()};
    nf_text base = json_text(rich_song_json);
    nf_text journal = {0};
    nf_journal_begin(&journal, "c.json", 1, &base, 0);
    while (buffer.serials < 40) {
        const uint64_t before = song_fingerprint(&buffer.song);
        const size_t whole = journal.count;
        const nf_edit edit = random_edit(&random, &buffer.song);
        if (!nf_edit_buffer_apply(&buffer, &edit)) {
            nf_journal_add_edit(&journal, &edit);
            const size_t cuts[] = {
                (size_t)nf_random_between(&random, (int64_t)whole, (int64_t)journal.count - 1),
                journal.count};
            for (int i = 0; i < 2; i++) {
                nf_recovery got;
                assert_true(
                    nf_journal_replay("j", &(nf_text){journal.items, cuts[i], 0}, &got, NULL));
                assert_int_equal(song_fingerprint(&got.buffer.song),
                                 i ? song_fingerprint(&buffer.song) : before);
                assert_int_equal(got.whole_bytes, i ? journal.count : whole);
                nf_recovery_free(&got);
            }
        }
        free_edit(edit);
    }
    free(journal.items);
    free(base.items);
    nf_edit_buffer_free(&buffer);
}

TEST(timing_moves_what_is_in_beats_in_every_chart_that_shares_it)
{
    nf_edit_buffer buffer = {.song = rich_song()};
    const nf_chart *two = &buffer.song.items[1];
    assert_null(
        nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_TEMPO, .at = {0, 0}, .value = 120}));
    assert_null(nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_OFFSET, .value = 1}));
    assert_int_equal(two->notes.items[0].start.us, 2 * NF_SECOND);
    assert_int_equal(two->notes.items[1].start.us, 3 * NF_SECOND);
    assert_int_equal(buffer.song.items[0].groups.items[0].scroll.items[0].at.us, 3 * NF_SECOND);
    assert_string_equal(nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_OFFSET, .value = 2}),
                        "two notes would overlap");
    assert_string_equal(nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_KEYS, 1, .value = 6}),
                        "a note would be outside the lanes");
    assert_null(
        nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_TEXT, .field = NF_TITLE, .text = "Both"}));
    assert_null(
        nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_TEXT, .field = NF_LEVEL, .text = "9"}));
    assert_string_equal(nf_chart_text(two, NF_TITLE), "Both");
    assert_string_equal(nf_chart_text(two, NF_LEVEL), "");
    assert_null(nf_edit_buffer_apply(&buffer, &(nf_edit){NF_EDIT_REMOVE_CHART, .chart = 0}));
    nf_text text = nf_json_chart_write(&buffer.song);
    assert_contains(text.items, "\"$mine\"");
    free(text.items);
    nf_edit_buffer_free(&buffer);
}

TEST(a_dragged_selection_stops_at_notes_and_edges_and_slides_along_them)
{
    // A beat is a second. The first two notes are dragged.
    nf_chart chart = chart_from(
        "'bpm': 60, 'notes': [{'beat': 2, 'lane': 0}, {'beat': 2, 'lane': 1, 'length': 1},"
        "{'beat': 2.5, 'lane': 3, 'length': 3}, {'beat': 6.1, 'lane': 0}]");
    static const nf_shift cases[][2] = {{{0, 9999}, {0, 7}},
                                        {{0, -9999}, {0, -4}},
                                        {{-3, 1}, {0, 1}},
                                        {{2, 1}, {1, 1}},
                                        {{9, 9999}, {2, 34}}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_drag *drag =
            nf_drag_begin(&chart, &(nf_notes){chart.notes.items, 2, 0}, 2, 0, 20200 * NF_MS);
        const nf_shift got = nf_drag_towards(drag, cases[i][0]);
        assert_int_equal(got.x, cases[i][1].x);
        assert_int_equal(got.y, cases[i][1].y);
        nf_drag_end(drag);
    }
    nf_chart_free(&chart);
}

TEST(the_grid_knows_snaps_and_bars)
{
    nf_chart chart = chart_from(
        "'bpm': 170, 'meter': [{'beat': 0, 'beats': 4}, {'beat': 6, 'beats': 3}], 'notes': []");
    nf_moment at = nf_grid_moment(&chart, 0);
    for (int i = 0; i < 3 * 48; i++) {
        at = nf_grid_step(&chart, nf_moment_at(at.us), 48, 1);
    }
    assert_near(at.beat, 3, 0);
    assert_int_equal(nf_snaps[nf_grid_snap_of(&chart, nf_grid_moment(&chart, 5.0 / 6))], 6);
    assert_int_equal(nf_snaps[nf_grid_snap_of(&chart, nf_moment_at(88 * NF_MS))], 4); // 88.2 ms.
    assert_int_equal(nf_grid_snap_of(&chart, nf_grid_moment(&chart, 0.2)), NF_SNAPS);
    assert_int_equal(nf_grid_bar(&chart, 5.9).number, 2);
    assert_int_equal(nf_grid_bar(&chart, 9).number, 4);
    assert_near(nf_grid_bar(&chart, 11).first_beat, 9, 0);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_undo_and_redo_through_the_very_same_songs),
        cmocka_unit_test(a_journal_cut_at_any_byte_gives_back_every_whole_edit),
        cmocka_unit_test(timing_moves_what_is_in_beats_in_every_chart_that_shares_it),
        cmocka_unit_test(a_dragged_selection_stops_at_notes_and_edges_and_slides_along_them),
        cmocka_unit_test(the_grid_knows_snaps_and_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
