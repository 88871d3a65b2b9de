// The music and the picture of the chosen song. All the reading is done on a thread, and only
// once the choice has rested a moment, so that running down the list is smooth.
#pragma once
#include "screens/app.h"
#include "screens/loading/chart_loader.h"

// Zeroed is silent.
typedef struct nf_sampler {
    char *path; // Of the chart that is wanted; NULL for none.
    int number;
    int64_t chosen_us;
    bool fetched;
    nf_fetch *fetch;
    nf_loaded *loaded;
    char trouble[200]; // Why there is no preview, if there is none.
} nf_sampler;

void nf_sampler_choose(nf_sampler *sampler, nf_app *app, const char *path, int number,
                       int64_t wall_us);
bool nf_sampler_update(nf_sampler *sampler, nf_app *app,
                       int64_t wall_us); // Whether it is still at work.
void nf_sampler_free(nf_sampler *sampler);
