// A burst of confetti, as a function of its age.
#pragma once
#include "ui/ui.h"

#define NF_CONFETTI_US (2200 * NF_MS)

void nf_confetti_draw(nf_ui *ui, float x, float y, int64_t age_us);
