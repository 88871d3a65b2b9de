// Operations on selected notes. A selection is a copy of the notes, in the chart's order. Functions
// that return notes do not change the chart, and the caller frees the result.
#pragma once
#include "chart/chart.h"
#include "geometry/collision.h"

// The note in `notes` that has this one's time and lane, or NULL.
const nf_note *nf_notes_find(const nf_notes *notes, const nf_note *note);
// Those of `notes` that overlap any of `others`, ends included.
nf_notes nf_notes_under(const nf_notes *notes, const nf_notes *others);

nf_notes nf_notes_mirrored(const nf_chart *chart, const nf_notes *notes);
// Any that would run into a neighbour stay as they are, and are counted in *left.
nf_notes nf_notes_resnapped(const nf_chart *chart, const nf_notes *notes, int snap, size_t *left);
nf_notes nf_notes_moved(const nf_chart *chart, const nf_notes *notes, int lanes, double beats);

// A selection being dragged over the grid of lanes and steps. Unselected notes block it.
typedef struct nf_drag nf_drag;

// It stays between the two times, or at least goes no further outside them.
nf_drag *nf_drag_begin(const nf_chart *chart, const nf_notes *selection, int snap, int64_t from_us,
                       int64_t until_us);
// Both are in lanes and steps from where it began. Returns how far it has got.
nf_shift nf_drag_towards(nf_drag *drag, nf_shift wanted);
void nf_drag_end(nf_drag *drag); // Accepts NULL.
