// The three screens that a play goes through: loading, play and results. Each can lead to the
// others, so they are declared together.
#pragma once
#include "judge/play.h"
#include "screens/app/app.h"
#include "screens/loading/play_request.h"

// Every play starts here. Most songs load before it shows anything.
// Takes ownership of `chart` if the chart has been read already; otherwise pass NULL.
nf_screen nf_loading_screen(nf_app *app, const nf_play_request *request, nf_loaded_chart *chart);

uint64_t nf_new_seed(int64_t wall_us);
// With the player's rules, rate and modifiers. It borrows its strings.
nf_play_request nf_play_request_of(const char *path, const char *chart, const nf_settings *settings,
                                   int64_t wall_us);

// Takes ownership of `loaded`, whose sound has been loaded, and fails at once if that is NULL.
nf_screen nf_play_screen(nf_app *app, nf_loaded_chart *loaded);

typedef struct nf_results_context {
    bool is_fresh;      // It has just been played, so it can suggest a better offset.
    double best_before; // The accuracy that there was to beat, or NAN.
    int dropouts;       // Of the sound, during the play.
    int64_t play_id;    // If it has just been handed over to be saved; else 0.
    const char *player; // If it is someone else's; else NULL.
    int64_t submission; // From nf_online_service_submit; else 0.
    bool is_match;      // It was the player's part in their room's match.
} nf_results_context;

// Takes ownership of `loaded`, and the contents of `finished`, which is left empty.
nf_screen nf_results_screen(nf_app *app, nf_loaded_chart *loaded, nf_play *finished,
                            nf_results_context occasion);
