// Timing by hand, and scroll effects, as edits.
#include "support/random_edits.h"

#include "base/number.h"
#include "chart/beat_grid.h"
#include "edit/edit_chart.h"
#include "edit/tap_tempo.h"
#include "formats/json/read.h"
#include "formats/json/write.h"

static nf_edit_buffer buffer_of(const char *members)
{
    char *json = nf_string_printf("{'audio': 'a.wav', %s}", members);
    nf_text text = json_text(json);
    nf_edit_buffer buffer = {0};
    assert_int_equal(
        nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &text}, &buffer.song),
        NF_READ_OK);
    free(text.items);
    free(json);
    return buffer;
}

static nf_moment beat(const nf_edit_buffer *buffer, double number)
{
    return nf_chart_at_beat(buffer->song.items, number);
}

static void apply(nf_edit_buffer *buffer, nf_edit edit)
{
    const char *refusal = nf_edit_buffer_apply(buffer, &edit);
    assert_string_equal(refusal ? refusal : "", "");
}

static void assert_listed(nf_text got, const char *want)
{
    assert_string_equal(got.count ? got.items + 1 : "", want);
    free(got.items);
}

static void assert_tempos(const nf_edit_buffer *buffer, const char *want)
{
    nf_text got = {0};
    NF_EACH (const nf_beat_value, change, buffer->song.items->timing.bpms) {
        nf_text_printf(&got, " %g:%g", change->beat, change->value);
    }
    assert_listed(got, want);
}

// Each as beat@second, or as @second if it is not on the grid.
static void assert_notes(const nf_edit_buffer *buffer, const char *want)
{
    nf_text got = {0};
    NF_EACH (const nf_note, note, buffer->song.items->notes) {
        nf_text_printf(&got, " %s@%g",
                       isnan(note->start.beat) ? "" : nf_format_exact(note->start.beat).text,
                       nf_seconds(note->start.us));
    }
    assert_listed(got, want);
}

static void assert_scroll(const nf_edit_buffer *buffer, const char *want)
{
    nf_text got = {0};
    NF_EACH (const nf_scroll_change, change, buffer->song.items->groups.items[0].scroll) {
        nf_text_printf(&got, " %g:%g", change->at.beat, change->speed);
    }
    assert_listed(got, want);
}

#define THREE_NOTES                                                                                \
    "'bpm': 120, 'notes': [{'beat': 2, 'lane': 0}, {'beat': 6, 'lane': 0}, {'beat': 12, 'lane': "  \
    "0}]"

TEST(moving_a_beat_leaves_those_before_it)
{
    nf_edit_buffer b = buffer_of(THREE_NOTES);
    apply(&b, (nf_edit){NF_EDIT_MOVE_BEAT, .at = beat(&b, 6), .value = 3.1});
    assert_tempos(&b, "0:120 5:100 6:120");
    assert_notes(&b, "2@1 6@3.1 12@6.1");
    apply(&b, (nf_edit){NF_EDIT_MOVE_BEAT, .at = beat(&b, 6), .value = 3});
    assert_tempos(&b, "0:120");
    assert_contains(
        nf_edit_buffer_apply(&b, &(nf_edit){NF_EDIT_MOVE_BEAT, .at = beat(&b, 6), .value = 2.5}),
        "after the one before");
    apply(&b, (nf_edit){NF_EDIT_STRETCH_BEATS, .at = beat(&b, 6), .value = 3.6});
    assert_tempos(&b, "0:100");
    apply(&b, (nf_edit){NF_EDIT_MOVE_BEAT, .at = beat(&b, 0), .value = 0.25});
    assert_notes(&b, "2@1.45 6@3.85 12@7.45");
    nf_edit_buffer_free(&b);
}

TEST(halving_and_doubling_keep_every_time)
{
    nf_edit_buffer b = buffer_of("'stops': [{'beat': 5, 'seconds': 1}], " THREE_NOTES);
    apply(&b, (nf_edit){NF_EDIT_SCALE_TEMPO, .value = 0.5});
    assert_tempos(&b, "0:60");
    assert_notes(&b, "1@1 3@4 6@7");
    apply(&b, (nf_edit){.kind = NF_EDIT_UNDO});
    apply(&b, (nf_edit){NF_EDIT_SCALE_TEMPO, .at = beat(&b, 4), .until = beat(&b, 8), .value = 2});
    assert_tempos(&b, "0:120 4:240 12:120");
    assert_notes(&b, "2@1 8@4 16@7");
    apply(&b,
          (nf_edit){NF_EDIT_SCALE_TEMPO, .at = beat(&b, 4), .until = beat(&b, 12), .value = 0.5});
    assert_tempos(&b, "0:120");
    assert_notes(&b, "2@1 6@4 12@7");
    apply(&b,
          (nf_edit){NF_EDIT_SCALE_TEMPO, .at = beat(&b, 0), .until = beat(&b, 4), .value = 0.5});
    assert_notes(&b, "1@1 4@4 10@7");
    assert_near(nf_grid_bar(b.song.items, 10).first_beat, 10, 0);
    nf_edit_buffer_free(&b);
}

static void splice(nf_edit_buffer *buffer, nf_steady_beat steady, int64_t until_us)
{
    nf_chart header = nf_chart_copy_header(buffer->song.items);
    assert_null(nf_chart_splice_tempo(&header, steady, until_us));
    apply(buffer, (nf_edit){NF_EDIT_TIMING, .value = nf_seconds(header.offset_us),
                            .timing = header.timing});
    nf_chart_free(&header);
}

TEST(a_tempo_for_a_passage_leaves_the_rest_of_the_song_in_time)
{
    nf_edit_buffer b = buffer_of(THREE_NOTES);
    splice(&b, (nf_steady_beat){150, 2 * NF_SECOND}, 4 * NF_SECOND);
    assert_tempos(&b, "0:120 4:150 9:120");
    assert_notes(&b, "2@1 6.5@3 13@6");
    assert_near(nf_grid_bar(b.song.items, 13).first_beat, 13, 0);
    apply(&b, (nf_edit){.kind = NF_EDIT_UNDO});
    splice(&b, (nf_steady_beat){120, 2010 * NF_MS}, NF_FOREVER); // Notes follow so small a change,
    assert_notes(&b, "2@1 6@3.01 12@6.01");
    splice(&b, (nf_steady_beat){120, 2060 * NF_MS}, NF_FOREVER); // but not a large one.
    assert_notes(&b, "2@1 @3.01 @6.01");
    nf_edit_buffer_free(&b);
}

TEST(taps_give_a_tempo_though_they_wobble_and_skip_a_beat)
{
    nf_random random = {3};
    nf_taps taps = {0};
    nf_taps_add(&taps, 0); // Long before the rest.
    for (int i = 0; i < 32; i++) {
        if (i != 9) {
            nf_taps_add(&taps,
                        nf_us(10 + i * 60 / 174.0) + nf_random_between(&random, -20000, 20000));
        }
    }
    assert_near(nf_taps_fit(&taps).bpm, 174, 0);
    assert_near(nf_seconds(nf_taps_fit(&taps).beat_us), 10, 0.008);
    taps.count = 0;
    for (int i = 0; i < 16; i++) {
        nf_taps_add(&taps, nf_us(i * 60 / 127.5));
    }
    assert_near(nf_taps_fit(&taps).bpm, 127.5, 0);
}

TEST(scroll_is_ramped_set_for_a_passage_and_removed)
{
    nf_edit_buffer b = buffer_of("'scroll': [{'beat': 5, 'speed': 9}], " THREE_NOTES);
    apply(&b, (nf_edit){NF_EDIT_RAMP, .at = beat(&b, 4), .until = beat(&b, 6), .value = 1,
                        .end_value = 3, .snap = 2});
    assert_scroll(&b, "4:1 4.5:1.5 5:2 5.5:2.5 6:3");
    apply(&b,
          (nf_edit){NF_EDIT_SCROLL_PASSAGE, .at = beat(&b, 8), .until = beat(&b, 9), .value = 0});
    apply(&b, (nf_edit){NF_EDIT_SCROLL_PASSAGE, .at = beat(&b, 4), .until = beat(&b, 5.5),
                        .value = NAN});
    assert_scroll(&b, "6:3 8:0 9:3");
    nf_edit_buffer_free(&b);
}

TEST(kiai_is_joined_and_cut)
{
    nf_edit_buffer b = buffer_of(THREE_NOTES);
    apply(&b, (nf_edit){NF_EDIT_KIAI, .at = beat(&b, 0), .until = beat(&b, 4), .value = 1});
    apply(&b, (nf_edit){NF_EDIT_KIAI, .at = beat(&b, 4), .until = beat(&b, 8), .value = 1});
    apply(&b, (nf_edit){NF_EDIT_KIAI, .at = beat(&b, 1), .until = beat(&b, 2), .value = NAN});
    nf_text got = {0};
    NF_EACH (const nf_kiai, kiai, b.song.items->kiai) {
        nf_text_printf(&got, " %g-%g", kiai->from.beat, kiai->until.beat);
    }
    assert_listed(got, "0-1 2-8");
    nf_edit_buffer_free(&b);
}

TEST(tapping_through_a_whole_song_keeps_its_first_beat)
{
    nf_taps taps = {0};
    for (int i = 0; i < NF_MAX_TAPS + 12; i++) {
        nf_taps_add(&taps, nf_us(1 + i * 0.4));
    }
    assert_int_equal(taps.count, NF_MAX_TAPS);
    assert_near(nf_taps_fit(&taps).bpm, 150, 0);
    assert_near(nf_seconds(nf_taps_fit(&taps).beat_us), 1, 1e-5);
}

static void assert_saved(const nf_edit_buffer *buffer, const char *part)
{
    nf_text saved = nf_json_chart_write(&buffer->song);
    assert_contains(saved.items, part);
    free(saved.items);
}

TEST(unknown_keys_stay_with_entries_that_get_other_beats)
{
    nf_edit_buffer b = buffer_of(
        "'bookmarks': [{'beat': 4, '$n': 1}, {'beat': 8, '$n': 2}, {'time': 9.1, '$n': 3}],"
        "'scroll': [{'beat': 2, 'speed': 3, '$n': 4}], 'stops': [{'beat': 20, 'seconds': 1, '$n': "
        "5}], " THREE_NOTES);
    apply(&b, (nf_edit){NF_EDIT_SCALE_TEMPO, .value = 2});
    assert_saved(&b, "{\"beat\": 8, \"$n\": 1}");
    assert_saved(&b, "{\"beat\": 16, \"$n\": 2}");
    assert_saved(&b, "{\"time\": 9.1, \"$n\": 3}");
    assert_saved(&b, "{\"beat\": 4, \"speed\": 3, \"$n\": 4}");
    assert_saved(&b, "{\"beat\": 40, \"seconds\": 1, \"$n\": 5}");
    apply(&b, (nf_edit){NF_EDIT_TIMING, .timing.bpms = {&(nf_beat_value){0, 60}, 1, 0}});
    assert_saved(&b, "{\"beat\": 2, \"$n\": 1}");
    assert_saved(&b, "{\"beat\": 1, \"speed\": 3, \"$n\": 4}");
    nf_edit_buffer_free(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_a_beat_leaves_those_before_it),
        cmocka_unit_test(halving_and_doubling_keep_every_time),
        cmocka_unit_test(a_tempo_for_a_passage_leaves_the_rest_of_the_song_in_time),
        cmocka_unit_test(taps_give_a_tempo_though_they_wobble_and_skip_a_beat),
        cmocka_unit_test(scroll_is_ramped_set_for_a_passage_and_removed),
        cmocka_unit_test(kiai_is_joined_and_cut),
        cmocka_unit_test(tapping_through_a_whole_song_keeps_its_first_beat),
        cmocka_unit_test(unknown_keys_stay_with_entries_that_get_other_beats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
