// Commands on the selected notes.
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

void nf_editor_select_all(nf_editor *editor, int unused)
{
    (void)unused;
    nf_editor_select(editor, copy_of(&nf_editor_chart(editor)->notes));
}

void nf_editor_extend(nf_editor *editor, int steps)
{
    const int64_t from_us = editor->cursor.us;
    nf_editor_step(editor, steps);
    nf_notes selection = {0};
    NF_EACH (const nf_note, note, nf_editor_chart(editor)->notes) {
        if ((note->start.us >= NF_MIN(from_us, editor->cursor.us) &&
             note->start.us <= NF_MAX(from_us, editor->cursor.us)) ||
            nf_notes_find(&editor->selection, note)) {
            NF_PUSH(selection, *note);
        }
    }
    nf_editor_select(editor, selection);
}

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
    if (!strchr(json.items, '{')) {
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
