// The chosen song's art: the wallpaper behind the menus, its cover, and the accent colour. A job
// makes them, and each new wallpaper fades in over the last.
#pragma once
#include "platform/gfx/picture.h"
#include "ui/ui.h"

#define NF_COVER_HEIGHT 76.0F

typedef struct nf_art_service nf_art_service;

nf_art_service *nf_art_service_open(void);
void nf_art_service_close(nf_art_service *art); // Before the canvas.

// Returns at once. Its art is loaded when no other has been chosen for `delay_us`.
void nf_art_service_choose(nf_art_service *art, const char *chart_path, int64_t delay_us,
                           int64_t now_us);
// `feature` is the area in which the art is shown as it is, and may be empty. Returns whether the
// wallpaper is still changing.
bool nf_art_service_update(nf_art_service *art, const nf_ui *ui, nf_rect feature, int64_t now_us);

void nf_art_service_draw_wallpaper(nf_art_service *art, nf_ui *ui, float opacity);
nf_color nf_art_service_accent(const nf_art_service *art, const nf_ui *ui);
// The jacket or the banner, if the song has one. It takes its room from the left of `row`.
void nf_art_service_draw_cover(nf_art_service *art, nf_ui *ui, nf_rect *row);
// Of the chosen song, and empty until it has been read.
const char *nf_art_service_title(const nf_art_service *art);
const char *nf_art_service_artist(const nf_art_service *art);
