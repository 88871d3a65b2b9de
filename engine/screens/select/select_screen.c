#include "screens/select/select_screen.h"

#include "base/utf8.h"
#include "screens/calibration/calibration_screen.h"
#include "screens/config/config_screen.h"
#include "screens/drafting/drafting_screen.h"
#include "screens/editor/editor_screen.h"
#include "screens/history/history_screen.h"
#include "screens/library/library_screen.h"
#include "screens/play/loading_screen.h"
#include "screens/select/select.h"

#define QUIT_WITHIN_US (2 * NF_SECOND)

// ---- The choice

static void choose_chart(nf_select *select, int chart)
{
    select->chart = chart;
    select->keys = nf_select_chart(select)->keys;
    select->rating = nf_select_chart(select)->rating;
}

// Each song opens on its chart most like the one last picked, so that a player keeps their level.
static int most_alike(const nf_select *select)
{
    const nf_catalog_song *song = nf_select_song(select);
    int best = select->chart;
    float least = INFINITY;
    for (int i = song->first; i < song->first + song->count; i++) {
        const nf_catalog_chart *chart = &select->app->library.catalog->charts.items[i];
        float apart =
            fabsf(chart->rating - select->rating) + (chart->keys == select->keys ? 0 : 1e6F);
        if (select->list.matches[i] && apart < least) {
            best = i;
            least = apart;
        }
    }
    return best;
}

static void sample(nf_select *select, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    nf_sampler_choose(&select->sampler, select->app, chart->path, chart->number, wall_us);
    select->watch = nf_watch_start(chart->path);
    select->mistake = (nf_banner){0};
}

// A heading is passed over in `direction`, or downwards at the top.
static void choose_row(nf_select *select, int row, int direction, int64_t wall_us)
{
    const nf_browse_row *rows = select->list.rows.items;
    select->row = NF_MIN(NF_MAX(row, 0), (int)select->list.rows.count - 1);
    if (select->row < 0) {
        nf_sampler_choose(&select->sampler, select->app, NULL, 0, wall_us);
        return;
    }
    select->row += !rows[select->row].is_heading ? 0 : direction < 0 && select->row > 0 ? -1 : 1;
    select->chart = rows[select->row].chart;
    select->chart = most_alike(select);
    const nf_catalog_chart *chart = nf_select_chart(select);
    if (!select->sampler.path || strcmp(select->song_key, chart->song_key) != 0) {
        free(select->song_key);
        select->song_key = nf_string_copy(chart->song_key);
        sample(select, wall_us);
    }
}

// Makes the list again, staying on `song` if that is in it.
static void relist(nf_select *select, int song, int64_t wall_us)
{
    const nf_catalog *catalog = select->app->library.catalog;
    const nf_query query = nf_filters_query(&select->filters, select->search);
    nf_browse_run(&select->list, catalog, &query);
    int found = 0;
    NF_EACH (const nf_browse_row, row, select->list.rows) {
        if (!row->is_heading && catalog->charts.items[row->chart].song == song) {
            found = (int)(row - select->list.rows.items);
        }
    }
    choose_row(select, found, 1, wall_us);
}

static void requery(nf_select *select, int64_t wall_us)
{
    relist(select, nf_catalog_find_song(select->app->library.catalog, select->song_key), wall_us);
}

// Returns whether there is a catalog yet.
static bool follow_library(nf_select *select, int64_t wall_us)
{
    nf_app_library *library = &select->app->library;
    if (select->edition == library->edition) {
        return library->catalog != NULL;
    }
    select->edition = library->edition;
    nf_browse_free(&select->list);
    int song = -1;
    // What was just added is shown, unless the player has turned to something else meanwhile.
    if (library->arrival && select->used_us <= library->asked_us &&
        nf_catalog_survey(library->catalog, library->arrival, &song) > 0) {
        select->search[0] = '\0';
        nf_filters_clear(&select->filters);
    }
    free(library->arrival);
    library->arrival = NULL;
    song = song >= 0 ? song : nf_catalog_find_song(library->catalog, select->song_key);
    if (song < 0) {
        nf_catalog_survey(library->catalog, library->catalog->roots.items[0].path, &song);
    }
    relist(select, song, wall_us);
    return true;
}

// ---- Events

// `how` is the key that asked: F6 to watch, F1 to practise, and any other to play.
static void play(nf_select *select, SDL_Keycode how, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    const nf_digits number = nf_format_decimal(chart->number, 0);
    const nf_settings *settings = &select->app->settings;
    nf_request request = {.path = chart->path,
                          .chart = number.text,
                          .terms = nf_terms_default(),
                          .autoplay = how == SDLK_F6,
                          .ruleset = settings->ruleset,
                          .is_practice = how == SDLK_F1};
    if (request.is_practice) {
        request.terms.start_us = chart->summary.first_us;
        request.terms.end_us = chart->summary.last_us + 1;
    }
    request.terms.rate = settings->values[NF_SET_RATE];
    request.terms.modifiers = nf_settings_modifiers(settings);
    request.terms.seed = nf_fresh_seed();
    choose_chart(select, select->chart);
    sample(select, wall_us); // For afterwards.
    nf_app_push(select->app, nf_loading_screen(select->app, &request, NULL));
}

static void edit(nf_select *select, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    nf_app *app = select->app;
    sample(select, wall_us); // For afterwards.
    nf_app_push(app, nf_editor_screen(app, nf_document_open(app->home, chart->path, &app->problems),
                                      chart->number - 1));
}

static void step_chart(nf_select *select, int direction)
{
    const nf_catalog_song *song = nf_select_song(select);
    int chart = select->chart;
    do {
        chart = song->first + (chart - song->first + direction + song->count) % song->count;
    } while (!select->list.matches[chart]);
    choose_chart(select, chart);
}

static void pick_at_random(nf_select *select, int64_t wall_us)
{
    const nf_browse_row *rows = select->list.rows.items;
    int row = select->row;
    while (select->list.song_count > 1 && (row == select->row || rows[row].is_heading)) {
        row = (int)(nf_fresh_seed() % select->list.rows.count);
    }
    choose_row(select, row, 1, wall_us);
}

static void toggle_favourite(nf_select *select, int64_t wall_us)
{
    nf_catalog_song *song = nf_select_song(select);
    song->is_favourite = !song->is_favourite;
    nf_shelf_set_favourite(select->app->shelf, select->song_key, song->is_favourite,
                           &select->app->problems);
    requery(select, wall_us);
}

static void on_song_event(nf_select *select, const nf_event *event)
{
    enum { PAGE = 6 };
    const bool clicked = event->type == NF_EVENT_CLICK;
    const int down = nf_event_list_step(event, PAGE);
    const nf_ui *ui = &select->app->ui;
    const bool on_card =
        nf_rect_contains(nf_select_lay_out(ui).details, ui->pointer_x, ui->pointer_y);
    const int across =
        nf_event_step(event, SDLK_LEFT, SDLK_RIGHT) + (on_card ? NF_COMPARE(event->steps, 0) : 0);
    if ((clicked || event->type == NF_EVENT_DRAG) && event->action == NF_SELECT_SCROLL) {
        choose_row(select, (int)(event->along * (float)select->list.rows.count), 1, event->wall_us);
        return;
    }
    // A click on what is already chosen plays it, so a double click does too.
    if (nf_event_is_press(event, SDLK_RETURN) || nf_event_is_press(event, SDLK_F6) ||
        nf_event_is_press(event, SDLK_F1) ||
        (clicked &&
         event->index == (event->action == NF_SELECT_SONG ? select->row : select->chart))) {
        play(select, event->key, event->wall_us);
    } else if (nf_event_is_press(event, SDLK_e) && event->ctrl) {
        edit(select, event->wall_us);
    } else if (nf_event_is_press(event, SDLK_F7)) {
        toggle_favourite(select, event->wall_us);
    } else if (nf_event_is_press(event, SDLK_F10)) {
        nf_app_push(select->app, nf_history_screen(select->app, nf_select_chart(select)));
    } else if (nf_event_is_press(event, SDLK_F8)) {
        pick_at_random(select, event->wall_us);
    } else if (clicked && event->action == NF_SELECT_CHART) {
        choose_chart(select, event->index);
    } else if (across) {
        step_chart(select, across);
    } else if (clicked || down) {
        select->filters.focus = 0;
        choose_row(select, clicked ? event->index : select->row + down, down, event->wall_us);
    }
}

static void add_to_search(nf_select *select, const char *text)
{
    size_t length = strlen(select->search);
    size_t added =
        nf_utf8_fit(text, NF_MIN(strcspn(text, "\r\n"), sizeof select->search - 1 - length));
    memcpy(select->search + length, text, added);
    select->search[length + added] = '\0';
}

// Returns whether the event changed the search or a filter.
static bool edit_query(nf_select *select, const nf_event *event)
{
    const nf_catalog *catalog = select->app->library.catalog;
    const int across = nf_event_step(event, SDLK_LEFT, SDLK_RIGHT);
    const size_t length = strlen(select->search);
    if (event->type == NF_EVENT_TEXT && (length > 0 || *event->text != ' ')) {
        add_to_search(select, event->text);
    } else if (nf_event_is_key(event, SDLK_v) && event->ctrl) {
        add_to_search(select, nf_window_clipboard(select->app->window));
    } else if (nf_event_is_key(event, SDLK_BACKSPACE) && length > 0) {
        select->search[event->ctrl ? 0 : nf_utf8_fit(select->search, length - 1)] = '\0';
    } else if (event->type == NF_EVENT_CLICK && event->action == NF_SELECT_FILTER) {
        nf_filters_step(&select->filters, event->index, event->along < 0.25F ? -1 : 1, catalog);
    } else if (across && select->filters.focus) {
        nf_filters_step(&select->filters, select->filters.focus - 1, across, catalog);
    } else {
        return false;
    }
    return true;
}

// Escape undoes one thing at a time. Quitting takes two, since one too many is easily pressed.
static void back_out(nf_select *select, int64_t wall_us)
{
    if (select->filters.focus) {
        select->filters.focus = 0;
    } else if (*select->search) {
        select->search[0] = '\0';
        requery(select, wall_us);
    } else if (select->row < 0 && nf_filters_clear(&select->filters)) {
        requery(select, wall_us);
    } else if (wall_us < select->quit_armed_until_us) {
        nf_app_leave(select->app);
    } else {
        select->quit_armed_until_us = wall_us + QUIT_WITHIN_US;
    }
}

static void open_config(nf_select *select)
{
    const nf_catalog_chart *chart = select->row >= 0 ? nf_select_chart(select) : NULL;
    nf_app_attend_to(select->app, chart ? chart->path : NULL, chart ? chart->title : NULL);
    // The index does not know of scratch lanes, but the chart loaded for the preview does.
    const nf_chart *sample = select->sampler.loaded ? select->sampler.loaded->chart : NULL;
    nf_chart lanes = {.keys = chart ? chart->keys : 4};
    nf_app_push(
        select->app,
        nf_config_screen(select->app, sample && sample->keys == lanes.keys ? sample : &lanes));
}

static void on_event(void *state, const nf_event *event)
{
    nf_select *select = state;
    if (!follow_library(select, event->wall_us) || nf_app_speed_keys(select->app, event)) {
        return;
    }
    if (event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_CLICK || event->steps) {
        select->used_us = event->wall_us;
    }
    if (nf_event_is_press(event, SDLK_ESCAPE)) {
        back_out(select, event->wall_us);
    } else if (nf_event_is_press(event, SDLK_F2)) {
        open_config(select);
    } else if (nf_event_is_press(event, SDLK_F12)) {
        nf_app_push(select->app, nf_calibration_screen(select->app));
    } else if (nf_event_is_press(event, SDLK_F5)) {
        nf_librarian_rescan(select->app->library.librarian);
    } else if (nf_event_is_press(event, SDLK_F9)) {
        nf_app_push(select->app, nf_library_screen(select->app, &select->offers));
    } else if (nf_event_is_key(event, SDLK_TAB)) {
        select->filters.focus =
            (select->filters.focus + (event->shift ? NF_FILTERS : 1)) % (NF_FILTERS + 1);
    } else if (edit_query(select, event)) {
        requery(select, event->wall_us);
    } else if (select->row >= 0) {
        on_song_event(select, event);
    }
}

// ---- Frames

static void follow_scores(nf_select *select)
{
    nf_app *app = select->app;
    if (select->row >= 0 && (select->plays_hash != nf_select_chart(select)->hash ||
                             select->plays_saved != app->scores_saved)) {
        select->plays_hash = nf_select_chart(select)->hash;
        select->plays_saved = app->scores_saved;
        free(select->plays.items);
        select->plays = nf_scores_list(app->scores, &select->plays_hash, &app->problems);
    }
}

// A scan would drop a song with a mistake in it from the list, so none is asked for until it is
// mended.
static void follow_file(nf_select *select, int64_t wall_us)
{
    if (!select->sampler.path || !nf_watch_poll(&select->watch, select->sampler.path, wall_us)) {
        return;
    }
    nf_song song;
    nf_problems problems = {0};
    const bool ok = nf_song_read(select->sampler.path, (nf_reading){.without_cues = true}, &song,
                                 &problems) == NF_READ;
    select->mistake = ok ? (nf_banner){0} : nf_banner_of(nf_problems_worst(&problems));
    nf_app_stir(select->app);
    if (ok) {
        nf_librarian_rescan(select->app->library.librarian);
    }
    nf_problems_clear(&problems);
    nf_song_free(&song);
}

static nf_pace update(void *state, int64_t wall_us)
{
    nf_select *select = state;
    nf_app *app = select->app;
    app->volume = NF_SET_PREVIEW_VOLUME;
    app->wants_text = true;
    if (!follow_library(select, wall_us)) {
        return NF_WAITING;
    }
    follow_scores(select);
    follow_file(select, wall_us);
    nf_strings *music = &app->library.music;
    if (music->count > 0) {
        nf_app_push(app, nf_drafting_screen(app, NF_LAST(*music)));
        free(music->items[--music->count]);
        return NF_WAITING;
    }
    nf_glide_to_row(&select->scroll, select->row, (int)select->list.rows.count, NF_SONG_ROW_HEIGHT,
                    nf_select_lay_out(&app->ui).list.h, wall_us);
    const bool gliding = nf_glide_at(&select->scroll, wall_us) != select->scroll.to;
    if (wall_us < select->quit_armed_until_us) {
        nf_app_stir(app);
    }
    return nf_sampler_update(&select->sampler, app, wall_us) || gliding ? NF_WAITING : NF_STILL;
}

static void close_screen(void *state)
{
    nf_select *select = state;
    nf_filters_note(&select->filters, select->app->shelf, &select->app->problems);
    nf_shelf_note(select->app->shelf, "song", select->song_key, &select->app->problems);
    nf_sampler_free(&select->sampler);
    nf_browse_free(&select->list);
    nf_game_folders_free(&select->offers);
    free(select->plays.items);
    free(select->song_key);
    free(select);
}

static void offer_calibration_once(nf_app *app)
{
    char *offered = nf_shelf_recall(app->shelf, "calibration offered");
    if (!*offered) {
        nf_app_tell(app, "Welcome. F12 takes a minute to match the game to your sound and screen, "
                         "now or later.");
        nf_shelf_note(app->shelf, "calibration offered", "yes", &app->problems);
    }
    free(offered);
}

nf_screen nf_select_screen(nf_app *app, char *const *paths, int count)
{
    static const nf_screen_type type = {"select", on_event, update, nf_select_draw, close_screen};
    nf_select *select = NF_NEW(nf_select);
    *select = (nf_select){.app = app,
                          .row = -1,
                          .song_key = nf_shelf_recall(app->shelf, "song"),
                          .filters = nf_filters_recall(app->shelf),
                          .keys = 4,
                          .offers = nf_find_game_folders()};
    offer_calibration_once(app);
    nf_app_open_library(app, paths, count);
    return (nf_screen){&type, select};
}
