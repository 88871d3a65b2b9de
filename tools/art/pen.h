// A little shorthand over cairo. The first group of calls adds to the current path, and the second
// paints that path and clears it. Lengths are in pixels, and y grows downwards.
#pragma once
#include <cairo.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define TURN 6.283185307179586
#define DEGREE (TURN / 360)

typedef uint32_t color; // 0xRRGGBBAA.

#define WHITE 0xFFFFFFFFU
#define CYAN 0x4FD6FFFFU // The colours of engine/ui/theme.h.
#define GOLD 0xFFD166FFU
#define RED 0xFF5C72FFU
#define PINK 0xFF7AC0FFU
#define ORANGE 0xFF9F5AFFU
#define VIOLET 0xAE94FFFFU

color grey(double level); // From 0 to 1.
color faded(color paint, double opacity);

// Takes SVG's absolute M, L, Q, C and Z, each with one set of numbers, and spaces between them.
void trace(cairo_t *cr, const char *path);
void trace_oval(cairo_t *cr, double x, double y, double x_radius, double y_radius);
void trace_box(cairo_t *cr, double x, double y, double width, double height, double radius);

void fill(cairo_t *cr, color paint);
void stroke(cairo_t *cr, double width, color paint);
void fill_expanded(cairo_t *cr, double radius,
                   color paint); // Fills the path and all within `radius` of it.

// Draws a part with markings: begin_layer(), the base colour, clip_to_layer(), markings,
// end_layer(). The markings land only on the base colour, and leave no fringe at its edge as a clip
// would.
void begin_layer(cairo_t *cr);
void clip_to_layer(cairo_t *cr);
void end_layer(cairo_t *cr);

// Saves the state, then moves the origin and turns clockwise about it. Undo it with cairo_restore.
void enter_joint(cairo_t *cr, double x, double y, double degrees);
