// The screen that lists every action with its keys, and lets the player change them.
#pragma once
#include "screens/app/app.h"

nf_screen nf_shortcuts_screen(nf_app *app);
