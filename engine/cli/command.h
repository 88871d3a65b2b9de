// Commands and options are each described once, in a table; parsing and --help follow from it.
#pragma once
#include "base/problems.h"
#include "screens/play/request.h"
#include "store/settings.h"

enum { NF_EXIT_DONE, NF_EXIT_FAILED, NF_EXIT_USAGE };

typedef enum nf_option {
    NF_OPT_INPUTS,
    NF_OPT_AT,
    NF_OPT_CELL,
    NF_OPT_ROW,
    NF_OPT_OUT,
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
    NF_OPT_SKIN,
    NF_OPT_SYNC,
    NF_OPT_AUTO,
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
    NF_OPT_JSON,
    NF_OPT_HELP,
    NF_OPT_VERSION,
    NF_OPTIONS
} nf_option;

#define NF_OPT(name) (UINT64_C(1) << NF_OPT_##name)

enum { NF_MAX_SHEET_ROWS = 1024 };

// A command line that has been checked.
typedef struct nf_arguments {
    char **operands;
    int operand_count;
    const char *text[NF_OPTIONS]; // NULL for an option not given, and "" for a bare switch.
    double number[NF_OPTIONS];    // For options that take one; else 0.
    int width, height;            // Of --size or --cell.
    uint64_t seed;
    unsigned modifiers;
    uint32_t colour;              // 0xRRGGBB.
    bool rows[NF_MAX_SHEET_ROWS]; // Those that --row names.
} nf_arguments;

typedef struct nf_command {
    const char *name; // Of one word or two; "" for the game itself.
    const char *operands;
    int least_operands, most_operands;
    uint64_t required, optional; // Sets of NF_OPT bits.
    const char *summary;
    // Whatever is left in `problems` is printed afterwards.
    bool (*run)(const nf_arguments *arguments, nf_problems *problems);
} nf_command;

extern const nf_command nf_game_command, nf_play_command, nf_inspect_command, nf_judge_command,
    nf_render_command, nf_ruleset_command, nf_scores_command, nf_library_add_command,
    nf_library_remove_command, nf_library_list_command, nf_library_scan_command,
    nf_library_search_command, nf_check_command, nf_convert_command, nf_analyze_command,
    nf_new_command, nf_edit_command, nf_steady_command;

// `argv` starts at the command's name. Returns false after saying what is wrong.
bool nf_arguments_parse(const nf_command *command, int argc, char **argv, nf_arguments *out,
                        nf_problems *problems);
void nf_print_usage(const nf_command *command);
void nf_print_options(const nf_command *command);

// The chart that the first operand and --chart name, on `terms` as the flags amend them.
nf_request nf_arguments_request(const nf_arguments *arguments, nf_terms terms);

nf_settings nf_peek_settings(nf_problems *problems);

// Writes `text` to standard output and frees it.
bool nf_print(nf_text text, nf_problems *problems);
