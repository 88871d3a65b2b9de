// `notefall convert`, as an author uses it.
#include "support/sandbox.h"
#include "support/sound.h"

#include "files/song_file.h"
#include "gameplay/session.h"
#include "os/file.h"
#include "screens/loading/play_request.h"

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

// Returns what it warned of.
static const char *convert(const char *from, const char *to)
{
    const result r = notefall("convert", from, to, "--force");
    if (r.status != 0) {
        fail_msg("%s", r.err);
    }
    return r.err;
}

static void assert_refused(result r, const char *cause)
{
    assert_int_equal(r.status, 1);
    assert_contains(r.err, cause);
}

static nf_song_file opened(const char *path)
{
    nf_song_file file;
    nf_problems problems = {0};
    assert_true(nf_song_file_open(path, (nf_read_options){0}, &file, &problems));
    nf_problems_clear(&problems);
    return file;
}

// Seconds by which the first click comes out of the mixer after the first note is due.
static double lateness(const char *path)
{
    nf_problems problems = {0};
    nf_progress progress = {0};
    const nf_play_request request = {.path = (char *)path, .options = nf_play_options_default()};
    nf_loaded_chart *loaded = nf_load_chart(&request, &problems);
    assert_true(loaded && nf_load_sound(loaded, false, &progress, &problems));
    nf_problems_clear(&problems);
    fake_device r = fake_device_open();
    nf_track_spec plan = nf_loaded_track(loaded);
    plan.from_us = 0;
    fake_device_play(&r, plan);
    fake_device_run(&r, 1.4);
    assert_true(r.clicks.count > 0);
    const int64_t heard_us = nf_mixer_song_time(r.mixer, nf_us(r.clicks.items[0]));
    const double late = nf_seconds(heard_us - loaded->chart->notes.items[0].start.us);
    fake_device_close(&r);
    nf_loaded_free(loaded);
    return late;
}

// `header` is "Xing" or "Info", or NULL for none.
static void write_mp3(int rate, const char *header)
{
    write_clicks((click_track){"a.mp3", MP3, rate, 2, 2, 1, 9});
    const size_t size = (size_t)nf_file_stat("a.mp3").size;
    char *bytes = (char *)contents("a.mp3");
    const size_t tag = rate > 24000 ? 36 : 21;
    const size_t skipped = header ? 0 : 417; // The header's frame at 44.1 kHz.
    assert_memory_equal(bytes + tag, "Xing", 4);
    for (size_t i = 0; header && header[i]; i++) {
        bytes[tag + i] = header[i];
    }
    write_bytes("a.mp3", bytes + skipped, size - skipped);
}

TEST(an_mp3_stays_in_sync_in_every_direction)
{
    static const struct {
        int rate;
        const char *header;
    } files[] = {{44100, "Xing"}, {44100, "Info"}, {44100, NULL}, {22050, "Info"}};
    static const char *const steps[][2] = {
        {"a.json", "1.ssc"}, {"a.json", "2.osz"}, {"1.ssc", "3.json"}, {"1.ssc", "4.osz"},
        {"2.osz", "5.ssc"},  {"3.json", "6.ssc"}, {"4.osz", "7.json"}};
    write_json("a.json", "{'audio': 'a.mp3', 'bpm': 120, 'notes': [{'beat': 2, 'lane': 0}]}");
    for (size_t i = 0; i < NF_COUNT(files); i++) {
        write_mp3(files[i].rate, files[i].header);
        const double at_first = lateness("a.json");
        assert_near(at_first, files[i].header ? 0 : 1105 / 44100.0, 1e-4);
        for (size_t step = 0; step < NF_COUNT(steps); step++) {
            convert(steps[step][0], steps[step][1]);
            assert_near(lateness(steps[step][1]), at_first, 1e-4);
        }
    }
}

TEST(an_mp3_that_is_a_cue_stays_in_sync)
{
    write_mp3(44100, "Info");
    write_json("a.json", "{'sounds': ['a.mp3'], 'cues': [{'time': 0.1, 'sound': 0}],"
                         "'notes': [{'time': 1.1, 'lane': 0}]}");
    convert("a.json", "b.ssc");
    convert("b.ssc", "c.osz");
    assert_near(lateness("b.ssc"), 0, 1e-3);
    assert_near(lateness("c.osz"), 0, 1e-3);
}

static void assert_notes_survive(const nf_chart *got, const nf_chart *want, bool has_mines)
{
    for (int lane = 0; lane < want->keys; lane++) {
        size_t next = 0;
        NF_EACH (const nf_note, note, want->notes) {
            if (note->lane != lane || (note->type == NF_MINE && !has_mines)) {
                continue;
            }
            while (next < got->notes.count && got->notes.items[next].lane != lane) {
                next++;
            }
            assert_true(next < got->notes.count);
            assert_near((double)got->notes.items[next].start.us, (double)note->start.us, 1000);
            assert_near((double)got->notes.items[next++].end.us, (double)note->end.us, 1000);
        }
    }
}

TEST(the_bundled_charts_survive_both_exports)
{
    static const char *const names[] = {"clockwork-carnival", "example",      "neon-causeway",
                                        "paper-lanterns",     "pixel-rapids", "undertow"};
    for (size_t i = 0; i < 2 * NF_COUNT(names); i++) {
        const char *from = keep(nf_string_printf(NF_PROJECT "/charts/%s.json", names[i / 2]));
        const char *to = i % 2 ? "out.ssc" : "out.osz";
        convert(from, to);
        nf_song_file want = opened(from);
        nf_song_file got = opened(to);
        assert_true(got.song.count == want.song.count);
        for (size_t chart = 0; chart < want.song.count; chart++) {
            assert_notes_survive(&got.song.items[chart], &want.song.items[chart], i % 2);
        }
        nf_song_file_close(&got);
        nf_song_file_close(&want);
    }
}

#define ONE_NOTE "'notes': [{'time': 1, 'lane': 0}]"

TEST(nothing_is_replaced_without_force)
{
    write_json("a.json", "{'audio': 'gone.ogg', " ONE_NOTE "} // mine");
    write_text("b.ssc", "precious");
    assert_refused(notefall("convert", "a.json", "b.ssc"), "--force");
    assert_refused(notefall("convert", "a.json", "new/../b.ssc"), "--force");
    assert_refused(notefall("convert", "a.json", "a.json"), "--force");
    assert_refused(notefall("convert", "none.osu", "b.ssc", "--force"), "none.osu");
    assert_refused(notefall("convert", "a.json", "b.txt"), ".json, .nfz, .osz or .ssc");
    assert_string_equal(contents("b.ssc"), "precious");
    assert_contains(convert("a.json", "b.ssc"),
                    "warning: the audio file \"gone.ogg\" was not found");
    assert_refused(notefall("convert", "b.ssc", "./b.ssc", "--force"), "being converted");
    assert_contains(convert("a.json", "a.json"), "comments are left out");
    convert("a.json", "deep/er/c.JSON");
    assert_contains(contents("deep/er/c.JSON"), "\"audio\": \"../../gone.ogg\"");
    assert_true(exists("deep/er/notefall.schema.json"));
}

TEST(assets_are_packed_and_unpacked_without_overwriting)
{
    write_text("in/x/a.ogg", "music");
    write_text("in/y/A.ogg", "drum");
    write_text("in/b, c.png", "picture");
    write_text("in/secret.txt", "secret");
    write_json("in/a.json",
               "{'audio': 'x/a.ogg', 'background': 'b, c.png', 'sounds': ['y/A.ogg', 'secret.txt'],"
               "'cues': [{'time': 1, 'sound': 0, 'lane': 0}, {'time': 2, 'sound': 1}], " ONE_NOTE
               "}");
    assert_contains(convert("in/a.json", "a.osz"), "are not copied (1 in all)");
    write_text("out/a.ogg", "someone else's");
    for (int again = 0; again < 2; again++) {
        convert("a.osz", "out/a.json");
        assert_string_equal(contents("out/a.ogg"), "someone else's");
        nf_song_file file = opened("out/a.json");
        const nf_chart *chart = &file.song.items[0];
        assert_string_equal(chart->text[NF_AUDIO], "a-2.ogg");
        assert_string_equal(contents("out/a-2.ogg"), "music");
        assert_string_equal(contents(keep(nf_string_printf("out/%s", chart->sounds.items[0].file))),
                            "drum");
        assert_string_equal(chart->text[NF_BACKGROUND], "b_ c.png");
        assert_true(exists("out/b_ c.png") && !exists("out/secret.txt"));
        nf_song_file_close(&file);
    }
    convert("in/a.json", "near/a.ssc");
    assert_contains(contents("near/a.ssc"), "#MUSIC:../in/x/a.ogg;");
    convert("in/a.json", "far/too/far/a.ssc");
    assert_contains(contents("far/too/far/a.ssc"), "#MUSIC:a.ogg;");
    assert_string_equal(contents("far/too/far/a.ogg"), "music");
}

TEST(it_says_what_the_target_cannot_hold)
{
    write_json("a.json",
               "{'audio': 'a.ogg', 'bpm': 120, 'stops': [{'beat': 1, 'seconds': 1}], 'notes': ["
               "{'beat': 0, 'step': 1, 'rows': ['{*^', ']*.']}], 'charts': [{'keys': 3},"
               "{'keys': 12, " ONE_NOTE "}, {'notes': []}]}");
    const char *messages = convert("a.json", "a.osz");
    assert_contains(messages, "a.osz: warning: mines are left out (2 in all)");
    assert_contains(messages, "rolls become holds (1 in all)");
    assert_contains(messages, "lifts become taps (1 in all)");
    assert_contains(messages, "stops, reversals");
    assert_contains(messages, "nothing to hit are left out (1 in all)");
    messages = convert("a.json", "a.ssc");
    assert_contains(messages, "gain empty lanes on the right (1 in all)");
    assert_contains(messages, "more than 10 keys are left out (1 in all)");
    write_json("wide.json", "{'audio': 'a.ogg', 'keys': 12, " ONE_NOTE "}");
    assert_refused(notefall("convert", "wide.json", "wide.ssc"), "none of the charts");
    assert_false(exists("wide.ssc"));
}

TEST(a_simfile_keeps_its_beats_and_its_opening_speed)
{
    write_text("a.ssc", "#VERSION:0.83;#BPMS:0=150;#SPEEDS:0=2=0=0,4=1=2=0;#NOTEDATA:;"
                        "#STEPSTYPE:dance-single;#NOTES:\n0000\n1000\n0100\n;");
    convert("a.ssc", "b.json");
    assert_contains(contents("b.json"), "{\"beat\": \"1 1/3\", \"lane\": 0}");
    assert_contains(contents("b.json"), "\"mp3_start\": \"stepmania\"");
    convert("b.json", "c.ssc");
    nf_song_file file = opened("c.ssc");
    const nf_scroll_group *group = &file.song.items[0].groups.items[0];
    assert_true(group->zoom.count == 2 && group->scroll.count == 0);
    assert_true(group->zoom.items[0].until.us == -NF_MAX_TIME_US);
    assert_int_equal(group->zoom.items[1].until.us, 2400000);
    nf_song_file_close(&file);
}

TEST(an_ssc_has_its_fields_where_stepmania_looks)
{
    write_text("in/a.ogg", "");
    write_text("in/n.png", "");
    write_text("in/a,b.wav", "sound");
    write_text(
        "in/a.ssc",
        "#TITLE:Yoru;#TITLETRANSLIT:夜;#ARTIST:人;#ARTISTTRANSLIT:Hito;#MUSIC:a.ogg;"
        "#GENRE:Pop;#BANNER:n.png;#OFFSET:-1;#BPMS:0=120;#KEYSOUNDS:a\\,b.wav;"
        "#NOTEDATA:;#STEPSTYPE:dance-single;#DIFFICULTY:Edit;#CHARTNAME:Stairs;#NOTES:1[0];");
    write_text("Pack/Pack.ini", "[Group]\nVersion=1\nSyncOffset=ITG");
    convert("in/a.ssc", "b.json");
    convert("b.json", "Pack/Song/c.ssc");
    static const char *const tags[] = {
        "#TITLE:夜;",     "#TITLETRANSLIT:Yoru;",    "#ARTIST:人;",         "#ARTISTTRANSLIT:Hito;",
        "#GENRE:Pop;",    "#BANNER:../../in/n.png;", "#KEYSOUNDS:a_b.wav;", "#CHARTNAME:Stairs;",
        "#OFFSET:-0.991;"};
    for (size_t i = 0; i < NF_COUNT(tags); i++) {
        assert_contains(contents("Pack/Song/c.ssc"), tags[i]);
    }
    assert_string_equal(contents("Pack/Song/a_b.wav"), "sound");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(an_mp3_stays_in_sync_in_every_direction),
        sandboxed(an_mp3_that_is_a_cue_stays_in_sync),
        sandboxed(the_bundled_charts_survive_both_exports),
        sandboxed(nothing_is_replaced_without_force),
        sandboxed(assets_are_packed_and_unpacked_without_overwriting),
        sandboxed(it_says_what_the_target_cannot_hold),
        sandboxed(a_simfile_keeps_its_beats_and_its_opening_speed),
        sandboxed(an_ssc_has_its_fields_where_stepmania_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
