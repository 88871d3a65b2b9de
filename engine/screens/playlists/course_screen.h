// Plays a playlist. It is shown before, between and after the charts.
#pragma once
#include "screens/app/app.h"
#include "store/library/playlist.h"

// Takes `playlist`, which has at least one entry, and none that is not in the library.
nf_screen nf_course_screen(nf_app *app, nf_playlist playlist);
