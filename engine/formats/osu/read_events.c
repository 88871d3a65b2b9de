// [Events]: of a storyboard we take the background picture and the sounds.
#include "base/number.h"
#include "formats/osu/reader.h"

void nf_osu_add_sample(nf_osu_reader *in, const char *file, nf_moment at, double percent, int lane)
{
    if (in->samples.count <= NF_MAX_CUES) { // One too many, for nf_import_finish to refuse.
        nf_cue cue = {.at = at, .volume = (float)(NF_CLAMP(percent, 0, 100) / 100), .lane = lane};
        NF_PUSH(in->samples, (nf_osu_sample){file, cue});
    }
}

// Kinds of event, and layers, go by name or by number.
static bool is_either(const char *field, const char *name, const char *number)
{
    return nf_equal_nocase(field, name) || nf_equal_nocase(field, number);
}

static void read_sample(nf_osu_reader *in, const nf_osu_fields *fields)
{
    enum { TIME = 1, LAYER, FILE_NAME, VOLUME };
    bool only_when_failing = is_either(fields->at[LAYER], "Fail", "1");
    double ms;
    if (nf_parse_number(fields->at[TIME], &ms) && *fields->at[FILE_NAME] && !only_when_failing) {
        nf_osu_add_sample(in, fields->at[FILE_NAME], nf_moment_at_ms(ms + in->shift_ms),
                          nf_osu_number_or(fields->at[VOLUME], 100), NF_NO_LANE);
    }
}

static void read_events_of(nf_osu_reader *in, const nf_osu_sections *file)
{
    enum { KIND, TIME, PICTURE };
    NF_EACH (char *const, line, file->lines[NF_OSU_EVENTS]) {
        nf_osu_fields fields = nf_osu_fields_split(*line, ',');
        if (is_either(fields.at[KIND], "Background", "0") && !in->chart->text[NF_BACKGROUND]) {
            nf_chart_set_text(in->chart, NF_BACKGROUND, fields.at[PICTURE]);
        } else if (is_either(fields.at[KIND], "Sample", "5") && !in->import->without_cues) {
            read_sample(in, &fields);
        }
    }
}

static void open_storyboard(nf_osu_reader *in)
{
    const nf_import *import = in->import;
    nf_text bytes = {0};
    if (import->read_sibling && import->read_sibling(import, "osb", &bytes)) {
        nf_source source = nf_source_open_legacy(import->name, &bytes, import->problems);
        in->storyboard = nf_osu_sections_split(&source);
        nf_source_close(&source);
    }
    free(bytes.items);
}

static int by_file(const void *a, const void *b)
{
    return nf_compare_nocase(((const nf_osu_sample *)a)->file, ((const nf_osu_sample *)b)->file);
}

static void make_cues(nf_osu_reader *in)
{
    nf_chart *chart = in->chart;
    NF_SORT(in->samples, by_file);
    NF_EACH (nf_osu_sample, sample, in->samples) {
        if (sample == in->samples.items || by_file(sample - 1, sample) != 0) {
            NF_PUSH(chart->sounds, (nf_sound){.file = nf_string_copy(sample->file)});
        }
        sample->cue.sound = (uint32_t)chart->sounds.count - 1;
        NF_PUSH(chart->cues, sample->cue);
    }
}

void nf_osu_read_events(nf_osu_reader *in)
{
    read_events_of(in, &in->map);
    if (!in->import->without_cues) {
        open_storyboard(in);
        read_events_of(in, &in->storyboard);
        make_cues(in);
    }
}
