// Finds the audio offset by tapping to a click, then the visual offset by tapping to a silent
// picture.
#pragma once
#include "screens/app/app.h"

nf_screen nf_calibration_screen(nf_app *app);
