// Loading a chart with its picture and its sounds, on a thread, while the screen goes on moving.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_fetch nf_fetch;

// `chart` is taken over if it has been read already, and otherwise NULL.
nf_fetch *nf_fetch_start(const nf_request *request, nf_loaded *chart, bool for_preview);
void nf_fetch_cancel(nf_fetch *fetch); // Returns at once.

bool nf_fetch_is_done(const nf_fetch *fetch);
const nf_progress *nf_fetch_progress(const nf_fetch *fetch); // In sound files.
// Waits for it, and frees it. NULL if it failed or was cancelled.
nf_loaded *nf_fetch_finish(nf_fetch *fetch, nf_problems *problems);
void nf_fetch_abandon(nf_fetch *fetch); // Cancels and finishes it. Accepts NULL.
