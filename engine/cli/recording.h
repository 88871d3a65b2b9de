// The play that --inputs names: a list of inputs, a report or an osu! replay, with its chart.
#pragma once
#include "cli/command.h"
#include "screens/export/play_renderer.h"

typedef struct nf_recording {
    nf_loaded_chart *loaded; // Its request has the options that it was played with.
    nf_inputs inputs;
} nf_recording;

// With no --inputs it is autoplay's. Free `out` whatever the result.
bool nf_recording_load(const nf_arguments *arguments, nf_recording *out, nf_problems *problems);
void nf_recording_free(nf_recording *recording);

// For drawing it as --size and --skin say.
nf_play_renderer_spec nf_recording_picture(const nf_recording *recording,
                                           const nf_arguments *arguments,
                                           const nf_settings *settings);
