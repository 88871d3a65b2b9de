// A public play, for the files that create it and the one that runs it.
#pragma once
#include "api/internal.h"
#include "gameplay/player.h"
#include "notefall/play.h"

struct notefall_play {
    nf_player player;
    const notefall_chart *chart; // The caller's, or `modified`.
    notefall_chart modified;
    nf_song own;   // Holds the modified chart's notes. Empty if the chart is played as it is.
    size_t polled; // How many outcomes have been taken.
    bool was_ghost_tap;
    nf_text replay;
};

// Applies the options' modifiers and seed to `chart`, in place of `spec.chart`. NULL on failure.
notefall_play *nf_api_start_play(const notefall_chart *chart, nf_player_spec spec,
                                 nf_problems *problems);
bool nf_api_built_in_ruleset(const char *name, const nf_chart *chart, nf_ruleset *out,
                             nf_problems *problems);
