#include "cli/command.h"

#include "draft/song_from_audio.h"
#include "files/new_song.h"
#include "os/file.h"
#include "os/path.h"
#include "rating/difficulty.h"

static bool may_write(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_OUT];
    // This also keeps --force from putting the chart in the music's place.
    if (!nf_equal_nocase(nf_path_extension(path), "json")) {
        return nf_fail(problems, path, "a new chart's name must end in .json");
    }
    if (nf_file_stat(path).kind != NF_FILE_NONE && !arguments->text[NF_OPT_FORCE]) {
        return nf_fail(problems, path, "this already exists; add --force to replace it");
    }
    return true;
}

static nf_text summary(const nf_song *song, const char *path)
{
    const nf_chart *first = &song->items[0];
    nf_text out = {0};
    nf_text_add(&out, "Wrote ");
    nf_text_add_printable(&out, path);
    nf_text_printf(&out, ": %g BPM, offset %.3f s%s\n", first->timing.bpms.items[0].value,
                   nf_seconds(first->offset_us),
                   first->tempo.count > 1 ? ", with changes of tempo or stops" : "");
    NF_EACH (const nf_chart, chart, *song) {
        if (chart->notes.count > 0) {
            nf_text_printf(&out, "  %-8s %5zu notes, rated %.1f\n",
                           nf_chart_text(chart, NF_DIFFICULTY), chart->notes.count,
                           nf_chart_rating(chart));
        }
    }
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_OUT];
    const nf_new_song_options options = {
        .keys = arguments->text[NF_OPT_KEYS] ? (int)arguments->number[NF_OPT_KEYS] : 4,
        .is_drafted = arguments->text[NF_OPT_AUTO] || arguments->text[NF_OPT_RATING],
        .rating = arguments->number[NF_OPT_RATING]};
    nf_song song = {0};
    // It checks twice: at once, to save a wait, and again in case the file has appeared meanwhile.
    const bool ok = may_write(arguments, problems) &&
                    nf_song_from_audio(arguments->operands[0], options, NULL, &song, problems) &&
                    may_write(arguments, problems) && nf_song_save_as(&song, path, problems) &&
                    nf_print(summary(&song, path), problems);
    nf_song_free(&song);
    return ok;
}

const nf_command nf_new_command = {
    .name = "new",
    .operands = "AUDIO",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(OUT),
    .optional = NF_OPT(AUTO) | NF_OPT(KEYS) | NF_OPT(RATING) | NF_OPT(FORCE),
    .summary = "Starts a chart for a piece of music, and can draft its notes.",
    .run = run,
};
