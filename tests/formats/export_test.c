// Random charts through each writer and back through its reader.
#include "support/testing.h"

#include "chart/scroll.h"
#include "formats/formats.h"
#include "formats/json/write.h"
#include "formats/osu/write.h"
#include "formats/stepmania/write.h"
#include "os/path.h"

enum { CHARTS = 100 };

// How a generated chart positions its notes.
typedef enum style { ON_ROWS, ANY_BEAT, SECONDS, NO_TEMPO, STYLES } style;

typedef struct generator {
    nf_random random;
    style style;
    nf_chart chart;
} generator;

static int between(generator *m, int low, int high)
{
    return (int)nf_random_between(&m->random, low, high);
}

static double some_beat(generator *m)
{
    const int parts = m->style == ON_ROWS ? 48 : between(m, 1, 3000);
    return (double)between(m, m->style == ON_ROWS ? 0 : -4 * parts, 64 * parts) / parts;
}

static nf_moment moment_at(generator *m, double beat)
{
    if (m->style == NO_TEMPO) {
        return nf_moment_at(nf_us(beat * 0.4));
    }
    const nf_moment moment = nf_chart_at_beat(&m->chart, beat);
    return m->style == SECONDS && between(m, 0, 3) ? nf_moment_at(moment.us + between(m, 0, 999))
                                                   : moment;
}

static void add_timing(generator *m)
{
    nf_timing *timing = &m->chart.timing;
    m->chart.offset_us = between(m, -2000000, 2000000);
    m->chart.scroll_bpm = between(m, 0, 1) * 150;
    NF_PUSH(timing->bpms, (nf_beat_value){0, between(m, 600, 2400) / 7.0});
    nf_beat_values *const lists[] = {&timing->bpms, &timing->stops, &timing->delays, &timing->warps,
                                     &timing->meters};
    for (int count = between(m, 0, 6); count > 0; count--) {
        nf_beat_values *list = lists[between(m, 0, 4)];
        const double value = list == &timing->bpms ? between(m, 60, 300) : between(m, 1, 96) / 48.0;
        NF_PUSH(*list, (nf_beat_value){some_beat(m), value});
    }
    nf_chart_build_tempo(&m->chart);
}

// At least 2 ms apart in a lane, except that a note may be on the very end of a hold.
static void add_lane(generator *m, int lane)
{
    double beat = some_beat(m) / 16;
    beat = m->style == ON_ROWS ? ceil(beat) : beat;
    for (int64_t free_us = -NF_FOREVER; beat < 64;) {
        nf_note note = {.start = moment_at(m, beat),
                        .lane = (uint8_t)lane,
                        .type = (uint8_t)between(m, NF_TAP, NF_LIFT)};
        beat += nf_note_is_long(&note) ? between(m, 1, 96) / 48.0 : 0;
        note.end = nf_note_is_long(&note) ? moment_at(m, beat) : note.start;
        note.group = (uint16_t)between(m, 0, 1);
        if (note.start.us >= free_us &&
            (!nf_note_is_long(&note) || note.end.us > note.start.us + 2 * NF_MS)) {
            NF_PUSH(m->chart.notes, note);
            free_us = note.end.us + (nf_note_is_long(&note) ? 0 : 2 * NF_MS);
        }
        beat += between(m, m->style == ON_ROWS, 20) / (m->style == ON_ROWS ? 12.0 : 7.0);
    }
}

static void add_effects(generator *m)
{
    nf_chart *chart = &m->chart;
    NF_PUSH(chart->groups, (nf_scroll_group){0});
    NF_PUSH(chart->sounds, (nf_sound){nf_string_copy("a.wav"), 0, 0, true});
    NF_PUSH(chart->sounds, (nf_sound){nf_string_copy("b.wav"), 1, between(m, 0, 99999), false});
    for (int count = between(m, 0, 6); count > 0; count--) {
        nf_scroll_group *group = &chart->groups.items[between(m, 0, 1)];
        const double beat = some_beat(m);
        const nf_moment at = moment_at(m, beat);
        const nf_moment until = moment_at(m, beat + between(m, 0, 9) / 3.0);
        NF_PUSH(group->scroll, (nf_scroll_change){at, between(m, 3, 20) / 7.0});
        NF_PUSH(group->zoom,
                (nf_zoom_change){at, until.us < at.us ? at : until, between(m, -9, 9) / 3.0});
        NF_PUSH(chart->fakes, (nf_note){.start = at, .end = at, .type = NF_MINE});
        NF_PUSH(chart->cues, (nf_cue){at, (uint32_t)count % 2, (float)between(m, 0, 9) / 7,
                                      between(m, NF_NO_LANE, 0)});
    }
}

#define AWKWARD_TEXT "a:b; #c // \"d\" \\ 曲, [e]"

static nf_chart make_chart(int seed)
{
    generator m = {{(uint64_t)seed}, (style)(seed % STYLES), nf_chart_make()};
    m.chart.keys = between(&m, 1, 10);
    m.chart.mp3_start = (nf_mp3_start)between(&m, 0, 1);
    nf_chart_set_text(&m.chart, NF_TITLE, AWKWARD_TEXT);
    if (m.style != NO_TEMPO) {
        add_timing(&m);
    }
    for (int lane = 0; lane < m.chart.keys; lane++) {
        add_lane(&m, lane);
    }
    add_effects(&m);
    nf_chart_sort(&m.chart);
    return m.chart;
}

static nf_chart read_back(const char *name, const nf_text *text)
{
    nf_problems problems = {0};
    nf_song song = {0};
    const nf_import import = {.name = name, .bytes = text, .problems = &problems};
    if (nf_format_for(name)->read(&import, &song) != NF_READ_OK) {
        fail_msg("%s", take_problems(&problems).items);
    }
    nf_problems_clear(&problems);
    assert_true(song.count == 1);
    const nf_chart chart = song.items[0];
    free(song.items);
    assert_string_equal(nf_chart_text(&chart, NF_TITLE), AWKWARD_TEXT);
    return chart;
}

static nf_chart round_trip(nf_chart_writer *write, nf_chart *chart)
{
    nf_export out = {0};
    write(&(nf_song){chart, 1, 1}, &out);
    assert_true(out.files.count == 1);
    const nf_chart back = read_back(out.files.items[0].name, &out.files.items[0].text);
    nf_export_free(&out);
    return back;
}

static int by_lane(const void *a, const void *b)
{
    return ((const nf_note *)a)->lane - ((const nf_note *)b)->lane;
}

// Sorts both by lane, as notes that are nearly together may have changed places.
static void assert_same_notes(nf_notes *got, nf_notes *want, double tolerance_us)
{
    NF_SORT(*got, by_lane);
    NF_SORT(*want, by_lane);
    assert_true(got->count == want->count);
    for (size_t i = 0; i < want->count; i++) {
        assert_int_equal(got->items[i].lane, want->items[i].lane);
        assert_int_equal(got->items[i].type, want->items[i].type);
        assert_near((double)got->items[i].start.us, (double)want->items[i].start.us, tolerance_us);
        assert_near((double)got->items[i].end.us, (double)want->items[i].end.us, tolerance_us);
    }
}

// How far the field moves in each whole second of the notes, which must be in order of time.
static void assert_same_scrolling(const nf_chart *got, const nf_chart *want, double tolerance)
{
    nf_scroll a = nf_scroll_build(got, &got->groups.items[0]);
    nf_scroll b = nf_scroll_build(want, &want->groups.items[0]);
    for (int64_t us = NF_MAX(want->notes.items[0].start.us, want->offset_us) + NF_MS;
         us + NF_SECOND < NF_LAST(want->notes).start.us; us += NF_SECOND) {
        assert_near(nf_scroll_at(&a, us + NF_SECOND) - nf_scroll_at(&a, us),
                    nf_scroll_at(&b, us + NF_SECOND) - nf_scroll_at(&b, us), tolerance);
    }
    free(a.items);
    free(b.items);
}

static void assert_same_effects(const nf_chart *got, const nf_chart *want)
{
    assert_true(got->groups.count == 2 && got->cues.count == want->cues.count);
    for (size_t group = 0; group < 2; group++) {
        NF_EACH (const nf_zoom_change, change, want->groups.items[group].zoom) {
            const int64_t us = (change->from.us + change->until.us) / 2;
            assert_near(nf_zoom_at(&got->groups.items[group], us),
                        nf_zoom_at(&want->groups.items[group], us), 0);
        }
    }
    for (size_t i = 0; i < want->cues.count; i++) {
        const nf_cue *a = &got->cues.items[i];
        const nf_cue *b = &want->cues.items[i];
        assert_true(a->at.us == b->at.us && a->sound == b->sound && a->volume == b->volume &&
                    a->lane == b->lane);
    }
    assert_true(got->sounds.items[0].cuts && got->sounds.items[1].from_us == 1);
    assert_int_equal(got->sounds.items[1].length_us, want->sounds.items[1].length_us);
    assert_int_equal(got->timing.meters.count, want->timing.meters.count);
    assert_int_equal(got->mp3_start, want->mp3_start);
}

TEST(json_round_trips_to_the_microsecond)
{
    for (int seed = 0; seed < CHARTS; seed++) {
        nf_chart chart = make_chart(seed);
        nf_text text = nf_json_chart_write(&(nf_song){&chart, 1, 1});
        nf_chart back = read_back("a.json", &text);
        nf_text again = nf_json_chart_write(&(nf_song){&back, 1, 1});
        assert_string_equal(again.items, text.items);
        assert_true(seed % STYLES > ANY_BEAT || !strstr(text.items, "\"time\""));
        assert_same_scrolling(&back, &chart, 1e-5);
        assert_same_effects(&back, &chart);
        assert_same_notes(&back.notes, &chart.notes, 0);
        assert_same_notes(&back.fakes, &chart.fakes, 0);
        for (size_t i = 0; i < chart.notes.count; i++) {
            assert_int_equal(back.notes.items[i].group, chart.notes.items[i].group);
        }
        free(again.items);
        free(text.items);
        nf_chart_free(&back);
        nf_chart_free(&chart);
    }
}

TEST(ssc_keeps_every_note_within_a_few_milliseconds)
{
    for (int seed = 0; seed < CHARTS; seed++) {
        nf_chart chart = make_chart(seed);
        nf_chart back = round_trip(nf_stepmania_write, &chart);
        const bool is_exact = seed % STYLES == ON_ROWS && chart.timing.warps.count == 0;
        assert_same_scrolling(&back, &chart, is_exact ? 1e-5 : 0.03); // Small corrections show.
        assert_same_notes(&back.notes, &chart.notes, is_exact ? 1 : 6001);
        nf_chart_free(&back);
        nf_chart_free(&chart);
    }
}

TEST(osu_keeps_every_note_but_mines_within_half_a_millisecond)
{
    for (int seed = 0; seed < CHARTS; seed++) {
        nf_chart chart = make_chart(seed);
        nf_chart back = round_trip(nf_osu_write, &chart);
        assert_int_equal(back.keys, chart.keys);
        if (chart.timing.warps.count == 0) {
            assert_same_scrolling(&back, &chart, 0.05); // osu! cannot stop scrolling entirely.
        }
        size_t kept = 0;
        NF_EACH (nf_note, note, chart.notes) {
            if (note->type != NF_MINE) {
                note->type = nf_note_is_long(note) ? NF_HOLD : NF_TAP;
                chart.notes.items[kept++] = *note;
            }
        }
        chart.notes.count = kept;
        assert_same_notes(&back.notes, &chart.notes, 500);
        nf_chart_free(&back);
        nf_chart_free(&chart);
    }
}

// As osu! has them: cut to milliseconds, from a tempo that is no whole number of those.
TEST(rounded_times_land_on_their_beats_with_few_new_tempos)
{
    nf_chart chart = chart_from("'bpm': 173, 'offset': 0.3, 'notes': []");
    nf_chart_set_text(&chart, NF_TITLE, AWKWARD_TEXT);
    for (int i = 0; i < 1000; i++) {
        const nf_moment at = nf_moment_at(nf_chart_at_beat(&chart, i / 4.0).us / NF_MS * NF_MS);
        NF_PUSH(chart.notes, (nf_note){.start = at, .end = at});
    }
    nf_chart back = round_trip(nf_stepmania_write, &chart);
    assert_in_range(back.timing.bpms.count, 2, 5);
    for (size_t i = 0; i < back.notes.count; i++) {
        assert_near(back.notes.items[i].start.beat, (double)i / 4, 0);
    }
    assert_same_notes(&back.notes, &chart.notes, 750);
    nf_chart_free(&back);
    nf_chart_free(&chart);
}

TEST(ssc_stops_growing_at_the_limit_of_a_file)
{
    nf_song song = {0};
    for (int i = 0; i < 1000; i++) {
        NF_PUSH(song, chart_from("'keys': 10, 'bpm': 1000, 'notes': [{'beat': 1e6, 'lane': 0}]"));
    }
    nf_export out = {0};
    nf_stepmania_write(&song, &out);
    assert_in_range(out.files.items[0].text.count >> 20, NF_MAX_CHART_MIB - 12,
                    NF_MAX_CHART_MIB - 1);
    assert_string_equal(&NF_LAST(out.files.items[0].text) - 2,
                        "\n;\n"); // It ends with a whole chart.
    assert_contains(NF_LAST(out.losses).what, "limit of 64 MiB");
    nf_export_free(&out);
    nf_song_free(&song);
}

static void assert_name(char *got, const char *want)
{
    assert_string_equal(got, want);
    free(got);
}

TEST(file_names_lose_only_what_is_forbidden)
{
    assert_name(nf_file_name_from(". Re: 夜, a/b\t. "), "Re_ 夜, a_b_");
    assert_name(nf_file_name_from(" .. "), "Untitled");
    assert_name(nf_export_file_name(".a,b;c?\xFF.ogg"), "_a_b_c__.ogg");
    char *long_name = nf_string_printf("%0200d.ogg", 0);
    assert_name(nf_export_file_name(long_name), long_name + 40);
    free(long_name);
}

TEST(ssc_parts_close_notes_without_tempo_spikes)
{
    nf_random random = {7};
    nf_chart chart = chart_from("'bpm': 120, 'notes': []");
    nf_chart_set_text(&chart, NF_TITLE, AWKWARD_TEXT);
    for (int64_t beat = 1; beat < 200; beat++) { // Near chords, and speed changes among them.
        for (uint8_t lane = 0; lane < 4; lane++) {
            const nf_moment at =
                nf_moment_at((beat * 500 + nf_random_between(&random, 0, 14)) * NF_MS);
            NF_PUSH(chart.notes, (nf_note){.start = at, .end = at, .lane = lane});
            NF_PUSH(chart.groups.items[0].scroll,
                    (nf_scroll_change){nf_moment_at(at.us - NF_MS), 1 + lane});
        }
    }
    nf_chart_sort(&chart);
    nf_export out = {0};
    nf_stepmania_write(&(nf_song){&chart, 1, 1}, &out);
    assert_contains(out.files.items[0].text.items, "#DISPLAYBPM:120.0;");
    nf_chart back = read_back("a.ssc", &out.files.items[0].text);
    NF_EACH (const nf_beat_value, bpm, back.timing.bpms) {
        assert_true(bpm->value >= 60 && bpm->value <= 240);
    }
    assert_same_notes(&back.notes, &chart.notes, 2700); // A quarter of a row.
    nf_export_free(&out);
    nf_chart_free(&back);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_round_trips_to_the_microsecond),
        cmocka_unit_test(ssc_keeps_every_note_within_a_few_milliseconds),
        cmocka_unit_test(osu_keeps_every_note_but_mines_within_half_a_millisecond),
        cmocka_unit_test(rounded_times_land_on_their_beats_with_few_new_tempos),
        cmocka_unit_test(ssc_stops_growing_at_the_limit_of_a_file),
        cmocka_unit_test(file_names_lose_only_what_is_forbidden),
        cmocka_unit_test(ssc_parts_close_notes_without_tempo_spikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
