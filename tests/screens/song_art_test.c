// A song's art in the running game: thumbnails, the wallpaper, the accent and the interface's
// scale.
#include "support/game.h"
#include "support/plays.h"
#include "support/sound.h"

#include "screens/select/select.h"
#include "screens/select/select_screen.h"
#include "screens/select/thumbnail_store.h"
#include "ui/art/surface.h"

#define CHART "Pack/Song/c.json"
#define GREEN NF_RGB(0x00FF00)

static void write_picture(const char *path, int side, Uint32 color)
{
    SDL_Surface *pixels = nf_surface_create(side, side);
    SDL_FillRect(pixels, NULL, color);
    assert_int_equal(SDL_SaveBMP(pixels, path), 0);
    SDL_FreeSurface(pixels);
}

static void write_song(void)
{
    write_json(CHART, "{'title': 'Art', 'audio': 'a.wav', 'jacket': 'j.bmp', 'notes': [{'time': 1, "
                      "'lane': 0}, {'time': 2, 'lane': 1}]}");
    write_clicks((click_track){"Pack/Song/a.wav", WAV_16, 8000, 1, 3, 0.5, 0.5});
    write_picture("Pack/Song/j.bmp", 64, 0x00FF00);
}

static nf_app *open_on_the_song(void)
{
    write_song();
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"Pack"}, 1));
    run_until(app, strstr(app->toasts.items[0].text, "is in the library") &&
                       app->needs.activity == NF_IDLE);
    return app;
}

TEST(song_select_and_the_results_show_the_art_and_take_its_colour)
{
    nf_app *app = open_on_the_song();
    const nf_select_layout layout = nf_select_lay_out(&app->ui);
    words_on_screen(app);
    assert_true(picture_has(app, GREEN, layout.list));
    assert_true(picture_has(app, GREEN, (nf_rect){layout.art.x, 0, layout.art.w, 50}));
    assert_true(app->ui.accent.g == 255 && app->ui.accent.b < 128);
    type_keys(app, "Return");
    play_to_results(app, (play_style){0});
    run_until(app, app->needs.activity == NF_IDLE);
    words_on_screen(app);
    assert_true(picture_has(app, GREEN, (nf_rect){0, 0, 50, 50}));
    assert_false(picture_has(app, GREEN, (nf_rect){layout.art.x, 0, layout.art.w, 50}));
    assert_true(nf_app_close(app));
}

TEST(a_full_combo_and_a_new_best_are_events_unless_motion_is_reduced)
{
    nf_app *app = open_on_the_song();
    type_keys(app, "Return");
    play_to_results(app, (play_style){.late_ms = 70, .late_lanes = 1});
    assert_int_equal(app->needs.activity, NF_ANIMATING);
    assert_contains(words_on_screen(app), "FULL COMBO\n");
    run_until(app, !nf_score_service_is_busy(app->scores));
    nf_settings_set(&app->settings.current, NF_SET_REDUCE_MOTION, true);
    type_keys(app, "F5");
    play_to_results(app, (play_style){0});
    assert_int_not_equal(app->needs.activity, NF_ANIMATING);
    assert_contains(words_on_screen(app), "FULL COMBO  ·  NEW BEST\n");
    assert_true(nf_app_close(app));
}

static Uint32 thumbnail_color(nf_db *store)
{
    SDL_Surface *thumbnail = nf_thumbnail_of(store, CHART);
    const Uint32 color = nf_pixel_row(thumbnail, 60)[90] & 0x808080;
    SDL_FreeSurface(thumbnail);
    return color;
}

TEST(a_thumbnail_is_stored_until_its_picture_changes)
{
    write_song();
    nf_db *store = nf_thumbnail_store_open("home");
    assert_int_equal(thumbnail_color(store), 0x008000);
    nf_db_execute(store, "CREATE TABLE writes (n); CREATE TRIGGER counted AFTER INSERT ON "
                         "thumbnails BEGIN INSERT INTO writes VALUES (1); END");
    assert_int_equal(thumbnail_color(store), 0x008000);
    assert_int_equal(nf_db_integer(store, nf_db_query(store, "SELECT count(*) FROM writes", "")),
                     0);
    write_picture("Pack/Song/j.bmp", 32, 0xFF0000);
    assert_int_equal(thumbnail_color(store), 0x800000);
    assert_int_equal(nf_db_integer(store, nf_db_query(store, "SELECT count(*) FROM writes", "")),
                     1);
    nf_db_execute(store, "UPDATE thumbnails SET jpeg = x'FFD800'");
    assert_int_equal(thumbnail_color(store), 0x800000);
    nf_db_close(store);
}

TEST(a_bigger_window_shows_more_of_a_menu_but_the_same_of_play)
{
    nf_app *app = open_on_the_song();
    resize_window(app, 1920, 1080);
    assert_near(app->ui.bounds.h, 864, 0.1);
    nf_settings_set(&app->settings.current, NF_SET_UI_SCALE, 100);
    nf_app_frame(app);
    assert_near(app->ui.bounds.h, 1080, 0.1);
    nf_settings_set(&app->settings.current, NF_SET_UI_SCALE, 300);
    nf_app_frame(app);
    assert_near(app->ui.bounds.h, 720, 0.1);
    nf_settings_set(&app->settings.current, NF_SET_UI_SCALE, 100);
    type_keys(app, "Return");
    run_to_screen(app, "play");
    assert_near(app->ui.bounds.h, 720, 0.1);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(song_select_and_the_results_show_the_art_and_take_its_colour),
        sandboxed(a_full_combo_and_a_new_best_are_events_unless_motion_is_reduced),
        sandboxed(a_thumbnail_is_stored_until_its_picture_changes),
        sandboxed(a_bigger_window_shows_more_of_a_menu_but_the_same_of_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
