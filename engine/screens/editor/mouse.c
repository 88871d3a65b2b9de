// Mouse gestures on the lanes: picking, box selection, dragging and drawing notes.
#include "screens/editor/editor.h"

#define POINTER_RADIUS 4.0F

static int lane_at(const nf_editor *editor, const nf_lanes *lanes, float x)
{
    const int lane = (int)floorf((x - lanes->area.x) / lanes->lane_width);
    return NF_CLAMP(lane, 0, nf_editor_chart(editor)->keys - 1);
}

static nf_moment line_at(const nf_editor *editor, const nf_lanes *lanes, float y)
{
    return nf_grid_nearest(nf_editor_chart(editor),
                           nf_moment_at(nf_editor_time_at(editor, lanes, y)),
                           nf_snaps[editor->snap]);
}

static nf_rect body_of(const nf_note_style *look)
{
    return (nf_rect){look->lane.x - look->lane.width * 0.36F, fminf(look->y, look->end_y),
                     look->lane.width * 0.72F, fabsf(look->end_y - look->y)};
}

static nf_circle circle_in(nf_rect square)
{
    return (nf_circle){square.x + square.w / 2, square.y + square.h / 2, square.w / 2};
}

static bool is_under(nf_circle pointer, const nf_note_style *look)
{
    const nf_outline head = nf_head_outline(look);
    return (head.is_round ? nf_circles_overlap(pointer, circle_in(head.area))
                          : nf_circle_overlaps_rect(pointer, head.area)) ||
           (look->y != look->end_y && nf_circle_overlaps_rect(pointer, body_of(look)));
}

static bool is_boxed(nf_rect box, const nf_note_style *look)
{
    const nf_outline head = nf_head_outline(look);
    return (head.is_round ? nf_circle_overlaps_rect(circle_in(head.area), box)
                          : nf_rects_overlap(box, head.area)) ||
           (look->y != look->end_y && nf_rects_overlap(box, body_of(look)));
}

// Of the notes under the pointer, the one whose head is nearest. NULL if there is none.
static const nf_note *pick(const nf_editor *editor, const nf_lanes *lanes)
{
    const nf_circle pointer = {editor->ui->pointer_x, editor->ui->pointer_y, POINTER_RADIUS};
    nf_visible_note seen[NF_MAX_VISIBLE_NOTES];
    const nf_note *picked = NULL;
    float nearest = INFINITY;
    for (size_t i = nf_editor_visible_notes(editor, lanes, seen, NF_MAX_VISIBLE_NOTES); i-- > 0;) {
        const nf_note *note = &nf_editor_chart(editor)->notes.items[seen[i].id];
        const nf_note_style look = nf_editor_note_style(editor, lanes, note);
        const float distance = hypotf(look.lane.x - pointer.x, look.y - pointer.y);
        if (distance < nearest && is_under(pointer, &look)) {
            picked = note;
            nearest = distance;
        }
    }
    return picked;
}

static nf_notes only_note(nf_note note)
{
    nf_notes notes = {0};
    NF_PUSH(notes, note);
    return notes;
}

// ---- Updating a gesture

nf_rect nf_editor_box(const nf_editor *editor, const nf_lanes *lanes)
{
    const nf_ui *ui = editor->ui;
    const float from_x = editor->gesture.from_x;
    const float from_y = (float)nf_editor_y(editor, lanes, editor->gesture.from_us);
    return (nf_rect){fminf(from_x, ui->pointer_x), fminf(from_y, ui->pointer_y),
                     fabsf(from_x - ui->pointer_x), fabsf(from_y - ui->pointer_y)};
}

static void update_box(nf_editor *editor, const nf_lanes *lanes)
{
    const nf_rect box = nf_editor_box(editor, lanes);
    nf_notes boxed = {0};
    NF_EACH (const nf_note, note, nf_editor_chart(editor)->notes) {
        const float y = (float)nf_editor_y(editor, lanes, note->start.us);
        const float end_y = (float)nf_editor_y(editor, lanes, note->end.us);
        bool taken = nf_notes_find(&editor->gesture.before, note);
        if (!taken && fmaxf(y, end_y) > box.y - lanes->lane_width &&
            fminf(y, end_y) < box.y + box.h + lanes->lane_width) {
            nf_note_style look = nf_editor_note_style(editor, lanes, note);
            look.y = y; // The box may reach far out of view.
            look.end_y = end_y;
            taken = is_boxed(box, &look);
        }
        if (taken) {
            NF_PUSH(boxed, *note);
        }
    }
    nf_editor_select(editor, boxed);
    nf_editor_set_passage(editor, line_at(editor, lanes, box.y),
                          line_at(editor, lanes, box.y + box.h));
}

static void update_drag(nf_editor *editor, const nf_lanes *lanes)
{
    const nf_ui *ui = editor->ui;
    const nf_chart *chart = nf_editor_chart(editor);
    nf_gesture *gesture = &editor->gesture;
    const double beats =
        nf_grid_beat(chart, nf_moment_at(nf_editor_time_at(editor, lanes, ui->pointer_y))) -
        nf_grid_beat(chart, nf_moment_at(gesture->from_us));
    const bool trembles =
        fabs(nf_editor_y(editor, lanes, gesture->from_us) - ui->pointer_y) < POINTER_RADIUS;
    const nf_shift wanted = {
        lane_at(editor, lanes, ui->pointer_x) - lane_at(editor, lanes, gesture->from_x),
        trembles ? 0 : llround(NF_CLAMP(beats * nf_snaps[editor->snap], -1e15, 1e15))};
    const nf_shift got = nf_drag_towards(gesture->drag, wanted);
    if (got.x != gesture->shift.x || got.y != gesture->shift.y) {
        free(gesture->ghosts.items);
        gesture->shift = got;
        gesture->ghosts = got.x || got.y ? nf_editor_shifted(editor, got) : (nf_notes){0};
    }
}

// Returns how far a hold can extend: to the target grid line, or one step short of any note but
// `own`.
static nf_moment hold_end(const nf_editor *editor, int lane, nf_moment from, nf_moment to,
                          const nf_note *own)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const int snap = nf_snaps[editor->snap];
    NF_EACH (const nf_note, note, chart->notes) {
        if (note->lane != lane || (own && note->start.us == own->start.us)) {
            continue;
        }
        if (note->start.us > from.us && note->start.us <= to.us) {
            to = nf_grid_step(chart, note->start, snap, -1);
            to = to.us < from.us ? from : to;
        } else if (note->end.us < from.us && note->end.us >= to.us) {
            to = nf_grid_step(chart, note->end, snap, 1);
            to = to.us > from.us ? from : to;
        }
    }
    return to;
}

// A hold whose end is dragged back to its head becomes a tap.
static void update_drawing(nf_editor *editor, const nf_lanes *lanes)
{
    nf_gesture *gesture = &editor->gesture;
    nf_moment to = line_at(editor, lanes, editor->ui->pointer_y);
    nf_note *ghost = &gesture->ghosts.items[0];
    if (gesture->before.count > 0) {
        *ghost = gesture->before.items[0];
        to = hold_end(editor, ghost->lane, ghost->start, to, ghost);
        ghost->end = to.us > ghost->start.us ? to : ghost->start;
        ghost->type = to.us > ghost->start.us ? ghost->type : NF_TAP;
    } else {
        const nf_moment from = nf_grid_nearest(
            nf_editor_chart(editor), nf_moment_at(gesture->from_us), nf_snaps[editor->snap]);
        const bool trembles = fabs(nf_editor_y(editor, lanes, gesture->from_us) -
                                   editor->ui->pointer_y) < 3 * POINTER_RADIUS;
        const int lane = lane_at(editor, lanes, gesture->from_x);
        *ghost = nf_editor_note(editor, lane, from,
                                trembles ? from : hold_end(editor, lane, from, to, NULL));
    }
}

void nf_editor_update_gesture(nf_editor *editor)
{
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    if (editor->gesture.kind == NF_BOXING) {
        update_box(editor, &lanes);
    } else if (editor->gesture.kind == NF_DRAGGING) {
        update_drag(editor, &lanes);
    } else if (editor->gesture.kind == NF_DRAWING) {
        update_drawing(editor, &lanes);
    } else if (editor->gesture.kind) {
        nf_editor_update_waveform_gesture(editor, &lanes);
    }
}

// ---- Beginning and ending a gesture

void nf_editor_end_gesture(nf_editor *editor)
{
    nf_drag_end(editor->gesture.drag);
    free(editor->gesture.before.items);
    free(editor->gesture.ghosts.items);
    nf_chart_free(&editor->gesture.moved);
    editor->gesture = (nf_gesture){0};
}

static void toggle(nf_editor *editor, const nf_note *note)
{
    nf_notes *selection = &editor->selection;
    const nf_note *there = nf_notes_find(selection, note);
    if (there) {
        selection->items[there - selection->items] = selection->items[--selection->count];
    } else {
        NF_PUSH(*selection, *note);
    }
    NF_SORT(*selection, nf_note_order);
}

static void grab_note(nf_editor *editor, const nf_lanes *lanes, const nf_note *note,
                      const nf_event *event)
{
    const nf_note_style look = nf_editor_note_style(editor, lanes, note);
    const float to_end = fabsf(look.end_y - event->y);
    if (event->shift || event->ctrl) {
        toggle(editor, note);
    } else if (nf_note_is_long(note) && to_end < 12 && to_end < fabsf(look.y - event->y)) {
        editor->gesture.kind = NF_DRAWING;
        editor->gesture.before = only_note(*note);
        editor->gesture.ghosts = only_note(*note);
    } else {
        if (!nf_notes_find(&editor->selection, note)) {
            nf_editor_select(editor, only_note(*note));
        }
        editor->gesture.kind = NF_DRAGGING;
        editor->gesture.drag = nf_editor_drag(editor);
    }
}

static void begin_gesture(nf_editor *editor, const nf_event *event)
{
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    const nf_note *note = pick(editor, &lanes);
    nf_editor_end_gesture(editor);
    editor->passage = (nf_passage){0};
    editor->gesture.from_x = event->x;
    editor->gesture.from_us = nf_editor_time_at(editor, &lanes, event->y);
    if (event->secondary) {
        if (note) {
            nf_editor_replace_notes(editor, only_note(*note), (nf_notes){0}, false);
        }
    } else if (note) {
        grab_note(editor, &lanes, note, event);
    } else if (editor->tool == NF_SELECT_TOOL || event->shift ||
               !nf_rect_contains(lanes.area, event->x, event->y)) {
        editor->gesture.kind = NF_BOXING;
        editor->gesture.before = event->shift ? editor->selection : (nf_notes){0};
        NF_CLONE_ITEMS(editor->gesture.before);
    } else {
        editor->gesture.kind = NF_DRAWING;
        editor->gesture.ghosts = only_note((nf_note){0});
    }
}

static void finish_gesture(nf_editor *editor)
{
    nf_gesture done = editor->gesture;
    const bool changes =
        done.ghosts.count > 0 && !(done.kind == NF_DRAWING && done.before.count > 0 &&
                                   done.before.items[0].end.us == done.ghosts.items[0].end.us);
    if (changes) {
        editor->gesture.ghosts = editor->gesture.before = (nf_notes){0};
    }
    nf_editor_end_gesture(editor);
    if (changes && done.kind == NF_DRAGGING) {
        nf_editor_replace_selection(editor, done.ghosts);
    } else if (changes) {
        nf_editor_replace_notes(editor, done.before, done.ghosts, false);
    }
}

void nf_editor_pointer(nf_editor *editor, const nf_event *event)
{
    if (event->type == NF_EVENT_CLICK) {
        begin_gesture(editor, event);
    }
    if (event->type != NF_EVENT_DRAG) { // A frame may bring many moves, and only the last matters.
        nf_editor_update_gesture(editor);
    }
    if (event->type == NF_EVENT_RELEASE) {
        finish_gesture(editor);
    }
}

bool nf_editor_hover(const nf_editor *editor, const nf_lanes *lanes, nf_note *out)
{
    const nf_ui *ui = editor->ui;
    if (!ui->pointing || editor->gesture.kind || editor->tool == NF_SELECT_TOOL ||
        editor->dialog.title || !nf_rect_contains(lanes->area, ui->pointer_x, ui->pointer_y) ||
        pick(editor, lanes)) {
        return false;
    }
    const nf_moment line = line_at(editor, lanes, ui->pointer_y);
    *out = nf_editor_note(editor, lane_at(editor, lanes, ui->pointer_x), line, line);
    return true;
}
