// A canvas that draws into memory, and needs no display.
#pragma once
#include "platform/gfx/canvas.h"

typedef struct nf_offscreen {
    SDL_Surface *surface; // 32 bits a pixel, as 0x00RRGGBB. Present the canvas before looking.
    SDL_Renderer *renderer;
    nf_canvas *canvas;
} nf_offscreen;

bool nf_offscreen_open(nf_offscreen *picture, int w, int h, nf_problems *problems);
void nf_offscreen_close(nf_offscreen *picture); // Also after a failure to open.

bool nf_offscreen_save(const nf_offscreen *picture, const char *png_path, nf_problems *problems);
