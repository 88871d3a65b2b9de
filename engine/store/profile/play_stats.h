// What one play says about the player. It is judged again under one fixed ruleset, Etterna's J4, so
// that choosing other rules changes nothing here.
#pragma once
#include "judge/lamp.h"
#include "rating/difficulty.h"
#include "rating/fingers.h"

// The accuracy at which a play is worth exactly its chart's rating.
#define NF_PAR_ACCURACY 93.0

typedef struct nf_tally {
    float notes;
    float lost; // Each note loses from 0, if it is flawless, to 1, if it is missed.
} nf_tally;

// It is cached as it is in memory, so raise the cache's version with any change.
typedef struct nf_play_stats {
    nf_rating worth; // Zero for a part of a chart.
    float accuracy;  // Under the fixed ruleset.
    float seconds;   // Of real time.
    nf_tally all, patterns[NF_SKILLS], fingers[NF_FINGERS];
    uint8_t keys;
    uint8_t lamp; // Under the play's own rules.
} nf_play_stats;

// `chart` is as it was played, with its modifiers applied.
nf_play_stats nf_play_stats_of(const nf_chart *chart, const nf_play_options *options,
                               const nf_inputs *inputs);
// The share of a chart's rating that a play earns. It never falls as accuracy rises.
double nf_worth_factor(double accuracy);
