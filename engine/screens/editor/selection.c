// Selecting a passage, and commands on the selected notes.
#include "screens/editor/editor.h"

#include "formats/json/read.h"
#include "formats/json/write.h"

static nf_notes copy_of(const nf_notes *notes)
{
    nf_notes copy = *notes;
    NF_CLONE_ITEMS(copy);
    return copy;
}

static bool has_selection(nf_editor *editor)
{
    if (editor->selection.count == 0) {
        nf_app_notify(editor->app, "select some notes first: click one, or drag a box with Shift");
    }
    return editor->selection.count > 0;
}

void nf_editor_replace_selection(nf_editor *editor, nf_notes with)
{
    nf_editor_replace_notes(editor, copy_of(&editor->selection), with, true);
}

// ---- The passage

void nf_editor_set_passage(nf_editor *editor, nf_moment a, nf_moment b)
{
    editor->passage = a.us <= b.us ? (nf_passage){a, b} : (nf_passage){b, a};
}

static bool starts_in(nf_passage passage, const nf_note *note)
{
    return note->start.us >= passage.from.us && note->start.us <= passage.until.us;
}

// Notes that were picked outside the old passage stay selected.
static void move_passage(nf_editor *editor, nf_passage old, nf_moment a, nf_moment b)
{
    nf_notes selection = {0};
    nf_editor_set_passage(editor, a, b);
    NF_EACH (const nf_note, note, nf_editor_chart(editor)->notes) {
        const bool was_in_passage = nf_passage_has_length(old) && starts_in(old, note);
        if (starts_in(editor->passage, note) ||
            (!was_in_passage && nf_notes_find(&editor->selection, note))) {
            NF_PUSH(selection, *note);
        }
    }
    nf_editor_select(editor, selection);
}

void nf_editor_select_passage(nf_editor *editor, nf_moment a, nf_moment b)
{
    nf_editor_select(editor, (nf_notes){0});
    move_passage(editor, (nf_passage){0}, a, b);
}

void nf_editor_select_all(nf_editor *editor, int unused)
{
    (void)unused;
    nf_editor_select_passage(editor, nf_moment_at(editor->first_us), nf_moment_at(editor->last_us));
}

// The cursor takes with it the end of the passage that it was on, or else starts a new one.
static void extend_from(nf_editor *editor, nf_moment was)
{
    const nf_passage old = editor->passage;
    if (nf_passage_has_length(old) && (was.us == old.from.us || was.us == old.until.us)) {
        move_passage(editor, old, was.us == old.from.us ? old.until : old.from, editor->cursor);
    } else {
        move_passage(editor, (nf_passage){0}, was, editor->cursor);
    }
}

void nf_editor_extend(nf_editor *editor, int steps)
{
    const nf_moment was = editor->cursor;
    nf_editor_step(editor, steps);
    extend_from(editor, was);
}

void nf_editor_extend_by_bar(nf_editor *editor, int up)
{
    const nf_moment was = editor->cursor;
    nf_editor_step_bar(editor, up);
    extend_from(editor, was);
}

// An end that has not been marked is that of the song.
void nf_editor_mark_end(nf_editor *editor, int is_start)
{
    const nf_passage old = editor->passage;
    const nf_moment here = nf_editor_cursor_on_grid(editor);
    const bool keeps_other =
        nf_passage_has_length(old) && (is_start ? here.us < old.until.us : here.us > old.from.us);
    const nf_moment edge = nf_moment_at(is_start ? editor->last_us : editor->first_us);
    const nf_moment other = is_start ? old.until : old.from;
    nf_editor_select_passage(editor, here, keeps_other ? other : edge);
}

nf_passage nf_editor_selected_span(const nf_editor *editor)
{
    if (nf_passage_has_length(editor->passage) || editor->selection.count == 0) {
        return editor->passage;
    }
    nf_passage span = {editor->selection.items[0].start, editor->selection.items[0].end};
    NF_EACH (const nf_note, note, editor->selection) {
        span.until = note->end.us > span.until.us ? note->end : span.until;
    }
    return span;
}

bool nf_editor_require_passage(nf_editor *editor, nf_passage *out)
{
    *out = nf_editor_selected_span(editor);
    if (!nf_passage_has_length(*out)) {
        nf_app_notify(editor->app, "Select a passage first: drag along the waveform, or press %s",
                      nf_app_key_name(editor->app, NF_ACTION_EDITOR_SELECT_BAR_UP).text);
    }
    return nf_passage_has_length(*out);
}

// ---- The notes

void nf_editor_delete(nf_editor *editor, int unused)
{
    (void)unused;
    if (has_selection(editor)) {
        nf_editor_replace_selection(editor, (nf_notes){0});
    }
}

void nf_editor_copy(nf_editor *editor, int cuts)
{
    if (!has_selection(editor)) {
        return;
    }
    nf_text json = nf_json_chart_write_notes(nf_editor_chart(editor), &editor->selection);
    nf_window_copy(editor->window, json.items);
    free(json.items);
    if (cuts) {
        nf_editor_delete(editor, 0);
    }
}

// Pasted notes replace any that they overlap.
void nf_editor_paste(nf_editor *editor, int in_place)
{
    const nf_chart *chart = nf_editor_chart(editor);
    nf_text json = {0};
    nf_notes notes = {0};
    nf_text_add(&json, nf_window_clipboard(editor->window));
    nf_editor_play(editor, false);
    if (!strchr(json.items, '{') && strchr(json.items, ':') && nf_is_digit(*json.items)) {
        nf_editor_go_to_typed(editor, json.items); // A time, as osu!'s editor copies it.
    } else if (!strchr(json.items, '{')) {
        nf_app_notify(editor->app, "there are no notes on the clipboard");
    } else if (nf_json_chart_read_notes(&json, chart, &notes, editor->problems) &&
               notes.count > 0) {
        const double beats = in_place ? 0
                                      : nf_grid_beat(chart, editor->cursor) -
                                            nf_grid_beat(chart, notes.items[0].start);
        const nf_notes moved = nf_notes_moved(chart, &notes, 0, beats);
        nf_editor_replace_notes(editor, nf_notes_under(&chart->notes, &moved), moved, true);
    }
    free(notes.items);
    free(json.items);
}

void nf_editor_mirror(nf_editor *editor, int unused)
{
    (void)unused;
    if (has_selection(editor)) {
        nf_editor_replace_selection(editor,
                                    nf_notes_mirrored(nf_editor_chart(editor), &editor->selection));
    }
}

void nf_editor_resnap(nf_editor *editor, int unused)
{
    (void)unused;
    size_t left = 0;
    if (has_selection(editor)) {
        nf_editor_replace_selection(editor,
                                    nf_notes_resnapped(nf_editor_chart(editor), &editor->selection,
                                                       nf_snaps[editor->snap], &left));
    }
    if (left > 0) {
        nf_app_notify(editor->app, "%zu note%s stayed off the grid, for another is in the way",
                      left, left == 1 ? "" : "s");
    }
}

nf_drag *nf_editor_drag(const nf_editor *editor)
{
    return nf_drag_begin(nf_editor_chart(editor), &editor->selection, nf_snaps[editor->snap], 0,
                         editor->last_us);
}

nf_notes nf_editor_shifted(const nf_editor *editor, nf_shift shift)
{
    return nf_notes_moved(nf_editor_chart(editor), &editor->selection, (int)shift.x,
                          (double)shift.y / nf_snaps[editor->snap]);
}

static void nudge(nf_editor *editor, nf_shift wanted)
{
    if (!has_selection(editor)) {
        return;
    }
    nf_drag *drag = nf_editor_drag(editor);
    const nf_shift got = nf_drag_towards(drag, wanted);
    nf_drag_end(drag);
    if (got.x || got.y) {
        nf_editor_replace_selection(editor, nf_editor_shifted(editor, got));
    }
}

void nf_editor_nudge_across(nf_editor *editor, int lanes)
{
    nudge(editor, (nf_shift){lanes, 0});
}

void nf_editor_nudge_along(nf_editor *editor, int steps)
{
    nudge(editor, (nf_shift){0, nf_editor_steps_in_time(editor, steps)});
}
