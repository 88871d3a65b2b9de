#include "screens/shortcuts/shortcuts_screen.h"

#include "screens/shortcuts/shortcuts_list.h"

enum { PAGE_ROWS = 9, WHEEL_LINES = 2 };

typedef struct shortcuts_screen {
    nf_app *app;
    nf_settings *settings;
    nf_ui *ui;
    nf_shortcuts_list list;
} shortcuts_screen;

static void select_cell(nf_shortcuts_list *list, int row, int slot)
{
    list->row = NF_CLAMP(row, 1, NF_RESET_ALL_ROW);
    list->slot = NF_CLAMP(slot, 0, nf_shortcuts_list_last_slot(list, list->row));
    list->is_waiting = false;
}

// The first row of the next or the previous section.
static int section_row(int row, int direction)
{
    do {
        row = (row - 1 + direction + NF_RESET_ALL_ROW) % NF_RESET_ALL_ROW + 1;
    } while (row != NF_RESET_ALL_ROW && !nf_action_describe(row)->section);
    return row;
}

// ---- Changing

// Shows what was done, which may be nothing, and then `report`. Frees both.
static void show_outcome(nf_shortcuts_list *list, char *done, nf_text report)
{
    list->is_warning = report.count > 0;
    list->message.count = 0;
    nf_text_printf(&list->message, "%s%s%s", done ? done : "", done && report.count ? " " : "",
                   report.count ? report.items : "");
    select_cell(list, list->row, list->slot);
    free(report.items);
    free(done);
}

// The first layout in which this control plays a lane, or -1.
static int layout_using(const nf_settings *settings, nf_control control)
{
    const nf_short_text name = nf_control_name(control);
    for (int layout = 0; layout < NF_KEY_LAYOUTS && *name.text; layout++) {
        for (int i = 0; i < NF_BINDINGS * NF_MAX_KEYS; i++) {
            if (nf_equal_nocase(settings->keys[layout].names[i / NF_MAX_KEYS][i % NF_MAX_KEYS].text,
                                name.text)) {
                return layout;
            }
        }
    }
    return -1;
}

// Says so if the key that was just bound plays a lane or places a note instead, in some charts.
static void report_lane_key(const shortcuts_screen *screen, const nf_event *event, nf_text *report)
{
    const nf_key_combo combo = nf_event_key_combo(event);
    const unsigned contexts = nf_binding_contexts(screen->list.row, combo);
    const bool in_play = contexts & (NF_CONTEXT_PLAY | NF_CONTEXT_PRACTICE);
    const bool in_editor = contexts & NF_CONTEXT_EDITOR && !(combo & (NF_CTRL | NF_ALT | NF_PAD));
    const int layout = layout_using(screen->settings, event->control);
    const char *space = report->count ? " " : "";
    const nf_short_text key = nf_key_combo_label(nf_key_combo_key(combo));
    if ((in_play || in_editor) && layout >= 0) {
        nf_text_printf(
            report,
            "%s%s is also a lane key, as in %d-lane charts, and there the lane comes first.", space,
            key.text, nf_key_layout_describe(layout)->lanes);
    } else if (in_editor && nf_control_number_row_index(event->control) >= 0) {
        nf_text_printf(report,
                       "%s%s also places a note, which comes first if the chart has that lane.",
                       space, key.text);
    } else if (in_play && combo & NF_PAD && event->role != NF_PAD_START) {
        nf_text_printf(report, "%sWhere %s plays a lane, the lane comes first.", space, key.text);
    }
}

static void bind_pressed(shortcuts_screen *screen, const nf_event *event)
{
    nf_shortcuts_list *list = &screen->list;
    const nf_key_combo combo = nf_event_key_combo(event);
    nf_text report = {0};
    char *done = NULL;
    if (!combo && !nf_control_pad(event->control)) {
        return; // A modifier, on its way to being part of a key combo.
    }
    if (!combo) {
        nf_text_add(&report,
                    "Only a pad's standard buttons can be shortcuts. That one can play a lane.");
    } else if (nf_bindings_set(&screen->settings->shortcuts, list->row, list->slot, combo,
                               &report)) {
        done = nf_string_printf("\"%s\" is now on %s.", nf_action_describe(list->row)->label,
                                nf_key_combo_label(combo).text);
        report_lane_key(screen, event, &report);
    }
    show_outcome(list, done, report);
}

static void clear_selected(shortcuts_screen *screen)
{
    nf_shortcuts_list *list = &screen->list;
    const nf_key_combo combo = list->bindings->combos[list->row][list->slot];
    nf_text report = {0};
    char *done = NULL;
    if (combo && nf_bindings_clear(&screen->settings->shortcuts, list->row, list->slot, &report)) {
        done = nf_string_printf("\"%s\" is no longer on %s.", nf_action_describe(list->row)->label,
                                nf_key_combo_label(combo).text);
    }
    show_outcome(list, done, report);
}

static void reset_selected(shortcuts_screen *screen)
{
    nf_shortcuts_list *list = &screen->list;
    nf_text report = {0};
    nf_bindings_reset(&screen->settings->shortcuts, list->row, &report);
    show_outcome(
        list,
        nf_string_printf("\"%s\" has its default keys.", nf_action_describe(list->row)->label),
        report);
}

static void ask_to_reset_all(nf_shortcuts_list *list, int64_t wall_us)
{
    list->dialog =
        (nf_dialog){"Reset all shortcuts?",
                    "Every shortcut goes back to its default. Lane keys stay as they are.",
                    {NF_HINT(BACK, "Cancel"), NF_HINT(SHORTCUTS_RESET_ALL, "Reset all")},
                    .opened_us = wall_us};
}

// ---- Events

static void on_dialog_event(shortcuts_screen *screen, const nf_event *event)
{
    nf_shortcuts_list *list = &screen->list;
    const nf_action answer = nf_dialog_event(&list->dialog, event);
    if (answer == NF_ACTION_SHORTCUTS_RESET_ALL) {
        nf_settings_reset_one(screen->settings, NF_SET_SHORTCUTS);
        show_outcome(list, nf_string_copy("Every shortcut has its default keys."), (nf_text){0});
    }
    if (nf_dialog_has_answer(&list->dialog, answer)) {
        list->dialog = (nf_dialog){0};
    }
}

static void activate(nf_shortcuts_list *list, int64_t wall_us)
{
    if (list->row == NF_RESET_ALL_ROW) {
        ask_to_reset_all(list, wall_us);
    } else {
        list->is_waiting = true;
    }
}

static void navigate(nf_shortcuts_list *list, const nf_event *event)
{
    const int sections = nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT);
    const int rows = nf_event_list_step(event, PAGE_ROWS);
    if (sections || rows) {
        select_cell(list, sections ? section_row(list->row, sections) : list->row + rows, 0);
    } else {
        select_cell(list, list->row,
                    list->slot + nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT));
    }
}

static void on_action(shortcuts_screen *screen, const nf_event *event)
{
    nf_shortcuts_list *list = &screen->list;
    const bool is_on_an_action = list->row != NF_RESET_ALL_ROW;
    list->message.count = 0;
    if (event->action == NF_ACTION_BACK) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_CONFIRM) {
        activate(list, event->wall_us);
    } else if (event->action == NF_ACTION_SHORTCUTS_RESET_ALL) {
        ask_to_reset_all(list, event->wall_us);
    } else if (event->action == NF_ACTION_SHORTCUTS_CLEAR && is_on_an_action) {
        clear_selected(screen);
    } else if (event->action == NF_ACTION_SHORTCUTS_RESET && is_on_an_action) {
        reset_selected(screen);
    } else {
        navigate(list, event); // Any other action also stops the wait for a key.
    }
    if (nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT)) {
        nf_shortcuts_list_scroll_to_heading(list, screen->ui, event->wall_us);
    } else {
        nf_shortcuts_list_scroll_to_row(list, screen->ui, event->wall_us);
    }
}

static void on_click(nf_shortcuts_list *list, const nf_event *event)
{
    const bool is_on_a_key = event->area != NF_SHORTCUTS_ROW;
    list->message.count = 0;
    select_cell(list, event->index, is_on_a_key ? event->area : 0);
    if (is_on_a_key || list->row == NF_RESET_ALL_ROW) {
        activate(list, event->wall_us);
    }
}

static void on_event(void *state, const nf_event *event)
{
    shortcuts_screen *screen = state;
    nf_shortcuts_list *list = &screen->list;
    if (list->dialog.title) {
        on_dialog_event(screen, event);
    } else if (event->action) {
        on_action(screen, event);
    } else if (event->type == NF_EVENT_KEY_DOWN && !event->repeat && list->is_waiting) {
        bind_pressed(screen, event);
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(list, event);
    } else if (event->type == NF_EVENT_WHEEL) {
        nf_shortcuts_list_scroll_by(list, screen->ui, WHEEL_LINES * event->steps, event->wall_us);
    } else if (event->type == NF_EVENT_FOCUS_LOST) {
        list->is_waiting = false;
    }
}

static nf_context context_for(const void *state, const nf_event *event)
{
    (void)event;
    const shortcuts_screen *screen = state;
    if (screen->list.dialog.title) {
        return NF_CONTEXT_DIALOG;
    }
    return screen->list.is_waiting ? NF_CONTEXT_NEW_SHORTCUT : NF_CONTEXT_SHORTCUTS;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    shortcuts_screen *screen = state;
    nf_shortcuts_list_scroll_by(&screen->list, screen->ui, 0,
                                wall_us); // The window may have grown.
    return (nf_screen_needs){.activity = NF_IDLE};
}

static void draw(const void *state, nf_ui *ui)
{
    const shortcuts_screen *screen = state;
    nf_shortcuts_list_draw(&screen->list, ui);
}

static void close_screen(void *state)
{
    shortcuts_screen *screen = state;
    free(screen->list.message.items);
    free(screen);
}

nf_screen nf_shortcuts_screen(nf_app *app)
{
    static const nf_screen_type type = {"shortcuts", on_event,     update,
                                        draw,        close_screen, .context_for = context_for};
    shortcuts_screen *screen = NF_NEW(shortcuts_screen);
    nf_settings *settings = nf_app_settings(app);
    *screen = (shortcuts_screen){app, settings, nf_app_ui(app),
                                 nf_shortcuts_list_make(&settings->shortcuts)};
    return (nf_screen){&type, screen};
}
