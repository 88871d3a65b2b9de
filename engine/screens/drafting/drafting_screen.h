// What becomes of a sound file that is dropped on the game: a song of the player's own.
#pragma once
#include "screens/app/app.h"

nf_screen nf_edit_buffering_screen(nf_app *app, const char *audio_path);
