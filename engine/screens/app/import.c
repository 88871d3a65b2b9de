// Imports what the player drops on the window or names at launch: songs, audio files, skins,
// replays and other games' history.
#include "screens/app/app_internal.h"

#include "files/asset_paths.h"
#include "files/json_kind.h"
#include "files/skin_detect.h"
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

static bool queue_if_replay(nf_app *app, const char *path)
{
    const bool is_replay = nf_equal_nocase(nf_path_extension(path), "json") &&
                           nf_json_file_kind(path, NF_MAX_CHART_MIB) == NF_JSON_REPLAY;
    if (is_replay) {
        NF_PUSH(app->library.replay_files, nf_string_copy(path));
    }
    return is_replay;
}

// Queues all that the scanner does not deal with. Returns what is left for it, if anything, which
// the caller frees.
static char *queue_all_but_songs(nf_app *app, const char *path)
{
    if (queue_if_audio(app, path) || queue_if_replay(app, path)) {
        return NULL;
    }
    if (nf_has_history(path)) {
        nf_score_service_import(app->scores, path);
    }
    return nf_songs_path_of(path);
}

static bool install_if_skin(nf_app *app, const char *path)
{
    const bool is_skin = nf_is_skin(path);
    if (is_skin) {
        nf_skin_installer_add(&app->skin_installer, path);
    }
    return is_skin;
}

// The job's copy is used as it is, because decoding its pictures again would stall a frame.
static void select_skin(nf_app *app, nf_installed_skin *installed)
{
    const char *title = nf_skin_spec_of(installed->skin)->name;
    nf_app_notify(app, "Your skin is now %s", *title ? title : nf_path_name(installed->path));
    nf_settings_set_text(&app->settings.current, NF_SET_SKIN, installed->name);
    nf_skin_manager_adopt(&app->skin_manager, installed->name, installed->skin, installed->files);
    app->ui.skin = installed->skin;
    installed->skin = NULL;
    installed->files = (nf_strings){0};
}

static void show_skin_progress(nf_app *app)
{
    const nf_skin_installer *installer = &app->skin_installer;
    const float unpacked = nf_progress_fraction(nf_job_progress(installer->job));
    const char *name = nf_path_name(installer->current.path);
    char *text = unpacked > 0 && unpacked < 1
                     ? nf_string_printf("Unpacking %s: %d%%", name, (int)(100 * unpacked))
                     : nf_string_printf("Loading %s…", name);
    nf_toasts_set_progress(&app->toasts, text, nf_app_now(app));
    free(text);
}

void nf_app_update_skin_installer(nf_app *app)
{
    if (!app->skin_installer.job) {
        return;
    }
    nf_installed_skin installed;
    if (nf_skin_installer_poll(&app->skin_installer, &installed, &app->problems)) {
        nf_toasts_set_progress(&app->toasts, NULL, nf_app_now(app));
        if (installed.skin) {
            select_skin(app, &installed);
        }
        nf_installed_skin_free(&installed);
    } else {
        show_skin_progress(app);
    }
    nf_app_request_redraw(app);
}

void nf_app_start_library(nf_app *app, char *const *paths, int count)
{
    if (!app->library.scanner) {
        app->library.scanner = nf_scanner_start(app->home);
    }
    for (int i = 0; i < count; i++) {
        nf_app_import(app, paths[i]);
    }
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
        return;
    }
    char *songs = queue_all_but_songs(app, path);
    if (songs) {
        nf_scanner_add(app->library.scanner, songs);
        app->library.scan.is_busy = true;
    }
    free(songs);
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

void nf_app_update_scores(nf_app *app)
{
    const nf_score_conditions now = {app->needs.activity == NF_PLAYING, app->library.scan.is_busy,
                                     nf_preferences_player(app->library.preferences)};
    const nf_imported *imported = nf_score_service_update(app->scores, now, &app->problems);
    if (imported) {
        nf_text summary = nf_imported_apply(imported, app->library.preferences);
        app->library.imports++;
        nf_app_notify(app, "%s", summary.items);
        free(summary.items);
    }
    if (!now.is_playing) {
        nf_library_service_mark_records(&app->library, app->scores, app->settings.current.ruleset);
    }
}
