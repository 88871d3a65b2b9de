// The dancer's head, with its ears, headphones and expressions.
#pragma once
#include "dance.h"
#include "pen.h"

void draw_head(cairo_t *cr, move row, int frame); // Centred on the origin.
