// Generates charts from a dropped audio file, and saves them among the player's songs.
#pragma once
#include "screens/app/app.h"

nf_screen nf_drafting_screen(nf_app *app, const char *audio_path, int keys);
