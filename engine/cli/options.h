// The command line's options. Each is described once, in a table, and means the same to every
// command that takes it.
#pragma once
#include "base/problems.h"

typedef enum nf_option {
    NF_OPT_INPUTS,
    NF_OPT_AT,
    NF_OPT_CELL,
    NF_OPT_ROW,
    NF_OPT_FOR,
    NF_OPT_OUT,
    NF_OPT_OUT_FOLDER,
    NF_OPT_CHART,
    NF_OPT_SPEED,
    NF_OPT_FPS,
    NF_OPT_RATE,
    NF_OPT_RULESET,
    NF_OPT_START,
    NF_OPT_MODIFIERS,
    NF_OPT_SEED,
    NF_OPT_AUTOPLAY,
    NF_OPT_REPORT,
    NF_OPT_SIZE,
    NF_OPT_VIDEO_START,
    NF_OPT_VIDEO_END,
    NF_OPT_VIDEO_SIZE,
    NF_OPT_VIDEO_FPS,
    NF_OPT_SKIN,
    NF_OPT_SYNC,
    NF_OPT_AUTO,
    NF_OPT_KEYS,
    NF_OPT_RATING,
    NF_OPT_FORCE,
    NF_OPT_FIGURE_ALPHA,
    NF_OPT_BAND,
    NF_OPT_BRIGHTNESS,
    NF_OPT_LANDMARK_ALPHA,
    NF_OPT_MIN_WIDTH,
    NF_OPT_DARK,
    NF_OPT_COLOUR,
    NF_OPT_TOLERANCE,
    NF_OPT_RIGHTMOST,
    NF_OPT_NAME,
    NF_OPT_LISTEN,
    NF_OPT_DATA,
    NF_OPT_JSON,
    NF_OPT_HELP,
    NF_OPT_VERSION,
    NF_OPTIONS
} nf_option;

#define NF_OPT(name) (UINT64_C(1) << NF_OPT_##name)

enum { NF_MAX_SHEET_ROWS = 1024 };

// A command line that has been checked.
typedef struct nf_arguments {
    const char *home; // The player's folder.
    char **operands;
    int operand_count;
    const char *text[NF_OPTIONS]; // NULL for an option not given, and "" for a bare switch.
    double number[NF_OPTIONS];    // For options that take one; else 0.
    int width, height;            // Of --size or --cell; else 0.
    uint64_t seed;
    unsigned modifiers;
    uint32_t colour;              // 0xRRGGBB.
    bool rows[NF_MAX_SHEET_ROWS]; // Those that --row names.
} nf_arguments;

typedef struct nf_option_spec {
    const char *name;
    const char *value; // What help calls it; NULL for a switch.
    const char *help;
    double low, high; // Differ for an option that takes a number.
} nf_option_spec;

extern const nf_option_spec nf_option_specs[NF_OPTIONS];

// Checks one option's value, which is "" for a switch, and adds it to `out`. Borrows `text`.
bool nf_option_parse(nf_option option, const char *text, nf_arguments *out, nf_problems *problems);
