#include "chart/summary.h"

static void find_tempo_range(const nf_chart *chart, nf_summary *summary)
{
    double first = nf_seconds(summary->first_us - chart->offset_us);
    double last = nf_seconds(summary->last_us - chart->offset_us);
    NF_EACH (const nf_tempo_point, point, chart->tempo) {
        if (point->seconds <= first || summary->max_bpm == 0) {
            summary->min_bpm = summary->max_bpm = point->bpm;
        } else if (point->seconds < last && !point->warped) {
            summary->min_bpm = fmin(summary->min_bpm, point->bpm);
            summary->max_bpm = fmax(summary->max_bpm, point->bpm);
        }
    }
}

static void find_density(const nf_chart *chart, nf_summary *summary)
{
    int counts[NF_DENSITY_BINS] = {0};
    int64_t span_us = summary->last_us - summary->first_us + 1;
    NF_EACH (const nf_note, note, chart->notes) {
        int64_t bin = (note->start.us - summary->first_us) * NF_DENSITY_BINS / span_us;
        counts[bin] += note->type != NF_MINE;
    }
    for (int bin = 0; bin < NF_DENSITY_BINS; bin++) {
        double per_second = counts[bin] / (nf_seconds(span_us) / NF_DENSITY_BINS);
        summary->density[bin] = (uint8_t)fmin(255, ceil(4 * per_second));
    }
}

nf_summary nf_summarize(const nf_chart *chart)
{
    nf_summary summary = {0};
    if (chart->notes.count > 0) {
        summary.first_us = summary.last_us = chart->notes.items[0].start.us;
    }
    NF_EACH (const nf_note, note, chart->notes) {
        summary.notes += note->type != NF_MINE;
        summary.long_notes += nf_note_is_long(note);
        summary.last_us = NF_MAX(summary.last_us, note->end.us);
    }
    find_tempo_range(chart, &summary);
    find_density(chart, &summary);
    return summary;
}

double nf_summary_notes_per_second(const nf_summary *summary)
{
    return summary->notes / fmax(1, nf_seconds(summary->last_us - summary->first_us));
}

int nf_keys_without_scratch(int keys, uint32_t scratch_lanes)
{
    for (; scratch_lanes; scratch_lanes >>= 1) {
        keys -= (int)(scratch_lanes & 1);
    }
    return keys;
}

nf_short_text nf_lanes_label(int keys, uint32_t scratch_lanes)
{
    const int scratches = keys - nf_keys_without_scratch(keys, scratch_lanes);
    nf_short_text label = nf_format_decimal(keys - scratches, 0);
    char *end = label.text + strlen(label.text);
    *end++ = scratches > 0 ? '+' : 'K';
    *end = '\0';
    if (scratches > 0) {
        const nf_short_text count = nf_format_decimal(scratches, 0);
        memcpy(end, count.text, strlen(count.text) + 1);
    }
    return label;
}

int64_t nf_preview_start_us(const nf_chart *chart)
{
    return chart->preview_us >= 0 ? chart->preview_us
                                  : NF_MAX(nf_summarize(chart).last_us * 2 / 5, 0);
}
