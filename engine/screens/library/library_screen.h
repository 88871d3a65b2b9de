// Lists the library's folders, other games' folders that could be added, and skipped files.
#pragma once
#include "screens/app/app.h"
#include "store/library/other_games.h"

// Borrows `suggested_folders`. The app must have a catalog.
nf_screen nf_library_screen(nf_app *app, const nf_game_folders *suggested_folders);

// Another game's folder, if the player has added nothing at all so far. Else NULL.
const nf_game_folder *nf_suggested_folder(const nf_catalog *catalog,
                                          const nf_game_folders *suggested_folders);
void nf_draw_scan(nf_ui *ui, nf_rect area, const nf_scan_status *news);
