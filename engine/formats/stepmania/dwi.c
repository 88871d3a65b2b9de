// A .dwi has a simfile's records under other names, and one timing for all of its charts.
#include "formats/stepmania/dwi.h"

#include "base/number.h"
#include "formats/stepmania/reader.h"

// NULL for the tags that DWI lacks.
static const char *const tag_names[NF_SM_TAGS] = {[NF_SM_TITLE] = "TITLE",
                                                  [NF_SM_ARTIST] = "ARTIST",
                                                  [NF_SM_GENRE] = "GENRE",
                                                  [NF_SM_MUSIC] = "FILE",
                                                  [NF_SM_OFFSET] = "GAP",
                                                  [NF_SM_BPMS] = "BPM",
                                                  [NF_SM_SAMPLESTART] = "SAMPLESTART",
                                                  [NF_SM_STOPS] = "FREEZE",
                                                  [NF_SM_BPM_CHANGES] = "CHANGEBPM"};

enum { SINGLE, DOUBLE, COUPLE, SOLO };
static const char *const mode_names[] = {"SINGLE", "DOUBLE", "COUPLE", "SOLO", NULL};
static const int mode_keys[] = {4, 8, 8, 6};

enum { DIFFICULTY, METER, LEFT_PAD, RIGHT_PAD }; // The fields of a chart's record.

typedef struct outline {
    nf_sm_entries bpms, stops;
    NF_ARRAY(nf_sm_record) charts;
    bool any_known;
} outline;

static int tag_named(const char *name)
{
    for (int tag = 0; tag < NF_SM_TAGS; tag++) {
        if (tag_names[tag] && nf_equal_nocase(name, tag_names[tag])) {
            return tag;
        }
    }
    return nf_equal_nocase(name, "BPMCHANGE") ? NF_SM_BPM_CHANGES : -1;
}

// A list's tag may come several times, and each adds to it.
static void extend_list(nf_sm_reader *in, nf_sm_tag tag, nf_sm_entries *list)
{
    nf_sm_entries more = nf_sm_read_list(in, tag);
    NF_EACH (const nf_sm_entry, entry, more) {
        if (tag == NF_SM_STOPS || entry->values[0] > 0) {
            NF_PUSH(*list, *entry);
        } else {
            nf_sm_warn(in, tag, in->tags.of[tag].start,
                       "has a tempo that is not above 0; all such are ignored");
        }
    }
    free(more.items);
}

static void add_chart_record(nf_sm_reader *in, const nf_sm_record *record, outline *out)
{
    const uint32_t offset = nf_sm_offset(&in->source, record->name.start);
    if (!record->fields[LEFT_PAD].start) {
        nf_source_warn(&in->source, offset,
                       "this chart is left out, as it lacks some of its fields: "
                       "difficulty:meter:steps");
    } else if (out->charts.count == NF_SM_MAX_CHARTS) {
        nf_source_error(&in->source, offset, "the file has more charts than the limit of 1,000");
    } else {
        NF_PUSH(out->charts, *record);
    }
}

static void read_outline(nf_sm_reader *in, outline *out)
{
    nf_sm_span text = nf_sm_whole_text(&in->source.text, true);
    for (nf_sm_record record; !in->source.errors && nf_sm_next_record(&text, &record);) {
        const char *name = nf_sm_text(record.name, &in->buffer);
        const int tag = tag_named(name);
        const bool is_chart = nf_word_index(name, mode_names) >= 0;
        out->any_known |= tag >= 0 || is_chart;
        if (is_chart) {
            add_chart_record(in, &record, out);
        } else if (tag >= 0) {
            in->tags.of[tag] = record.value;
        }
        if (tag == NF_SM_BPM_CHANGES || tag == NF_SM_STOPS) {
            extend_list(in, (nf_sm_tag)tag, tag == NF_SM_STOPS ? &out->stops : &out->bpms);
        }
    }
}

// #SAMPLESTART is [[hours:]minutes:]seconds, but a lone number with no point is milliseconds.
static int64_t read_preview_us(nf_sm_reader *in)
{
    const char *text = nf_sm_text(in->tags.of[NF_SM_SAMPLESTART], &in->buffer);
    const double unit = strpbrk(text, ".:") ? 1 : 0.001;
    double total = -1;
    for (double part; text && nf_scan_number(&text, &part);) {
        total = fmax(total, 0) * 60 + part;
        text = *text == ':' ? text + 1 : NULL;
    }
    return total >= 0 && total * unit <= nf_seconds(NF_MAX_TIME_US) ? nf_us(total * unit) : -1;
}

// Takes the outline's lists.
static void read_timing(nf_sm_reader *in, outline *from)
{
    nf_sm_entries bpms = {0};
    const double first_bpm = nf_sm_read_number(in, NF_SM_BPMS, 0);
    if (first_bpm > 0) {
        NF_PUSH(bpms, (nf_sm_entry){.values = {fmin(first_bpm, NF_SM_LARGEST_VALUE)}});
    }
    NF_EACH (const nf_sm_entry, change, from->bpms) {
        NF_PUSH(bpms, *change);
    }
    nf_sm_sort_entries(&bpms);
    nf_sm_sort_entries(&from->stops);
    // StepMania reads whole milliseconds.
    nf_sm_set_offset(in, nf_us(trunc(nf_sm_read_number(in, NF_SM_OFFSET, 0)) / 1000), 0);
    NF_EACH (nf_sm_entry, stop, from->stops) {
        stop->values[0] /= 1000;
    }
    nf_sm_set_tempos(in, bpms, from->stops);
    from->stops = (nf_sm_entries){0};
    nf_chart_build_tempo(in->chart);
}

// What every chart starts as.
static nf_chart read_header(nf_sm_reader *in, outline *from)
{
    nf_chart header = nf_chart_make();
    in->chart = &header;
    const int64_t preview_us = read_preview_us(in);
    in->tags.of[NF_SM_SAMPLESTART] = (nf_sm_span){0};
    nf_sm_read_details(in);
    header.preview_us = preview_us;
    read_timing(in, from);
    in->chart = NULL;
    return header;
}

// A couple chart is played as a double, and named so that the two can be told apart.
static void name_as_couple(nf_chart *chart)
{
    char *name =
        nf_string_printf("Couple%s%s", chart->slot ? " " : "", chart->slot ? chart->slot : "");
    nf_chart_set_text(chart, NF_DIFFICULTY, name);
    free(name);
    free(chart->slot);
    chart->slot = NULL;
}

static void read_chart(nf_sm_reader *in, const nf_sm_record *record, nf_song *song)
{
    const int mode = nf_word_index(nf_sm_text(record->name, &in->buffer), mode_names);
    nf_chart *chart = in->chart = &NF_LAST(*song);
    chart->keys = mode_keys[mode];
    nf_chart_set_text(chart, NF_LEVEL, nf_sm_text(record->fields[METER], &in->buffer));
    in->tags.of[NF_SM_DIFFICULTY] = record->fields[DIFFICULTY];
    nf_sm_name_chart(in, song);
    if (mode == COUPLE) {
        name_as_couple(chart);
    }
    nf_sm_read_dwi_steps(in, record->fields[LEFT_PAD], record->fields[RIGHT_PAD]);
    chart->scroll_bpm = nf_sm_main_bpm(chart);
    if (!in->source.errors && nf_import_finish(&in->source, chart, in->notes)) {
        in->notes += chart->notes.count;
    }
}

static nf_read_result read_charts(nf_sm_reader *in, outline *from, nf_song *song)
{
    if (from->charts.count == 0) {
        nf_source_error(
            &in->source, 0,
            from->any_known
                ? "the file has no charts: no #SINGLE, #DOUBLE, #COUPLE or #SOLO is in it"
                : "this is not a DWI file: it has no #TITLE, #BPM or #SINGLE");
        return from->any_known ? NF_READ_UNSUPPORTED : NF_READ_BROKEN;
    }
    const size_t entries = in->entries;
    nf_chart header = read_header(in, from);
    NF_EACH (const nf_sm_record, record, from->charts) {
        // Each chart has a copy of the timing, so each counts towards the limit.
        if (!in->source.errors &&
            nf_sm_count_entries(in, song->count ? entries : 0, record->name.start)) {
            NF_PUSH(*song, nf_chart_copy(&header));
            read_chart(in, record, song);
        }
    }
    nf_chart_free(&header);
    return in->source.errors ? NF_READ_BROKEN : NF_READ_OK;
}

nf_read_result nf_dwi_read(const nf_import *import, nf_song *song)
{
    nf_sm_reader in = {
        .source = nf_source_open_legacy(import->name, import->bytes, import->problems),
        .is_dwi = true,
        .pack_offset_us = import->pack_offset_us,
        .tag_names = tag_names,
    };
    outline found = {0};
    read_outline(&in, &found);
    const nf_read_result result =
        in.source.errors ? NF_READ_BROKEN : read_charts(&in, &found, song);
    free(found.bpms.items);
    free(found.stops.items);
    free(found.charts.items);
    free(in.buffer.items);
    nf_source_close(&in.source);
    return result;
}
