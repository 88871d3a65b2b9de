// The dancer's style, which is the default skin's: flat shapes in the theme's slate, with the
// notes' white, cyan and pink for whatever shines. The lanes, up and to the right, light each
// part's edge.
#pragma once
#include "pen.h"

#define INK 0x06070CFFU // These four are in engine/ui/theme.h.
#define CLOTH 0x222840FFU
#define TRIM 0x343C5AFFU
#define SNOW 0xF2F4FAFFU
#define FUR 0x7380B8FFU
#define SHADE 0x10123858U
#define OUTLINE 1.5

// Starts a part from the current path. Whatever is painted until end_part() stays inside it.
cairo_path_t *begin_part(cairo_t *cr, color paint);
void end_part(cairo_t *cr, cairo_path_t *part, double depth); // Of its shade. Frees `part`.
void plain_part(cairo_t *cr, color paint, double depth);      // One with no markings.

void inked_line(cairo_t *cr, double width, color paint); // Strokes the current path, outlined.
void neon_line(cairo_t *cr, double width, color paint);  // Strokes it with a halo.
