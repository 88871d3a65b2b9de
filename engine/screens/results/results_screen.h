#pragma once
#include "core/play.h"
#include "screens/app.h"
#include "screens/play/request.h"

// Takes over `loaded`, and the contents of `finished`, which is left empty.
nf_screen nf_results_screen(nf_app *app, nf_loaded *loaded, nf_play *finished);
