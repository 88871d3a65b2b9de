// Colour arithmetic, and the accent colour of a picture.
#pragma once
#include "platform/gfx/canvas.h"

nf_color nf_color_from_hsv(float hue, float saturation, float value); // A hue of 1 is a whole turn.
float nf_luminance(nf_color color); // Relative luminance, as WCAG has it.

// The picture's strongest hue, made light enough to read as text and to carry dark text. A grey
// picture gives the theme's own.
nf_color nf_accent_of(SDL_Surface *pixels);
