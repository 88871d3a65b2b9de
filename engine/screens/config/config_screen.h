#pragma once
#include "screens/app/app.h"

// The preview and the key bindings start on the layout that `chart` uses.
nf_screen nf_config_screen(nf_app *app, const nf_chart *chart);
