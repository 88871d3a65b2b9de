#pragma once
#include "screens/app.h"

// The preview and the key bindings start at `lanes` lanes.
nf_screen nf_config_screen(nf_app *app, int lanes);
