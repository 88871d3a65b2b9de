// A bundled song's cover: a scene that fills the screen, and a jacket that is a square of it.
// The lanes hide a scene's middle and a strip shows only its centre rows, so its subject is to one
// side, about half way down.
#pragma once
#include "picture.h"

typedef struct cover {
    const char *song;
    void (*draw)(picture *p);
    int pixel_size; // More than 1 for pixel art.
    struct {
        int left, top, size;
    } jacket;
} cover;

extern const cover paper_lanterns, neon_causeway, undertow, pixel_rapids, clockwork_carnival;

// The caller destroys what each returns.
cairo_surface_t *draw_scene(const cover *art);
cairo_surface_t *cut_jacket(const cover *art, cairo_surface_t *scene);
