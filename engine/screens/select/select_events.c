// What keys and clicks do in song select.
#include "screens/select/select.h"

#include "base/random.h"
#include "base/utf8.h"
#include "screens/calibration/calibration_screen.h"
#include "screens/config/config_screen.h"
#include "screens/editor/editor_screen.h"
#include "screens/history/history_screen.h"
#include "screens/library/library_screen.h"
#include "screens/online/board_screen.h"
#include "screens/online/lobby.h"
#include "screens/online/online_screen.h"
#include "screens/play_flow.h"
#include "screens/playlists/playlists_screen.h"
#include "screens/profile/profile_screen.h"
#include "screens/versus/versus_screen.h"

#define QUIT_WITHIN_US (2 * NF_SECOND)

// `how` may ask to watch or to practise. Anything else plays.
static void play(nf_select *select, nf_action how, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    if (select->pick) {
        nf_select_set_chart(select, select->chart);
        select->pick(select->pick_context, chart);
        nf_app_leave(select->app);
        return;
    }
    const nf_short_text number = nf_format_decimal(chart->number, 0);
    nf_play_request request =
        nf_play_request_of(chart->path, number.text, select->settings, wall_us);
    request.autoplay = how == NF_ACTION_SELECT_WATCH;
    request.is_practice = how == NF_ACTION_SELECT_PRACTISE;
    if (request.is_practice) {
        request.options.start_us = chart->summary.first_us;
        request.options.end_us = chart->summary.last_us + 1;
    }
    nf_select_set_chart(select, select->chart);
    nf_select_restart_preview(select, wall_us); // So that it is selected on return.
    nf_app_push(select->app, nf_loading_screen(select->app, &request, NULL));
}

static void edit(nf_select *select, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    nf_app *app = select->app;
    nf_select_set_chart(select, select->chart);
    snprintf(select->picked.edited, sizeof select->picked.edited, "%s", chart->difficulty);
    nf_select_restart_preview(select, wall_us); // So that it is selected on return.
    nf_document *document = nf_document_open(nf_app_home(app), chart->path, select->problems);
    if (document) {
        nf_app_push(app,
                    nf_editor_screen(app, document, document->opened_chart + chart->number - 1));
    }
}

static void pick_chart(nf_select *select, int chart, int64_t wall_us)
{
    nf_select_set_chart(select, chart);
    nf_select_find_row(select, nf_select_chart(select)->song, wall_us); // It may have another row.
}

static void step_chart(nf_select *select, int direction, int64_t wall_us)
{
    const nf_catalog_song *song = nf_select_song(select);
    int chart = select->chart;
    do {
        chart = song->first + (chart - song->first + direction + song->count) % song->count;
    } while (!select->list.matches[chart]);
    pick_chart(select, chart, wall_us);
}

static void pick_at_random(nf_select *select, int64_t wall_us)
{
    const nf_browse_row *rows = select->list.rows.items;
    nf_random random = {nf_new_seed(wall_us)};
    int row = select->row;
    while (select->list.song_count > 1 && (row == select->row || rows[row].is_heading)) {
        row = (int)(nf_random_next(&random) % select->list.rows.count);
    }
    nf_select_set_row(select, row, 1, wall_us);
}

static void toggle_favourite(nf_select *select, int64_t wall_us)
{
    nf_catalog_song *song = nf_select_song(select);
    song->is_favourite = !song->is_favourite;
    nf_preferences_set_favourite(select->library->preferences, select->song_key,
                                 song->is_favourite);
    nf_select_requery(select, wall_us);
}

static void move_selection(nf_select *select, const nf_event *event)
{
    enum { PAGE = 6 };
    const bool clicked = event->type == NF_EVENT_CLICK;
    const int down = nf_event_list_step(event, PAGE);
    const nf_ui *ui = select->ui;
    const bool on_card =
        nf_rect_contains(nf_select_lay_out(ui).details, ui->pointer_x, ui->pointer_y);
    const int across = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT) +
                       (on_card ? NF_COMPARE(event->steps, 0) : 0);
    if ((clicked || event->type == NF_EVENT_DRAG) && event->area == NF_SELECT_SCROLL) {
        nf_select_set_row(select, (int)(event->along * (float)select->list.rows.count), 1,
                          event->wall_us);
        return;
    }
    // A click on what is already chosen plays it, so a double click does too.
    if (clicked && event->index == (event->area == NF_SELECT_SONG ? select->row : select->chart)) {
        play(select, NF_ACTION_CONFIRM, event->wall_us);
    } else if (clicked && event->area == NF_SELECT_CHART) {
        pick_chart(select, event->index, event->wall_us);
    } else if (across) {
        step_chart(select, across, event->wall_us);
    } else if (clicked || down) {
        select->filters.focus = 0;
        nf_select_set_row(select, clicked ? event->index : select->row + down, down,
                          event->wall_us);
    }
}

static void go_online(nf_select *select, int64_t wall_us)
{
    if (select->row >= 0) {
        nf_select_save_pick(select);                // A room starts from a chart like this one.
        nf_select_restart_preview(select, wall_us); // So that it is selected on return.
    }
    nf_app_push(select->app, nf_online_screen(select->app));
}

// With no server, it shows how to join one.
static void open_board(nf_select *select, int64_t wall_us)
{
    if (nf_lobby_has_server(nf_online_service_lobby(select->online))) {
        nf_app_push(select->app, nf_board_screen(select->app, nf_select_chart(select)));
    } else {
        go_online(select, wall_us);
    }
}

// For events that need a song to be selected.
static void on_song_event(nf_select *select, const nf_event *event)
{
    switch (event->action) {
    case NF_ACTION_CONFIRM:
    case NF_ACTION_SELECT_WATCH:
    case NF_ACTION_SELECT_PRACTISE:
        play(select, event->action, event->wall_us);
        break;
    case NF_ACTION_SELECT_VERSUS:
        nf_select_set_chart(select, select->chart);
        nf_select_restart_preview(select, event->wall_us); // So that it is selected on return.
        nf_app_push(select->app,
                    nf_versus_screen(select->app, select->library->catalog, select->chart));
        break;
    case NF_ACTION_SELECT_EDIT:
        edit(select, event->wall_us);
        break;
    case NF_ACTION_SELECT_FAVOURITE:
        toggle_favourite(select, event->wall_us);
        break;
    case NF_ACTION_SELECT_SCORES:
        nf_app_push(select->app, nf_history_screen(select->app, nf_select_chart(select)));
        break;
    case NF_ACTION_SELECT_BOARD:
        open_board(select, event->wall_us);
        break;
    case NF_ACTION_SELECT_RANDOM:
        pick_at_random(select, event->wall_us);
        break;
    default:
        move_selection(select, event);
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
    const nf_catalog *catalog = select->library->catalog;
    const int across = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    const size_t length = strlen(select->search);
    if (event->type == NF_EVENT_TEXT && (length > 0 || *event->text != ' ')) {
        add_to_search(select, event->text);
    } else if (event->action == NF_ACTION_SELECT_PASTE) {
        add_to_search(select, nf_window_clipboard(select->window));
    } else if (event->action == NF_ACTION_SELECT_CLEAR && length > 0) {
        select->search[0] = '\0';
    } else if (event->action == NF_ACTION_ERASE && length > 0) {
        select->search[nf_utf8_fit(select->search, length - 1)] = '\0';
    } else if (event->type == NF_EVENT_CLICK && event->area == NF_SELECT_FILTER) {
        nf_filters_step(&select->filters, event->index, event->along < 0.25F ? -1 : 1, catalog);
    } else if (across && select->filters.focus) {
        nf_filters_step(&select->filters, select->filters.focus - 1, across, catalog);
    } else {
        return false;
    }
    return true;
}

// Each press clears one thing. Quitting takes two presses, so that one extra press does not quit.
static void clear_or_quit(nf_select *select, int64_t wall_us)
{
    if (select->filters.focus) {
        select->filters.focus = 0;
    } else if (*select->search) {
        select->search[0] = '\0';
        nf_select_requery(select, wall_us);
    } else if (select->row < 0 && nf_filters_clear(&select->filters)) {
        nf_select_requery(select, wall_us);
    } else if (select->pick || wall_us < select->quit_armed_until_us) {
        nf_app_leave(select->app);
    } else {
        select->quit_armed_until_us = wall_us + QUIT_WITHIN_US;
    }
}

static void open_config(nf_select *select)
{
    const nf_catalog_chart *chart = select->row >= 0 ? nf_select_chart(select) : NULL;
    nf_app_select_song(select->app, chart ? chart->path : NULL, chart ? chart->title : NULL);
    const nf_chart lanes = {.keys = chart ? chart->keys : 4,
                            .scratch_lanes = chart ? chart->scratch_lanes : 0};
    nf_app_push(select->app, nf_config_screen(select->app, &lanes));
}

static void on_list_event(nf_select *select, const nf_event *event)
{
    switch (event->action) {
    case NF_ACTION_SELECT_MODIFIERS:
        select->modifiers.is_open = true;
        break;
    case NF_ACTION_SELECT_PROFILE:
        nf_app_push(select->app, nf_profile_screen(select->app));
        break;
    case NF_ACTION_SELECT_ONLINE:
        go_online(select, event->wall_us);
        break;
    case NF_ACTION_SELECT_PLAYLISTS:
        nf_app_push(
            select->app,
            nf_playlists_screen(select->app, select->row >= 0 ? nf_select_chart(select)->hash : 0));
        break;
    case NF_ACTION_BACK:
        clear_or_quit(select, event->wall_us);
        break;
    case NF_ACTION_CONFIG:
        open_config(select);
        break;
    case NF_ACTION_SELECT_CALIBRATE:
        nf_app_push(select->app, nf_calibration_screen(select->app));
        break;
    case NF_ACTION_SELECT_RESCAN:
        nf_scanner_rescan(select->library->scanner);
        break;
    case NF_ACTION_SELECT_LIBRARY:
        nf_app_push(select->app, nf_library_screen(select->app, &select->suggested_folders));
        break;
    case NF_ACTION_NEXT:
    case NF_ACTION_PREVIOUS:
        select->filters.focus += event->action == NF_ACTION_NEXT ? 1 : NF_FILTERS;
        select->filters.focus %= NF_FILTERS + 1;
        break;
    default:
        if (edit_query(select, event)) {
            nf_select_requery(select, event->wall_us);
        } else if (select->row >= 0) {
            on_song_event(select, event);
        }
    }
}

// A room is waiting, so nothing that leads to a play or to another room is on offer.
static bool helps_to_pick(nf_action action)
{
    switch (action) {
    case NF_ACTION_SELECT_FAVOURITE:
    case NF_ACTION_SELECT_RANDOM:
    case NF_ACTION_SELECT_MODIFIERS:
    case NF_ACTION_SELECT_RATE_DOWN:
    case NF_ACTION_SELECT_RATE_UP:
    case NF_ACTION_SELECT_LIBRARY:
    case NF_ACTION_SELECT_RESCAN:
    case NF_ACTION_SELECT_CALIBRATE:
    case NF_ACTION_SELECT_PASTE:
    case NF_ACTION_SELECT_CLEAR:
        return true;
    default:
        return action <= NF_ACTION_ERASE; // The general ones, and those of every menu.
    }
}

void nf_select_event(void *state, const nf_event *event)
{
    nf_select *select = state;
    if (!nf_select_poll_library(select, event->wall_us) || nf_app_speed_keys(select->app, event) ||
        (select->pick && !helps_to_pick(event->action))) {
        return;
    }
    if (event->type == NF_EVENT_KEY_DOWN || event->action || event->type == NF_EVENT_CLICK ||
        event->steps) {
        select->used_us = event->wall_us;
    }
    const int rate_step =
        nf_event_step(event, NF_ACTION_SELECT_RATE_DOWN, NF_ACTION_SELECT_RATE_UP);
    if (rate_step != 0) {
        nf_settings_step(select->settings, NF_SET_RATE, rate_step, false);
    } else if (select->modifiers.is_open) {
        nf_modifier_panel_event(&select->modifiers, select->settings, event,
                                nf_select_lay_out(select->ui).list, NF_SELECT_MODIFIER);
    } else {
        on_list_event(select, event);
    }
}
