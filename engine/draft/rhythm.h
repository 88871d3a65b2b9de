// Decides when a draft has rows, and which are chords and holds. Lanes come later.
#pragma once
#include "draft/network.h"

// What the network makes of a slot. A bar and its repeats share their odds, and so their rhythm.
typedef struct nf_odds {
    float of[NF_OUTPUTS];
    float sustain; // Seconds.
} nf_odds;

typedef struct nf_rhythm_source {
    const nf_music *music;
    double rating;
    int keys;
    nf_odds *odds;
    NF_ARRAY(size_t) candidates; // The slots that are worth a row, the likeliest first.
} nf_rhythm_source;

// It borrows `music`.
nf_rhythm_source nf_rhythm_source_make(const nf_music *music, const nf_network *network, int keys,
                                       double rating);
void nf_rhythm_source_free(nf_rhythm_source *source);

// How many of the candidates to take for the best expected F score against a person's chart.
size_t nf_rhythm_likeliest_count(const nf_rhythm_source *source);

typedef struct nf_draft_row {
    size_t slot;
    size_t end_slot; // Where one of its notes is let go; `slot` if all are taps.
    int size;
} nf_draft_row;

typedef NF_ARRAY(nf_draft_row) nf_draft_rows;

// More of either makes a harder chart.
typedef struct nf_density {
    size_t candidates; // How many of the likeliest are tried.
    double chords;     // The notes to add to each row, on average, where there is room.
} nf_density;

// In order. The caller frees the items.
nf_draft_rows nf_rhythm_make(const nf_rhythm_source *source, nf_density density);
