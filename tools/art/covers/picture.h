// A picture in linear light. Cairo's 8 bits would band and could not hold a lamp, so cairo only
// says which pixels a path covers: trace a path on `cr` as pen.h does, then paint it with a brush.
#pragma once
#include "../pen.h"
#include "light.h"

#include <stdbool.h>

enum { SCENE_WIDTH = 1920, SCENE_HEIGHT = 1080 };

typedef struct picture {
    int width, height;
    rgb *pixels;
    cairo_t *cr; // Its units start as the scene's, whatever the size of a pixel.
} picture;

// Points are in the units of `cr` at the time of painting.
typedef struct brush {
    rgb color;
    rgb far_color;        // With `from` and `to`, the other end of a gradient.
    point from, to;       // Equal for no gradient.
    rgb (*shader)(point); // Takes the place of the colours.
    rgb rim;              // Added along the edges that face the light.
    point light;          // Towards the light; as long as the rim is wide, in pixels.
    double mottle;        // How much noise darkens and lightens it, from 0 to 1.
    double transparency;  // From 0 to 1.
    int blur;             // In pixels.
    bool adds;            // It is light, and hides nothing.
} brush;

picture picture_make(int width, int height); // Black.
void picture_free(picture *p);

static inline rgb *pixel(const picture *p, int x, int y) // The nearest one, when outside.
{
    x = x < 0 ? 0 : x;
    y = y < 0 ? 0 : y;
    return &p->pixels[(y < p->height ? y : p->height - 1) * p->width +
                      (x < p->width ? x : p->width - 1)];
}

rgb sample(const picture *p, double x, double y); // Between pixels.

// Each clears the path.
void paint(picture *p, brush with);
void paint_line(picture *p, double width, brush with);

void paint_all(picture *p, brush with);
void glow(picture *p, point centre, double radius, rgb light); // Fades to nothing at `radius`.
void picture_blur(picture *p, int radius);
