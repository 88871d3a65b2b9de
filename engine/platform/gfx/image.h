// Reads PNG, JPEG and BMP files, within limits of size. Any thread may.
#pragma once
#include "base/problems.h"

#include <SDL_surface.h>

// From its header, with nothing decoded. 0 if loading would refuse it anyway.
double nf_image_count_pixels(const char *path);

// A picture's pixels as they are, in SDL_PIXELFORMAT_RGBA32, for the caller to free. NULL, with an
// error, on failure.
SDL_Surface *nf_image_read_rgba(const char *path, nf_problems *problems);

// The same from memory, in any format of pixels. NULL on failure.
SDL_Surface *nf_image_decode(const nf_text *file, Uint32 format);
nf_text nf_image_encode_jpeg(SDL_Surface *pixels, int quality); // Empty on failure.

// A file in SDL_PIXELFORMAT_RGB888: on black if it is transparent, and shrunk if it is larger than
// screens are. Failure is a warning, and `path` may be NULL.
SDL_Surface *nf_image_read_background(const char *path, nf_problems *problems);
