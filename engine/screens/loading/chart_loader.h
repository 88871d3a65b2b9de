// A job that loads a chart with its background and its sounds.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_chart_loader nf_chart_loader;

// Takes ownership of `chart` if that has been read already; otherwise pass NULL.
nf_chart_loader *nf_chart_loader_start(const nf_play_request *request, nf_loaded_chart *chart,
                                       bool for_preview);
void nf_chart_loader_cancel(nf_chart_loader *loader); // Returns at once.

bool nf_chart_loader_is_done(const nf_chart_loader *loader);
const nf_progress *nf_chart_loader_progress(const nf_chart_loader *loader); // In sound files.
// Waits for it, and frees it. NULL if it failed or was cancelled.
nf_loaded_chart *nf_chart_loader_finish(nf_chart_loader *loader, nf_problems *problems);
void nf_chart_loader_destroy(nf_chart_loader *loader); // Cancels and finishes it. Accepts NULL.
