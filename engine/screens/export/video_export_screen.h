// Exports a finished play as a video in the player's folder, with progress and cancel.
#pragma once
#include "screens/app/app.h"
#include "screens/loading/play_request.h"

// Borrows `loaded` and `play`, so push it over the screen that owns them.
nf_screen nf_video_export_screen(nf_app *app, const nf_loaded_chart *loaded, const nf_play *play);
