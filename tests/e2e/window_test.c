#include "support/desktop.h"
#include "support/sound.h"

#include "store/library/preferences.h"

#include <X11/Xlib.h>

// The ruleset "wide" has a window of two seconds each way, so that a key is a hit however loaded
// the machine is.
static void write_song(const char *notes)
{
    write_json(
        "songs/c.json",
        keep(nf_string_printf(
            "{'title': 'Test', 'audio': 'a.wav', 'jacket': 'j.png', 'notes': [%s]}", notes)));
    assert_int_equal(run("ffmpeg", "-y", "-f", "lavfi", "-i", "color=lime:s=8x8", "-frames:v", "1",
                         "songs/j.png")
                         .status,
                     0);
    write_clicks((click_track){"songs/a.wav", WAV_16, 44100, 2, 4, 1, 1});
    write_json("home/rulesets/wide.json",
               "{'grades': [{'name': 'hit', 'window_ms': 2000, 'worth': 100}, {'name': 'miss'}]}");
}

#define ONE_NOTE "{'time': 0, 'lane': 0}"

// Its green jacket gives the Play button a colour that no bundled song does.
static bool is_test_song_chosen(void)
{
    return pixel_at(PLAY_BUTTON_X, PLAY_BUTTON_Y) == 0x57FF57;
}

static process launch(void)
{
    process game = start(NF_PROGRAM, "songs/c.json");
    await(is_test_song_chosen());
    return game;
}

static void go_to(screen wanted, const char *key)
{
    press(key);
    await(screen_showing() == wanted);
}

static void quit(process game)
{
    press("Escape", "Escape");
    assert_int_equal(finish_process(game).status, 0);
}

static void await_setting(const char *member)
{
    await(strstr(contents("home/settings.json"), member));
}

TEST(speed_set_in_config_lasts_through_a_play_and_a_restart)
{
    write_song(ONE_NOTE);
    write_json("home/settings.json", "{'ruleset': 'wide'}");
    start_desktop();
    process game = launch();
    go_to(CONFIG_SCREEN, "F2");
    press("2", "period", "5", "Return", "Right", "shift+Left");
    await_setting("\"scroll_speed\": 2.59,");
    go_to(SELECT_SCREEN, "Escape");
    go_to(PLAY_SCREEN, "Return");
    await((press("d"), screen_showing() == RESULTS_SCREEN));
    go_to(SELECT_SCREEN, "Return");
    quit(game);
    const char *scores = notefall("scores", "--json").out;
    assert_contains(
        scores,
        "{\"title\": \"Test\", \"difficulty\": \"\", \"ruleset\": \"wide\", \"accuracy\": 100.0,");

    game = launch();
    press("F10");
    go_to(RESULTS_SCREEN, "Return");
    press("F7");
    await(strstr(run("ls", "home/replays").out, ".json"));
    const char *accuracy = strstr(scores, "\"accuracy\"");
    assert_contains(run("sh", "-c", "cat home/replays/*.json").out,
                    keep(nf_string_copy_bytes(accuracy, strcspn(accuracy, ",") + 1)));
    go_to(PLAY_SCREEN, "F6");
    press("Right");
    await(screen_showing() == RESULTS_SCREEN);
    press("Escape");
    go_to(SELECT_SCREEN, "Escape");
    assert_string_equal(notefall("scores", "--json").out, scores); // Watching saves nothing.
    go_to(CONFIG_SCREEN, "F2");
    press("Right"); // It counts from what was kept.
    await_setting("\"scroll_speed\": 2.69,");
    go_to(SELECT_SCREEN, "Escape");
    quit(game);
}

TEST(the_game_can_be_used_with_only_the_mouse)
{
    write_song(ONE_NOTE ", {'time': 3, 'lane': 0}");
    start_desktop();
    launch();
    click(1150, 675);
    await(screen_showing() == CONFIG_SCREEN);
    xdotool("mousemove", "300", "239", "mousedown", "1", "mousemove", "900", "300", "mouseup", "1");
    await_setting("\"scroll_speed\": 10.0,");
    click(720, 300);
    await_setting("\"upscroll\": true,");
    click(60, 686);
    await(screen_showing() == SELECT_SCREEN);
    click(800, 610);
    await(screen_showing() == PLAY_SCREEN);
    click(200, 616);
    await(screen_showing() == PAUSE_SCREEN);
    click(640, 500);
    await(screen_showing() == SELECT_SCREEN);
}

// A digit for the lane of each key press in a report.
static const char *lanes_pressed(const char *report)
{
    nf_text lanes = {0};
    nf_text_add(&lanes, "");
    for (const char *at = report; (at = strstr(at, ", \"down\": true")); at++) {
        nf_text_add_bytes(&lanes, at - 1, 1);
    }
    return keep(lanes.items);
}

TEST(real_keys_are_judged_through_a_pause_and_replay_alike)
{
    write_song("{'time': 1, 'rows': ['xxxx']}");
    start_desktop();
    process game = start(NF_PROGRAM, "play", "songs/c.json", "--report", "r.json", "--speed", "4",
                         "--ruleset", "wide");
    await(screen_showing() == PLAY_SCREEN);
    xdotool("windowfocus",
            keep(nf_string_copy(run("xdotool", "search", "--maxdepth", "0", "--name", "").out)));
    await(screen_showing() == PAUSE_SCREEN);
    xdotool("search", "--name", "^Notefall$", "windowfocus", "--sync");
    go_to(CONFIG_SCREEN, "F2");
    press("Tab", "Tab", "Return", "x", "Escape", "Return", "F5", "q", "f", "j", "k");
    await_setting("\"4\": [\"Q\", \"F\", \"J\", \"K\"]");
    assert_contains(contents("home/settings.json"), "\"scroll_speed\": 1.0,"); // Not the flag's.
    go_to(PAUSE_SCREEN, "Escape");
    go_to(PLAY_SCREEN, "Escape");
    nf_text sent = {0};
    do { // D was the first lane's key until now.
        press("q", "d", "q", "j");
        nf_text_add(&sent, "002");
        assert_true(sent.count < 1000);
    } while (!exists("r.json"));
    keep(sent.items);
    assert_int_equal(finish_process(game).status, 0);
    const char *report = contents("r.json");
    assert_contains(sent.items, lanes_pressed(report)); // Some came too early or too late.
    assert_contains(lanes_pressed(report), "002");
    assert_contains(report, "\"lane\": 0, \"grade\": \"hit\"");
    assert_contains(report, "\"lane\": 1, \"grade\": \"miss\"");
    assert_contains(report, "\"lane\": 2, \"grade\": \"hit\"");
    assert_contains(report, "\"lane\": 3, \"grade\": \"miss\"");
    assert_string_equal(notefall("judge", "songs/c.json", "--inputs", "r.json", "--json").out,
                        contents("r.json"));
}

static bool is_only_favourite(const char *path)
{
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    const nf_preference_list *songs = nf_preferences_all(preferences, NF_PREF_FAVOURITE);
    const bool is_only =
        songs->count == 1 && strcmp(songs->items[0].key, keep(realpath(path, NULL))) == 0;
    nf_preferences_close(preferences, NULL);
    return is_only;
}

TEST(search_finds_an_imported_song_and_a_favourite_is_kept)
{
    write_song(ONE_NOTE);
    write_json("songs/Pack/One/one.sm",
               "#TITLE:Zèbre;#MUSIC:SONG.mp3;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;");
    write_clicks((click_track){"songs/Pack/One/song.wav", WAV_16, 44100, 2, 2, 1, 1});
    assert_int_equal(notefall("library", "add", "songs").status, 0);
    start_desktop();
    process game = launch();
    press("z", "e", "b", "F7");
    await(is_only_favourite("songs/Pack/One/one.sm"));
    go_to(RESULTS_SCREEN, "F6");
    go_to(SELECT_SCREEN, "Return");
    press("Escape");
    quit(game);
}

TEST(the_window_has_the_icon_and_the_class_of_the_desktop_entry)
{
    write_song(ONE_NOTE);
    start_desktop();
    process game = launch();
    assert_contains(contents(NF_PROJECT "/packaging/notefall.desktop"), "WMClass=notefall\n");
    const char *found = run("xdotool", "search", "--onlyvisible", "--class", "^notefall$").out;
    assert_true(*found);
    Display *display = XOpenDisplay(NULL);
    Atom type;
    int format;
    unsigned long count;
    unsigned long bytes_left;
    unsigned char *none;
    XGetWindowProperty(display, strtoul(found, NULL, 10), XInternAtom(display, "_NET_WM_ICON", 0),
                       0, 0, False, AnyPropertyType, &type, &format, &count, &bytes_left, &none);
    assert_int_equal(bytes_left, 4 * (2 + 256 * 256)); // Its width, its height and its pixels.
    XFree(none);
    XCloseDisplay(display);
    quit(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(speed_set_in_config_lasts_through_a_play_and_a_restart),
        sandboxed(the_game_can_be_used_with_only_the_mouse),
        sandboxed(the_window_has_the_icon_and_the_class_of_the_desktop_entry),
        sandboxed(real_keys_are_judged_through_a_pause_and_replay_alike),
        sandboxed(search_finds_an_imported_song_and_a_favourite_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
