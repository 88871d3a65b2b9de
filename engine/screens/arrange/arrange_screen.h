// The screen on which the player moves, resizes and hides the pieces of the play screen.
#pragma once
#include "screens/app/app.h"

nf_screen nf_arrange_screen(nf_app *app, int key_layout);
