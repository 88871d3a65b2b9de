#pragma once
#include "judge/play.h"
#include "screens/app/app.h"
#include "screens/loading/play_request.h"

typedef struct nf_results_context {
    bool is_fresh; // Only such a play was made with the present offsets, and can suggest a better
                   // one.
    double best_before; // The accuracy that there was to beat, or NAN.
} nf_results_context;

// Takes over `loaded`, and the contents of `finished`, which is left empty.
nf_screen nf_results_screen(nf_app *app, nf_loaded_chart *loaded, nf_play *finished,
                            nf_results_context occasion);
