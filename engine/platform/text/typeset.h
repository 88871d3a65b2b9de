// Shapes a line of text in any script: FriBiDi finds its directions, each run takes the font that
// has its characters, and HarfBuzz joins and kerns them. Lines are cached, and a new line of plain
// ASCII, such as a counter, allocates nothing.
#pragma once
#include "platform/text/fonts.h"

enum { NF_MAX_LINE_GLYPHS = 200 }; // A longer line is cut off; no screen is that wide.

// Distances are in ems, so one line serves every size.
typedef struct nf_glyph {
    uint16_t face, id;
    float x, y;
    float right; // Where the pen is after it.
} nf_glyph;

typedef struct nf_line {
    uint64_t key;
    float width;
    bool right_to_left;
    int count;
    nf_glyph glyphs[NF_MAX_LINE_GLYPHS]; // From left to right.
} nf_line;

typedef struct nf_typesetter nf_typesetter;

nf_typesetter *nf_typesetter_create(nf_fonts *fonts);
void nf_typesetter_destroy(nf_typesetter *typesetter);

// `tabular` gives all digits one width. The line is valid until the next call.
const nf_line *nf_typeset(nf_typesetter *typesetter, const char *text, nf_weight weight,
                          bool tabular);
