#include "formats/stepmania/read.h"

#include "formats/stepmania/reader.h"
#include "os/path.h"

#define SPLIT_TIMING_VERSION 0.7 // Gave charts their own timing, and warps a length.

static const char *const type_names[] = {
    "dance-single",    "dance-solo",  "dance-double", "pump-single",
    "pump-halfdouble", "pump-double", "kb7-single",   NULL};
static const int type_keys[] = {4, 6, 8, 5, 6, 10, 7};
static const bool type_has_coop[] = {false, false, true, true, true, true, false};

static bool is_list(int tag)
{
    return tag >= NF_SM_FIRST_LIST && tag <= NF_SM_LAST_LIST;
}

static bool has_entries(nf_sm_reader *in, nf_sm_span list)
{
    for (nf_sm_span item; nf_sm_next_item(&list, &item);) {
        if (strchr(nf_sm_text(item, &in->buffer), '=')) {
            return true;
        }
    }
    return false;
}

// A chart with an entry in any timing list inherits none of the song's lists. Any other tag comes
// from the song unless the chart gives it a value.
static void inherit(nf_sm_reader *in, const nf_sm_tags *song, const nf_sm_tags *chart)
{
    bool has_lists = false;
    for (int tag = NF_SM_FIRST_LIST; is_list(tag); tag++) {
        has_lists = has_lists || has_entries(in, chart->of[tag]);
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

static void read_chart(nf_sm_reader *in)
{
    static void (*const steps[])(nf_sm_reader * in) = {nf_sm_read_details,   nf_sm_read_timing,
                                                       nf_sm_read_rows,      nf_sm_read_keysounds,
                                                       nf_sm_read_scrolling, nf_sm_read_bgchanges};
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
    in->song_tags = &outline->song;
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
        in->may_be_coop = type_has_coop[type];
        inherit(in, &outline->song, tags);
        nf_sm_name_chart(in, song);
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
        .pack_offset_us = import->pack_offset_us,
        .tag_names = nf_sm_tag_names,
    };
    nf_sm_outline outline = {0};
    nf_read_result result = nf_sm_read_outline(&in.source, &outline)
                                ? read_charts(&in, &outline, song)
                                : NF_READ_BROKEN;
    free(outline.charts.items);
    free(in.buffer.items);
    nf_chart_free(&in.song_timing);
    nf_source_close(&in.source);
    return result;
}
