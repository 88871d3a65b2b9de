// A small neural network that says what a person would chart in a slot, at a given rating. It has
// one hidden layer. tools/fit-drafts fits its weights.
#pragma once
#include "draft/music.h"

enum {
    NF_INPUTS = NF_FEATURES + 2,
    NF_HIDDEN_UNITS = 32
}; // The last inputs are the rating, and 1.

// Each is a logarithm of odds: of a row, and of that row being a chord or starting a hold.
typedef enum nf_network_output {
    NF_ODDS_ROW,
    NF_ODDS_CHORD,
    NF_ODDS_HOLD,
    NF_OUTPUTS
} nf_network_output;

typedef struct nf_network {
    float hidden[NF_INPUTS][NF_HIDDEN_UNITS];
    float output[NF_OUTPUTS][NF_HIDDEN_UNITS + 1]; // The last is the bias.
} nf_network;

extern const nf_network nf_fitted_network;

typedef struct nf_activations {
    float inputs[NF_INPUTS], hidden[NF_HIDDEN_UNITS], outputs[NF_OUTPUTS];
} nf_activations;

void nf_network_run(const nf_network *network, const nf_features *features, double rating,
                    nf_activations *out);
