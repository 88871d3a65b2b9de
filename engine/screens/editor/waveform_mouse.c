// Mouse gestures on the waveform: a click seeks, dragging a beat line moves that beat, and dragging
// anywhere else selects a passage.
#include "screens/editor/editor.h"

#include "edit/edit_chart.h"

#define GRAB_DISTANCE 6.0
#define TREMBLE 2.0

static nf_moment line_at(const nf_editor *editor, int64_t us)
{
    return nf_grid_nearest(nf_editor_chart(editor), nf_moment_at(us), nf_snaps[editor->snap]);
}

bool nf_editor_beat_under_pointer(const nf_editor *editor, const nf_lanes *lanes, nf_moment *out)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const float y = editor->ui->pointer_y;
    *out = nf_grid_nearest(chart, nf_moment_at(nf_editor_time_at(editor, lanes, y)), 1);
    const double out_y = nf_editor_y(editor, lanes, out->us);
    const double gap = fabs(nf_editor_y(editor, lanes, nf_grid_step(chart, *out, 1, 1).us) - out_y);
    return chart->tempo.count > 0 && fabs(out_y - y) <= fmin(GRAB_DISTANCE, gap / 5);
}

// Where the beat may not go, it stays at the last place where it could.
static void try_move(nf_editor *editor, int64_t by_us)
{
    nf_gesture *gesture = &editor->gesture;
    nf_edit move = gesture->move;
    move.value = nf_seconds(move.at.us + llround((double)by_us / NF_MS) * NF_MS);
    if (move.value == gesture->move.value) {
        return;
    }
    nf_chart moved = nf_chart_copy_header(nf_editor_chart(editor));
    if (nf_chart_edit_header(&moved, &move)) {
        nf_chart_free(&moved);
        return;
    }
    nf_chart_free(&gesture->moved);
    gesture->moved = moved;
    gesture->move = move;
}

static bool has_left_start(const nf_editor *editor, const nf_lanes *lanes)
{
    return fabs(nf_editor_y(editor, lanes, editor->gesture.from_us) - editor->ui->pointer_y) >
           TREMBLE;
}

void nf_editor_update_waveform_gesture(nf_editor *editor, const nf_lanes *lanes)
{
    const nf_gesture *gesture = &editor->gesture;
    const int64_t us = nf_editor_time_at(editor, lanes, editor->ui->pointer_y);
    if (gesture->kind == NF_MARKING && has_left_start(editor, lanes)) {
        nf_editor_select_passage(editor, line_at(editor, gesture->from_us), line_at(editor, us));
    } else if (gesture->kind == NF_MOVING_BEAT &&
               (gesture->moved.tempo.count > 0 || has_left_start(editor, lanes))) {
        try_move(editor, us - gesture->from_us);
    }
}

static void begin(nf_editor *editor, const nf_lanes *lanes, const nf_event *event)
{
    nf_moment beat;
    nf_editor_end_gesture(editor);
    nf_gesture *gesture = &editor->gesture;
    gesture->from_us = nf_editor_time_at(editor, lanes, event->y);
    if (editor->playback.clock.is_running) { // The line would run away from the pointer.
        nf_editor_go_to(editor, line_at(editor, gesture->from_us));
    } else if (nf_editor_beat_under_pointer(editor, lanes, &beat)) {
        gesture->kind = NF_MOVING_BEAT;
        gesture->move = (nf_edit){event->shift ? NF_EDIT_STRETCH_BEATS : NF_EDIT_MOVE_BEAT,
                                  .at = beat, .value = nf_seconds(beat.us)};
    } else {
        gesture->kind = NF_MARKING;
    }
}

static void finish(nf_editor *editor, const nf_lanes *lanes)
{
    nf_editor_update_waveform_gesture(editor, lanes);
    const nf_edit move = editor->gesture.move;
    const int64_t from_us = editor->gesture.from_us;
    const bool is_click = !has_left_start(editor, lanes) && editor->gesture.moved.tempo.count == 0;
    nf_editor_end_gesture(editor);
    if (is_click) {
        nf_editor_go_to(editor, line_at(editor, from_us));
    } else if (nf_us(move.value) != move.at.us) {
        nf_editor_apply(editor, move, false);
    }
}

void nf_editor_waveform_pointer(nf_editor *editor, const nf_event *event)
{
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    if (event->type == NF_EVENT_CLICK) {
        begin(editor, &lanes, event);
    } else if (event->type == NF_EVENT_RELEASE && editor->gesture.kind) {
        finish(editor, &lanes);
    }
}
