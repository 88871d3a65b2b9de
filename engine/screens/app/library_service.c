// The app's dealings with the library: following its catalog, and handing it what is dropped.
#include "screens/app/app.h"

#include "files/asset_paths.h"
#include "files/skin_detect.h"
#include "files/skin_folder.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "store/library/song_keys.h"

static bool hold_if_music(nf_app *app, const char *path)
{
    const bool is_music =
        nf_has_media_extension(path, NF_MEDIA_AUDIO) && nf_file_stat(path).kind == NF_FILE_REGULAR;
    if (is_music) {
        NF_PUSH(app->library.music, nf_string_copy(path));
    }
    return is_music;
}

// It is tried first, so that a broken one is neither kept nor put in place of the player's.
static void wear(nf_app *app, const char *path)
{
    nf_problems trial = {0};
    nf_skin *skin = nf_skin_load(path, NULL, &trial);
    char *name = skin ? nf_skin_install(path, &trial) : NULL;
    if (name) {
        const char *title = nf_skin_spec_of(skin)->name;
        snprintf(app->settings.skin, sizeof app->settings.skin, "%s", name);
        nf_app_notify(app, "Your skin is now %s", *title ? title : nf_path_name(path));
        nf_problems_clear(&trial); // Its warnings come again when it is first drawn.
    }
    nf_problems_move(&trial, &app->problems);
    nf_skin_destroy(skin);
    free(name);
}

static bool wear_if_skin(nf_app *app, const char *path)
{
    if (!nf_is_skin(path)) {
        return false;
    }
    char *name = nf_skin_name_for(path);
    wear(app, name);
    free(name);
    return true;
}

void nf_app_open_library(nf_app *app, char *const *paths, int count)
{
    nf_strings songs = {0};
    for (int i = 0; i < count; i++) {
        if (!hold_if_music(app, paths[i]) && !wear_if_skin(app, paths[i])) {
            NF_PUSH(songs, paths[i]);
        }
    }
    app->library.scanner = nf_scanner_start(app->home, songs.items, (int)songs.count);
    free(songs.items);
    app->library.news.is_busy = true;
    app->library.asked_us = nf_wall_us();
}

void nf_app_add_to_library(nf_app *app, const char *path)
{
    if (wear_if_skin(app, path)) {
        return;
    }
    if (!app->library.scanner) {
        nf_warn(&app->problems, path,
                "to add songs, start the game with no command and drop them on song select");
    } else if (!hold_if_music(app, path)) {
        nf_scanner_add(app->library.scanner, path);
    }
    app->library.asked_us = nf_wall_us();
}

void nf_app_index_file(nf_app *app, const char *chart_path)
{
    if (!app->library.scanner) {
        return;
    }
    bool is_covered = false;
    for (size_t i = 0; app->library.catalog && i < app->library.catalog->roots.count; i++) {
        is_covered |= nf_path_is_within(chart_path, app->library.catalog->roots.items[i].path);
    }
    if (is_covered) {
        nf_scanner_rescan(app->library.scanner);
    } else {
        nf_app_add_to_library(app, chart_path);
    }
}

static void announce(nf_app *app, const char *root)
{
    char *name = nf_folder_title(root);
    int charts = nf_catalog_count_under(app->library.catalog, root, &(int){0});
    if (charts > 0) {
        nf_app_notify(app, "%s is in the library, with %d chart%s", name, charts,
                      charts == 1 ? "" : "s");
    } else {
        nf_warn(&app->problems, name, NF_NOTHING_TO_PLAY);
    }
    free(name);
}

void nf_app_follow_library(nf_app *app, nf_activity pace)
{
    nf_app_library *library = &app->library;
    if (!library->scanner) {
        return;
    }
    nf_scanner_set_paused(library->scanner, pace == NF_PLAYING);
    if (pace == NF_PLAYING) {
        return;
    }
    library->news = nf_scanner_poll(library->scanner, &app->problems);
    if (library->news.catalog) {
        nf_catalog_free(library->catalog);
        library->catalog = library->news.catalog;
        library->generation++;
        nf_app_request_redraw(app);
        nf_catalog_mark_favourites(library->catalog, app->library_db);
    }
    if (library->news.arrival && library->catalog) {
        announce(app, library->news.arrival);
        free(library->arrival);
        library->arrival = library->news.arrival;
    }
}

void nf_app_close_library(nf_app *app)
{
    if (app->library.scanner) {
        nf_scanner_stop(app->library.scanner);
    }
    nf_catalog_free(app->library.catalog);
    free(app->library.arrival);
    nf_strings_free(&app->library.music);
    nf_app_select_song(app, NULL, NULL);
    free(app->offset_device);
    nf_library_db_close(app->library_db);
}
