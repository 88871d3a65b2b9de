#pragma once
#include "screens/app/app.h"

// Starts the library's scanner, and imports `paths`.
nf_screen nf_select_screen(nf_app *app, char *const *paths, int count);
