// Checks a screen at four window sizes for text that is cut short, off the screen or overlapping,
// and compares it with its reference image.
#pragma once
#include "support/game.h"

// Text that holds this may be cut short.
#define LONG_NAME                                                                                  \
    "夜に駆ける千本桜と残酷な天使のテーゼ ～Extended Anniversary Remix～ feat. Everyone We Know"

#define NOTHING ((nf_rect){0})

// `changing` is left out of the comparison. It is in the pixels of 1280 by 720.
void check_layout(nf_app *app, const char *name, nf_rect changing);
const char *layout_faults(nf_app *app); // At the present size. Empty if there are none.
