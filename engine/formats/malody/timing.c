// The lists "time" and "effect".
#include "formats/malody/reader.h"

// Bounds that no real chart nears, and that keep all arithmetic finite.
#define MAX_BEAT 1e9
#define MIN_BPM 1e-6
#define MAX_BPM 1e12
#define MAX_SPEED 1e9
#define MIN_METER 0.25
#define MAX_METER 1e6

bool nf_malody_beat(nf_malody_reader *in, const cJSON *node, double *out)
{
    enum { WHOLE, NUMERATOR, DENOMINATOR, PARTS };
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != PARTS) {
        return node && nf_json_error(&in->json, node,
                                     "a beat must be three numbers, such as [4, 1, 2] for 4 1/2");
    }
    double parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        if (!nf_json_number(&in->json, cJSON_GetArrayItem(node, i), -MAX_BEAT, MAX_BEAT,
                            &parts[i])) {
            return false;
        }
    }
    if (parts[NUMERATOR] != 0 && parts[DENOMINATOR] < 1) {
        return nf_json_error(&in->json, node, "a beat's third number must be 1 or more");
    }
    *out = parts[WHOLE] + parts[NUMERATOR] / fmax(parts[DENOMINATOR], 1);
    return true;
}

// A delay moves all that follows. On the first tempo that is the whole chart, either way.
static void read_tempo_change(nf_malody_reader *in, const cJSON *entry)
{
    nf_timing *timing = &in->chart->timing;
    nf_beat_value tempo;
    if (!nf_malody_beat(in, nf_json_required(&in->json, entry, "beat"), &tempo.beat) ||
        !nf_json_number(&in->json, nf_json_required(&in->json, entry, "bpm"), MIN_BPM, MAX_BPM,
                        &tempo.value)) {
        return;
    }
    const bool is_first = timing->bpms.count == 0 && tempo.beat <= 0;
    NF_PUSH(timing->bpms, tempo);
    double delay_ms = 0;
    nf_json_number(&in->json, nf_json_member(entry, "delay"), is_first ? -NF_MALODY_MAX_MS : 0,
                   NF_MALODY_MAX_MS, &delay_ms);
    if (is_first) {
        in->chart->offset_us = nf_us(delay_ms / 1000);
    } else if (delay_ms > 0) {
        NF_PUSH(timing->delays, (nf_beat_value){tempo.beat, delay_ms / 1000});
    }
}

// The music starts "offset" milliseconds after its beat, and song time counts from there.
static void read_offset(nf_malody_reader *in)
{
    nf_chart *chart = in->chart;
    double beat = 0;
    double ms = 0;
    nf_malody_beat(in, nf_json_member(in->music, "beat"), &beat);
    nf_json_number(&in->json, nf_json_member(in->music, "offset"), -NF_MALODY_MAX_MS,
                   NF_MALODY_MAX_MS, &ms);
    const int64_t start_us = nf_us(nf_tempo_seconds(&chart->tempo, beat) + ms / 1000);
    if (llabs(chart->offset_us - start_us) <= NF_MAX_TIME_US) {
        chart->offset_us -= start_us;
    } else {
        nf_json_error(&in->json, in->music, "the music's start is past the limit of %d hours",
                      NF_MAX_HOURS);
    }
}

bool nf_malody_read_tempo(nf_malody_reader *in)
{
    NF_EACH_MALODY_ENTRY (in, entry, "time") {
        read_tempo_change(in, entry);
    }
    if (in->chart->timing.bpms.count == 0) {
        return false;
    }
    nf_chart_build_tempo(in->chart);
    read_offset(in);
    return true;
}

static void read_effect(nf_malody_reader *in, const cJSON *entry)
{
    nf_chart *chart = in->chart;
    double beat = 0;
    double value;
    if (!nf_malody_beat(in, nf_json_required(&in->json, entry, "beat"), &beat)) {
        return;
    }
    const nf_moment at = nf_chart_at_beat(chart, beat);
    if (!nf_is_within_time_limit(at)) {
        nf_json_error(&in->json, entry, "this effect is past the limit of %d hours", NF_MAX_HOURS);
        return;
    }
    if (nf_json_number(&in->json, nf_json_member(entry, "scroll"), -MAX_SPEED, MAX_SPEED, &value)) {
        NF_PUSH(chart->groups.items[0].scroll, (nf_scroll_change){at, value});
    }
    if (nf_json_number(&in->json, nf_json_member(entry, "sign"), MIN_METER, MAX_METER, &value)) {
        NF_PUSH(chart->timing.meters, (nf_beat_value){beat, value});
    }
}

// Bars count from "bar_begin", with the meter that is in force there.
static void start_bars(nf_malody_reader *in)
{
    const cJSON *options = nf_json_member(nf_json_member(in->json.root, "meta"), "mode_ext");
    nf_beat_values *meters = &in->chart->timing.meters;
    nf_beat_value first = {0, 4};
    nf_json_number(&in->json, nf_json_member(options, "bar_begin"), -MAX_BEAT, MAX_BEAT,
                   &first.beat);
    bool is_needed = first.beat > 0;
    NF_EACH (const nf_beat_value, meter, *meters) {
        first.value = meter->beat < first.beat ? meter->value : first.value;
        is_needed &= meter->beat != first.beat;
    }
    if (is_needed) {
        NF_PUSH(*meters, first);
    }
}

void nf_malody_read_effects(nf_malody_reader *in)
{
    NF_EACH_MALODY_ENTRY (in, entry, "effect") {
        read_effect(in, entry);
    }
    nf_timing_sort(&in->chart->timing);
    start_bars(in);
    nf_timing_sort(&in->chart->timing);
}
