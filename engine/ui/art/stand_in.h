// Art for a song that has none: mountains, dunes or a city at dusk. Its title decides the colours
// and the shapes, and the picture is the same at any size.
#pragma once
#include "platform/gfx/canvas.h"

SDL_Surface *nf_stand_in_art(const char *title, int w, int h); // See surface.h.
