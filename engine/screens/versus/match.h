// One game between the two sides, and the three screens that it goes through: loading, play and
// results. Each borrows the set-up.
#pragma once
#include "gameplay/player.h"
#include "screens/loading/play_request.h"
#include "screens/versus/versus.h"

typedef struct nf_match_side {
    char name[64]; // The two always differ.
    nf_input_source source;
    nf_loaded_chart *loaded;
    nf_inputs replay;
    nf_score_service *scores; // Where the play is saved. NULL if it is not.
    // Once it has been played:
    nf_play play;
    double best_before; // NAN for none.
    int64_t play_id;
} nf_match_side;

typedef struct nf_match {
    nf_versus *versus;
    nf_match_side sides[NF_SIDES];
    int lead; // The side that has the song's sound and background loaded; see gameplay/session.h.
} nf_match;

// Nothing is loaded yet. The set-up must have no refusal, and must not change until it has loaded.
nf_match *nf_match_create(nf_versus *versus);
void nf_match_free(nf_match *match); // Accepts NULL.
// For a job. `request` has what the two share: the rules, the rate and a seed.
bool nf_match_load(nf_match *match, const nf_play_request *request, nf_progress *progress,
                   nf_problems *problems);
// Takes the contents of `finished`, and saves it if the side has a profile.
void nf_match_finish(nf_match *match, int side, nf_play *finished);

nf_screen nf_match_loading_screen(nf_versus *versus);
// These take ownership of `match`.
nf_screen nf_match_play_screen(nf_match *match);
nf_screen nf_match_results_screen(nf_match *match);
