// The libraries' exports, soname and headers, and the example game.
#include "support/desktop.h"
#include "support/sound.h"

#include <stdio.h>

#define HEADERS NF_PROJECT "/include/notefall/"
#define STRICTLY "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"

static const char *const headers[] = {HEADERS "notefall.h", HEADERS "version.h", HEADERS "song.h",
                                      HEADERS "field.h",    HEADERS "play.h",    HEADERS "sdl.h"};

static void assert_exports_only_what_is_declared(const char *library, const char *one_name)
{
    nf_text declared = {0};
    for (size_t i = 0; i < NF_COUNT(headers); i++) {
        nf_text_add(&declared, contents(headers[i]));
    }
    keep(declared.items);
    const char *symbols = run("nm", "-D", "--defined-only", library).out;
    assert_contains(symbols, one_name);
    for (const char *line = symbols; *line; line = strchr(line, '\n') + 1) {
        char name[100];
        assert_int_equal(sscanf(line, "%*s %*s %99s", name), 1);
        assert_memory_equal(name, "notefall_", strlen("notefall_"));
        assert_contains(declared.items, keep(nf_string_printf("%s(", name)));
    }
}

TEST(it_exports_only_what_the_headers_declare)
{
    assert_exports_only_what_is_declared(NF_LIBRARY, " T notefall_version\n");
    assert_exports_only_what_is_declared(NF_SDL_LIBRARY, " T notefall_clock_open\n");
}

TEST(it_has_a_soname_and_links_neither_sdl_nor_sndfile)
{
    const char *dynamic = run("readelf", "-d", NF_LIBRARY).out;
    assert_contains(dynamic, "[libnotefall.so.1]");
    assert_false(strstr(dynamic, "libSDL") || strstr(dynamic, "libsndfile"));
}

TEST(each_header_compiles_alone)
{
    const bool has_cxx = run("c++", "--version").status == 0;
    for (size_t i = 0; i < NF_COUNT(headers); i++) {
        const result c = run(NF_CC, "-xc", "-std=c11", STRICTLY, headers[i]);
        assert_string_equal(c.err, "");
        assert_int_equal(c.status, 0);
        if (has_cxx) {
            assert_string_equal(run("c++", "-xc++", "-std=c++11", STRICTLY, headers[i]).err, "");
        }
    }
}

TEST(the_example_plays_a_song)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 2, 0.1, 0.1});
    write_json("c.json", "{'audio': 'a.wav', 'notes': [{'time': 0, 'lane': 0},"
                         "{'time': 0.1005, 'lane': 1, 'length': 0.3},"
                         "{'time': 0.1, 'lane': 2, 'length': 0.9, 'type': 'roll'},"
                         "{'time': 0.2, 'lane': 0, 'type': 'mine'},"
                         "{'time': 0.5, 'lane': 3, 'type': 'lift'}]}");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    const process idle = start(NF_MINIGAME, "c.json");
    const result played =
        run(NF_MINIGAME, "c.json", "--autoplay", "--fps", "30", "--report", "r.json");
    assert_string_equal(played.out, "100.00%, grade SS, best combo 6\n");
    assert_int_equal(played.status, 0);
    assert_contains(notefall("judge", "c.json", "--inputs", "r.json").out, "100.00%, grade SS");
    assert_string_equal(finish_process(idle).out, "0.00%, grade D, best combo 0\n");
    assert_int_equal(run(NF_MINIGAME, "gone.json").status, 1);
}

// One lane has a note every tenth of a second for two minutes, so its key hits one at any moment.
static bool example_scores_with_keys(int lanes, int lane, const char *keys)
{
    nf_text chart = {0};
    nf_text_printf(&chart, "{'audio': 'a.wav', 'keys': %d, 'notes': [", lanes);
    for (int i = 0; i < 1200; i++) {
        nf_text_printf(&chart, "{'time': %d.%d, 'lane': %d},", i / 10, i % 10, lane);
    }
    nf_text_add(&chart, "]}");
    write_json("c.json", keep(chart.items));
    const process game = start(NF_MINIGAME, "c.json");
    await(run("xdotool", "search", "--name", "miss").status == 0); // The notes have begun.
    xdotool("type", keys);
    press("Escape");
    const result played = finish_process(game);
    assert_int_equal(played.status, 0);
    return strtod(played.out, NULL) > 0;
}

TEST(the_example_is_played_on_the_home_row)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 2, 0.1, 0.1});
    start_desktop();
    setenv("SDL_VIDEODRIVER", "x11", 1);
    assert_true(example_scores_with_keys(4, 2, "j"));
    assert_false(example_scores_with_keys(4, 2, "df k"));
    assert_true(example_scores_with_keys(5, 2, " "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(it_exports_only_what_the_headers_declare),
        sandboxed(it_has_a_soname_and_links_neither_sdl_nor_sndfile),
        sandboxed(each_header_compiles_alone),
        sandboxed(the_example_plays_a_song),
        sandboxed(the_example_is_played_on_the_home_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
