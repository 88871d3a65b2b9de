// Draws a finished play's letter, accuracy, counts and figures.
#pragma once
#include "judge/play.h"
#include "ui/ui.h"

#define NF_REVEAL_US (900 * NF_MS) // The figures count up for this long.

typedef struct nf_score_card {
    const nf_play *play;
    double best_before; // The accuracy that there was to beat, or NAN.
    int64_t opened_us;
} nf_score_card;

void nf_score_card_draw(const nf_score_card *score, nf_ui *ui, nf_rect card);
