// Where the songs come from: the folders in the library, those of other games that could be, and
// the files that were skipped.
#pragma once
#include "screens/app/app.h"
#include "store/library/other_games.h"

// Borrows `offers`. The app must have a catalog.
nf_screen nf_library_screen(nf_app *app, const nf_game_folders *offers);

// Another game's folder, if the player has added nothing at all so far. Else NULL.
const nf_game_folder *nf_first_offer(const nf_catalog *catalog, const nf_game_folders *offers);
void nf_draw_scan(nf_ui *ui, nf_rect area, const nf_scan_status *news);
