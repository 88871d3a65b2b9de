// The tags that say when each beat falls.
#include "formats/stepmania/reader.h"

#define DEFAULT_BPM 60.0
#define SLOWEST_BPM 1e-6 // Anything slower counts as 0.

// The result starts on row 0. Negative tempos mean nothing in an .ssc file.
static nf_sm_entries usable_bpms(nf_sm_reader *in, nf_sm_entries bpms)
{
    size_t kept = 0;
    NF_EACH (const nf_sm_entry, bpm, bpms) {
        if ((in->is_ssc ? bpm->values[0] : fabs(bpm->values[0])) >= SLOWEST_BPM) {
            kept = bpm->row <= 0 ? 0 : kept;
            bpms.items[kept++] = *bpm;
        }
    }
    bpms.count = kept;
    if (kept == 0) {
        nf_sm_span error_span =
            in->tags.of[in->tags.of[NF_SM_BPMS].start ? NF_SM_BPMS : NF_SM_STEPSTYPE];
        nf_sm_warn(in, NF_SM_BPMS, error_span.start,
                   "gives no tempo, so it is 60, as in StepMania");
        NF_PUSH(bpms, (nf_sm_entry){.values = {DEFAULT_BPM}});
    }
    bpms.items[0].row = 0;
    return bpms;
}

static void keep_positive(const nf_sm_entries *entries, nf_beat_values *out)
{
    NF_EACH (const nf_sm_entry, entry, *entries) {
        if (entry->row >= 0 && entry->values[0] > 0) {
            nf_sm_set(out, entry->row, entry->values[0]);
        }
    }
}

void nf_sm_set_tempos(nf_sm_reader *in, nf_sm_entries bpms, nf_sm_entries stops)
{
    nf_timing *timing = &in->chart->timing;
    bpms = usable_bpms(in, bpms);
    if (in->is_ssc) {
        keep_positive(&bpms, &timing->bpms);
        keep_positive(&stops, &timing->stops);
    } else {
        nf_sm_warps_from_negatives(&bpms, &stops, timing);
    }
    free(bpms.items);
    free(stops.items);
}

void nf_sm_set_offset(nf_sm_reader *in, int64_t written_us, int64_t implied_us)
{
    if (llabs(written_us) > NF_MAX_TIME_US) {
        nf_sm_warn(in, NF_SM_OFFSET, in->tags.of[NF_SM_OFFSET].start,
                   "is past the limit of 24 hours, so it is ignored");
        written_us = 0;
    }
    in->chart->offset_us =
        NF_CLAMP(written_us + implied_us + in->pack_offset_us, -NF_MAX_TIME_US, NF_MAX_TIME_US);
    in->chart->implied_offset_us = in->chart->offset_us - written_us;
}

// Removes the stops before beat 0, and returns how much later they put it. An .ssc drops them.
static int64_t take_early_stops(nf_sm_reader *in, nf_sm_entries *stops)
{
    double seconds = 0;
    size_t kept = 0;
    NF_EACH (const nf_sm_entry, stop, *stops) {
        if (stop->is_before_zero) {
            seconds += in->is_ssc ? 0 : stop->values[0];
        } else {
            stops->items[kept++] = *stop;
        }
    }
    stops->count = kept;
    if (fabs(seconds) > nf_seconds(NF_MAX_TIME_US)) {
        nf_sm_warn(in, NF_SM_STOPS, in->tags.of[NF_SM_STOPS].start,
                   "has more than 24 hours before beat 0, which are ignored");
        return 0;
    }
    return nf_us(seconds);
}

static void read_delays(nf_sm_reader *in, nf_timing *timing)
{
    nf_sm_entries delays = nf_sm_read_list(in, NF_SM_DELAYS);
    keep_positive(&delays, &timing->delays);
    free(delays.items);
}

static void read_warps(nf_sm_reader *in, nf_timing *timing)
{
    nf_sm_entries warps = nf_sm_read_list(in, NF_SM_WARPS);
    NF_EACH (const nf_sm_entry, warp, warps) {
        int64_t start = NF_MAX(warp->row, 0);
        int64_t end = nf_sm_row(warp->values[0]) + (in->is_old_ssc ? 0 : warp->row);
        if (end > start) {
            NF_PUSH(timing->warps, (nf_beat_value){nf_sm_beat(start), nf_sm_beat(end - start)});
        }
    }
    free(warps.items);
}

// These only place bar lines: a measure of rows is four beats whatever they say.
static void read_meters(nf_sm_reader *in, nf_timing *timing)
{
    nf_sm_entries signatures = nf_sm_read_list(in, NF_SM_TIMESIGNATURES);
    NF_EACH (const nf_sm_entry, signature, signatures) {
        double numerator = signature->values[0];
        double denominator = signature->values[1];
        int64_t rows =
            numerator >= 1 && denominator >= 1 ? nf_sm_row(4 * numerator / denominator) : 0;
        bool is_default =
            signature->row == 0 && numerator == denominator && timing->meters.count == 0;
        if (signature->row >= 0 && rows > 0 && !is_default) {
            nf_sm_set(&timing->meters, signature->row, nf_sm_beat(rows));
        }
    }
    free(signatures.items);
}

void nf_sm_read_timing(nf_sm_reader *in)
{
    nf_chart *chart = in->chart;
    const int64_t offset_us = -nf_us(nf_sm_read_number(in, NF_SM_OFFSET, 0));
    nf_sm_entries bpms = nf_sm_read_list(in, NF_SM_BPMS);
    nf_sm_entries stops = nf_sm_read_list(in, NF_SM_STOPS);
    nf_sm_set_offset(in, offset_us, take_early_stops(in, &stops));
    nf_sm_set_tempos(in, bpms, stops);
    read_delays(in, &chart->timing);
    read_warps(in, &chart->timing);
    read_meters(in, &chart->timing);
    nf_chart_build_tempo(chart);
}

void nf_sm_advance(nf_sm_cursor *cursor, int64_t row)
{
    const nf_tempo *tempo = &cursor->chart->tempo;
    double beat = nf_sm_beat(row);
    while (cursor->point + 1 < tempo->count &&
           tempo->items[cursor->point + 1].beat <= beat + NF_BEAT_EPSILON) {
        cursor->point++;
    }
    const nf_tempo_point *point = &tempo->items[cursor->point];
    bool on_point = beat <= point->beat + NF_BEAT_EPSILON;
    // The sum is made in the order of nf_tempo_seconds, so that it rounds alike.
    double moving = point->warped ? 0 : (beat - point->beat) * 60 / point->bpm;
    double seconds = on_point ? point->seconds : point->seconds + point->stop + moving;
    cursor->at = (nf_moment){cursor->chart->offset_us + nf_us(seconds), beat};
    cursor->delay = on_point ? point->delay : 0;
    cursor->skipped = point->warped && !(on_point && point->delay + point->stop > 0);
}
