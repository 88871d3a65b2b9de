#include "cli/command.h"

#include "os/file.h"
#include "screens/select/select_screen.h"

#include <limits.h>

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        if (nf_file_stat(arguments->operands[i]).kind == NF_FILE_NONE) {
            return nf_fail(problems, arguments->operands[i], "there is no such file or folder");
        }
    }
    nf_app *app = nf_app_open((nf_app_options){.loads_library = true}, problems);
    return app &&
           nf_app_run(app, nf_select_screen(app, arguments->operands, arguments->operand_count));
}

const nf_command nf_game_command = {
    .name = "",
    .operands = "[PATH...]",
    .max_operands = INT_MAX,
    .optional = NF_OPT(VERSION),
    .summary = "Opens the game, and takes in any packs, folders, charts, music or skins named.",
    .run = run,
};
