#include "screens/select/select_screen.h"

#include "screens/drafting/drafting_screen.h"
#include "screens/online/board_cache.h"
#include "screens/results/replay_file.h"
#include "screens/select/select.h"

#define ART_REST_US (70 * NF_MS) // Longer than a held key takes to repeat.

static void refresh_scores(nf_select *select)
{
    const unsigned generation = nf_score_service_generation(select->scores);
    if (select->row < 0 || (select->plays_hash == nf_select_chart(select)->hash &&
                            select->plays_generation == generation)) {
        return;
    }
    select->plays_hash = nf_select_chart(select)->hash;
    select->plays_generation = generation;
    free(select->plays.items);
    select->plays = nf_score_service_plays(select->scores, select->plays_hash);
    nf_app_request_redraw(select->app);
}

// A scan would drop a song with an error from the list, so there is none until the file loads
// again.
static void poll_file(nf_select *select, int64_t wall_us)
{
    if (!select->preview.path ||
        !nf_file_watch_poll(&select->watch, select->preview.path, wall_us)) {
        return;
    }
    nf_song song;
    nf_problems problems = {0};
    const bool ok = nf_song_read(select->preview.path, (nf_read_options){.without_cues = true},
                                 &song, &problems) == NF_READ_OK;
    select->error_banner = nf_error_banner_of_all(&problems);
    nf_app_request_redraw(select->app);
    if (ok) {
        nf_scanner_rescan(select->library->scanner);
    }
    nf_problems_clear(&problems);
    nf_song_free(&song);
}

// Those that the list is filtered to, or else those of the chart that the player last picked.
static int keys_to_draft(const nf_select *select)
{
    const int filtered = nf_filters_query(&select->filters, "").keys;
    const nf_catalog *catalog = select->library->catalog;
    int keys = select->picked.keys;
    for (size_t i = 0; catalog && i < catalog->charts.count; i++) {
        if (catalog->charts.items[i].hash == select->picked.hash) {
            keys = nf_catalog_keys(&catalog->charts.items[i]); // A draft has no scratch lane.
        }
    }
    return NF_CLAMP(filtered > 0 ? filtered : keys, 1, NF_MAX_KEYS);
}

// A replay waits for the scan, which may bring its chart.
static bool open_dropped_file(nf_select *select)
{
    nf_library_service *library = select->library;
    const bool is_music = library->audio_files.count > 0;
    nf_strings *files = is_music ? &library->audio_files : &library->replay_files;
    if (files->count == 0 || (!is_music && library->scan.is_busy)) {
        return false;
    }
    nf_app_push(select->app,
                is_music ? nf_drafting_screen(select->app, NF_LAST(*files), keys_to_draft(select))
                         : nf_replay_file_screen(select->app, NF_LAST(*files)));
    free(files->items[--files->count]);
    return true;
}

static void glide(nf_select *select, int64_t wall_us)
{
    const float height = nf_select_lay_out(select->ui).list.h;
    const float row = (float)select->row;
    nf_tween_to_row(&select->scroll, select->row, (int)select->list.rows.count, NF_SONG_ROW_HEIGHT,
                    height, wall_us);
    nf_tween_to(&select->highlight, row, wall_us);
    select->highlight.from = NF_CLAMP(select->highlight.from, row - 2, row + 2);
}

// Those in view, and then a page either way. Returns whether any is still to come.
static bool update_thumbnails(nf_select *select, int64_t wall_us)
{
    const int page = (int)(nf_select_lay_out(select->ui).list.h / NF_SONG_ROW_HEIGHT) + 2;
    const int first = (int)(select->scroll.to / NF_SONG_ROW_HEIGHT);
    for (int i = 0; i < 3 * page; i++) {
        const int row = i < 2 * page ? first + i : first - 1 - (i - 2 * page);
        if (row >= 0 && row < (int)select->list.rows.count) {
            nf_thumbnails_want(select->thumbnails, nf_select_thumbnail_path(select, row), wall_us);
        }
    }
    return nf_thumbnails_update(select->thumbnails, nf_canvas_scale(select->ui->canvas), wall_us);
}

// A game that is left in the background does not keep its board fresh.
static void want_board(nf_select *select, int64_t wall_us)
{
    nf_board_cache *boards = nf_online_service_boards(select->online);
    const nf_board_query query = nf_board_query_of(nf_select_chart(select), select->settings);
    if (!select->pick &&
        (nf_window_has_focus(select->window) || !nf_board_cache_find(boards, &query))) {
        nf_board_cache_want(boards, &query, wall_us);
    }
}

static nf_activity update_list(nf_select *select, int64_t wall_us)
{
    nf_app *app = select->app;
    if (!nf_select_poll_library(select, wall_us)) {
        return NF_WAITING;
    }
    refresh_scores(select);
    poll_file(select, wall_us);
    if (!select->pick && open_dropped_file(select)) {
        return NF_WAITING;
    }
    glide(select, wall_us);
    if (select->row >= 0) {
        nf_art_service_choose(select->art, nf_select_chart(select)->path, ART_REST_US, wall_us);
        want_board(select, wall_us);
    }
    const bool awaits_thumbnails = update_thumbnails(select, wall_us);
    const bool gliding = nf_tween_at(&select->scroll, wall_us) != select->scroll.to;
    if (wall_us < select->quit_armed_until_us) {
        nf_app_request_redraw(app);
    }
    const bool is_loading =
        nf_song_preview_update(&select->preview, nf_window_has_focus(select->window), wall_us);
    return is_loading || gliding || awaits_thumbnails ? NF_WAITING : NF_IDLE;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_select *select = state;
    select->sound->volume = NF_SET_PREVIEW_VOLUME;
    const nf_select_layout layout = nf_select_lay_out(select->ui);
    const nf_activity activity = update_list(select, wall_us);
    return (nf_screen_needs){.activity = activity,
                             .text_input = true,
                             .has_toasts_at_top = true,
                             .art_area = select->row >= 0 ? layout.art : (nf_rect){0},
                             .keeps_wallpaper = !select->library->catalog};
}

static void close_screen(void *state)
{
    nf_select *select = state;
    nf_filters_save(&select->filters, select->library->preferences);
    nf_select_save_pick(select);
    if (select->pick) {
        nf_mixer_stop(select->sound->mixer, 200 * NF_MS);
    }
    nf_song_preview_free(&select->preview);
    nf_thumbnails_close(select->thumbnails);
    nf_browse_free(&select->list);
    nf_game_folders_free(&select->suggested_folders);
    free(select->plays.items);
    free(select->song_key);
    free(select);
}

static void offer_calibration_once(nf_select *select)
{
    if (!*nf_preferences_value(select->library->preferences, "calibration offered")) {
        nf_app_notify(select->app,
                      "Welcome. %s takes a minute to match the game to your sound and screen, "
                      "now or later.",
                      nf_app_key_name(select->app, NF_ACTION_SELECT_CALIBRATE).text);
        nf_preferences_set_value(select->library->preferences, "calibration offered", "yes");
    }
}

nf_screen nf_select_screen(nf_app *app, char *const *paths, int count)
{
    static const nf_screen_type type = {"select",     nf_select_event,
                                        update,       nf_select_draw,
                                        close_screen, .context = NF_CONTEXT_SELECT};
    const nf_preferences *preferences = nf_app_library(app)->preferences;
    nf_select *select = NF_NEW(nf_select);
    *select = (nf_select){.app = app,
                          .settings = nf_app_settings(app),
                          .problems = nf_app_problems(app),
                          .ui = nf_app_ui(app),
                          .window = nf_app_window(app),
                          .sound = nf_app_sound(app),
                          .library = nf_app_library(app),
                          .scores = nf_app_scores(app),
                          .online = nf_app_online(app),
                          .preview.sound = nf_app_sound(app),
                          .art = nf_app_art(app),
                          .thumbnails = nf_thumbnails_open(nf_app_home(app)),
                          .row = -1,
                          .filters = nf_filters_load(preferences),
                          .suggested_folders = nf_find_game_folders()};
    nf_select_load_pick(select);
    offer_calibration_once(select);
    nf_app_start_library(app, paths, count);
    return (nf_screen){&type, select};
}

nf_screen nf_song_picker_screen(nf_app *app, nf_pick_function *pick, void *context)
{
    const nf_screen screen = nf_select_screen(app, NULL, 0);
    nf_select *select = screen.state;
    select->pick = pick;
    select->pick_context = context;
    return screen;
}
