#include "formats/malody/read.h"
#include "support/timed_charts.h"

#define META "{'meta': {'mode': 0, 'mode_ext': {'column': 4}},\n"
#define AT_60 META "'time': [{'beat': [0, 0, 1], 'bpm': 60}],\n"

static const char full[] =
    "{'meta': {'creator': 'Me', 'version': '6K Hard', 'background': 'b.jpg', 'preview': 1500, "
    "'mode': 0,"
    " 'song': {'title': 'Sakura', 'titleorg': '桜', 'artist': '', 'artistorg': '美'},"
    " 'mode_ext': {'column': 6, 'bar_begin': 2}},"
    " 'time': [{'beat': [0, 0, 1], 'bpm': 120}, {'beat': [4, 0, 4], 'bpm': 60}],"
    " 'effect': [{'beat': [5, 0, 1], 'scroll': 3}, {'beat': [6, 0, 1], 'sign': 3}],"
    " 'note': [{'beat': [3, 1, 2], 'endbeat': [7, 1, 4], 'column': 5},"
    " {'beat': [1, 0, 0], 'column': 0, 'sound': 'k.wav', 'vol': 50},"
    " {'beat': [2, 0, 1], 'sound': 's.wav', 'type': 1},"
    " {'beat': [0, 0, 1], 'sound': 'a.ogg', 'vol': 100, 'offset': 100, 'type': 1}]}";

static nf_chart read_chart(const char *single_quoted, bool without_cues)
{
    nf_text text = json_text(single_quoted);
    nf_chart chart =
        read_cleanly(nf_malody_read, (nf_import){.without_cues = without_cues}, text.items);
    free(text.items);
    return chart;
}

TEST(reads_the_header)
{
    static const char *const texts[NF_CHART_FIELDS] = {
        [NF_TITLE] = "Sakura",    [NF_TITLE_ALT] = "桜",       [NF_ARTIST] = "美",
        [NF_AUTHOR] = "Me",       [NF_DIFFICULTY] = "6K Hard", [NF_AUDIO] = "a.ogg",
        [NF_BACKGROUND] = "b.jpg"};
    nf_chart chart = read_chart(full, true);
    for (nf_chart_field field = 0; field < NF_CHART_FIELDS; field++) {
        assert_string_equal(nf_chart_text(&chart, field), texts[field] ? texts[field] : "");
    }
    assert_int_equal(chart.keys, 6);
    assert_int_equal(chart.preview_us, 1500 * NF_MS);
    assert_int_equal(chart.cues.count, 0);
    nf_chart_free(&chart);
}

TEST(beat_zero_is_at_minus_the_offset)
{
    nf_chart chart = read_chart(full, false);
    assert_int_equal(chart.notes.count, 2);
    assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 400, 400);
    assert_note_ms(&chart.notes.items[1], NF_HOLD, 5, 1650, 5150);
    assert_int_equal(chart.cues.count, 2);
    assert_cue_ms(&chart, 0, "k.wav", 0, 400, 0.5);
    assert_cue_ms(&chart, 1, "s.wav", NF_NO_LANE, 900, 1);
    nf_chart_free(&chart);
}

TEST(speed_follows_the_tempo_and_the_effects)
{
    nf_chart chart = read_chart(full, false);
    assert_near(scrolled_ms(&chart, 0, 0, 1000), 2000, 1e-6);
    assert_near(scrolled_ms(&chart, 0, 1900, 2900), 1000, 1e-6);
    assert_near(scrolled_ms(&chart, 0, 2900, 3900), 3000, 1e-6);
    assert_int_equal(chart.timing.meters.count, 2);
    assert_memory_equal(chart.timing.meters.items, ((nf_beat_value[]){{2, 4}, {6, 3}}),
                        sizeof(nf_beat_value[2]));
    nf_chart_free(&chart);
}

TEST(delays_and_late_music_move_the_notes)
{
    nf_chart chart = read_chart(
        META
        "'time': [{'beat': [0, 0, 1], 'bpm': 60, 'delay': -10},"
        " {'beat': [4, 0, 1], 'bpm': 60, 'delay': 500}], 'note': [{'beat': [3, 0, 1], 'column': 0},"
        " {'beat': [4, 0, 1], 'column': 0}, {'beat': [1, 0, 1], 'sound': 'a.ogg', 'type': 1}]}",
        false);
    assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 1990, 1990);
    assert_note_ms(&chart.notes.items[1], NF_TAP, 0, 3490, 3490);
    nf_chart_free(&chart);
}

TEST(says_what_is_wrong_and_where)
{
    static const report_case cases[] = {
        {"", NF_READ_BROKEN, "error"},
        {"[]", NF_READ_BROKEN, "\"meta\" is missing"},
        {"{'meta': {'mode': 6}}", NF_READ_UNSUPPORTED,
         "map:1:11: error: this chart is for Malody's mode 6 (Ring)"},
        {"{'meta': {'mode': 99}}", NF_READ_UNSUPPORTED, "mode 99 (unknown)"},
        {"{'meta': {'mode_ext': {'column': 19}}}", NF_READ_BROKEN, "from 1 to 18"},
        {META "'time': []}", NF_READ_BROKEN, "no tempo"},
        {AT_60 "'note': []}", NF_READ_BROKEN, "no notes"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text text = json_text(cases[i].text);
        assert_reported(nf_malody_read, text.count ? text.items : "", cases[i].result,
                        cases[i].message);
        free(text.items);
    }
}

static void assert_costs_nothing(const char *before, const char *fault, const char *after)
{
    char *whole = nf_string_printf("%s%s%s", before, fault, after);
    nf_text text = json_text(whole);
    assert_each_costs_nothing(nf_malody_read, text.items, (const char *[]){""}, 1, "");
    free(text.items);
    free(whole);
}

TEST(one_bad_entry_costs_only_itself)
{
#define FIRST "'note': [{'beat': [3, 0, 1], 'column': 0}, {'beat': [1, 0, 1], 'column': 0"
    static const char *const notes[] = {
        "}, {'beat': [90000, 0, 1], 'column': 1",
        "}, {'beat': [-90000, 0, 1], 'column': 1",
        "}, {'beat': [1e300, 0, 1], 'column': 1",
        "}, {'beat': [NaN, 0, 1], 'column': 1",
        "}, {'beat': [1, 1, 0], 'column': 1",
        "}, {'beat': 2, 'column': 1",
        "}, {'beat': [2, 0, 1], 'column': 4",
        "}, {'beat': [2, 0, 1]",
        "}, 3, {",
        ", 'endbeat': [0, 1, 2]",
        ", 'endbeat': [90000, 0, 1]",
        ", 'endbeat': []",
        "}], 'effect': [{'beat': [1, 0, 1], 'scroll': 'x', 'sign': 0",
        "}], 'effect': [{'beat': [90000, 0, 1], 'scroll': 2",
        "}, {'type': 1, 'beat': [90000, 0, 1], 'offset': 1e99",
    };
    for (size_t i = 0; i < NF_COUNT(notes); i++) {
        assert_costs_nothing(AT_60 FIRST, notes[i], "}]}");
    }
    static const char *const tempos[] = {"0", "-60", "Infinity", "null", "60, 'delay': -1"};
    for (size_t i = 0; i < NF_COUNT(tempos); i++) {
        assert_costs_nothing(
            META "'time': [{'beat': [0, 0, 1], 'bpm': 60}, {'beat': [2, 0, 1], 'bpm': ", tempos[i],
            "}], " FIRST "}]}");
    }
}

TEST(survives_damage)
{
    nf_text text = json_text(full);
    assert_survives_damage(nf_malody_read, text.items);
    free(text.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_header),
        cmocka_unit_test(beat_zero_is_at_minus_the_offset),
        cmocka_unit_test(speed_follows_the_tempo_and_the_effects),
        cmocka_unit_test(delays_and_late_music_move_the_notes),
        cmocka_unit_test(says_what_is_wrong_and_where),
        cmocka_unit_test(one_bad_entry_costs_only_itself),
        cmocka_unit_test(survives_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
