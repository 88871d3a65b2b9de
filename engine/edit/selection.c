#include "edit/selection.h"

#include "chart/beat_grid.h"
#include "chart/modifiers.h"

const nf_note *nf_notes_find(const nf_notes *notes, const nf_note *note)
{
    const size_t rank = NF_UPPER_BOUND(*notes, note, nf_note_order);
    const nf_note *found = rank > 0 ? &notes->items[rank - 1] : NULL;
    return found && nf_note_order(found, note) == 0 ? found : NULL;
}

// The range of one lane that a note takes up, both ends included. In a lane they come in order.
typedef struct range {
    int64_t first, last;
} range;

typedef NF_ARRAY(range) ranges;

static int by_first(const void *a, const void *b)
{
    return NF_COMPARE(((const range *)a)->first, ((const range *)b)->first);
}

static bool overlaps_any(const ranges *lane, range one)
{
    if (lane->count == 0) {
        return false;
    }
    const size_t begun = NF_UPPER_BOUND(*lane, &(range){.first = one.last}, by_first);
    return begun > 0 && lane->items[begun - 1].last >= one.first;
}

nf_notes nf_notes_under(const nf_notes *notes, const nf_notes *others)
{
    ranges lanes[NF_MAX_KEYS] = {0};
    nf_notes under = {0};
    NF_EACH (const nf_note, other, *others) {
        NF_PUSH(lanes[other->lane], (range){other->start.us, other->end.us});
    }
    NF_EACH (const nf_note, note, *notes) {
        if (overlaps_any(&lanes[note->lane], (range){note->start.us, note->end.us})) {
            NF_PUSH(under, *note);
        }
    }
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        free(lanes[lane].items);
    }
    return under;
}

nf_notes nf_notes_mirrored(const nf_chart *chart, const nf_notes *notes)
{
    uint8_t opposite[NF_MAX_KEYS] = {0};
    nf_lane_permutation(chart, NF_MIRROR, 0, opposite);
    nf_notes mirrored = *notes;
    NF_CLONE_ITEMS(mirrored);
    NF_EACH (nf_note, note, mirrored) {
        note->lane = opposite[note->lane];
    }
    NF_SORT(mirrored, nf_note_order);
    return mirrored;
}

static nf_note snap_note(const nf_chart *chart, nf_note note, int snap)
{
    note.start = nf_grid_nearest(chart, note.start, snap);
    note.end = nf_grid_nearest(chart, note.end, snap);
    if (nf_note_is_long(&note) && note.end.us <= note.start.us) {
        note.end = nf_grid_step(chart, note.start, snap, 1);
    }
    return note;
}

nf_notes nf_notes_resnapped(const nf_chart *chart, const nf_notes *notes, int snap, size_t *left)
{
    nf_notes snapped = {0};
    for (int lane = 0; lane < chart->keys; lane++) {
        nf_notes lane_notes = {0};
        NF_EACH (const nf_note, note, chart->notes) {
            if (note->lane == lane) {
                NF_PUSH(lane_notes, *note);
            }
        }
        NF_EACH (nf_note, note, lane_notes) {
            if (nf_notes_find(notes, note)) {
                const nf_note moved = snap_note(chart, *note, snap);
                const bool fits = (note == lane_notes.items || moved.start.us > note[-1].end.us) &&
                                  (note == &NF_LAST(lane_notes) || moved.end.us < note[1].start.us);
                *left += !fits;
                *note = fits ? moved : *note;
                NF_PUSH(snapped, *note);
            }
        }
        free(lane_notes.items);
    }
    NF_SORT(snapped, nf_note_order);
    return snapped;
}

static nf_moment later_by(const nf_chart *chart, nf_moment moment, double beats)
{
    const nf_moment later = nf_grid_moment(chart, nf_grid_beat(chart, moment) + beats);
    if (beats == 0) {
        return moment;
    }
    return isnan(moment.beat) ? nf_moment_at(later.us) : later;
}

nf_notes nf_notes_moved(const nf_chart *chart, const nf_notes *notes, int lanes, double beats)
{
    nf_notes moved = *notes;
    NF_CLONE_ITEMS(moved);
    NF_EACH (nf_note, note, moved) {
        note->start = later_by(chart, note->start, beats);
        note->end = later_by(chart, note->end, beats);
        note->lane = (uint8_t)(note->lane + lanes);
    }
    NF_SORT(moved, nf_note_order);
    return moved;
}

// ---- Dragging

struct nf_drag {
    ranges moving[NF_MAX_KEYS], walls[NF_MAX_KEYS]; // In steps.
    nf_shift min, max, at;
};

// A note between two lines counts as on the nearer.
static int64_t step_of(const nf_chart *chart, nf_moment moment, int snap)
{
    const double step = floor(nf_grid_beat(chart, moment) * snap + 0.5);
    return llround(NF_CLAMP(step, -1e15, 1e15));
}

nf_drag *nf_drag_begin(const nf_chart *chart, const nf_notes *selection, int snap, int64_t from_us,
                       int64_t until_us)
{
    nf_drag *drag = NF_NEW(nf_drag);
    const int64_t first =
        step_of(chart, nf_grid_step(chart, nf_moment_at(from_us), snap, -1), snap) + 1;
    const int64_t last =
        step_of(chart, nf_grid_step(chart, nf_moment_at(until_us), snap, 1), snap) - 1;
    drag->min = (nf_shift){-NF_MAX_KEYS, INT64_MIN};
    drag->max = (nf_shift){NF_MAX_KEYS, INT64_MAX};
    NF_EACH (const nf_note, note, chart->notes) {
        const range steps = {step_of(chart, note->start, snap), step_of(chart, note->end, snap)};
        const bool moves = nf_notes_find(selection, note);
        NF_PUSH((moves ? drag->moving : drag->walls)[note->lane], steps);
        if (moves) {
            drag->min.x = NF_MAX(drag->min.x, -note->lane);
            drag->max.x = NF_MIN(drag->max.x, chart->keys - 1 - note->lane);
            drag->min.y = NF_MAX(drag->min.y, NF_MIN(first - steps.first, 0));
            drag->max.y = NF_MIN(drag->max.y, NF_MAX(last - steps.last, 0));
        }
    }
    return drag;
}

static bool is_blocked(const void *context, nf_shift shift)
{
    const nf_drag *drag = context;
    if (shift.x == 0 && shift.y == 0) { // On a coarse grid it may have begun on a wall's step.
        return false;
    }
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        NF_EACH (const range, one, drag->moving[lane]) {
            if (overlaps_any(&drag->walls[lane + shift.x],
                             (range){one->first + shift.y, one->last + shift.y})) {
                return true;
            }
        }
    }
    return false;
}

nf_shift nf_drag_towards(nf_drag *drag, nf_shift wanted)
{
    const int64_t max_steps = 100000; // A gimmick tempo can put billions of steps on one screen.
    wanted.x = NF_CLAMP(wanted.x, drag->min.x, drag->max.x);
    wanted.y = NF_CLAMP(wanted.y, drag->min.y, drag->max.y);
    wanted.y = NF_CLAMP(wanted.y, drag->at.y - max_steps, drag->at.y + max_steps);
    drag->at = nf_slide(drag->at, wanted, is_blocked, drag);
    return drag->at;
}

void nf_drag_end(nf_drag *drag)
{
    for (int lane = 0; drag && lane < NF_MAX_KEYS; lane++) {
        free(drag->moving[lane].items);
        free(drag->walls[lane].items);
    }
    free(drag);
}
