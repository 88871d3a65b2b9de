#include "formats/stepmania/read.h"

#include "formats/stepmania/reader.h"
#include "os/path.h"

#define SPLIT_TIMING_VERSION 0.7 // Gave charts their own timing, and warps a length.

static const char *const type_names[] = {
    "dance-single",    "dance-solo",  "dance-double", "pump-single",
    "pump-halfdouble", "pump-double", "kb7-single",   NULL};
static const int type_keys[] = {4, 6, 8, 5, 6, 10, 7};

const char *nf_sm_difficulty(const char *name)
{
    static const char *const slots[][6] = {
        {"Beginner"},
        {"Easy", "basic", "light"},
        {"Medium", "another", "trick", "standard", "difficult"},
        {"Hard", "maniac", "heavy", "ssr"},
        {"Challenge", "smaniac", "oni", "expert"},
        {"Edit"},
    };
    for (size_t i = 0; i < NF_COUNT(slots); i++) {
        if (nf_word_index(name, slots[i]) >= 0) {
            return slots[i][0];
        }
    }
    return name;
}

static bool is_list(int tag)
{
    return tag >= NF_SM_FIRST_LIST && tag <= NF_SM_LAST_LIST;
}

// A chart with any timing list of its own, even an empty one, inherits none of the song's. Any
// other tag comes from the song unless the chart gives it a value.
static void inherit(nf_sm_reader *in, const nf_sm_tags *song, const nf_sm_tags *chart)
{
    bool has_lists = false;
    for (int tag = NF_SM_FIRST_LIST; is_list(tag); tag++) {
        has_lists |= chart->of[tag].start != NULL;
    }
    in->tags = *chart;
    for (int tag = 0; tag < NF_SM_NOTEDATA; tag++) {
        bool is_own = is_list(tag) ? has_lists : *nf_sm_text(chart->of[tag], &in->buffer) != '\0';
        if (!is_own || (in->is_old_ssc && (is_list(tag) || tag == NF_SM_OFFSET))) {
            nf_sm_span shared = in->tags.of[tag] = song->of[tag];
            in->shared_bytes += shared.start ? (size_t)(shared.end - shared.start) : 0;
        }
    }
}

static void read_details(nf_sm_reader *in)
{
    static const struct {
        nf_chart_field field;
        nf_sm_tag tag;
        const char *(*read)(nf_sm_span span, nf_text *buffer);
    } details[] = {
        {NF_TITLE, NF_SM_TITLE, nf_sm_text},
        {NF_TITLE_ALT, NF_SM_TITLETRANSLIT, nf_sm_text},
        {NF_SUBTITLE, NF_SM_SUBTITLE, nf_sm_text},
        {NF_ARTIST, NF_SM_ARTIST, nf_sm_text},
        {NF_ARTIST_ALT, NF_SM_ARTISTTRANSLIT, nf_sm_text},
        {NF_AUTHOR, NF_SM_CREDIT, nf_sm_text},
        {NF_DIFFICULTY, NF_SM_DIFFICULTY, nf_sm_text},
        {NF_LEVEL, NF_SM_METER, nf_sm_text},
        {NF_AUDIO, NF_SM_MUSIC, nf_sm_file_name},
        {NF_PREVIEW_AUDIO, NF_SM_PREVIEW, nf_sm_file_name},
        {NF_BACKGROUND, NF_SM_BACKGROUND, nf_sm_file_name},
    };
    for (size_t i = 0; i < NF_COUNT(details); i++) {
        const char *text = details[i].read(in->tags.of[details[i].tag], &in->buffer);
        if (*text) {
            nf_chart_set_text(in->chart, details[i].field,
                              details[i].field == NF_DIFFICULTY ? nf_sm_difficulty(text) : text);
        }
    }
    int64_t preview_us = nf_us(nf_sm_read_number(in, NF_SM_SAMPLESTART, -1));
    in->chart->preview_us = preview_us >= 0 && preview_us <= NF_MAX_TIME_US ? preview_us : -1;
    in->chart->mp3_start = NF_MP3_STEPMANIA;
}

static void read_chart(nf_sm_reader *in)
{
    static void (*const steps[])(nf_sm_reader * in) = {read_details, nf_sm_read_timing,
                                                       nf_sm_read_rows, nf_sm_read_keysounds,
                                                       nf_sm_read_scrolling};
    // Every chart reads the song's tags anew, which a small file could otherwise make endless.
    if (in->shared_bytes > (size_t)NF_MAX_CHART_MIB << 20) {
        nf_source_error(&in->source, nf_sm_offset(&in->source, in->tags.of[NF_SM_STEPSTYPE].start),
                        "with the song's tags in each chart, the file is past the limit of %d MiB",
                        NF_MAX_CHART_MIB);
    }
    for (size_t i = 0; i < NF_COUNT(steps) && !in->source.errors; i++) {
        steps[i](in);
    }
    if (!in->source.errors && nf_import_finish(&in->source, in->chart, in->notes)) {
        in->notes += in->chart->notes.count + in->chart->fakes.count;
    }
}

static void report_unsupported(nf_sm_reader *in, const nf_sm_outline *outline)
{
    if (outline->charts.count == 0) {
        nf_source_error(&in->source, 0, "the file has no charts: no complete #NOTES is in it");
        return;
    }
    nf_sm_span type = outline->charts.items[0].of[NF_SM_STEPSTYPE];
    char *played = nf_join_words(type_names);
    nf_source_error(&in->source, nf_sm_offset(&in->source, type.start),
                    "this chart's type is \"%s\", and no chart in the file is %s",
                    nf_sm_text(type, &in->buffer), played);
    free(played);
}

static nf_read_result read_charts(nf_sm_reader *in, const nf_sm_outline *outline, nf_song *song)
{
    in->tags = outline->song;
    in->is_old_ssc = in->is_ssc && nf_sm_read_number(in, NF_SM_VERSION, SPLIT_TIMING_VERSION) <
                                       SPLIT_TIMING_VERSION;
    NF_EACH (const nf_sm_tags, tags, outline->charts) {
        int type = nf_word_index(nf_sm_text(tags->of[NF_SM_STEPSTYPE], &in->buffer), type_names);
        if (type < 0) {
            continue;
        }
        NF_PUSH(*song, nf_chart_make());
        in->chart = &NF_LAST(*song);
        in->chart->keys = type_keys[type];
        inherit(in, &outline->song, tags);
        read_chart(in);
        if (in->source.errors) {
            return NF_READ_BROKEN;
        }
    }
    if (!in->chart) {
        report_unsupported(in, outline);
        return NF_READ_UNSUPPORTED;
    }
    return NF_READ_OK;
}

nf_read_result nf_stepmania_read(const nf_import *import, nf_song *song)
{
    nf_sm_reader in = {
        .source = nf_source_open_legacy(import->name, import->bytes, import->problems),
        .is_ssc = nf_equal_nocase(nf_path_extension(import->name), "ssc"),
        .without_cues = import->without_cues,
    };
    nf_sm_outline outline = {0};
    nf_read_result result = nf_sm_read_outline(&in.source, &outline)
                                ? read_charts(&in, &outline, song)
                                : NF_READ_BROKEN;
    free(outline.charts.items);
    free(in.buffer.items);
    nf_source_close(&in.source);
    return result;
}
