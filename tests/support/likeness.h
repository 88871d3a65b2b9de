// Compares a picture with a small reference in tests/references/. Running a test with
// NOTEFALL_PICTURES set to a folder writes its pictures there, whole and as new references.
#pragma once
#include "geometry/rect.h"
#include "support/testing.h"

#include <SDL_surface.h>

// `ignored` is in the picture's pixels, for what changes from run to run.
void assert_looks_like(const char *name, SDL_Surface *picture, nf_rect ignored);
void keep_picture(const char *name, SDL_Surface *picture); // Only if NOTEFALL_PICTURES is set.
