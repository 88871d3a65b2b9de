// The editor's keys. One table runs them and fills the help.
#include "screens/editor/editor.h"

#include "screens/config/config_screen.h"
#include "screens/loading/loading_screen.h"

#define ZOOM_STEP 1.2
#define MIN_RATE 0.25

void nf_editor_step(nf_editor *editor, int steps)
{
    // In playback a single step would be undone before it was seen.
    const int snap = editor->playback.clock.is_running ? 1 : nf_snaps[editor->snap];
    const int stride = editor->playback.clock.is_running ? 2 : 1;
    nf_editor_go_to(editor, nf_grid_step(nf_editor_chart(editor), editor->cursor, snap,
                                         stride * nf_editor_onwards(editor, steps)));
}

static void step_bar(nf_editor *editor, int up)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = nf_grid_beat(chart, editor->cursor);
    const bool later = nf_editor_onwards(editor, up) > 0;
    const nf_bar bar = nf_grid_bar(
        chart, later ? beat + 1e-3 : beat - (editor->playback.clock.is_running ? 2 : 1e-3));
    nf_editor_go_to(editor, nf_grid_moment(chart, bar.first_beat + (later ? bar.beats : 0)));
}

// First to the outermost note, and from there to the edge of the song.
static void go_to_end(nf_editor *editor, int way)
{
    const nf_notes *notes = &nf_editor_chart(editor)->notes;
    const nf_note *note = notes->count ? &notes->items[way > 0 ? notes->count - 1 : 0] : NULL;
    const bool is_short_of_it = note && NF_COMPARE(note->start.us, editor->cursor.us) == way;
    nf_editor_go_to(editor, is_short_of_it ? note->start : nf_moment_at(way * NF_FOREVER));
}

void nf_editor_zoom(nf_editor *editor, int steps)
{
    editor->zoom = NF_CLAMP(editor->zoom * pow(ZOOM_STEP, steps), 0.05, 20);
}

void nf_editor_change_snap(nf_editor *editor, int steps)
{
    editor->snap = NF_CLAMP(editor->snap + steps, 0, NF_SNAPS - 1);
}

static void play_on(nf_editor *editor)
{
    nf_editor_play(editor, editor->playback.clock.is_running);
}

void nf_editor_change_rate(nf_editor *editor, int steps)
{
    nf_playback *playback = &editor->playback;
    playback->rate = NF_CLAMP(round(playback->rate * 20 + steps) / 20, MIN_RATE, NF_MAX_RATE);
    nf_playback_load(playback, nf_editor_chart(editor), editor->document->path);
    play_on(editor);
}

static void toggle_ticks(nf_editor *editor, int kind)
{
    bool *on = kind == NF_TICK_NOTE ? &editor->playback.has_ticks : &editor->playback.has_metronome;
    *on = !*on;
    play_on(editor);
}

static void toggle_playback(nf_editor *editor, int unused)
{
    (void)unused;
    nf_editor_play(editor, !editor->playback.clock.is_running);
}

static void test_play(nf_editor *editor, int autoplay)
{
    nf_app *app = editor->app;
    const nf_chart *chart = nf_editor_chart(editor);
    nf_editor_play(editor, false);
    if (chart->notes.count == 0 || NF_LAST(chart->notes).start.us < editor->cursor.us) {
        nf_app_notify(app, "there are no notes from here on to play");
        return;
    }
    nf_play_request request = {.path = editor->document->path,
                               .options = nf_play_options_default(),
                               .autoplay = autoplay,
                               .ruleset = editor->settings->ruleset,
                               .is_test_play = true};
    request.options.start_us = editor->cursor.us;
    request.options.rate = fmax(editor->playback.rate, NF_MIN_RATE);
    nf_loaded_chart *loaded = nf_load_chart_copy(&request, chart, editor->problems);
    if (loaded) {
        nf_app_push(app, nf_loading_screen(app, &request, loaded));
    }
}

static void choose_tool(nf_editor *editor, int tool)
{
    editor->tool = tool;
}

static void make_edit(nf_editor *editor, int kind)
{
    nf_editor_apply(editor, (nf_edit){.kind = kind}, true);
}

static void shift_offset(nf_editor *editor, int ms)
{
    const double offset = nf_seconds(nf_editor_chart(editor)->offset_us + ms * NF_MS);
    nf_editor_apply(editor, (nf_edit){NF_EDIT_OFFSET, .value = offset}, false);
}

void nf_editor_change_chart(nf_editor *editor, int steps)
{
    const int count = (int)editor->document->buffer.song.count;
    nf_editor_choose_chart(editor, (editor->chart + steps + count) % count);
}

void nf_editor_show_warning(nf_editor *editor, int index)
{
    const nf_lint_warning *warning = &editor->warnings.items[index];
    const nf_note *note =
        nf_notes_find(&nf_editor_chart(editor)->notes,
                      &(nf_note){.start.us = warning->time_us, .lane = warning->lane});
    editor->warning = index;
    nf_editor_select(editor, (nf_notes){0});
    NF_PUSH(editor->selection, *note);
    nf_editor_go_to(editor, note->start);
    nf_tween_to_row(
        &editor->warnings_scroll, index, (int)editor->warnings.count, NF_WARNING_ROW_HEIGHT,
        nf_editor_warnings_view(nf_editor_lay_out(editor).panel).h, nf_app_now(editor->app));
}

static void next_warning(nf_editor *editor, int way)
{
    const int count = (int)editor->warnings.count;
    editor->shows_warnings = true;
    if (count > 0) {
        nf_editor_show_warning(editor,
                               (NF_MAX(editor->warning, way < 0 ? 0 : -1) + way + count) % count);
    }
}

static void show_help(nf_editor *editor, int unused)
{
    (void)unused;
    editor->help_since_us = nf_app_now(editor->app);
}

static void open_config(nf_editor *editor, int unused)
{
    (void)unused;
    nf_editor_play(editor, false);
    nf_app_push(editor->app, nf_config_screen(editor->app, nf_editor_chart(editor)));
}

// One thing at a time, and last of all the editor itself.
static void back_out(nf_editor *editor, int unused)
{
    (void)unused;
    if (editor->gesture.kind) {
        nf_editor_end_gesture(editor);
    } else if (editor->playback.clock.is_running) {
        nf_editor_play(editor, false);
    } else if (editor->selection.count > 0) {
        nf_editor_select(editor, (nf_notes){0});
    } else {
        nf_editor_leave(editor);
    }
}

#define ALSO NULL, NULL, NULL
#define POINTER SDLK_UNKNOWN, NF_PLAIN, NULL, 0

const nf_editor_command nf_editor_commands[] = {
    {"Moving", "↑ ↓", "A step; so does the wheel", SDLK_UP, NF_PLAIN, nf_editor_step, 1},
    {ALSO, SDLK_DOWN, NF_PLAIN, nf_editor_step, -1},
    {NULL, "PgUp PgDn", "A bar", SDLK_PAGEUP, NF_PLAIN, step_bar, 1},
    {ALSO, SDLK_PAGEDOWN, NF_PLAIN, step_bar, -1},
    {NULL, "Home End", "Outer notes, then ends", SDLK_HOME, NF_PLAIN, go_to_end, -1},
    {ALSO, SDLK_END, NF_PLAIN, go_to_end, 1},
    {NULL, "← →", "Snap", SDLK_LEFT, NF_PLAIN, nf_editor_change_snap, -1},
    {ALSO, SDLK_RIGHT, NF_PLAIN, nf_editor_change_snap, 1},
    {NULL, "F3 F4", "Zoom, or Ctrl and wheel", SDLK_F3, NF_PLAIN, nf_editor_zoom, -1},
    {ALSO, SDLK_F4, NF_PLAIN, nf_editor_zoom, 1},
    {ALSO, SDLK_MINUS, NF_PLAIN, nf_editor_zoom, -1},
    {ALSO, SDLK_EQUALS, NF_PLAIN, nf_editor_zoom, 1},
    {NULL, "F9", "Next finding", SDLK_F9, NF_PLAIN, next_warning, 1},
    {ALSO, SDLK_F9, NF_SHIFT, next_warning, -1},
    {"Listening", "Enter Space", "Play and stop", SDLK_SPACE, NF_PLAIN, toggle_playback, 0},
    {ALSO, SDLK_RETURN, NF_PLAIN, toggle_playback, 0},
    {NULL, "Shift ← →", "Rate", SDLK_LEFT, NF_SHIFT, nf_editor_change_rate, -1},
    {ALSO, SDLK_RIGHT, NF_SHIFT, nf_editor_change_rate, 1},
    {NULL, "F7 F8", "Metronome, ticks", SDLK_F7, NF_PLAIN, toggle_ticks, NF_TICK_BEAT},
    {ALSO, SDLK_F8, NF_PLAIN, toggle_ticks, NF_TICK_NOTE},
    {NULL, "F5 F6", "Test play, watch", SDLK_F5, NF_PLAIN, test_play, false},
    {ALSO, SDLK_F6, NF_PLAIN, test_play, true},
    {NULL, "F2", "Config", SDLK_F2, NF_PLAIN, open_config, 0},

    {"Placing", "Q W E R T Y", "Tools", SDLK_q, NF_PLAIN, choose_tool, NF_SELECT_TOOL},
    {ALSO, SDLK_w, NF_PLAIN, choose_tool, NF_TAP},
    {ALSO, SDLK_e, NF_PLAIN, choose_tool, NF_HOLD},
    {ALSO, SDLK_r, NF_PLAIN, choose_tool, NF_ROLL},
    {ALSO, SDLK_t, NF_PLAIN, choose_tool, NF_MINE},
    {ALSO, SDLK_y, NF_PLAIN, choose_tool, NF_LIFT},
    {NULL, "Click", "Place; drag for a hold", POINTER},
    {NULL, "Right-click", "Delete", POINTER},
    {NULL, "1 2 …", "At the cursor; lane keys too", POINTER},
    {NULL, "1 ↑", "Keep it down for a hold", POINTER},
    {"Selecting", "Shift Drag", "A box", POINTER},
    {NULL, "Shift ↑ ↓", "Step by step", SDLK_UP, NF_SHIFT, nf_editor_extend, 1},
    {ALSO, SDLK_DOWN, NF_SHIFT, nf_editor_extend, -1},
    {NULL, "Ctrl A", "All", SDLK_a, NF_CTRL, nf_editor_select_all, 0},
    {NULL, "Ctrl ← → ↑ ↓", "Move, or drag", SDLK_LEFT, NF_CTRL, nf_editor_nudge_across, -1},
    {ALSO, SDLK_RIGHT, NF_CTRL, nf_editor_nudge_across, 1},
    {ALSO, SDLK_UP, NF_CTRL, nf_editor_nudge_along, 1},
    {ALSO, SDLK_DOWN, NF_CTRL, nf_editor_nudge_along, -1},
    {NULL, "Ctrl X C V", "Cut, copy, paste", SDLK_x, NF_CTRL, nf_editor_copy, true},
    {ALSO, SDLK_c, NF_CTRL, nf_editor_copy, false},
    {ALSO, SDLK_v, NF_CTRL, nf_editor_paste, false},
    {NULL, "Ctrl Shift V", "Paste in place", SDLK_v, NF_CTRL | NF_SHIFT, nf_editor_paste, true},
    {NULL, "Ctrl M R", "Mirror, resnap", SDLK_m, NF_CTRL, nf_editor_mirror, 0},
    {ALSO, SDLK_r, NF_CTRL, nf_editor_resnap, 0},
    {NULL, "Del", "Delete", SDLK_DELETE, NF_PLAIN, nf_editor_delete, 0},
    {ALSO, SDLK_BACKSPACE, NF_PLAIN, nf_editor_delete, 0},

    {"Timing", "B", "Tempo change", SDLK_b, NF_PLAIN, nf_editor_open_property, NF_PROPERTY_TEMPO},
    {NULL, "P", "Stop", SDLK_p, NF_PLAIN, nf_editor_open_property, NF_PROPERTY_STOP},
    {NULL, "U", "Scroll change", SDLK_u, NF_PLAIN, nf_editor_open_property, NF_PROPERTY_SCROLL},
    {NULL, "O", "Offset", SDLK_o, NF_PLAIN, nf_editor_open_property, NF_PROPERTY_OFFSET},
    {NULL, "Alt ↑ ↓", "Offset by 1 ms", SDLK_UP, NF_ALT, shift_offset, 1},
    {ALSO, SDLK_DOWN, NF_ALT, shift_offset, -1},
    {"The song", "Tab", "Title and the rest", SDLK_TAB, NF_PLAIN, nf_editor_open_property,
     NF_PROPERTY_TITLE},
    {NULL, "Ctrl Tab", "Next difficulty", SDLK_TAB, NF_CTRL, nf_editor_change_chart, 1},
    {ALSO, SDLK_TAB, NF_CTRL | NF_SHIFT, nf_editor_change_chart, -1},
    {NULL, "Ctrl N D", "New one, duplicate", SDLK_n, NF_CTRL, make_edit, NF_EDIT_NEW_CHART},
    {ALSO, SDLK_d, NF_CTRL, make_edit, NF_EDIT_COPY_CHART},
    {NULL, "Ctrl Del", "Remove it", SDLK_DELETE, NF_CTRL, make_edit, NF_EDIT_REMOVE_CHART},
    {NULL, "Ctrl Z Y", "Undo, redo", SDLK_z, NF_CTRL, make_edit, NF_EDIT_UNDO},
    {ALSO, SDLK_y, NF_CTRL, make_edit, NF_EDIT_REDO},
    {ALSO, SDLK_z, NF_CTRL | NF_SHIFT, make_edit, NF_EDIT_REDO},
    {NULL, "Ctrl S", "Save", SDLK_s, NF_CTRL, nf_editor_save, 0},
    {NULL, "Esc", "Deselect, then leave", SDLK_ESCAPE, NF_PLAIN, back_out, 0},
    {ALSO, SDLK_F1, NF_PLAIN, show_help, 0},
};

const size_t nf_editor_command_count = NF_COUNT(nf_editor_commands);

// Only what moves by degrees goes on while its key is held.
static bool repeats(SDL_Keycode key)
{
    return (key >= SDLK_PAGEUP && key <= SDLK_UP && key != SDLK_DELETE && key != SDLK_END) ||
           key == SDLK_F3 || key == SDLK_F4 || key == SDLK_MINUS || key == SDLK_EQUALS ||
           key == SDLK_z || key == SDLK_y;
}

void nf_editor_key(nf_editor *editor, const nf_event *event)
{
    const unsigned held =
        (event->ctrl ? NF_CTRL : 0) | (event->shift ? NF_SHIFT : 0) | (event->alt ? NF_ALT : 0);
    for (size_t i = 0; i < nf_editor_command_count && (!event->repeat || repeats(event->key));
         i++) {
        const nf_editor_command *command = &nf_editor_commands[i];
        if (command->run && command->key == event->key && command->held == held) {
            command->run(editor, command->how);
        }
    }
}
