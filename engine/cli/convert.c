#include "cli/command.h"

#include "publish/convert.h"

static bool print_summary(const nf_conversion *conversion, nf_problems *problems)
{
    const size_t files = conversion->copied;
    nf_text line = {0};
    nf_text_add(&line, "Wrote ");
    nf_text_add_printable(&line, conversion->to);
    if (files > 0) {
        nf_text_printf(&line, ", with %zu sound or picture file%s", files, files > 1 ? "s" : "");
    }
    nf_text_add(&line, "\n");
    return nf_print(line, problems);
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_conversion conversion = {.from = arguments->operands[0],
                                .to = arguments->operands[1],
                                .may_replace = arguments->text[NF_OPT_FORCE] != NULL};
    nf_song_file file = {0};
    bool ok = nf_conversion_check(&conversion, problems) &&
              nf_song_file_open(conversion.from, (nf_read_options){.seed = arguments->seed}, &file,
                                problems);
    nf_song_file_locate(&file);
    ok = ok && nf_convert(&conversion, &file, problems) && print_summary(&conversion, problems);
    nf_song_file_close(&file);
    return ok;
}

const nf_command nf_convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .min_operands = 2,
    .max_operands = 2,
    .optional = NF_OPT(SEED) | NF_OPT(FORCE),
    .summary = "Writes any chart file as .json, .nfz, .osz or .ssc, by OUT's extension.",
    .run = run,
};
