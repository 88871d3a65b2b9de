#include "cli/command.h"

#include "analysis/beat.h"
#include "formats/text/json_writer.h"

static void write_points(nf_json_writer *out, const char *key, const char *value_key,
                         const nf_beat_values *points)
{
    nf_write_list(out, key, NF_ONE_LINE);
    NF_EACH (const nf_beat_value, point, *points) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_number(out, "beat", point->beat, 2);
        nf_write_number(out, value_key, point->value, 3);
        nf_write_close(out);
    }
    nf_write_close(out);
}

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
    write_points(&out, "tempos", "bpm", &beat->timing.bpms);
    if (beat->timing.stops.count > 0) {
        write_points(&out, "stops", "seconds", &beat->timing.stops);
    }
    nf_write_close(&out);
    return out.text;
}

static void add_changes(nf_text *out, const nf_beat *beat)
{
    nf_tempo tempo = nf_tempo_build(&beat->timing);
    nf_text_add(out, "\n    Beat    Second\n");
    NF_EACH (const nf_tempo_point, point, tempo) {
        nf_text_printf(out, "%8g %9.3f", point->beat, nf_seconds(beat->offset_us) + point->seconds);
        if (point == tempo.items || point->bpm != point[-1].bpm) {
            nf_text_printf(out, "  %g BPM", point->bpm);
        }
        if (point->stop > 0) {
            nf_text_printf(out, "  stop of %g s", point->stop);
        }
        nf_text_add(out, "\n");
    }
    free(tempo.items);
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
    if (nf_beat_changes(beat)) {
        add_changes(&out, beat);
    }
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->operands[0];
    nf_onsets onsets;
    if (!nf_onsets_read(path, NULL, &onsets, problems)) {
        return false;
    }
    nf_beat beat = nf_beat_find(&onsets);
    nf_beat_warn(&beat, &onsets, path, problems);
    nf_onsets_free(&onsets);
    if (beat.bpm <= 0) {
        return nf_fail(problems, path, NF_NO_BEAT);
    }
    const nf_text text = arguments->text[NF_OPT_JSON] ? as_json(&beat) : as_text(&beat);
    nf_beat_free(&beat);
    return nf_print(text, problems);
}

const nf_command nf_analyze_command = {
    .name = "analyze",
    .operands = "AUDIO",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(JSON),
    .summary = "Finds the tempo, its changes and the offset of a piece of music.",
    .run = run,
};
