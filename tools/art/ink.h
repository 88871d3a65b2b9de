// The dancer's style. Every part has an outline, a flat colour, and a crescent of shade on the side
// away from the light, which is up and to the right.
#pragma once
#include "pen.h"

#define INK 0x35183FFFU
#define CREAM 0xFFF4E4FFU
#define INDIGO 0x5A4CC4FFU
#define WARM_SHADE 0xC8345040U
#define COOL_SHADE 0x4630C842U
#define OUTLINE 3.2

// Starts a part from the current path. Whatever is painted until end_part() stays inside it.
cairo_path_t *begin_part(cairo_t *cr, color paint);
void end_part(cairo_t *cr, cairo_path_t *part, color shade, double depth); // Frees `part`.
void plain_part(cairo_t *cr, color paint, color shade, double depth);      // One with no markings.

void inked_line(cairo_t *cr, double width, color paint); // Strokes the current path, outlined.
