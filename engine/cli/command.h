// The command line's commands. Each is described once, in its own file; parsing and --help follow
// from that.
#pragma once
#include "cli/options.h"
#include "formats/text/json_writer.h"
#include "rating/difficulty.h"
#include "screens/loading/play_request.h"

typedef struct nf_command {
    const char *name; // Of one word or two; "" for the game itself.
    const char *operands;
    int min_operands, max_operands;
    uint64_t required, optional; // Sets of NF_OPT bits.
    const char *summary;
    // Whatever is left in `problems` is printed afterwards.
    bool (*run)(const nf_arguments *arguments, nf_problems *problems);
} nf_command;

extern const nf_command nf_game_command, nf_play_command, nf_inspect_command, nf_judge_command,
    nf_render_command, nf_video_command, nf_ruleset_command, nf_scores_command,
    nf_library_add_command, nf_library_remove_command, nf_library_list_command,
    nf_library_scan_command, nf_library_search_command, nf_check_command, nf_convert_command,
    nf_publish_command, nf_analyze_command, nf_new_command, nf_edit_command, nf_steady_command,
    nf_profile_command, nf_backup_list_command, nf_backup_restore_command, nf_online_join_command,
    nf_online_leave_command, nf_online_submit_command, nf_online_send_command,
    nf_online_board_command, nf_serve_command, nf_serve_registration_command,
    nf_serve_remove_player_command, nf_serve_remove_score_command;

// `argv` starts at the command's name. Returns false after reporting what is wrong.
bool nf_arguments_parse(const nf_command *command, int argc, char **argv, nf_arguments *out,
                        nf_problems *problems);
void nf_print_usage(const nf_command *command);
void nf_print_options(const nf_command *command);

// The chart that the first operand and --chart name, with `options` as the flags amend them.
nf_play_request nf_arguments_request(const nf_arguments *arguments, nf_play_options options);

// The player's, as --speed amends them.
nf_settings nf_arguments_settings(const nf_arguments *arguments, nf_problems *problems);

// Refuses an option, such as --out, that would write over the first operand.
bool nf_arguments_protect_input(const nf_arguments *arguments, nf_option output,
                                nf_problems *problems);

// Writes `text` to standard output and frees it.
bool nf_print(nf_text text, nf_problems *problems);
void nf_write_skills(nf_json_writer *out, const nf_rating *rating); // As the member "skills".
