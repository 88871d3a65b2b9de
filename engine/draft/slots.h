// The slots of a song: the places on its beat grid where a draft may put notes. Each bar is divided
// in twos or in threes, as its music is, and as finely as fingers can follow.
#pragma once
#include "analysis/onsets.h"
#include "chart/chart.h"

enum { NF_TICKS = 24 }; // In a beat, so that both eighths and sixths of one are whole.

typedef struct nf_slot {
    nf_moment at;
    double seconds; // The same moment.
    size_t bar;     // An index into the bars.
    int tick;       // From the start of the bar.
} nf_slot;

typedef struct nf_slot_bar {
    size_t first, count; // A range of the slots, never empty.
    int step;            // Ticks from one slot to the next.
    double beat_seconds;
} nf_slot_bar;

typedef struct nf_slots {
    NF_ARRAY(nf_slot) all; // In order.
    NF_ARRAY(nf_slot_bar) bars;
} nf_slots;

// From beat 0 on, within the music and outside warps. A chart with no tempo has none.
nf_slots nf_slots_find(const nf_onsets *onsets, const nf_chart *chart);
void nf_slots_free(nf_slots *slots);

static inline const nf_slot_bar *nf_bar_of_slot(const nf_slots *slots, size_t slot)
{
    return &slots->bars.items[slots->all.items[slot].bar];
}

// The slot at the same place in another bar, which has the same slots.
static inline size_t nf_slot_in_bar(const nf_slots *slots, size_t slot, size_t bar)
{
    return slots->bars.items[bar].first + slot - nf_bar_of_slot(slots, slot)->first;
}

// The time that a slot has to itself.
static inline double nf_slot_seconds(const nf_slots *slots, size_t slot)
{
    const nf_slot_bar *bar = nf_bar_of_slot(slots, slot);
    return bar->beat_seconds * bar->step / NF_TICKS;
}
