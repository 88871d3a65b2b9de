// Finished plays, made without waiting for the music.
#pragma once
#include "support/game.h"

// How a simulated player plays. Zeroed is flawless.
typedef struct play_style {
    int scatter_ms; // The most that a key is out by.
    int late_ms;    // Added in the lanes of `late_lanes`.
    unsigned late_lanes;
} play_style;

nf_inputs inputs_in_style(const nf_chart *chart, const nf_play_options *options, play_style style);
// Waits for the play screen, plays the whole chart in an instant, and waits for the results.
void play_to_results(nf_app *app, play_style style);
// Saves a play of a bundled chart in ./home. `number` counts from 1.
void store_bundled_play(const char *file_name, int number, nf_play_options options,
                        play_style style, int64_t unix_time);
