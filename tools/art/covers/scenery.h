// What several covers have in them.
#pragma once
#include "picture.h"

// Like enter_joint, and scales too.
void enter(picture *p, point at, double size, double degrees);
void leave(picture *p);

void trace_segment(cairo_t *cr, point from, point to);
point polar(point centre, double radius, double angle);

// Hills across the scene, up to `height` above `base`, with peaks about `spacing` apart.
void trace_ridge(cairo_t *cr, double base, double height, double spacing, int seed);
void trace_pine(cairo_t *cr, point foot, double height, int seed);

void draw_stars(picture *p, int count, double lowest);
// Makes all that is below `horizon` water, which mirrors what is above it.
void draw_water(picture *p, double horizon, rgb deep, double choppiness);
// What a lens does: bright things spill light, and the corners darken.
void apply_lens(picture *p, double bloom);
