#pragma once
#include "core/play.h"
#include "screens/app.h"
#include "screens/play/request.h"

// Takes over `loaded`, and the contents of `finished`, which is left empty. Only a play
// that `is_fresh` was made with the present offsets, and can suggest a better one.
nf_screen nf_results_screen(nf_app *app, nf_loaded *loaded, nf_play *finished, bool is_fresh);
