#include "cli/command.h"

#include "publish/publish.h"

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const nf_publish_spec spec = {
        .target =
            (nf_publish_target)nf_word_index(arguments->text[NF_OPT_FOR], nf_publish_target_names),
        .name = arguments->operands[0],
        .folder = arguments->text[NF_OPT_OUT_FOLDER] ? arguments->text[NF_OPT_OUT_FOLDER] : ".",
        .may_replace = arguments->text[NF_OPT_FORCE] != NULL};
    nf_song_file file;
    char *path =
        nf_song_file_open(spec.name, (nf_read_options){.seed = arguments->seed}, &file, problems)
            ? nf_publish(&spec, &file, NULL, problems)
            : NULL;
    nf_song_file_close(&file);
    if (!path) {
        return false;
    }
    nf_text line = {0};
    nf_text_add(&line, "Wrote ");
    nf_text_add_printable(&line, path);
    nf_text_add(&line, "\n");
    free(path);
    return nf_print(line, problems);
}

const nf_command nf_publish_command = {
    .name = "publish",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(FOR),
    .optional = NF_OPT(OUT_FOLDER) | NF_OPT(SEED) | NF_OPT(FORCE),
    .summary = "Exports a whole song, with its music and art, for a game's players.",
    .run = run,
};
