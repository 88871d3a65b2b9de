// Writing our own format: what it looks like, what it keeps, and the clipboard.
#include "support/sandbox.h"

#include "files/rebase.h"
#include "files/song_file.h"
#include "formats/json/read.h"
#include "formats/json/write.h"

static void rebase(nf_song *song, const char *from_path, const char *to_path)
{
    NF_EACH (nf_chart, chart, *song) {
        nf_chart_locate_files(chart, from_path);
        nf_chart_relate_files(chart, to_path);
    }
}

static nf_song song_in(const char *path)
{
    nf_song song;
    nf_problems problems = {0};
    const nf_read_result read_result = nf_song_read(path, (nf_read_options){0}, &song, &problems);
    const char *messages = keep(take_problems(&problems).items);
    if (read_result != NF_READ_OK) {
        fail_msg("%s", messages);
    }
    return song;
}

static nf_song song_of(const char *single_quoted)
{
    write_json("in.json", single_quoted);
    return song_in("in.json");
}

static const char *json(const char *single_quoted)
{
    return keep(json_text(single_quoted).items);
}

// Frees the song.
static const char *written(nf_song song)
{
    const char *text = keep(nf_json_chart_write(&song).items);
    nf_song_free(&song);
    return text;
}

TEST(shared_fields_go_to_the_top_and_beats_stay_readable)
{
    const char *text = written(song_of(
        "{'charts': [{'audio': 'a.ogg', 'bpm': 120, 'difficulty': 'A', 'notes': ["
        "{'beat': '13/3', 'lane': 1, 'end': 5}, {'beat': '-1/3', 'lane': 0, 'type': 'mine'}]},"
        "{'audio': 'a.ogg', 'bpm': 120, 'keys': 5, 'notes': [{'time': 1.25, 'lane': 4}]}]}"));
    assert_string_equal(text, json("{\n"
                                   "  '$schema': 'notefall.schema.json',\n"
                                   "  'format': 1,\n"
                                   "  'audio': 'a.ogg',\n"
                                   "  'offset': 0,\n"
                                   "  'bpm': 120,\n"
                                   "  'charts': [\n"
                                   "    {\n"
                                   "      'difficulty': 'A',\n"
                                   "      'keys': 4,\n"
                                   "      'notes': [\n"
                                   "        {'beat': '-1/3', 'lane': 0, 'type': 'mine'},\n"
                                   "        {'beat': '4 1/3', 'lane': 1, 'length': '2/3'}\n"
                                   "      ]\n"
                                   "    },\n"
                                   "    {\n"
                                   "      'keys': 5,\n"
                                   "      'notes': [\n"
                                   "        {'time': 1.25, 'lane': 4}\n"
                                   "      ]\n"
                                   "    }\n"
                                   "  ]\n"
                                   "}\n"));
}

TEST(unknown_keys_survive_a_copy_and_an_edit)
{
    nf_song read = song_of(
        "{'$schema': 'mine.json', 'id': 12345678901234567891, 'audio': 'a.ogg', // why\n"
        "'bpm': [{'beat': 0, 'bpm': 120, 'a': 1.50}], 'stops': [{'beat': 9, 'seconds': 1, 'b': "
        "TRUE}],"
        "'groups': [{'c': null, 'scroll': [{'time': 0.1, 'speed': 2, 'd': [1, {'e': 'x\\n'},]}]}],"
        "'sounds': [{'file': 'k.wav', 'f': 1}], 'cues': [{'beat': '1/3', 'sound': 0, 'g': 2}],"
        "'charts': [{'h': {}, 'notes': [{'beat': 1, 'lane': 0, '$i': 3},"
        "{'beat': 2, 'rows': ['..xx'], 'j': 4}]}]}");
    nf_song song = {0};
    NF_PUSH(song, nf_chart_make());
    NF_PUSH(song, nf_chart_copy(&read.items[0]));
    nf_song_free(&read);
    nf_chart *chart = &song.items[1];
    assert_true(chart->file_had.comments && chart->file_had.rows);
    const nf_note added = {chart->notes.items[0].start, chart->notes.items[0].end, 0, 0, 0, NF_TAP};
    chart->notes.items[0].start = chart->notes.items[0].end = nf_chart_at_beat(chart, 7);
    NF_PUSH(chart->notes, added);
    nf_chart_sort(chart);
    const char *text = written(song);
    static const char *const parts[] = {
        "{\n  '$schema': 'mine.json',\n  'id': 12345678901234567891,\n  'format'",
        "'bpm': 120, 'a': 1.5}",
        "'seconds': 1, 'b': true}",
        "'c': null",
        "'speed': 2, 'd': [1, {'e': 'x\\u000a'}]}",
        "{'file': 'k.wav', 'f': 1}",
        "'sound': 0, 'g': 2}",
        "'h': {},",
        "{'beat': 7, 'lane': 0, '$i': 3}",
        "{'beat': 1, 'lane': 0}",
        "{'beat': 2, 'lane': 2, 'j': 4}",
        "{'beat': 2, 'lane': 3}"};
    for (size_t i = 0; i < NF_COUNT(parts); i++) {
        assert_contains(text, json(parts[i]));
    }
    write_bytes("again.json", text, strlen(text));
    nf_song again = song_in("again.json");
    assert_false(again.items[1].file_had.comments || again.items[1].file_had.rows);
    assert_string_equal(written(again), text);
}

TEST(the_clipboard_takes_a_list_or_lines_cut_from_one)
{
    static const char *const cases[][2] = {
        {"[{'beat': '1/3', 'lane': 1}]", "[\n  {'beat': '1/3', 'lane': 1}\n]\n"},
        {" ,\n{'time': 2, 'lane': 0}, {'beat': 1, 'step': 1, 'rows': ['.{..', '.]..']}, // x",
         "[\n  {'beat': 1, 'lane': 1, 'type': 'roll', 'length': 1},\n  {'time': 2, 'lane': "
         "0}\n]\n"},
        {"{'beat': 1, 'lane': 4}", "lane 4 does not exist"},
        {"", "there are no notes here"},
        {"Dear Sir", "clipboard:1:"},
    };
    nf_chart chart = chart_from("'bpm': 120, 'notes': []");
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text text = json_text(cases[i][0]);
        nf_notes notes;
        nf_problems problems = {0};
        const bool ok = nf_json_chart_read_notes(&text, &chart, &notes, &problems);
        assert_true(ok ? notes.items[0].source == 0 : notes.count == 0);
        nf_text got = ok ? nf_json_chart_write_notes(&chart, &notes) : take_problems(&problems);
        assert_contains(keep(got.items), json(cases[i][1]));
        free(notes.items);
        free(text.items);
    }
    nf_chart_free(&chart);
}

TEST(rebasing_names_each_file_as_it_is_on_disk)
{
    static const char simfile[] = "#MUSIC:gone.mp3;#BACKGROUND:Art\\BG.png;#PREVIEW:/etc/clip.ogg;"
                                  "#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;";
    write_bytes("pack/song/a.sm", simfile, strlen(simfile));
    write_bytes("pack/song/other.ogg", "", 0);
    write_bytes("pack/song/art/bg.jpg", "", 0);
    nf_song song = song_in("pack/song/a.sm");
    rebase(&song, "pack/song/a.sm", "pack/new/../out/a.json");
    assert_string_equal(song.items[0].text[NF_AUDIO], "../song/other.ogg");
    assert_string_equal(song.items[0].text[NF_BACKGROUND], "../song/art/bg.jpg");
    assert_string_equal(song.items[0].text[NF_PREVIEW_AUDIO], "../song/clip.ogg");
    nf_song_free(&song);
}

TEST(other_games_fields_are_kept_and_leave_the_hash_alone)
{
    static const char *const members[] = {"'genre': 'Pop'",
                                          "'source': 'Film'",
                                          "'tags': 'a b'",
                                          "'banner': 'n.png'",
                                          "'osu_hp': 8.5",
                                          "{'beat': 1, 'length': 2, '$a': 1}",
                                          "{'time': 9, 'length': 0.5}"};
    nf_song plain = song_of("{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}]}");
    nf_song song =
        song_of("{'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}], 'bpm': 60,"
                "'genre': 'Pop', 'source': 'Film', 'tags': 'a b', 'banner': 'n.png', 'osu_hp': 8.5,"
                "'kiai': [{'time': 9, 'length': 0.5}, {'beat': 1, 'length': 2, '$a': 1}]}");
    assert_int_equal(nf_chart_hash(song.items), nf_chart_hash(plain.items));
    nf_song_free(&plain);
    const char *text = written(song);
    for (size_t i = 0; i < NF_COUNT(members); i++) {
        assert_non_null(strstr(text, json(members[i])));
    }
    song = song_in("in.json");
    rebase(&song, "song/in.json", "other/out.json");
    assert_string_equal(song.items[0].text[NF_BANNER], "../song/n.png");
    assert_string_equal(song.items[0].text[NF_GENRE], "Pop");
    nf_song_free(&song);
}

TEST(keys_that_were_once_unknown_may_hold_anything)
{
    const char *text = written(
        song_of("{'audio': 'a.ogg', 'tags': ['a', 'b'], 'charts': [{'kiai': true, 'notes': []}]}"));
    assert_non_null(strstr(text, json("'tags': ['a', 'b']")));
    assert_non_null(strstr(text, json("'kiai': true")));
}

TEST(such_a_key_gives_way_once_the_field_is_set)
{
    nf_song song = song_of("{'audio': 'a.ogg', 'charts': [{'tags': ['a'], 'bookmarks': [1, 2], "
                           "'kiai': true, 'notes': []}]}");
    nf_chart_set_text(song.items, NF_TAGS, "jazz");
    NF_PUSH(song.items->bookmarks, nf_moment_at(NF_SECOND));
    const char *text = written(song);
    assert_non_null(strstr(text, json("'kiai': true")));
    song = song_of(text);
    assert_string_equal(nf_chart_text(song.items, NF_TAGS), "jazz");
    assert_int_equal(song.items->bookmarks.count, 1);
    nf_song_free(&song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(shared_fields_go_to_the_top_and_beats_stay_readable),
        sandboxed(unknown_keys_survive_a_copy_and_an_edit),
        sandboxed(the_clipboard_takes_a_list_or_lines_cut_from_one),
        sandboxed(rebasing_names_each_file_as_it_is_on_disk),
        cmocka_unit_test(other_games_fields_are_kept_and_leave_the_hash_alone),
        cmocka_unit_test(keys_that_were_once_unknown_may_hold_anything),
        cmocka_unit_test(such_a_key_gives_way_once_the_field_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
