// Loading the song library at startup: which files are opened, and non-ASCII paths.
#include "support/game.h"
#include "support/sound.h"

#include "screens/play/play_state.h"
#include "screens/select/select.h"
#include "screens/select/select_screen.h"

#include <SDL_image.h>
#include <sys/inotify.h>
#include <unistd.h>

static nf_app *start_on(char *folder)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, &folder, folder != NULL));
    run_until(app, (!folder || strstr(app->toasts.items[0].text, "is in the library")) &&
                       app->needs.activity == NF_IDLE);
    return app;
}

// The names of the files opened since the last call, each with a space after it.
static const char *files_opened(int watch)
{
    _Alignas(struct inotify_event) char events[4096];
    nf_text names = {0};
    nf_text_add(&names, "");
    for (ssize_t size; (size = read(watch, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            nf_text_printf(&names, "%s ", event->len ? event->name : "");
            at += sizeof *event + event->len;
        }
    }
    return keep(names.items);
}

TEST(a_scan_opens_no_music_and_a_later_start_opens_only_the_chosen_song)
{
    static const char *const songs[] = {"north.", "south.", "west."};
    write_json("lib/north.json", "{'audio': 'north.wav', 'notes': [{'time': 1, 'lane': 0}]}");
    write_json("lib/south.sm", "#MUSIC:south.mp3;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;");
    write_json("lib/west.bms", "#BPM 120\n#WAV01 west.wav\n#00111:01\n");
    write_clicks((click_track){"lib/north.wav", WAV_16, 8000, 1, 1, 0.5, 1});
    write_clicks((click_track){"lib/south.mp3", MP3, 44100, 1, 1, 0.5, 1});
    write_clicks((click_track){"lib/west.wav", WAV_16, 8000, 1, 1, 0.5, 1});
    const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, "lib", IN_OPEN) >= 0);

    assert_int_equal(notefall("library", "add", "lib").status, 0);
    const char *scanned = files_opened(watch);
    assert_true(strstr(scanned, "south.sm") && strstr(scanned, "west.bms"));
    assert_false(strstr(scanned, ".wav") || strstr(scanned, ".mp3"));

    assert_true(nf_app_close(start_on("lib"))); // This makes the thumbnails of the rows in view.
    files_opened(watch);
    nf_app *app = start_on("lib");
    const char *chosen = nf_select_chart(screen_state(app))->path;
    const char *started = files_opened(watch);
    for (size_t i = 0; i < NF_COUNT(songs); i++) {
        assert_int_equal(strstr(started, songs[i]) != NULL, strstr(chosen, songs[i]) != NULL);
    }
    assert_true(nf_app_close(app));
    close(watch);
}

static void write_song_named(const char *name)
{
    const char *stem = keep(nf_string_printf("曲 и песни/%s/%s", name, name));
    write_json(keep(nf_string_printf("%s.sm", stem)),
               keep(nf_string_printf("#TITLE:%s;#MUSIC:%s.wav;#BACKGROUND:%s.png;#OFFSET:-3600;"
                                     "#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;",
                                     name, name, name)));
    write_clicks((click_track){keep(nf_string_printf("%s.wav", stem)), WAV_16, 8000, 1, 1, 0.5, 1});
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 16, 9, 32, SDL_PIXELFORMAT_RGB888);
    assert_int_equal(IMG_SavePNG(picture, keep(nf_string_printf("%s.png", stem))), 0);
    SDL_FreeSurface(picture);
}

TEST(songs_in_japanese_and_cyrillic_folders_keep_their_music_and_artwork)
{
    static const char *const names[] = {"ソ表の千本桜", "Тёмная ночь"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        write_song_named(names[i]);
    }
    assert_true(nf_app_close(start_on("曲 и песни")));
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        nf_app *app = start_on(NULL); // From the index, this time.
        type_text(app, names[i]);
        assert_int_equal(((nf_select *)screen_state(app))->list.song_count, 1);
        type_keys(app, "Return");
        run_to_screen(app, "play");
        const nf_loaded_chart *loaded = ((nf_play_state *)screen_state(app))->loaded;
        assert_contains(loaded->audio.music_path, names[i]);
        assert_non_null(loaded->media.still);
        assert_contains(words_on_screen(app), names[i]);
        assert_true(nf_app_close(app));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_scan_opens_no_music_and_a_later_start_opens_only_the_chosen_song),
        sandboxed(songs_in_japanese_and_cyrillic_folders_keep_their_music_and_artwork),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
