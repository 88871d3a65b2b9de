#include "formats/bms/timing.h"

#include "formats/bms/common.h"

enum { DEFAULT_BPM = 130, STOP_UNITS_A_BEAT = 48 };

static bool look_up(const nf_bms_document *document, const nf_bms_object *object, const char *name,
                    const nf_bms_number *table, double *out)
{
    if (!table[object->id].is_defined) {
        nf_source_warn(document->source, object->source,
                       "no #%s%.2s gives a number; this is ignored", name,
                       document->script->text + object->source);
        return false;
    }
    *out = NF_CLAMP(table[object->id].value, -NF_BMS_MAX_FACTOR, NF_BMS_MAX_FACTOR);
    return true;
}

static bool is_positive(const nf_bms_document *document, const nf_bms_object *object, double value)
{
    if (value < 0) {
        nf_source_warn(document->source, object->source, "a negative tempo or stop is ignored");
    }
    return value > 0;
}

static double starting_bpm(const nf_bms_document *document)
{
    const char *written = nf_bms_header(document, "BPM");
    double bpm = nf_bms_header_number(document, "BPM", 0);
    if (written && bpm <= 0) {
        nf_source_warn(document->source, (size_t)(written - document->script->text),
                       "#BPM must be a number above 0; %d is used instead", DEFAULT_BPM);
    }
    return bpm > 0 ? bpm : DEFAULT_BPM;
}

static void add_bpm(nf_timing *timing, double beat, double bpm)
{
    NF_PUSH(timing->bpms, (nf_beat_value){beat, NF_CLAMP(bpm, NF_BMS_MIN_BPM, NF_BMS_MAX_BPM)});
}

static void read_tempo(const nf_bms_document *document, nf_timing *timing)
{
    add_bpm(timing, 0, starting_bpm(document));
    NF_EACH (const nf_bms_object, object, document->objects) {
        double value;
        if (object->role == NF_BMS_HEX_BPM) {
            add_bpm(timing, object->beat, object->id);
        } else if (object->role == NF_BMS_BPM &&
                   look_up(document, object, "BPM", document->bpms, &value) &&
                   is_positive(document, object, value)) {
            add_bpm(timing, object->beat, value);
        } else if (object->role == NF_BMS_STOP &&
                   look_up(document, object, "STOP", document->stops, &value) &&
                   is_positive(document, object, value) && value > NF_BEAT_EPSILON) {
            NF_PUSH(timing->stops, (nf_beat_value){object->beat, value / STOP_UNITS_A_BEAT});
        }
    }
}

static void read_meters(const nf_bms_document *document, nf_timing *timing)
{
    double meter = 4;
    for (int measure = 0; measure < NF_BMS_MEASURES; measure++) {
        if (document->measure_beats[measure] != meter) {
            meter = document->measure_beats[measure];
            NF_PUSH(timing->meters, (nf_beat_value){document->measure_starts[measure], meter});
        }
    }
}

// SP objects are key frames: the factor glides from each to the next, and the first holds from
// the start.
static void add_zoom(nf_chart *chart, double beat, double factor)
{
    nf_scroll_group *group = &chart->groups.items[0];
    if (group->zoom.count == 0) {
        nf_moment start = nf_chart_at_beat(chart, 0);
        NF_PUSH(group->zoom, (nf_zoom_change){start, start, factor});
    }
    nf_zoom_change change = {NF_LAST(group->zoom).until, nf_chart_at_beat(chart, beat), factor};
    if (beat > 0 && change.until.us <= NF_MAX_TIME_US) {
        NF_PUSH(group->zoom, change);
    }
}

static void read_scrolling(const nf_bms_document *document, nf_chart *chart)
{
    NF_EACH (const nf_bms_object, object, document->objects) {
        double factor;
        if (object->role == NF_BMS_SCROLL &&
            look_up(document, object, "SCROLL", document->scrolls, &factor)) {
            nf_bms_add_scroll(chart, object->beat, factor);
        } else if (object->role == NF_BMS_SPEED &&
                   look_up(document, object, "SPEED", document->speeds, &factor)) {
            add_zoom(chart, object->beat, factor);
        }
    }
}

void nf_bms_read_timing(const nf_bms_document *document, nf_chart *chart)
{
    read_tempo(document, &chart->timing);
    read_meters(document, &chart->timing);
    nf_bms_build_tempo(chart);
    read_scrolling(document, chart);
}
