// Lists the courses and the collections, and edits the collections.
#pragma once
#include "screens/app/app.h"

// `chosen` is the hash of the chart that can be added to a collection, or 0.
nf_screen nf_playlists_screen(nf_app *app, uint64_t chosen);
