#include "cli/command.h"

#include "files/song_file.h"
#include "screens/editor/editor_screen.h"

// The editor holds a simfile as JSON, which keeps only the name that each chart is shown by.
static int choose_chart(const nf_document *document, const char *path, const char *choice,
                        nf_problems *problems)
{
    const nf_song *song = &document->buffer.song;
    nf_song original = {0};
    if (!choice) {
        return document->opened_chart;
    }
    if (document->is_imported) {
        nf_song_read(document->origin, (nf_read_options){.without_cues = true}, &original, NULL);
    }
    const int chart =
        nf_song_choose(original.count == song->count ? &original : song, path, choice, problems);
    nf_song_free(&original);
    return chart;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->operands[0];
    const char *home = arguments->home;
    nf_document *document = nf_document_open(home, path, problems);
    if (!document) {
        return false;
    }
    const int chart = choose_chart(document, path, arguments->text[NF_OPT_CHART], problems);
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
