#include "support/osu_files.h"
#include "support/sandbox.h"
#include "support/sound.h"

#include "base/md5.h"
#include "os/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_song(void)
{
    write_json("c.json", "{'title': 'T\\u001b[2J', 'audio': 'a.wav', 'charts': [{'difficulty': "
                         "'Easy', 'notes': [{'time': 11.25, 'lane': 0}]},"
                         "{'difficulty': 'Hard', 'notes': [{'time': 0.5, 'lane': 1}, {'time': 0.2, "
                         "'lane': 0, 'length': 0.5},"
                         "{'time': 0.6, 'lane': 2, 'type': 'mine'}]}]}");
}

static void assert_refused(result r, int status, const char *why)
{
    assert_contains(r.err, why);
    assert_int_equal(r.status, status);
    assert_string_equal(r.out, "");
}

TEST(bad_usage_is_2_and_bad_input_is_1)
{
    write_song();
    write_json("bad.json", "{\n  'keys': 0}");
    assert_refused(notefall("insepct"), 2, "did you mean inspect?");
    assert_refused(notefall("inspect"), 2, "inspect needs FILE");
    assert_refused(notefall("inspect", "c.json", "--jsno"), 2, "did you mean --json?");
    assert_refused(notefall("play", "c.json", "--speed", "11"), 2, "from 0.1 to 10");
    assert_refused(notefall("play", "c.json", "--speed"), 2, "--speed takes a number");
    assert_refused(notefall("render", "c.json", "--out", "o.png"), 2, "render needs --at T");
    assert_refused(notefall("inspect", "bad.json", "--json"), 1,
                   "bad.json:2:3: error: \"keys\" must be");
    assert_refused(notefall("inspect", "none.json"), 1,
                   "none.json: error: cannot open it: No such file");
    assert_refused(notefall("play", "c.json", "--chart", "3"), 1, "choose from 1 (Easy), 2 (Hard)");
    assert_contains(notefall("render", "--help").out, "--size WxH");
}

static result judge_osr(osr_spec spec)
{
    nf_text file = osr_file(spec);
    write_bytes("play.OSR", file.items, file.count);
    free(file.items);
    return notefall("judge", "m.osu", "--inputs", "play.OSR", "--json");
}

TEST(an_osu_replay_is_judged_with_its_own_mods)
{
    enum { HARD_ROCK = 16, DOUBLE_TIME = 64, RANDOM = 1 << 21, MIRROR = 1 << 30 };
    static const char map[] = "osu file format v14\n[General]\nAudioFilename: a.mp3\nMode: 3\n"
                              "[Difficulty]\nCircleSize: 4\nOverallDifficulty: 5\n"
                              "[TimingPoints]\n0,500\n[HitObjects]\n64,0,1000,1,0\n";
    write_bytes("m.osu", map, strlen(map));
    const nf_md5 md5 = nf_md5_of(map, strlen(map));
    // The great window is 49 ms / 1.4 * 1.5, which is 52 ms of the song.
    osr_spec spec = {"1053|8|0|0", HARD_ROCK | DOUBLE_TIME | MIRROR, NULL, md5.hex};
    const result first = judge_osr(spec);
    assert_string_equal(first.err, "");
    assert_contains(first.out, "\"ruleset\": \"osu-stable-hr\"");
    assert_contains(first.out, "\"good\": 1");
    write_bytes("report.json", first.out, strlen(first.out));
    const result again = notefall("judge", "m.osu", "--inputs", "report.json", "--json");
    assert_string_equal(again.out, first.out);
    assert_string_equal(again.err, "");

    spec.md5 = NULL;
    const result other = judge_osr(spec);
    assert_contains(other.err, "play.OSR: warning: this was played on a chart with another MD5");
    assert_string_equal(other.out, first.out);
    spec.mods = RANDOM;
    assert_refused(judge_osr(spec), 1, "played with Random");
}

TEST(an_endless_file_and_a_missing_display_are_refused)
{
    needs_posix();
    write_song();
    assert_refused(notefall("inspect", "/dev/zero"), 1, "limit of 64 MiB");
    assert_refused(notefall("play", "c.json"), 1, "there is no display");
}

TEST(no_output_replaces_the_chart)
{
    write_song();
    const char *before = contents("c.json");
    assert_refused(notefall("render", "c.json", "--at", "1", "--out", "./c.json"), 1,
                   "give --out another name");
    assert_refused(notefall("play", "c.json", "--autoplay", "--report", "c.json"), 1,
                   "give --report another name");
    assert_string_equal(contents("c.json"), before);
}

TEST(play_takes_its_rules_from_the_settings)
{
    write_song();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 0.3, 0.2, 1});
    use_fast_audio();
    write_json("home/settings.json", "{'ruleset': 'gone'}");
    assert_refused(notefall("play", "c.json", "--autoplay", "--report", "r.json"), 1, "gone");
    write_json("home/settings.json", "{'ruleset': 'itg'}");
    result r = notefall("play", "c.json", "--chart", "2", "--autoplay", "--report", "r.json");
    assert_int_equal(r.status, 0);
    assert_contains(contents("r.json"), "\"ruleset\": \"itg\"");
}

TEST(inspect_lists_notes_and_escapes_control_characters)
{
    write_song();
    result r = notefall("inspect", "--json", "c.json");
    assert_int_equal(r.status, 0);
    assert_contains(r.out, "{\"time\": 0.2, \"lane\": 0, \"type\": \"hold\", \"end\": 0.7},\n      "
                           "  {\"time\": 0.5, \"lane\": 1, \"type\": \"tap\"}");
    assert_contains(r.out, "\"title\": \"T\\u001b[2J\"");
    assert_contains(notefall("inspect", "c.json").out, "Chart 2: T\uFFFD[2J [Hard]");
}

TEST(inspect_rates_each_skill)
{
    write_json("c.json", "{'title': 'T', 'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0},"
                         "{'time': 1.1, 'lane': 0}, {'time': 1.2, 'lane': 0}]}");
    assert_contains(
        notefall("inspect", "c.json", "--json").out,
        "\"skills\": {\"stream\": 0.0, \"jumpstream\": 0.0, \"handstream\": 0.0, \"jack\": 0.");
    assert_contains(notefall("inspect", "c.json").out, ", mainly jack\n");
}

TEST(judge_grades_inputs_and_its_report_is_a_replay)
{
    write_song();
    write_json("in.json", "{'inputs': [{'time': 0.26, 'lane': 0, 'down': true}, {'time': 0.7, "
                          "'lane': 0, 'down': false}]}");
    result r = notefall("judge", "c.json", "--inputs", "in.json", "--chart", "hard", "--rate", "2",
                        "--json");
    assert_contains(r.out, "\"accuracy\": 60.0,");
    assert_contains(r.out,
                    "{\"time\": 0.2, \"lane\": 0, \"grade\": \"great\", \"offset_ms\": 30.0},\n"
                    "    {\"time\": 0.5, \"lane\": 1, \"grade\": \"miss\", \"offset_ms\": null}\n");
    write_json("report.json", r.out);
    assert_string_equal(notefall("judge", "c.json", "--inputs", "report.json", "--json").out,
                        r.out);
    assert_contains(notefall("judge", "c.json", "--inputs", "report.json", "--rate", "1").out,
                    "50.00%");
    assert_contains(notefall("judge", "c.json", "--inputs", "report.json", "--chart", "1").err,
                    "recorded on other notes");
    write_json("in.json", "{'inputs': [\n{'time': 1, 'lane': 4, 'down': true}]}");
    assert_refused(notefall("judge", "c.json", "--inputs", "in.json"), 1,
                   "in.json:2:1: error: lane 4 does not exist");
}

TEST(render_follows_the_formula)
{
    static const char *const cases[][3] = {{"1", "10.5", "\"y\": 154.75}"},
                                           {"1", "11.25", "\"y\": 619.0}"},
                                           {"0.5", "9.25", "\"y\": 0.0}"},
                                           {"0.5", "10.25", "\"y\": 309.5}"},
                                           {"1", "11.251", "\"notes\": []"}};
    write_song();
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        result r = notefall("render", "c.json", "--speed", cases[i][0], "--at", cases[i][1],
                            "--out", "o.png", "--json");
        assert_contains(r.out, "\"judge_y\": 619,\n  \"dist\": 619,");
        assert_contains(r.out, cases[i][2]);
    }
    assert_memory_equal(contents("o.png"), "\x89PNG", 4);
    assert_false(exists("home"));
}

TEST(play_with_no_screen_or_sound_writes_a_report)
{
    write_song();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_refused(notefall("play", "c.json"), 1,
                   "c.json: error: the audio file \"a.wav\" was not found");
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 0.3, 0.2, 1}); // Shorter than the chart.
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    result r = notefall("play", "c.json", "--chart", "2", "--autoplay", "--speed", "3", "--report",
                        "r.json");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "playing silently");
    assert_contains(contents("r.json"), "\"accuracy\": 100.0,");
    assert_string_equal(notefall("judge", "c.json", "--inputs", "r.json", "--json").out,
                        contents("r.json"));
    assert_false(exists("home/settings.json")); // A flag changes no setting.
}

TEST(a_report_keeps_the_seed_that_its_chart_was_drawn_with)
{
    nf_text bms = {0};
    nf_text_add(&bms, "#BPM 960\n");
    for (int bar = 0; bar < 8; bar++) {
        nf_text_printf(&bms,
                       "#RANDOM 2\n#IF 1\n#00%d11:01\n#ELSE\n#00%d12:01\n#ENDIF\n#ENDRANDOM\n", bar,
                       bar);
    }
    write_json("r.bms", keep(bms.items));
    use_fast_audio();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(notefall("play", "r.bms", "--autoplay", "--seed", "18446744073709551615",
                              "--report", "r.json")
                         .status,
                     0);
    assert_contains(contents("r.json"), "\"seed\": \"18446744073709551615\"");
    assert_string_equal(notefall("judge", "r.bms", "--inputs", "r.json", "--json").out,
                        contents("r.json"));
    assert_contains(notefall("judge", "r.bms", "--inputs", "r.json", "--seed", "1").err,
                    "recorded on other notes");
}

// Reads sound from a pipe until `done`, and returns whether any of it was a click.
static bool drain(int pipe_end, bool (*done)(bool heard))
{
    bool heard = false;
    for (int tries = 0; !done(heard); tries++) {
        float samples[8192];
        ssize_t got = read(pipe_end, samples, sizeof samples);
        for (ssize_t i = 0; i < got / (ssize_t)sizeof(float); i++) {
            heard = heard || samples[i] > 0.3F;
        }
        pause_or_give_up(tries, "sound");
    }
    return heard;
}

static bool has_clicked(bool heard)
{
    return heard;
}

static bool has_reported(bool heard)
{
    (void)heard;
    return exists("r.json");
}

// SDL's disk driver writes to a pipe here, and a pipe that nobody reads is a stalled device.
TEST(a_stalled_device_is_reopened_and_play_goes_on)
{
    write_json("c.json",
               "{'audio': 'a.wav', 'notes': [{'time': 0.2, 'step': 0.25, 'rows': ['x...', "
               "'.[..', 'x...', '.]..', '..x.']}]}");
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 3, 0.2, 0.25});
    assert_int_equal(mkfifo("sound", 0600), 0);
    int pipe_end = open("sound", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "sound", 1);
    process game = start(NF_PROGRAM, "play", "c.json", "--autoplay", "--report", "r.json");
    drain(pipe_end, has_clicked);
    await(strstr(contents(game.err_path), "the sound device stopped"));
    assert_false(exists("r.json"));
    assert_true(drain(pipe_end, has_reported));
    assert_int_equal(finish_process(game).status, 0);
    assert_contains(contents("r.json"), "\"accuracy\": 100.0,");
    close(pipe_end);
}

TEST(a_grade_may_have_a_long_japanese_name)
{
    const char *name = "パーフェクトグレートスペシャル判定";
    write_json("r.json",
               keep(nf_string_printf(
                   "{'grades': [{'name': '%s', 'window_ms': 50, 'worth': 1}, {'name': 'miss'}],"
                   " 'letters': [{'name': 'ミラクル', 'from': 0}]}",
                   name)));
    write_json("c.json", "{'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0}]}");
    write_json("in.json", "{'inputs': [{'time': 1, 'lane': 0, 'down': true}]}");
    const result r = notefall("judge", "c.json", "--inputs", "in.json", "--ruleset", "r.json");
    assert_contains(r.out, name);
    assert_contains(r.out, "grade ミラクル,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(bad_usage_is_2_and_bad_input_is_1),
        sandboxed(an_osu_replay_is_judged_with_its_own_mods),
        sandboxed(an_endless_file_and_a_missing_display_are_refused),
        sandboxed(no_output_replaces_the_chart),
        sandboxed(play_takes_its_rules_from_the_settings),
        sandboxed(inspect_lists_notes_and_escapes_control_characters),
        sandboxed(inspect_rates_each_skill),
        sandboxed(judge_grades_inputs_and_its_report_is_a_replay),
        sandboxed(render_follows_the_formula),
        sandboxed(play_with_no_screen_or_sound_writes_a_report),
        sandboxed(a_report_keeps_the_seed_that_its_chart_was_drawn_with),
        sandboxed(a_stalled_device_is_reopened_and_play_goes_on),
        sandboxed(a_grade_may_have_a_long_japanese_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
