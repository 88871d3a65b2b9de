// Frame times while scrolling through a library in which every song has art.
#include "bench/bench.h"
#include "support/desktop.h"
#include "support/game.h"

#include "os/file.h"
#include "screens/select/select_screen.h"

#include <unistd.h>

enum { SONGS = 10000, SECONDS = 10 };

// Each has a 1920x1080 picture of its own name, so none is decoded for another.
static void write_songs(void)
{
    static const char *const scenes[] = {"paper-lanterns", "neon-causeway", "undertow",
                                         "pixel-rapids"};
    for (int song = 0; song < SONGS; song++) {
        const char *folder = keep(nf_string_printf("songs/Pack %d/Song %d", song / 100, song));
        write_json(
            keep(nf_string_printf("%s/song.sm", folder)),
            keep(nf_string_printf(
                "#TITLE:Song %05d;#ARTIST:Artist %d;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;",
                song, song % 97)));
        assert_int_equal(
            symlink(keep(nf_string_printf(NF_PROJECT "/songs/%s.jpg", scenes[song % 4])),
                    keep(nf_string_printf("%s/song-bg.jpg", folder))),
            0);
    }
}

static void scroll(const char *what, int height, int64_t key_every_us)
{
    nf_app *app = open_game_in_real_time();
    resize_window(NULL, height * 16 / 9, height);
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, app->library.catalog && !app->library.scan.is_busy);
    type_keys(app, "Home");
    measurements frames = {0};
    int64_t key_due_us = nf_wall_us();
    for (const int64_t until_us = key_due_us + SECONDS * NF_SECOND; nf_wall_us() < until_us;) {
        if (nf_wall_us() >= key_due_us) {
            post_key(SDL_SCANCODE_DOWN, SDLK_DOWN, 0, true);
            post_key(SDL_SCANCODE_DOWN, SDLK_DOWN, 0, false);
            key_due_us += key_every_us;
        }
        nf_app_frame(app);
        NF_PUSH(frames, (double)(nf_wall_us() - app->drawn_us) / NF_MS);
    }
    printf("song select at %dp, %s: median frame %.1f ms, p99 %.1f, longest %.1f\n", height, what,
           percentile(&frames, 50), percentile(&frames, 99), percentile(&frames, 100));
    free(frames.items);
    nf_app_close(app);
}

void time_song_select(void)
{
    write_songs();
    assert_int_equal(notefall("library", "add", "songs").status, 0);
    start_desktop();
    scroll("30 rows a second, making thumbnails", 720, NF_SECOND / 30);
    scroll("30 rows a second, thumbnails stored", 720, NF_SECOND / 30);
    scroll("4 rows a second, a wallpaper for each", 720, NF_SECOND / 4);
    scroll("30 rows a second, thumbnails stored", 1080, NF_SECOND / 30);
    scroll("4 rows a second, a wallpaper for each", 1080, NF_SECOND / 4);
}
