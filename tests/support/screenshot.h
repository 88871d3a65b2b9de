// Compares a screenshot with a small reference image in tests/references/. With NOTEFALL_PICTURES
// set to a folder, a test also writes its screenshots there, at full size and as new references.
#pragma once
#include "geometry/rect.h"
#include "support/testing.h"

#include <SDL_surface.h>

// A mismatch fails the test at its end, so that one run writes and reports all of its pictures. The
// test must be sandboxed. `ignored` is in the picture's pixels, for what changes between runs.
void assert_looks_like(const char *name, SDL_Surface *picture, nf_rect ignored);
void keep_picture(const char *name, SDL_Surface *picture); // Only if NOTEFALL_PICTURES is set.
