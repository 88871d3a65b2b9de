#include "cli/command.h"

#include "os/path.h"
#include "screens/editor/editor_screen.h"

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->operands[0];
    char *home = nf_player_folder();
    nf_document *document = nf_document_open(home, path, problems);
    free(home);
    if (!document) {
        return false;
    }
    const int chart =
        nf_song_choose(&document->buffer.song, path, arguments->text[NF_OPT_CHART], problems);
    nf_app *app = chart >= 0 ? nf_app_open((nf_app_options){0}, problems) : NULL;
    if (!app) {
        nf_document_close(document, false);
        return false;
    }
    return nf_app_run(app, nf_editor_screen(app, document, chart));
}

const nf_command nf_edit_command = {
    .name = "edit",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(CHART),
    .summary = "Opens the editor.",
    .run = run,
};
