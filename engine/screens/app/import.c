// Imports what the player drops on the window or names at launch: songs, audio files and skins.
#include "screens/app/app_internal.h"

#include "files/asset_paths.h"
#include "files/skin_detect.h"
#include "files/skin_folder.h"
#include "os/file.h"
#include "os/path.h"
#include "store/library/song_keys.h"

#include <stdlib.h>

static bool queue_if_audio(nf_app *app, const char *path)
{
    const bool is_audio =
        nf_has_media_extension(path, NF_MEDIA_AUDIO) && nf_file_stat(path).kind == NF_FILE_REGULAR;
    if (is_audio) {
        NF_PUSH(app->library.audio_files, nf_string_copy(path));
    }
    return is_audio;
}

// It is loaded first, so that a broken skin is neither installed nor selected.
static void install_skin(nf_app *app, const char *path)
{
    nf_problems problems = {0};
    nf_skin *skin = nf_skin_load(path, NULL, &problems);
    char *name = skin ? nf_skin_install(path, &problems) : NULL;
    if (name) {
        const char *title = nf_skin_spec_of(skin)->name;
        nf_settings *settings = &app->settings.current;
        nf_settings_set_text(settings, NF_SET_SKIN, name);
        nf_app_notify(app, "Your skin is now %s", *title ? title : nf_path_name(path));
        nf_problems_clear(&problems); // Its warnings come again when it is first drawn.
    }
    nf_problems_move(&problems, &app->problems);
    nf_skin_destroy(skin);
    free(name);
}

static bool install_if_skin(nf_app *app, const char *path)
{
    if (!nf_is_skin(path)) {
        return false;
    }
    char *name = nf_skin_name_for(path);
    install_skin(app, name);
    free(name);
    return true;
}

void nf_app_start_library(nf_app *app, char *const *paths, int count)
{
    nf_strings songs = {0};
    for (int i = 0; i < count; i++) {
        if (!queue_if_audio(app, paths[i]) && !install_if_skin(app, paths[i])) {
            NF_PUSH(songs, paths[i]);
        }
    }
    app->library.scanner = nf_scanner_start(app->home, songs.items, (int)songs.count);
    free(songs.items);
    app->library.scan.is_busy = true;
    app->library.imported_us = nf_app_now(app);
}

void nf_app_import(nf_app *app, const char *path)
{
    if (install_if_skin(app, path)) {
        return;
    }
    if (!app->library.scanner) {
        nf_warn(&app->problems, path,
                "to add songs, start the game with no command and drop them on song select");
    } else if (!queue_if_audio(app, path)) {
        nf_scanner_add(app->library.scanner, path);
    }
    app->library.imported_us = nf_app_now(app);
}

static void announce_import(nf_app *app, const char *root)
{
    char *name = nf_folder_title(root);
    const int charts = nf_catalog_count_under(app->library.catalog, root, &(int){0});
    if (charts > 0) {
        nf_app_notify(app, "%s is in the library, with %d chart%s", name, charts,
                      charts == 1 ? "" : "s");
    } else {
        nf_warn(&app->problems, name, NF_NOTHING_TO_PLAY);
    }
    free(name);
}

void nf_app_update_library(nf_app *app)
{
    const unsigned generation = app->library.generation;
    const char *root =
        nf_library_service_update(&app->library, app->needs.activity == NF_PLAYING, &app->problems);
    if (generation != app->library.generation) {
        nf_app_request_redraw(app);
    }
    if (root) {
        announce_import(app, root);
    }
}
