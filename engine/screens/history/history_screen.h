// A chart's saved plays. Any of them opens as its results, from where it can be watched.
#pragma once
#include "screens/app/app.h"

// Borrows nothing.
nf_screen nf_history_screen(nf_app *app, const nf_catalog_chart *chart);
