// A picture that a job has made at the size at which it is shown, so that a frame only copies it.
#pragma once
#include "platform/gfx/canvas.h"

// Zeroed is none. Once drawn it belongs to the main thread, and must be freed before its canvas.
typedef struct nf_picture {
    SDL_Surface *pixels;
    SDL_Texture *texture;
    unsigned generation; // The canvas's, when the texture was made.
} nf_picture;

void nf_picture_free(nf_picture *picture);
// Stretched, if `area` is not of its size.
void nf_canvas_picture(nf_canvas *canvas, nf_picture *picture, nf_rect area, float opacity);
