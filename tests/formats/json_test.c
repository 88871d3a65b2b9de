#include "support/testing.h"

#include "base/utf8.h"
#include "formats/json/read.h"

static void assert_notes(const nf_chart *chart, const char *want)
{
    nf_text got = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        nf_text_printf(&got, "%s%s %d %.9g", got.count ? ", " : "", nf_note_type_names[note->type],
                       note->lane, nf_seconds(note->start.us));
        if (note->end.us != note->start.us) {
            nf_text_printf(&got, "-%.9g", nf_seconds(note->end.us));
        }
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

TEST(notes_have_the_expected_times)
{
    static const char *const cases[][2] = {
        {"'offset': 0.25, 'bpm': 120, 'notes': [{'time': 11.25, 'lane': 2}, {'beat': 4, 'lane': "
         "0}, {'beat': '4 1/3', 'lane': 1},"
         "{'beat': 8, 'lane': 3, 'length': 2}, {'beat': 12, 'lane': 0, 'type': 'mine'},"
         "{'beat': 16, 'step': '1/2', 'rows': ['x...', '.[..', '..x.', 'x]..']}]",
         "tap 0 2.25, tap 1 2.416667, hold 3 4.25-5.25, mine 0 6.25, tap 0 8.25, hold 1 8.5-9, tap "
         "2 8.75, tap 0 9, tap 2 11.25"},
        {"'bpm': [{'beat': 2, 'bpm': 240}, {'beat': 0, 'bpm': 60}], 'notes': [{'beat': -1, 'lane': "
         "1}, {'beat': 1, 'lane': 0, 'end': 4}]",
         "tap 1 -1, hold 0 1-2.5"},
        // On one beat: delay, note, stop.
        {"'bpm': 60, 'stops': [{'beat': '13/3', 'seconds': 2}], 'delays': [{'beat': 5, 'seconds': "
         "1}],"
         "'notes': [{'beat': 4, 'step': '1/3', 'rows': ['x...', 'x...', 'x...', 'x...']}]",
         "tap 0 4, tap 0 4.333333, tap 0 6.666667, tap 0 8"},
        {"'bpm': 60, 'stops': [{'beat': -2, 'seconds': 1}, {'beat': 0, 'seconds': 1}], 'notes': "
         "[{'beat': -2, 'lane': 0}, {'beat': 0, 'lane': 0}, {'beat': 1, 'lane': 0}]",
         "tap 0 -3, tap 0 0, tap 0 2"},
        {"'bpm': 60, 'warps': [{'beat': 1, 'length': 2}, {'beat': 2, 'length': 3}], 'notes': "
         "[{'beat': 6, 'lane': 0}]",
         "tap 0 2"},
        {"'keys': 3, 'notes': [{'time': 2, 'rows': [']..']}, {'time': 1, 'step': 0.1, 'rows': "
         "['{*^', '.X.']}]",
         "roll 0 1-2, mine 1 1, lift 2 1, tap 1 1.1"},
        {"'keys': 18, 'notes': [{'time': 86400, 'lane': 17}]", "tap 17 86400"},
        // The offset and the beat are rounded apart: 0.4 + 0.4 microseconds is nothing.
        {"'offset': 0.0000004, 'bpm': 60, 'notes': [{'beat': 1.0000004, 'lane': 0}]", "tap 0 1"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_chart chart = chart_from(cases[i][0]);
        assert_notes(&chart, cases[i][1]);
        nf_chart_free(&chart);
    }
}

// Frees `bytes`.
static nf_text problems_in(nf_text bytes, nf_song *song)
{
    nf_problems problems = {0};
    bool ok =
        nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &bytes, .problems = &problems},
                           song) == NF_READ_OK;
    assert_int_equal(ok, problems.counts[NF_ERROR] == 0);
    free(bytes.items);
    return take_problems(&problems);
}

static void assert_message(nf_text bytes, const char *want)
{
    nf_song song = {0};
    nf_text got = problems_in(bytes, &song);
    assert_contains(got.items, want);
    free(got.items);
    nf_song_free(&song);
}

TEST(charts_inherit_top_level_fields)
{
    nf_song song = {0};
    nf_text messages = problems_in(
        json_text(
            "{'title': 1999, 'audio': 'a', 'bpm': 60, 'keys': 7, 'notes': [{'beat': 1, 'lane': 1}],"
            "'charts': [{}, {'title': 'B', 'bpm': 120, 'keys': 2}]}"),
        &song);
    assert_string_equal(messages.items, "");
    assert_int_equal(song.count, 2);
    assert_string_equal(nf_chart_text(&song.items[0], NF_TITLE), "1999");
    assert_string_equal(nf_chart_text(&song.items[1], NF_TITLE), "B");
    assert_int_equal(song.items[0].keys, 7);
    assert_notes(&song.items[0], "tap 1 1");
    assert_notes(&song.items[1], "tap 1 0.5");
    free(messages.items);
    nf_song_free(&song);
}

static nf_text as_utf16(const char *text, bool big, bool bom)
{
    nf_text out = {0};
    for (uint32_t code = bom ? 0xFEFF : nf_utf8_next(&text); code; code = nf_utf8_next(&text)) {
        const uint8_t pair[] = {(uint8_t)(code >> 8 * big), (uint8_t)(code >> 8 * !big)};
        nf_text_add_bytes(&out, pair, 2);
    }
    return out;
}

TEST(comments_and_encodings_do_not_change_the_chart)
{
    nf_text typed = json_text(
        "// é\r{'TITLE': 'a//b /*夜*/\\\\', /* , */ 'Audio': 'a', '$schema': 'x',\r\n"
        "'BPM':\u00A0'120', 'notes': [{'beat': +2, 'lane': '1', 'type': 'Mine',}, // ]\n],}\n");
    nf_text with_bom = json_text("\xEF\xBB\xBF");
    nf_text_add(&with_bom, typed.items);
    const nf_text forms[] = {with_bom, as_utf16(typed.items, false, true),
                             as_utf16(typed.items, true, true), as_utf16(typed.items, false, false),
                             typed};
    for (size_t i = 0; i < NF_COUNT(forms); i++) {
        nf_song song = {0};
        nf_text messages = problems_in(forms[i], &song);
        assert_string_equal(messages.items, "");
        assert_string_equal(nf_chart_text(&song.items[0], NF_TITLE), "a//b /*夜*/\\");
        assert_notes(&song.items[0], "mine 1 1");
        free(messages.items);
        nf_song_free(&song);
    }
}

#define HEAD "{'audio': 'a', 'bpm': 60, 'notes': [\n"

TEST(mistakes_are_named_with_their_place)
{
    static const char *const cases[][2] = {
        {"", "c.json:1:1: error: the file is empty"},
        {"[]", "1:1: error: this must be an object in { }, not a list"},
        {"{} x", "1:4: error: expected the end of the file, but found 'x'"},
        {"{'a': 1\r'b': 2}", "1:8: error: a comma is missing here"},
        {"{'a': [1,\r\n2}",
         "2:2: error: expected ',' or the ']' that closes the '[' on line 1, but found '}'"},
        {"{'夜': 'x\n}", "1:7: error: this text has no closing quote"},
        {"{'a': 'c:\\songs'}", "1:10: error: a backslash must be doubled"},
        {"{'a': '\\u0000'}", "1:8: error: this \\u escape"},
        {"{'a': 4 1/3}", "1:7: error: a fraction goes in quotes"},
        {"{'a': 1,5}", "1:8: error: write decimals with a point"},
        {"{“a”: 1}", "1:2: error: text goes in straight double quotes"},
        // cJSON by itself accepts the next five.
        {"{'a': -.5}", "1:7: error: a number needs a digit"},
        {"{'a': 'x\ny'}", "1:7: error: this text has no closing quote"},
        {"{'a': '\\uZZZZ'}", "1:8: error: a backslash must be doubled"},
        {"{\x01}", "1:2: error: expected a key in double quotes, but found the control character"},
        {"[0.0000000000000000000000000000000000000000000000000000000000001]",
         "1:2: error: this number has too many digits"},
        {"[,]", "1:2: error: expected a value, but found ','"},
        {"[1,,]", "1:4: error: expected a value, but found ','"},
        {"[+-1]", "1:2: error: a number needs a digit"},
        {"{'a': TRUE/**/'bpm': 0}", "1:15: error: \"bpm\" must be above 0"},
        {"{/* a", "1:2: error: this comment is never closed"},
        {"{'title': 'caf\xE9'}", "1:15: warning: this is not UTF-8"},
        {"{'format': 2, 'x': 1}", "1:2: error: format 2 is newer than this Notefall"},
        {"{'notes': []}", "1:1: error: \"audio\" is missing"},
        {"{'audio': 'a'}", "1:1: error: \"notes\" is missing"},
        {"{'titel': 'a'}", "1:2: warning: unknown key \"titel\"; did you mean \"title\"?"},
        {"{'bpm': 1, 'BPM': 2}", "1:12: error: duplicate key \"bpm\""},
        {"{'bpm': 0}", "1:2: error: \"bpm\" must be above 0, not 0"},
        {"{'offset': 1e999}", "1:2: error: \"offset\" must be a number from -86400 to 86400"},
        {"{'keys': 19}", "1:2: error: \"keys\" must be a whole number from 1 to 18, not 19"},
        {"{'notes': [{'beat': 1, 'lane': 0}]}", "1:13: error: a beat needs a tempo"},
        {HEAD "{'beat': 1, 'lane': 4}]}",
         "2:13: error: lane 4 does not exist; a 4-key chart has lanes 0 to 3"},
        {HEAD "{'beat': 1, 'lane': 0.5}]}", "2:13: error: lane 0.5 does not exist"},
        {HEAD "{'beat': '1/0', 'lane': 0}]}", "2:2: error: \"beat\" must be a number, not \"1/0\""},
        {HEAD "{'beat': 1, 'time': 1, 'lane': 0}]}",
         "2:1: error: give \"beat\" or \"time\", not both"},
        {HEAD "{'beat': 1, 'lane': 0, 'type': 'hodl'}]}", "not \"hodl\"; did you mean \"hold\"?"},
        {HEAD "{'beat': 1, 'lane': 0, 'type': 'roll'}]}", "2:1: error: a roll needs a \"length\""},
        {HEAD "{'beat': 1, 'lane': 0, 'type': 'mine', 'length': 1}]}",
         "2:40: error: a mine has no length"},
        {HEAD "{'beat': 86401, 'lane': 0}]}",
         "2:1: error: this falls at 86401 seconds, past the limit of 24 hours"},
        {HEAD "{'beat': 1, 'lane': 0, 'length': 2},\n{'time': 2, 'lane': 0}]}",
         "3:1: error: this tap overlaps the hold on line 2, in lane 0"},
        {HEAD "{'beat': 1, 'lane': 0},\n{'time': 1, 'lane': 0}]}",
         "3:1: error: this tap overlaps the tap on line 2"},
        {HEAD "{'beat': 1, 'lane': 0, 'length': 1},\n{'time': 2, 'lane': 0}]}",
         "3:1: warning: this tap is on the very end of a hold"},
        {HEAD "{'beat': 1, 'rows': ['x..']}]}",
         "2:22: error: this row has 3 lanes, but the chart has 4 keys"},
        {HEAD "{'beat': 1, 'rows': ['.o..']}]}", "2:24: error: 'o' means nothing in a row"},
        {HEAD "{'beat': 1, 'rows': ['..[.']}]}", "2:25: error: this hold never ends"},
        {HEAD "{'beat': 1, 'rows': ['...]']}]}", "2:26: error: this ] ends nothing"},
        {HEAD "{'beat': 1, 'rows': ['x...', 'x...']}]}", "2:1: error: \"step\" is missing"},
        {HEAD "{'lane': 0},\n{'beat': 1}]}", "2:1: error: \"beat\" or \"time\" is missing "
                                             "here\nc.json:3:1: error: \"lane\" is missing"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_message(json_text(cases[i][0]), cases[i][1]);
    }
}

static nf_text repeated(const char *before, const char *middle, int times, const char *after)
{
    nf_text text = {0};
    nf_text_add(&text, before);
    for (int i = 0; i < times; i++) {
        nf_text_add(&text, middle);
    }
    nf_text_add(&text, after);
    nf_text json = json_text(text.items);
    free(text.items);
    return json;
}

TEST(limits_are_refused_by_name)
{
    const char *rows = "{'audio': 'a', 'keys': 10, 'notes': [{'time': 0, 'step': 0.1, 'rows': [";
    nf_song song = {0};
    nf_text messages = problems_in(repeated(rows, "'xxxxxxxxxx',", 100000, "]}]}"), &song);
    assert_string_equal(messages.items, "");
    assert_int_equal(song.items[0].notes.count, NF_MAX_NOTES);
    free(messages.items);
    nf_song_free(&song);
    assert_message(repeated(rows, "'xxxxxxxxxx',", 100000, "'x.........']}]}"),
                   "limit of 1,000,000");
    assert_message(repeated("", "[", 64, ""), "the file ends here");
    assert_message(repeated("", "[", 100000, ""),
                   "1:65: error: nesting is deeper than the limit of 64");
    assert_message(repeated("{'audio': 'a', 'notes': [], 'charts': [", "{},", 10001, "]}"),
                   "limit of 10,000");
}

TEST(shared_fields_are_copied_and_count_towards_the_limit)
{
    nf_song song = {0};
    nf_text messages =
        problems_in(repeated("{'audio': 'a', 'illustrator': [1.5], 'notes': [], 'charts': [", "{},",
                             9000, "]}"),
                    &song);
    assert_string_equal(messages.items,
                        "c.json:1:16: warning: unknown key \"illustrator\" is ignored\n");
    assert_int_equal(song.count, 9000);
    assert_string_equal(nf_chart_extra(&NF_LAST(song), (nf_owner){.kind = NF_OF_FILE}),
                        "\"illustrator\": [1.5]\n");
    free(messages.items);
    nf_song_free(&song);

    // One long value counts by its size, though it has no list entries.
    nf_text start =
        repeated("{'audio': 'a', 'notes': [], 'title': '", "t", 200000, "', 'charts': [");
    assert_message(repeated(start.items, "{},", 9000, "]}"), "limit of 16,000,000");
    free(start.items);
}

TEST(identity_ignores_the_offset_and_nothing_else)
{
    static const char *const charts[] = {
        "'bpm': 133, 'notes': [{'beat': '1/3', 'lane': 0}, {'beat': 7, 'lane': 1, 'length': 1}]",
        "'offset': 0.1234567, 'title': 'x', 'bpm': 133, 'notes': [{'beat': '1/3', 'lane': 0}, "
        "{'beat': 7, 'lane': 1, 'length': 1}]",
        "'bpm': 133, 'notes': [{'beat': '1/3', 'lane': 0}, {'beat': 7, 'lane': 2, 'length': 1}]",
        "'bpm': 133, 'notes': [{'beat': '1/3', 'lane': 0}, {'beat': 7, 'lane': 1, 'length': 2}]",
        "'bpm': 133, 'notes': [{'beat': '1/3', 'lane': 0}, {'beat': 7, 'lane': 1, 'length': 1, "
        "'type': 'roll'}]",
        "'bpm': 133, 'notes': [{'beat': '1/4', 'lane': 0}, {'beat': 7, 'lane': 1, 'length': 1}]"};
    for (size_t i = 0; i < NF_COUNT(charts); i++) {
        nf_chart chart = chart_from(charts[i]);
        // Scores are stored under this, so it is pinned.
        assert_int_equal(nf_chart_hash(&chart) == UINT64_C(0xF217CA1EB602B1E7), i < 2);
        nf_chart_free(&chart);
    }
}

TEST(corrupt_input_is_read_or_gives_an_error)
{
    const char *whole = "{'audio': 'a\\n', 'bpm': [{'beat': 0, 'bpm': 1e2}], 'stops': [{'beat': 1, "
                        "'seconds': 1}], /**/ 'zoom': "
                        "[{'beat': 1, 'factor': 2}], 'charts': [{'notes': [{'beat': '1/2', 'step': "
                        "1, 'rows': ['[..x', ']*..']}]}]}";
    nf_random random = {5};
    for (int i = 0; i < 20000; i++) {
        nf_text bytes = json_text(whole);
        for (int edits = 0; edits < 1 + i % 3; edits++) {
            static const char junk[] = "\"\\{}[],:/*-+.e09 \n\0\xFF\xE3u";
            bytes.items[nf_random_next(&random) % bytes.count] =
                junk[nf_random_next(&random) % sizeof junk];
        }
        nf_song song = {0};
        nf_text messages = problems_in(bytes, &song);
        assert_null(strstr(messages.items, "memory")); // cJSON refused what we had passed.
        free(messages.items);
        nf_song_free(&song);
    }
}

TEST(rows_may_be_typed_as_in_stepmania)
{
    nf_chart ours =
        chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['x[{*', '.]].', '^...']}]");
    nf_chart theirs =
        chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['124M', '0330', 'L00f']}]");
    assert_int_equal(theirs.notes.count, 5);
    assert_int_equal(nf_chart_hash(&theirs), nf_chart_hash(&ours));
    assert_int_equal(theirs.fakes.count, 1);
    assert_int_equal(theirs.fakes.items[0].lane, 3);
    nf_chart_free(&theirs);
    nf_chart_free(&ours);
}

// Release 1.0.0 opened each of these, and kept the key.
TEST(a_key_that_the_author_gave_a_meaning_of_their_own_is_a_warning)
{
    static const char *const members[] = {"'bookmarks': [{'name': 'chorus', 'at': 12}]",
                                          "'bookmarks': [{'time': '1:05'}]",
                                          "'bookmarks': [{'beat': 1}, 3]",
                                          "'kiai': [{'start': 1, 'end': 2}]",
                                          "'preview_length': '30s'",
                                          "'preview_length': -1"};
    for (size_t i = 0; i < NF_COUNT(members); i++) {
        char *json =
            nf_string_printf("{'audio': 'a.wav', 'bpm': 120, 'notes': [], %s}", members[i]);
        nf_text text = json_text(json);
        nf_problems problems = {0};
        nf_song song = {0};
        const nf_import import = {.name = "c.json", .bytes = &text, .problems = &problems};
        assert_int_equal(nf_json_chart_read(&import, &song), NF_READ_OK);
        assert_contains(nf_problems_worst(&problems)->message, "is ignored; it must be");
        assert_int_equal(song.items[0].extras.count, 1);
        nf_song_free(&song);
        nf_problems_clear(&problems);
        free(text.items);
        free(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_have_the_expected_times),
        cmocka_unit_test(charts_inherit_top_level_fields),
        cmocka_unit_test(comments_and_encodings_do_not_change_the_chart),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(shared_fields_are_copied_and_count_towards_the_limit),
        cmocka_unit_test(identity_ignores_the_offset_and_nothing_else),
        cmocka_unit_test(corrupt_input_is_read_or_gives_an_error),
        cmocka_unit_test(rows_may_be_typed_as_in_stepmania),
        cmocka_unit_test(a_key_that_the_author_gave_a_meaning_of_their_own_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
