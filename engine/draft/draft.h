// Drafts notes from music. It follows the chart's own timing and number of keys. It reads no file
// and shares no state, so any thread may call it, and the same input always gives the same notes.
//
// The network ranks the music's slots, the rhythm takes the likeliest, and the fingering gives them
// lanes. For a given rating, how many to take is found by trial.
#pragma once
#include "draft/network.h"

#define NF_MIN_DRAFT_RATING 0.5
#define NF_MAX_DRAFT_RATING 30.0

// Notes for the whole song, as near to `rating` as the music allows, on the scale of
// rating/difficulty.h. `music` was measured with the chart's timing. The caller frees the items.
nf_notes nf_draft_song(const nf_music *music, const nf_network *network, const nf_chart *chart,
                       double rating);

typedef struct nf_draft_style {
    double rating; // Of the people's charts to imitate. The draft's own depends on the music.
    double chords; // The notes to add to each row, on average.
} nf_draft_style;

// As nf_draft_song, but with the rows that a person would most likely chart in that style, whatever
// rating they come to, and with at most `most_notes`.
nf_notes nf_draft_in_style(const nf_music *music, const nf_network *network, const nf_chart *chart,
                           nf_draft_style style, size_t most_notes);

// Notes that start at or after `from_us` and before `until_us`, as that passage would be in a whole
// draft of that rating: lighter in a break than in a chorus. They are sorted, are placed in beats,
// and end before `until_us`. They are to replace the chart's notes that start in the passage; its
// other notes, which must be sorted, are never overlapped. There are none if the chart has no tempo
// or the passage is silent. The caller frees the items.
nf_notes nf_draft_passage(const nf_onsets *onsets, const nf_chart *chart, int64_t from_us,
                          int64_t until_us, double rating);
