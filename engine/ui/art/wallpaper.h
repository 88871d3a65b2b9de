// The picture behind the menus. It is the song's art, blurred and made dark enough for any of the
// theme's text; and in one area, which a screen keeps free of text, the art as it is.
#pragma once
#include "platform/gfx/canvas.h"

#define NF_MAX_WALLPAPER_LUMINANCE 0.03F

// In pixels.
typedef struct nf_wallpaper_layout {
    int w, h;
    SDL_Rect feature; // The area for the art; may be empty.
    int feather;      // It fades out over this much, inside each edge that is not the window's.
} nf_wallpaper_layout;

SDL_Surface *nf_wallpaper_of(SDL_Surface *art, nf_wallpaper_layout layout); // See surface.h.
