// A background image. It is scaled and dimmed once for each size that it is shown at, so that a
// frame only copies it.
#pragma once
#include "platform/gfx/canvas.h"

typedef struct nf_image nf_image;

// PNG, JPEG or BMP. Any thread may load one. NULL, with a warning, on failure.
nf_image *nf_image_load(const char *path, nf_problems *problems);
// Accepts NULL. Once drawn, an image belongs to the main thread, and must be destroyed before its
// canvas.
void nf_image_destroy(nf_image *image);

// From its header, with nothing decoded. 0 if loading would refuse it anyway.
double nf_image_count_pixels(const char *path);

// A picture's pixels as they are, in SDL_PIXELFORMAT_RGBA32, for the caller to free. NULL, with an
// error, on failure.
SDL_Surface *nf_image_read_rgba(const char *path, nf_problems *problems);

// The same from memory, in any format of pixels. NULL on failure.
SDL_Surface *nf_image_decode(const nf_text *file, Uint32 format);
nf_text nf_image_encode_jpeg(SDL_Surface *pixels, int quality); // Empty on failure.

// The same in SDL_PIXELFORMAT_RGB888, shrunk if it is wider than screens are. Failure is a warning.
SDL_Surface *nf_image_read_background(const char *path, nf_problems *problems);

// Fills `area`, cropping whatever does not fit. At `brightness` 0 it is all `background`.
void nf_canvas_image(nf_canvas *canvas, nf_image *image, nf_rect area, nf_color background,
                     float brightness);
