// The way into every play. For most songs it is gone before it shows anything.
#pragma once
#include "screens/app/app.h"
#include "screens/loading/play_request.h"

// `chart` is taken over if it has been read already, and otherwise NULL.
nf_screen nf_loading_screen(nf_app *app, const nf_play_request *request, nf_loaded_chart *chart);

uint64_t nf_new_seed(int64_t wall_us);
