// A duel is one game between the two sides. It goes through three screens: loading, play and
// results. Each borrows the set-up.
#pragma once
#include "gameplay/player.h"
#include "screens/loading/play_request.h"
#include "screens/versus/versus.h"

typedef struct nf_duel_side {
    char name[64]; // The two always differ.
    nf_input_source source;
    nf_loaded_chart *loaded;
    nf_inputs replay;
    nf_score_service *scores; // Where the play is saved. NULL if it is not.
    // Once it has been played:
    nf_play play;
    double best_before; // NAN for none.
    int64_t play_id;
} nf_duel_side;

typedef struct nf_duel {
    nf_versus *versus;
    nf_duel_side sides[NF_SIDES];
    int lead; // The side that has the song's sound and background loaded; see gameplay/session.h.
} nf_duel;

// Nothing is loaded yet. The set-up must have no refusal, and must not change until it has loaded.
nf_duel *nf_duel_create(nf_versus *versus);
void nf_duel_free(nf_duel *duel); // Accepts NULL.
// For a job. `request` has what the two share: the rules, the rate and a seed.
bool nf_duel_load(nf_duel *duel, const nf_play_request *request, nf_progress *progress,
                  nf_problems *problems);
// Takes the contents of `finished`, and saves it if the side has a profile.
void nf_duel_finish(nf_duel *duel, int side, nf_play *finished);

nf_screen nf_duel_loading_screen(nf_versus *versus);
// These take ownership of `duel`.
nf_screen nf_duel_play_screen(nf_duel *duel);
nf_screen nf_duel_results_screen(nf_duel *duel);
