// [Events]: of a storyboard we take the background picture, the video and the sounds.
#include "base/number.h"
#include "formats/osu/reader.h"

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
        nf_named_cues_add(&in->samples, fields->at[FILE_NAME], nf_moment_at_ms(ms + in->shift_ms),
                          nf_osu_number_or(fields->at[VOLUME], 100), NF_NO_LANE);
    }
}

// osu! plays only the first.
static void read_video(nf_osu_reader *in, const nf_osu_fields *fields)
{
    enum { TIME = 1, FILE_NAME };
    if (in->chart->video.changes.count == 0 && *fields->at[FILE_NAME]) {
        const double ms = nf_osu_number_or(fields->at[TIME], 0) + in->shift_ms;
        nf_string_map known = {0};
        nf_video_add(&in->chart->video, &known, fields->at[FILE_NAME],
                     (nf_video_change){.at = nf_moment_at_ms(ms), .rate = 1});
        nf_string_map_free(&known);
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
        } else if (is_either(fields.at[KIND], "Video", "1") && !in->import->without_cues) {
            read_video(in, &fields);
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

void nf_osu_read_events(nf_osu_reader *in)
{
    read_events_of(in, &in->map);
    if (!in->import->without_cues) {
        open_storyboard(in);
        read_events_of(in, &in->storyboard);
        nf_named_cues_to_chart(&in->samples, in->chart);
    }
}
