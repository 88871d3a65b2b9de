#include "cli/command.h"

#include "analysis/beat.h"
#include "formats/text/json_writer.h"

static nf_text as_json(const nf_beat *beat)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_ONE_LINE);
    nf_write_number(&out, "bpm", beat->bpm, 3);
    nf_write_seconds(&out, "offset", beat->offset_us);
    nf_write_number(&out, "confidence", beat->confidence, 2);
    nf_write_list(&out, "alternatives", NF_ONE_LINE);
    for (int i = 0; i < beat->alternative_count; i++) {
        nf_write_number(&out, NULL, beat->alternatives[i], 4);
    }
    nf_write_close(&out);
    nf_write_bool(&out, "sure", nf_beat_is_sure(beat));
    nf_write_bool(&out, "wanders", beat->tempo_varies);
    nf_write_close(&out);
    return out.text;
}

static nf_text as_text(const nf_beat *beat)
{
    nf_text out = {0};
    nf_text_printf(&out, "Tempo       %g BPM (or", beat->bpm);
    for (int i = 0; i < beat->alternative_count; i++) {
        nf_text_printf(&out, "%s %g", i ? "," : "", beat->alternatives[i]);
    }
    nf_text_printf(&out, ")\nOffset      %.3f s\nConfidence  %.2f%s\n", nf_seconds(beat->offset_us),
                   beat->confidence, nf_beat_is_sure(beat) ? "" : " (unsure)");
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->operands[0];
    nf_onsets onsets;
    if (!nf_onsets_read(path, NULL, &onsets, problems)) {
        return false;
    }
    const nf_beat beat = nf_beat_find(&onsets);
    nf_beat_warn(&beat, &onsets, path, problems);
    nf_onsets_free(&onsets);
    if (beat.bpm <= 0) {
        return nf_fail(problems, path, NF_NO_BEAT);
    }
    return nf_print(arguments->text[NF_OPT_JSON] ? as_json(&beat) : as_text(&beat), problems);
}

const nf_command nf_analyze_command = {
    .name = "analyze",
    .operands = "AUDIO",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(JSON),
    .summary = "Finds the tempo and offset of a piece of music.",
    .run = run,
};
