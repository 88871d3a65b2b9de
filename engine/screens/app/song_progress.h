// A wait that has to do with the chosen song: its art, its title and a progress bar.
#pragma once
#include "screens/app/art_service.h"

nf_rect nf_song_progress_art_area(const nf_ui *ui);
// With a hint that NF_ACTION_BACK cancels.
void nf_draw_song_progress(nf_art_service *art, nf_ui *ui, const char *doing, const char *detail,
                           float fraction);
