// A ruleset's own figures: the numbers by which players of its game know a play, such as osu!'s
// score or Etterna's AAA. The play screen, the results and reports all show this one list.
#pragma once
#include "base/number.h"
#include "judge/play.h"

enum { NF_MAX_FIGURES = 3 };

// Every character that a figure can show, for caching glyphs.
#define NF_FIGURE_CHARACTERS "0123456789.,:%–∞ABCDEF"

typedef enum nf_figure_kind { NF_FIGURE_INTEGER, NF_FIGURE_DECIMAL, NF_FIGURE_WORD } nf_figure_kind;

typedef struct nf_figure {
    const char *key;   // In a report: "ex_score".
    const char *label; // On screen: "EX score".
    nf_figure_kind kind;
    double value; // NAN for a word, and for a ratio to nothing.
    nf_short_text shown;
} nf_figure;

typedef struct nf_figures {
    int count; // It depends only on the ruleset.
    nf_figure items[NF_MAX_FIGURES];
} nf_figures;

// For the play so far. It allocates nothing, and its cost does not grow with the chart.
nf_figures nf_play_figures(const nf_play *play);
