// Draws a number with a skin's own digits. Characters that the font lacks are left out.
#pragma once
#include "skin/skin.h"

typedef struct nf_number_style {
    const nf_skin *skin;
    nf_font_use use;
    float scale;
    bool is_tabular, is_outlined;
} nf_number_style;

bool nf_number_font_exists(const nf_skin *skin, nf_font_use use);
float nf_number_height(nf_number_style style); // Of the digits' ink. 0 if they are blank.
float nf_number_width(nf_number_style style, const char *text);
// From `x` rightwards, with the digits' ink centred on `y`. With no opacity, it only caches them.
void nf_number_draw(nf_canvas *canvas, nf_number_style style, float x, float y, const char *text,
                    float opacity);
