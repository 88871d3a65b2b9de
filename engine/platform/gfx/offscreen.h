// A canvas that draws into memory, and needs no display.
#pragma once
#include "platform/gfx/canvas.h"

typedef struct nf_picture {
    SDL_Surface *surface; // 32 bits a pixel, as 0x00RRGGBB. Present the canvas before looking.
    SDL_Renderer *renderer;
    nf_canvas *canvas;
} nf_picture;

bool nf_picture_open(nf_picture *picture, int w, int h, nf_problems *problems);
void nf_picture_close(nf_picture *picture); // Also after a failure to open.

bool nf_picture_save(const nf_picture *picture, const char *png_path, nf_problems *problems);
