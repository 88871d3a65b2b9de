// Copies a texture to the window without a shader, for OpenGL that runs on the CPU. There a shader
// costs some 6 ns a pixel, but Mesa turns a blit between like formats into a copy of memory.
#pragma once
#include <SDL_render.h>
#include <stdbool.h>

typedef struct nf_gl_blit nf_gl_blit;

// For an opaque texture whose pixels are yet to be set. NULL if the renderer cannot do it.
nf_gl_blit *nf_gl_blit_create(SDL_Renderer *renderer, SDL_Texture *texture);
void nf_gl_blit_destroy(nf_gl_blit *blit); // Before its texture. Accepts NULL.

// Unscaled. False, with nothing drawn, unless the renderer is drawing on the whole of its window.
bool nf_gl_blit_copy(const nf_gl_blit *blit, SDL_Rect from, SDL_Point to);
