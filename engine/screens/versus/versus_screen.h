// Two players side by side. This is its set-up screen, from which the play and its results follow.
#pragma once
#include "screens/app/app.h"

// `chart` is an index into the catalog, and the left side starts with it.
nf_screen nf_versus_screen(nf_app *app, const nf_catalog *catalog, int chart);
