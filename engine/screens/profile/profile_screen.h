// The player's ratings and top plays, and what to practise next.
#pragma once
#include "screens/app/app.h"

nf_screen nf_profile_screen(nf_app *app); // The app must have a catalog.
