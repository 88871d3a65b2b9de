#pragma once
#include "screens/app/app.h"

// Song select for a room's host. It calls `pick` in place of playing a chart, and then leaves.
typedef void nf_pick_function(void *context, const nf_catalog_chart *chart);
nf_screen nf_song_picker_screen(nf_app *app, nf_pick_function *pick, void *context);

// Starts the library's scanner, and imports `paths`.
nf_screen nf_select_screen(nf_app *app, char *const *paths, int count);
