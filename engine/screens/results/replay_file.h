// Opens a replay that another copy of the game exported.
#pragma once
#include "screens/app/app.h"

// Its results, from which it can be watched or raced. The chart is found in the library by its
// notes. The app must have a catalog.
nf_screen nf_replay_file_screen(nf_app *app, const char *path);
