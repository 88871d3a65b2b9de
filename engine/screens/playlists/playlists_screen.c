#include "screens/playlists/playlists_screen.h"

#include "base/utf8.h"
#include "screens/play_flow.h"
#include "screens/playlists/course_screen.h"
#include "screens/playlists/playlists_state.h"

#define TAB_KEY "playlists tab"

enum { MAX_NAME_BYTES = 80 };

// NULL if no collection is selected.
static const nf_preference *selected_collection(const nf_playlists_state *screen)
{
    return screen->tab == NF_COLLECTIONS_TAB && nf_playlists_rows(screen) > 0
               ? &nf_playlists_collections(screen)->items[screen->row]
               : NULL;
}

static nf_playlist selected_playlist(const nf_playlists_state *screen)
{
    const nf_catalog *catalog = screen->library->catalog;
    if (nf_playlists_rows(screen) == 0) {
        return (nf_playlist){0};
    }
    if (screen->tab == NF_COURSES_TAB) {
        return nf_playlist_of_crs(&screen->courses.items[screen->row], catalog,
                                  nf_new_seed(nf_app_now(screen->app)));
    }
    return nf_playlist_of_collection(screen->library->preferences, selected_collection(screen),
                                     catalog);
}

static void select_row(nf_playlists_state *screen, int row)
{
    screen->row = NF_MAX(0, NF_MIN(row, nf_playlists_rows(screen) - 1));
    nf_playlist_free(&screen->shown);
    screen->shown = selected_playlist(screen);
    nf_app_request_redraw(screen->app);
}

static int row_of_collection(const nf_playlists_state *screen, const char *name)
{
    const nf_preference *found =
        nf_preferences_find(screen->library->preferences, NF_PREF_COLLECTION, name);
    return found ? (int)(found - nf_playlists_collections(screen)->items) : 0;
}

static void follow_library(nf_playlists_state *screen)
{
    const nf_library_service *library = screen->library;
    if (screen->generation == library->generation && screen->imports == library->imports) {
        return;
    }
    if (screen->imports != library->imports) {
        nf_crs_list_free(&screen->courses);
        screen->courses =
            nf_course_files_load(nf_app_home(screen->app), nf_app_problems(screen->app));
    }
    screen->generation = library->generation;
    screen->imports = library->imports;
    screen->chosen = nf_catalog_find_chart(library->catalog, screen->chosen_hash);
    const bool may_have_moved = screen->tab == NF_COLLECTIONS_TAB && screen->shown.name;
    select_row(screen,
               may_have_moved ? row_of_collection(screen, screen->shown.name) : screen->row);
}

static void set_tab(nf_playlists_state *screen, nf_playlists_tab tab)
{
    screen->tab = tab;
    nf_preferences_set_value(screen->library->preferences, TAB_KEY,
                             tab == NF_COLLECTIONS_TAB ? "collections" : "");
    select_row(screen, 0);
}

static void play(nf_playlists_state *screen)
{
    const nf_playlist *shown = &screen->shown;
    if (shown->is_course && shown->missing > 0) {
        nf_app_notify(screen->app, "A course needs all of its charts. Not in the library: %d",
                      shown->missing);
    } else if (shown->entries.count > 0) {
        nf_app_push(screen->app, nf_course_screen(screen->app, screen->shown));
        screen->shown = selected_playlist(screen);
    }
}

// ---- Collections

static void set_chosen_chart(nf_playlists_state *screen, const char *name, bool is_in)
{
    nf_preferences *preferences = screen->library->preferences;
    if (screen->chosen >= 0) {
        nf_collection_set_chart(preferences, name,
                                &screen->library->catalog->charts.items[screen->chosen], is_in);
    } else {
        nf_collection_merge(preferences, name, "");
    }
    select_row(screen, row_of_collection(screen, name));
}

static void on_naming_event(nf_playlists_state *screen, const nf_event *event)
{
    char *text = screen->name.text;
    screen->is_naming = event->action != NF_ACTION_CONFIRM && event->action != NF_ACTION_BACK;
    if (event->action == NF_ACTION_CONFIRM) {
        const char *name = nf_trim(text, text + nf_utf8_fit(text, MAX_NAME_BYTES));
        if (*name) {
            set_chosen_chart(screen, name, true);
        }
    } else {
        nf_text_box_event(&screen->name, event, nf_app_window(screen->app));
    }
}

static void step_pass_mark(nf_playlists_state *screen, int direction)
{
    static const double marks[] = {0, 70, 75, 80, 85, 90, 93, 95, 96, 97, 98, 99};
    int at = 0;
    while (at + 1 < (int)NF_COUNT(marks) && marks[at] < screen->shown.pass_mark) {
        at++;
    }
    nf_collection_set_pass_mark(screen->library->preferences, screen->shown.name,
                                marks[NF_CLAMP(at + direction, 0, (int)NF_COUNT(marks) - 1)]);
    select_row(screen, screen->row);
}

static void ask_to_delete(nf_playlists_state *screen, int64_t wall_us)
{
    screen->question =
        (nf_dialog){"Delete this collection?",
                    .answers = {NF_HINT(BACK, "Keep it"), NF_HINT(DIALOG_DISCARD, "Delete")},
                    .opened_us = wall_us};
    snprintf(screen->question.text, sizeof screen->question.text,
             "%s will be gone. Its charts and their scores stay.", screen->shown.name);
}

static void on_answer(nf_playlists_state *screen, nf_action answer)
{
    if (answer == NF_ACTION_DIALOG_DISCARD) {
        nf_collection_set_pass_mark(screen->library->preferences, screen->shown.name, 0);
        nf_preferences_remove(screen->library->preferences, NF_PREF_COLLECTION, screen->shown.name);
        select_row(screen, screen->row);
    }
    if (nf_dialog_has_answer(&screen->question, answer)) {
        screen->question = (nf_dialog){0};
    }
}

static void on_collection_event(nf_playlists_state *screen, const nf_event *event)
{
    const int across = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    if (event->action == NF_ACTION_PLAYLISTS_ADD && screen->chosen >= 0) {
        char *name = nf_string_copy(screen->shown.name);
        set_chosen_chart(screen, name, !nf_playlists_has_chosen(screen, screen->row));
        free(name);
    } else if (event->action == NF_ACTION_PLAYLISTS_SHOW) {
        nf_library_service_want_collection(screen->library, screen->shown.name);
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_PLAYLISTS_DELETE) {
        ask_to_delete(screen, event->wall_us);
    } else if (event->type == NF_EVENT_CLICK && event->area == NF_PLAYLISTS_MARK) {
        step_pass_mark(screen, event->along < 0.5F ? -1 : 1);
    } else if (across) {
        step_pass_mark(screen, across);
    }
}

// ---- The screen

static void on_list_event(nf_playlists_state *screen, const nf_event *event)
{
    enum { PAGE = 6 };
    const int area = event->type == NF_EVENT_CLICK ? event->area : -1;
    const int down = nf_event_list_step(event, PAGE);
    if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_SELECT_PLAYLISTS) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_PLAYLISTS_NEW) {
        set_tab(screen, NF_COLLECTIONS_TAB);
        screen->is_naming = true;
        nf_text_box_open(&screen->name, "");
    } else if (area == NF_PLAYLISTS_TAB ||
               nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT)) {
        set_tab(screen, (nf_playlists_tab)(area == NF_PLAYLISTS_TAB ? event->index : !screen->tab));
    } else if (event->action == NF_ACTION_CONFIRM ||
               (area == NF_PLAYLISTS_ROW && event->index == screen->row)) {
        play(screen);
    } else if (area == NF_PLAYLISTS_ROW || down) {
        select_row(screen, down ? screen->row + down : event->index);
    } else if (selected_collection(screen)) {
        on_collection_event(screen, event);
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_playlists_state *screen = state;
    follow_library(screen);
    if (screen->is_naming) {
        on_naming_event(screen, event);
    } else if (screen->question.title) {
        on_answer(screen, nf_dialog_event(&screen->question, event));
    } else {
        on_list_event(screen, event);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_playlists_state *screen = state;
    follow_library(screen);
    nf_tween_to_row(&screen->scroll, screen->row, nf_playlists_rows(screen), NF_PLAYLIST_ROW_HEIGHT,
                    nf_playlists_list_area(nf_app_ui(screen->app)).h, wall_us);
    return (nf_screen_needs){NF_IDLE, .text_input = screen->is_naming};
}

static nf_context context_for(const void *state, const nf_event *event)
{
    const nf_playlists_state *screen = state;
    (void)event;
    if (screen->is_naming) {
        return NF_CONTEXT_TEXT_BOX;
    }
    return screen->question.title ? NF_CONTEXT_DIALOG : NF_CONTEXT_PLAYLISTS;
}

static void close_screen(void *state)
{
    nf_playlists_state *screen = state;
    nf_playlist_free(&screen->shown);
    nf_crs_list_free(&screen->courses);
    free(screen);
}

nf_screen nf_playlists_screen(nf_app *app, uint64_t chosen)
{
    static const nf_screen_type type = {
        "playlists", on_event, update, nf_playlists_draw, close_screen, .context_for = context_for};
    nf_library_service *library = nf_app_library(app);
    nf_playlists_state *screen = NF_NEW(nf_playlists_state);
    *screen = (nf_playlists_state){
        .app = app,
        .library = library,
        .tab = *nf_preferences_value(library->preferences, TAB_KEY) ? NF_COLLECTIONS_TAB
                                                                    : NF_COURSES_TAB,
        .chosen_hash = chosen,
        .imports = library->imports - 1}; // So that the courses are read.
    follow_library(screen);
    return (nf_screen){&type, screen};
}
