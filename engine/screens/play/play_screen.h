#pragma once
#include "screens/app/app.h"
#include "screens/loading/play_request.h"

// Takes over `loaded`, whose sound has been loaded, and fails at once if that is NULL.
nf_screen nf_play_screen(nf_app *app, nf_loaded_chart *loaded);
