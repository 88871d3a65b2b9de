// An arrangement: what the player has moved, resized or hidden on the play screen, on top of a
// skin's own layout. docs/skins.md describes its file.
#pragma once
#include "base/problems.h"

// The pieces of the play screen.
typedef enum nf_hud_element {
    NF_HUD_LANES,
    NF_HUD_JUDGE_LINE,
    NF_HUD_COMBO,
    NF_HUD_GRADE,
    NF_HUD_TIMING,
    NF_HUD_ERROR_BAR,
    NF_HUD_KEY_NAMES,
    NF_HUD_SONG,
    NF_HUD_SCORE,
    NF_HUD_PACEMAKER,
    NF_HUD_LIFE,
    NF_HUD_DANCER,
    NF_HUD_ELEMENTS
} nf_hud_element;

extern const char *const nf_hud_element_names[NF_HUD_ELEMENTS + 1]; // In files. NULL ends it.

enum { NF_MAX_PIECE_OFFSET = 4000, NF_MIN_PIECE_PERCENT = 40, NF_MAX_PIECE_PERCENT = 250 };

typedef enum nf_visibility { NF_AS_IN_SKIN, NF_SHOWN, NF_HIDDEN } nf_visibility;

// Zeroed leaves a piece as the skin has it.
typedef struct nf_adjustment {
    float x, y;
    int growth_percent; // Its size, less 100.
    nf_visibility visibility;
} nf_adjustment;

typedef struct nf_arrangement {
    nf_adjustment pieces[NF_HUD_ELEMENTS];
} nf_arrangement;

static inline float nf_adjustment_scale(nf_adjustment adjustment)
{
    return (float)(100 + adjustment.growth_percent) / 100;
}

bool nf_adjustment_equal(nf_adjustment a, nf_adjustment b);
bool nf_arrangement_equal(const nf_arrangement *a, const nf_arrangement *b);

// On failure `out` is zeroed.
bool nf_arrangement_read(const char *name, const nf_text *bytes, nf_arrangement *out,
                         nf_problems *problems);
nf_text nf_arrangement_write(const nf_arrangement *arrangement);
