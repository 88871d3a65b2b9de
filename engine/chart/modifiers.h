// Play modifiers (mods), and applying them to a chart.
#pragma once
#include "chart/chart.h"

// Bit flags. Only NF_NOTE_MODIFIERS change the notes, but a score records them all.
enum {
    NF_MIRROR = 1,
    NF_SHUFFLE = 2,
    NF_NO_HOLDS = 4,
    NF_NO_MINES = 8,
    NF_FAR_COVER = 16,
    NF_NEAR_COVER = 32,
    NF_HIT_SOUNDS = 64,
    NF_ASSIST_TICK = 128,
    NF_LIFE_GAUGE = 256,
    NF_S_RANDOM = 512, // Each note gets a lane of its own at random.
    // Under rules that have gauges, these choose one in place of the normal one.
    NF_ASSIST_EASY_GAUGE = 1024,
    NF_EASY_GAUGE = 2048,
    NF_HARD_GAUGE = 4096,
    NF_EX_HARD_GAUGE = 8192,
    NF_GAUGE_MODIFIERS = NF_ASSIST_EASY_GAUGE | NF_EASY_GAUGE | NF_HARD_GAUGE | NF_EX_HARD_GAUGE,
    NF_NOTE_MODIFIERS = NF_MIRROR | NF_SHUFFLE | NF_NO_HOLDS | NF_NO_MINES | NF_S_RANDOM
};

extern const char *const nf_modifier_names[]; // NULL-terminated, in bit order.

// Sets moved_to[lane] to each lane's destination. Scratch lanes do not move.
void nf_lane_permutation(const nf_chart *chart, unsigned modifiers, uint64_t seed,
                         uint8_t *moved_to);
// nf_chart_id_of still returns the unmodified chart's id afterwards.
void nf_chart_modify(nf_chart *chart, unsigned modifiers, uint64_t seed);

// The seed that a play records: 0 unless it affects the notes, so that equal plays compare equal.
static inline uint64_t nf_seed_if_used(const nf_chart *chart, unsigned modifiers, uint64_t seed)
{
    return chart->is_seeded || modifiers & (NF_SHUFFLE | NF_S_RANDOM) ? seed : 0;
}
