// What each of the editor's actions does.
#include "screens/editor/editor.h"

#include "screens/config/config_screen.h"
#include "screens/play_flow.h"

#define ZOOM_STEP 1.2
#define MIN_RATE 0.25

void nf_editor_step(nf_editor *editor, int steps)
{
    // During playback the cursor moves on at once, so a single step would not be seen.
    const int snap = editor->playback.clock.is_running ? 1 : nf_snaps[editor->snap];
    const int stride = editor->playback.clock.is_running ? 2 : 1;
    nf_editor_go_to(editor, nf_grid_step(nf_editor_chart(editor), editor->cursor, snap,
                                         stride * nf_editor_steps_in_time(editor, steps)));
}

void nf_editor_step_bar(nf_editor *editor, int up)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = nf_grid_beat(chart, editor->cursor);
    const bool later = nf_editor_steps_in_time(editor, up) > 0;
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

static void seek_playback(nf_editor *editor)
{
    nf_editor_play(editor, editor->playback.clock.is_running);
}

void nf_editor_change_rate(nf_editor *editor, int steps)
{
    nf_playback *playback = &editor->playback;
    playback->rate = NF_CLAMP(round(playback->rate * 20 + steps) / 20, MIN_RATE, NF_MAX_RATE);
    nf_playback_load(playback, nf_editor_chart(editor), editor->document->path);
    seek_playback(editor);
}

static void toggle_ticks(nf_editor *editor, int kind)
{
    bool *on = kind == NF_TICK_NOTE ? &editor->playback.has_ticks : &editor->playback.has_metronome;
    *on = !*on;
    seek_playback(editor);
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
    nf_editor_set_chart(editor, (editor->chart + steps + count) % count);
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
    nf_tween_to_row(&editor->warnings_scroll, (int)editor->file_warnings.list.count + index,
                    (int)nf_editor_warning_count(editor), NF_WARNING_ROW_HEIGHT,
                    nf_editor_warnings_view(nf_editor_lay_out(editor).panel).h,
                    nf_app_now(editor->app));
}

static void next_warning(nf_editor *editor, int way)
{
    const int count = (int)editor->warnings.count;
    nf_editor_show_tab(editor, NF_WARNINGS_TAB);
    if (count > 0) {
        nf_editor_show_warning(editor,
                               (NF_MAX(editor->warning, way < 0 ? 0 : -1) + way + count) % count);
    }
}

void nf_editor_show_tab(nf_editor *editor, nf_editor_tab tab)
{
    editor->shows_playfield |= tab == NF_EFFECTS_TAB && editor->tab != tab;
    editor->tab = tab;
    if (tab == NF_CHART_TAB) {
        nf_editor_suggest_rating(editor);
    }
}

static void step_tab(nf_editor *editor, int way)
{
    nf_editor_show_tab(editor, ((int)editor->tab + way + NF_EDITOR_TABS) % NF_EDITOR_TABS);
}

static void open_first_property(nf_editor *editor, int unused)
{
    (void)unused;
    int property = 0;
    while (editor->tab != NF_WARNINGS_TAB && nf_properties[property].tab != editor->tab) {
        property++;
    }
    nf_editor_open_property(editor, property);
}

static void toggle_spectrogram(nf_editor *editor, int unused)
{
    (void)unused;
    editor->shows_spectrogram = !editor->shows_spectrogram;
    if (nf_editor_lay_out(editor).waveform.w == 0) {
        nf_editor_show_tab(editor, NF_TIMING_TAB);
    }
}

// In a narrow window it shows only with its own tab.
static void toggle_playfield(nf_editor *editor, int unused)
{
    (void)unused;
    editor->shows_playfield = nf_editor_lay_out(editor).playfield.w == 0;
    if (editor->shows_playfield && nf_editor_lay_out(editor).playfield.w == 0) {
        nf_editor_show_tab(editor, NF_EFFECTS_TAB);
    }
}

// The key asks for the rating first. The button has that beside it.
static void ask_for_rating(nf_editor *editor, int unused)
{
    (void)unused;
    nf_passage passage;
    if (nf_editor_require_passage(editor, &passage)) {
        nf_editor_open_property(editor, NF_PROPERTY_RATING);
    }
}

// Its tab lists the difficulties, so that the author sees which have come or gone.
static void edit_charts(nf_editor *editor, int kind)
{
    make_edit(editor, kind);
    nf_editor_show_tab(editor, NF_CHART_TAB);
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

// Each press cancels one thing; with nothing left to cancel, it leaves the editor.
static void cancel_or_leave(nf_editor *editor, int unused)
{
    (void)unused;
    if (editor->gesture.kind) {
        nf_editor_end_gesture(editor);
    } else if (editor->playback.clock.is_running) {
        nf_editor_play(editor, false);
    } else if (editor->selection.count > 0 || nf_passage_has_length(editor->passage)) {
        editor->passage = (nf_passage){0};
        nf_editor_select(editor, (nf_notes){0});
    } else {
        nf_editor_leave(editor);
    }
}

static const struct {
    void (*run)(nf_editor *editor, int argument);
    int argument;
} commands[NF_ACTIONS] = {
    [NF_ACTION_EDITOR_STEP_UP] = {nf_editor_step, 1},
    [NF_ACTION_EDITOR_STEP_DOWN] = {nf_editor_step, -1},
    [NF_ACTION_EDITOR_BAR_UP] = {nf_editor_step_bar, 1},
    [NF_ACTION_EDITOR_BAR_DOWN] = {nf_editor_step_bar, -1},
    [NF_ACTION_EDITOR_START] = {go_to_end, -1},
    [NF_ACTION_EDITOR_END] = {go_to_end, 1},
    [NF_ACTION_EDITOR_GO_TO] = {nf_editor_open_property, NF_PROPERTY_GO_TO},
    [NF_ACTION_EDITOR_BOOKMARK] = {nf_editor_toggle_bookmark, 0},
    [NF_ACTION_EDITOR_BOOKMARK_UP] = {nf_editor_go_to_bookmark, 1},
    [NF_ACTION_EDITOR_BOOKMARK_DOWN] = {nf_editor_go_to_bookmark, -1},
    [NF_ACTION_EDITOR_SNAP_COARSER] = {nf_editor_change_snap, -1},
    [NF_ACTION_EDITOR_SNAP_FINER] = {nf_editor_change_snap, 1},
    [NF_ACTION_EDITOR_ZOOM_OUT] = {nf_editor_zoom, -1},
    [NF_ACTION_EDITOR_ZOOM_IN] = {nf_editor_zoom, 1},
    [NF_ACTION_EDITOR_NEXT_WARNING] = {next_warning, 1},
    [NF_ACTION_EDITOR_PREVIOUS_WARNING] = {next_warning, -1},
    [NF_ACTION_EDITOR_PLAY] = {toggle_playback, 0},
    [NF_ACTION_EDITOR_SLOWER] = {nf_editor_change_rate, -1},
    [NF_ACTION_EDITOR_FASTER] = {nf_editor_change_rate, 1},
    [NF_ACTION_EDITOR_METRONOME] = {toggle_ticks, NF_TICK_BEAT},
    [NF_ACTION_EDITOR_TICKS] = {toggle_ticks, NF_TICK_NOTE},
    [NF_ACTION_EDITOR_TEST_PLAY] = {test_play, false},
    [NF_ACTION_EDITOR_WATCH] = {test_play, true},
    [NF_ACTION_CONFIG] = {open_config, 0},
    [NF_ACTION_EDITOR_TOOL_SELECT] = {choose_tool, NF_SELECT_TOOL},
    [NF_ACTION_EDITOR_TOOL_TAP] = {choose_tool, NF_TAP},
    [NF_ACTION_EDITOR_TOOL_HOLD] = {choose_tool, NF_HOLD},
    [NF_ACTION_EDITOR_TOOL_ROLL] = {choose_tool, NF_ROLL},
    [NF_ACTION_EDITOR_TOOL_MINE] = {choose_tool, NF_MINE},
    [NF_ACTION_EDITOR_TOOL_LIFT] = {choose_tool, NF_LIFT},
    [NF_ACTION_EDITOR_SELECT_UP] = {nf_editor_extend, 1},
    [NF_ACTION_EDITOR_SELECT_DOWN] = {nf_editor_extend, -1},
    [NF_ACTION_EDITOR_SELECT_BAR_UP] = {nf_editor_extend_by_bar, 1},
    [NF_ACTION_EDITOR_SELECT_BAR_DOWN] = {nf_editor_extend_by_bar, -1},
    [NF_ACTION_EDITOR_SELECT_FROM] = {nf_editor_mark_end, true},
    [NF_ACTION_EDITOR_SELECT_UNTIL] = {nf_editor_mark_end, false},
    [NF_ACTION_EDITOR_SELECT_ALL] = {nf_editor_select_all, 0},
    [NF_ACTION_EDITOR_MOVE_LEFT] = {nf_editor_nudge_across, -1},
    [NF_ACTION_EDITOR_MOVE_RIGHT] = {nf_editor_nudge_across, 1},
    [NF_ACTION_EDITOR_MOVE_UP] = {nf_editor_nudge_along, 1},
    [NF_ACTION_EDITOR_MOVE_DOWN] = {nf_editor_nudge_along, -1},
    [NF_ACTION_EDITOR_CUT] = {nf_editor_copy, true},
    [NF_ACTION_EDITOR_COPY] = {nf_editor_copy, false},
    [NF_ACTION_EDITOR_PASTE] = {nf_editor_paste, false},
    [NF_ACTION_EDITOR_PASTE_IN_PLACE] = {nf_editor_paste, true},
    [NF_ACTION_EDITOR_MIRROR] = {nf_editor_mirror, 0},
    [NF_ACTION_EDITOR_RESNAP] = {nf_editor_resnap, 0},
    [NF_ACTION_EDITOR_DELETE] = {nf_editor_delete, 0},
    [NF_ACTION_EDITOR_DRAFT] = {ask_for_rating, 0},
    [NF_ACTION_EDITOR_TEMPO] = {nf_editor_open_property, NF_PROPERTY_TEMPO},
    [NF_ACTION_EDITOR_STOP] = {nf_editor_open_property, NF_PROPERTY_STOP},
    [NF_ACTION_EDITOR_OFFSET] = {nf_editor_open_property, NF_PROPERTY_OFFSET},
    [NF_ACTION_EDITOR_OFFSET_LATER] = {shift_offset, 1},
    [NF_ACTION_EDITOR_OFFSET_EARLIER] = {shift_offset, -1},
    [NF_ACTION_EDITOR_BEAT_TIME] = {nf_editor_open_property, NF_PROPERTY_BEAT_TIME},
    [NF_ACTION_EDITOR_BEAT_LATER] = {nf_editor_nudge_beat, 1},
    [NF_ACTION_EDITOR_BEAT_EARLIER] = {nf_editor_nudge_beat, -1},
    [NF_ACTION_EDITOR_USE_TAPS] = {nf_editor_use_taps, 0},
    [NF_ACTION_EDITOR_DETECT] = {nf_editor_detect_tempo, false},
    [NF_ACTION_EDITOR_DETECT_ALL] = {nf_editor_detect_tempo, true},
    [NF_ACTION_EDITOR_HALVE] = {nf_editor_scale_tempo, false},
    [NF_ACTION_EDITOR_DOUBLE] = {nf_editor_scale_tempo, true},
    [NF_ACTION_EDITOR_SPECTROGRAM] = {toggle_spectrogram, 0},
    [NF_ACTION_EDITOR_SCROLL] = {nf_editor_open_property, NF_PROPERTY_SCROLL},
    [NF_ACTION_EDITOR_RAMP] = {nf_editor_open_property, NF_PROPERTY_RAMP},
    [NF_ACTION_EDITOR_ZOOM_EFFECT] = {nf_editor_open_property, NF_PROPERTY_ZOOM},
    [NF_ACTION_EDITOR_REMOVE_EFFECTS] = {nf_editor_remove_effects, 0},
    [NF_ACTION_EDITOR_KIAI] = {nf_editor_toggle_kiai, 0},
    [NF_ACTION_EDITOR_PLAYFIELD] = {toggle_playfield, 0},
    [NF_ACTION_EDITOR_PROPERTIES] = {open_first_property, 0},
    [NF_ACTION_EDITOR_NEXT_TAB] = {step_tab, 1},
    [NF_ACTION_EDITOR_PREVIOUS_TAB] = {step_tab, -1},
    [NF_ACTION_EDITOR_PREVIEW_HERE] = {nf_editor_preview_here, 0},
    [NF_ACTION_EDITOR_NEXT_CHART] = {nf_editor_change_chart, 1},
    [NF_ACTION_EDITOR_PREVIOUS_CHART] = {nf_editor_change_chart, -1},
    [NF_ACTION_EDITOR_NEW_CHART] = {edit_charts, NF_EDIT_NEW_CHART},
    [NF_ACTION_EDITOR_DUPLICATE_CHART] = {edit_charts, NF_EDIT_COPY_CHART},
    [NF_ACTION_EDITOR_REMOVE_CHART] = {edit_charts, NF_EDIT_REMOVE_CHART},
    [NF_ACTION_EDITOR_UNDO] = {make_edit, NF_EDIT_UNDO},
    [NF_ACTION_EDITOR_REDO] = {make_edit, NF_EDIT_REDO},
    [NF_ACTION_EDITOR_SAVE] = {nf_editor_save, 0},
    [NF_ACTION_EDITOR_EXPORT] = {nf_editor_export, 0},
    [NF_ACTION_BACK] = {cancel_or_leave, 0},
    [NF_ACTION_EDITOR_HELP] = {show_help, 0},
};

void nf_editor_run(nf_editor *editor, const nf_event *event)
{
    if (event->action == NF_ACTION_EDITOR_TAP) {
        nf_editor_tap(editor, event->wall_us);
    } else if (event->action == NF_ACTION_EDITOR_DRAFT && event->type == NF_EVENT_ACTION) {
        nf_editor_draft(editor);
    } else if (commands[event->action].run) {
        commands[event->action].run(editor, commands[event->action].argument);
    }
}
