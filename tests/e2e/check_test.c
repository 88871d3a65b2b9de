#include "support/sandbox.h"

#include "audio/mp3_start.h"
#include "support/sound.h"

// Clicks on the beats of 120 bpm, from 0.3 s to the end at 20 s.
static void write_music(const char *path, int format)
{
    write_clicks((click_track){path, format, 44100, 2, 20, 0.3, 0.5});
}

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static const char *repeated(const char *part, int times)
{
    nf_text text = {0};
    while (times-- > 0) {
        nf_text_add(&text, part);
    }
    return keep(text.items);
}

#define format(...) keep(nf_string_printf(__VA_ARGS__))

TEST(the_bundled_charts_are_clean)
{
    result r = notefall("check", NF_PROJECT "/charts", NF_PROJECT "/schema/notefall.schema.json");
    assert_string_equal(r.err, "");
    assert_contains(r.out, "files checked: no problems");
    assert_int_equal(r.status, 0);
}

TEST(errors_and_warnings_come_at_once_and_in_order)
{
    write_json("c.json", "{'audio': 'gone.ogg', 'titel': 'T', 'notes': [\n"
                         "{'time': 1, 'lane': 0}\n"
                         "{'time': 1.01, 'lane': 0},\n"
                         "{'time': 2, 'lane': 4},\n"
                         "{'time': 3, 'lane': 1}, {'time': 3, 'lane': 1}]}");
    static const char *const want[] = {
        "c.json:1:12: warning: the audio file \"gone.ogg\" was not found",
        "c.json:1:23: warning: unknown key \"titel\"; did you mean \"title\"?",
        "c.json:2:23: error: a comma is missing here\n",
        "c.json:3:1: warning: this tap is 10 ms after",
        "c.json:4:13: error: lane 4 does not exist",
        "\n    4 | {\"time\": 2, \"lane\": 4},\n      |             ^\n",
        "c.json:5:25: error: this tap overlaps",
        "none.json: error: "};
    result r = notefall("check", "c.json", "none.json");
    const char *rest = r.err;
    for (size_t i = 0; i < NF_COUNT(want); i++) {
        assert_contains(rest, want[i]);
        rest = strstr(rest, want[i]);
    }
    assert_string_equal(r.out, "2 files checked: 4 errors, 3 warnings\n");
    assert_int_equal(r.status, 1);
}

TEST(warnings_alone_pass_and_json_lists_them)
{
    write_music("a.wav", WAV_16);
    write_text("bad.ogg", "not sound");
    write_json("c.json", "{'audio': 'a.wav', 'background': 'b.png', 'notes': [\n"
                         "{'time': 1, 'lane': 0, 'length': 0.01},\n"
                         "{'time': 21, 'lane': 0}],\n"
                         "'charts': [{}, {}, {'audio': 'bad.ogg', 'notes': []}]}");
    result r = notefall("check", "c.json", "--json");
    assert_int_equal(r.status, 0);
    assert_string_equal(r.err, "");
    assert_contains(r.out, "\"errors\": 0,\n  \"warnings\": 5,");
    assert_contains(r.out,
                    "{\"file\": \"c.json\", \"line\": 3, \"column\": 1, \"severity\": "
                    "\"warning\", \"kind\": \"past-music\", \"message\": \"this tap is 1.0 s past");
    static const char *const kinds[] = {"short-hold", "missing-file", "bad-audio", "no-notes"};
    for (size_t i = 0; i < NF_COUNT(kinds); i++) {
        assert_contains(r.out, kinds[i]);
    }
}

static const char *check_stderr(const char *single_quoted)
{
    write_json("c.json", single_quoted);
    return notefall("check", "c.json").err;
}

TEST(the_caret_is_under_the_fault)
{
    assert_contains(check_stderr("\t{'title': '音e\u0301', 'keys': 0}"),
                    "    1 |     {\"title\": \"音e\u0301\", \"keys\": 0}\n"
                    "      |                      ^\n");
    assert_contains(check_stderr("/*\033[2J\xE2\x80\xAE*/{'keys': 0}"),
                    "| /*\uFFFD[2J\uFFFD*/{\"keys\": 0}\n      |           ^\n");
    const char *pad = repeated("ab", 1500);
    const char *messages =
        check_stderr(format("{'title': '%s', 'keys': 0, 'artist': '%s'}", pad, pad));
    assert_contains(messages, format("| ...%s\", \"keys\": 0, \"artist\": \"%s...\n      | %63s^\n",
                                     pad + 3000 - 57, "abababababababa", ""));
    assert_contains(check_stderr("{'notes': [\r\n"), "    2 | \n      | ^\n");
}

TEST(other_encodings_are_quoted_as_text)
{
    static const char narrow[] = "{\r\n\"keys\": 0}";
    char wide[2 * sizeof narrow] = "\xFF\xFE";
    for (size_t i = 0; narrow[i]; i++) {
        wide[2 + 2 * i] = narrow[i];
    }
    write_bytes("c.json", wide, sizeof wide);
    assert_contains(notefall("check", "c.json").err, "    2 | \"keys\": 0}\n      | ^\n");
    write_text("c.bms", "#TITLE \x82\xB1\x82\xF1\x82\xC9\x82\xBF\x82\xCD\n#BPM 120\n"
                        "#WAV01 \x82\xA8\x82\xC6.wav\n#00111:01\n");
    assert_contains(notefall("check", "c.bms").err, "    3 | #WAV01 おと.wav\n      |        ^\n");
}

TEST(many_warnings_of_one_kind_do_not_hide_the_rest)
{
    write_music("a.wav", WAV_16);
    write_json("c.json", format("{'audio': 'a.wav', 'notes': [%s{'time': 0, 'step': 0.01, 'rows': "
                                "[%s]}, {'time': 19, 'lane': 1, 'end': 19.01}]}",
                                repeated("{'time': 0, 'rows': [], 'colour': 1},", 300),
                                repeated("'x...',", 1001)));
    result r = notefall("check", "c.json");
    assert_contains(r.err, "= and 980 more like this\n");
    assert_contains(r.err, "too short to see");
    assert_string_equal(r.out, "1 file checked: 0 errors, 1301 warnings (1260 not listed)\n");
}

TEST(a_folder_is_checked_with_other_games_charts_in_it)
{
    write_json("pack/package.json", "{'name': 'no chart'}");
    write_text("pack/m.osu", "osu file format v14\n[General]\nAudioFilename: a.wav\nMode: 3\n"
                             "[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500,4,1,0,100,1,0\n"
                             "[HitObjects]\n64,192,1000,1,0\n64,192,1020,1,0\n");
    result r = notefall("check", "pack/");
    assert_contains(r.err, "pack/m.osu:3:16: warning: the audio file \"a.wav\" was not found");
    assert_contains(r.err, "pack/m.osu:11:1: warning: this tap is 20 ms after");
    assert_string_equal(r.out, "1 file checked: 0 errors, 2 warnings\n");
    assert_int_equal(notefall("check", "pack/package.json").status, 1);
}

static double number_after(const char *text, const char *key)
{
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

static result sync_of(const char *members, const char *place)
{
    write_json("c.json", format("{'bpm': 120, %s,\n'notes': [{%s, 'rows': [%s]}]}", members, place,
                                repeated("'x...',", 36)));
    return notefall("check", "c.json", "--sync");
}

TEST(sync_suggests_an_offset)
{
    const char *on_beats = "'beat': 0, 'step': 1";
    write_music("a.wav", WAV_16);
    result r = sync_of("'audio': 'a.wav', 'offset': 0.26", on_beats);
    assert_int_equal(r.status, 0);
    assert_near(number_after(r.err, "c.json:1:32: warning: the notes come "), 40, 3);
    assert_near(number_after(r.err, "before the music; write \"offset\": "), 0.3, 0.003);
    const char *json = notefall("check", "c.json", "--sync", "--json").out;
    assert_near(number_after(json, "\"shift_ms\": "), 40, 3);
    assert_near(number_after(json, "\"suggested_offset\": "), 0.3, 0.003);
    assert_contains(sync_of("'audio': 'a.wav', 'offset': 0.3", on_beats).out, "are in sync");
    r = sync_of("'audio': 'a.wav'", "'time': 0.37, 'step': 0.5");
    assert_near(number_after(r.err, "after the music; move every note "), 70, 3);
    assert_contains(sync_of("'audio': 'a.wav'", "'time': 0, 'step': 0.4137").err,
                    "no clear offset");
    assert_contains(sync_of("'audio': 'b.wav'", on_beats).err, "cannot be measured");
}

TEST(sync_uses_stepmanias_mp3_delay_and_sign)
{
    const double lead = 1105 / 44100.0; // LAME's delay and the decoder's, which it does not trim.
    write_music("a.mp3", MP3);
    write_music("a.wav", WAV_16);
    assert_near(nf_seconds(nf_audio_lead_us("a.mp3", NF_MP3_STEPMANIA)), lead, 2e-6);
    assert_int_equal(nf_audio_lead_us("a.wav", NF_MP3_STEPMANIA), 0);
    write_text("c.sm", format("#MUSIC:a.mp3;\n#OFFSET:-0.3;\n#BPMS:0=120;\n"
                              "#NOTES:dance-single::Easy:1::\n%s0000\n;",
                              repeated("1000\n0100\n0010\n0001\n,", 9)));
    const char *messages = notefall("check", "c.sm", "--sync").err;
    assert_contains(messages, "c.sm:2:1: warning: ");
    assert_near(number_after(messages, "write #OFFSET:"), -0.3 - lead, 0.003);
}

TEST(a_ruleset_is_checked_as_one)
{
    write_json("mine.json", "{'base': 'itg'}");
    assert_int_equal(notefall("check", "mine.json").status, 0);
    write_json("mine.json", "{'base': 'itg',\n 'mine_ms': 'wide'}");
    const result r = notefall("check", "mine.json");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "mine.json:2:");
    assert_null(strstr(r.err, "audio"));
}

// 120 bpm, and `later_bpm` from beat 80.
static void write_two_tempos(double offset, int later_bpm)
{
    write_json("c.json", format("{'audio': 'a.wav', 'offset': %g, 'bpm': [{'beat': 0, 'bpm': 120}, "
                                "{'beat': 80, 'bpm': %d}], "
                                "'notes': [{'beat': 0, 'step': 1, 'rows': [%s]}]}",
                                offset, later_bpm, repeated("'x...',", 130)));
}

TEST(sync_names_a_passage_at_another_tempo)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 1, 70, 0.3, 0.5});
    write_two_tempos(0.3, 120);
    assert_contains(notefall("check", "c.json", "--sync").out, "are in sync");
    write_two_tempos(0.3, 127);
    const result r = notefall("check", "c.json", "--sync");
    assert_contains(
        r.err, "are off the music's beat; the music there is at 120 BPM, and the chart at 127");
    assert_null(strstr(r.out, "in sync"));
    const char *json = notefall("check", "c.json", "--sync", "--json").out;
    assert_near(number_after(json, "\"from\": "), 40.3, 4.1);
    assert_near(number_after(json, "\"to\": "), 40.3 + 49 * 60.0 / 127, 0.01);
    assert_near(number_after(json, "\"bpm\": "), 120, 0);
    write_two_tempos(0.26, 127);
    assert_near(number_after(notefall("check", "c.json", "--sync").err, "The others come "), 40, 3);
}

TEST(a_late_preview_and_a_background_that_is_no_picture_are_warnings)
{
    write_music("a.wav", WAV_16);
    write_text("bad.png", "\x89PNG, or so it begins, and then goes on as text");
    write_json("c.json", "{'audio': 'a.wav', 'preview': 20.5,\n'background': 'bad.png',\n"
                         "'notes': [{'time': 1, 'lane': 0}], 'charts': [{}, {}]}");
    const result r = notefall("check", "c.json");
    assert_contains(
        r.err,
        "c.json:1:20: warning: the preview starts at 0:20.500, but the music ends at 0:20.000");
    assert_contains(r.err, "c.json:2:16: warning: the background \"bad.png\" will not be shown");
    assert_string_equal(r.out, "1 file checked: 0 errors, 2 warnings\n");
    write_json("c.json", "{'audio': 'a.wav', 'preview': 19.5, 'notes': [{'time': 1, 'lane': 0}],"
                         "'background': '" NF_PROJECT "/engine/assets/icon.png'}");
    assert_string_equal(notefall("check", "c.json").err, "");
}

static void write_map(const char *path, const char *title, const char *name, int keys)
{
    write_text(path, format("osu file format v14\n[General]\nMode: 3\n[Metadata]\nTitle:%s\n"
                            "Version:%s\n[Difficulty]\nCircleSize:%d\n[TimingPoints]\n0,500\n"
                            "[HitObjects]\n64,0,1000,1,0\n",
                            title, name, keys));
}

TEST(charts_of_one_song_that_share_a_name_are_warned_of)
{
    write_map("s/1.osu", "Tide", "Normal", 4);
    write_map("s/2.osu", "Tide", "Normal", 7);
    write_map("s/3.osu", "Another song", "Normal", 4);
    write_map("s/copy/1.osu", "Tide", "Normal", 4);
    assert_null(strstr(notefall("check", "s", "s/1.osu", "--json").out, "duplicate-name"));
    write_map("s/4.osu", "Tide", "NORMAL", 4);
    assert_contains(
        notefall("check", "s").err,
        "s/4.osu:6:9: warning: this chart, of 4 keys, is called \"NORMAL\", and so is 1.osu");
    write_json("c.json", "{'audio': 'a', 'notes': [{'time': 1, 'lane': 0}], 'charts': "
                         "[{'difficulty': 'A'}, {'difficulty': 'B'}, {'difficulty': 'A'}]}");
    assert_contains(notefall("check", "c.json").err,
                    "chart 3, of 4 keys, is called \"A\", and so is chart 1");
}

TEST(a_mistake_in_notes_that_charts_share_counts_once)
{
    write_json("c.json", format("{'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 9}], 'charts': "
                                "[%s{'keys': 99}]}",
                                repeated("{},", 300)));
    const result r = notefall("check", "c.json");
    assert_contains(r.out, ": 2 errors, 1 warning\n"); // The music is missing.
}

TEST(a_video_that_cannot_be_decoded_is_a_warning)
{
    write_json("c.json", "{'audio': 'a.ogg', 'video': 'v.mp4', 'notes': [{'time': 1, 'lane': 0}]}");
    write_json("v.mp4", "not a video");
    const result r = notefall("check", "c.json", "--json");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "\"bad-video\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_bundled_charts_are_clean),
        sandboxed(errors_and_warnings_come_at_once_and_in_order),
        sandboxed(warnings_alone_pass_and_json_lists_them),
        sandboxed(the_caret_is_under_the_fault),
        sandboxed(other_encodings_are_quoted_as_text),
        sandboxed(many_warnings_of_one_kind_do_not_hide_the_rest),
        sandboxed(a_folder_is_checked_with_other_games_charts_in_it),
        sandboxed(sync_suggests_an_offset),
        sandboxed(sync_uses_stepmanias_mp3_delay_and_sign),
        sandboxed(a_ruleset_is_checked_as_one),
        sandboxed(sync_names_a_passage_at_another_tempo),
        sandboxed(a_late_preview_and_a_background_that_is_no_picture_are_warnings),
        sandboxed(charts_of_one_song_that_share_a_name_are_warned_of),
        sandboxed(a_mistake_in_notes_that_charts_share_counts_once),
        sandboxed(a_video_that_cannot_be_decoded_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
