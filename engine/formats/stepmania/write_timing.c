// The tags that say when each row falls, and how the field moves.
#include "formats/stepmania/writer.h"

#include "base/number.h"

static void start_entry(nf_text *text, int64_t row)
{
    nf_text_printf(text, "%s%s=", NF_LAST(*text) == ':' ? "" : ",\n",
                   nf_format_decimal(nf_sm_beat(row), 6).text);
}

// Frees the list.
static void write_list(nf_text *text, const char *tag, nf_beat_values list)
{
    nf_text_printf(text, "#%s:", tag);
    NF_EACH (const nf_beat_value, entry, list) {
        start_entry(text, nf_sm_row(entry->beat));
        nf_text_add(text, nf_format_exact(entry->value).text);
    }
    nf_text_add(text, ";\n");
    free(list.items);
}

// From the tempo map rather than the chart's lists, which may say one thing twice.
static void write_tempo(nf_text *text, const nf_tempo *tempo)
{
    nf_timing timing = {0};
    NF_EACH (const nf_tempo_point, point, *tempo) {
        const int64_t row = nf_sm_row(point->beat);
        if (point == tempo->items || point->bpm != point[-1].bpm) {
            nf_sm_set(&timing.bpms, row, point->bpm);
        }
        if (point->stop > 0) {
            nf_sm_set(&timing.stops, row, point->stop);
        }
        if (point->delay > 0) {
            nf_sm_set(&timing.delays, row, point->delay);
        }
        if (point->warped && point != &NF_LAST(*tempo)) {
            nf_sm_set(&timing.warps, row, nf_sm_beat(nf_sm_row(point[1].beat) - row));
        }
    }
    write_list(text, "BPMS", timing.bpms);
    write_list(text, "STOPS", timing.stops);
    write_list(text, "DELAYS", timing.delays);
    write_list(text, "WARPS", timing.warps);
}

static void write_signatures(nf_text *text, const nf_beat_values *meters)
{
    nf_text_add(text, "#TIMESIGNATURES:");
    if (meters->count == 0 || nf_sm_row(meters->items[0].beat) > 0) {
        nf_text_add(text, "0.0=4=4");
    }
    NF_EACH (const nf_beat_value, meter, *meters) {
        int numerator = (int)NF_MAX(nf_sm_row(meter->value), 1);
        int denominator = NF_SM_ROWS_PER_MEASURE;
        for (int factor = 3; factor >= 2; factor--) {
            for (; numerator % factor == 0 && denominator % (4 * factor) == 0;
                 denominator /= factor) {
                numerator /= factor;
            }
        }
        start_entry(text, NF_MAX(nf_sm_row(meter->beat), 0));
        nf_text_printf(text, "%d=%d", numerator, denominator);
    }
    nf_text_add(text, ";\n");
}

// StepMania's speed always follows the tempo. Where the chart's does not, this undoes that.
static double per_beat(const nf_chart *chart, const nf_tempo_point *point, double main_bpm)
{
    if (chart->scroll_bpm > 0) {
        return main_bpm / chart->scroll_bpm;
    }
    return point->warped ? 0 : main_bpm / point->bpm;
}

static nf_beat_values scroll_factors(const nf_chart *chart)
{
    const nf_scroll_group *group = &chart->groups.items[0];
    const double main_bpm = nf_sm_main_bpm(chart);
    nf_beat_values factors = {0};
    size_t point = 0;
    size_t change = 0;
    const nf_tempo_point *current = chart->tempo.items;
    double speed = 1;
    while (point < chart->tempo.count || change < group->scroll.count) {
        const int64_t point_row =
            point < chart->tempo.count ? nf_sm_row(chart->tempo.items[point].beat) : INT64_MAX;
        const int64_t change_row = change < group->scroll.count
                                       ? nf_sm_nearest_row(chart, group->scroll.items[change].at)
                                       : INT64_MAX;
        if (point_row <= change_row) {
            current = &chart->tempo.items[point++];
        } else {
            speed = group->scroll.items[change++].speed;
        }
        const double factor = speed * per_beat(chart, current, main_bpm);
        if (factors.count == 0 || NF_LAST(factors).value != factor) {
            nf_sm_set(&factors, NF_MIN(point_row, change_row), factor);
        }
    }
    return factors;
}

static void write_speeds(nf_text *text, const nf_chart *chart)
{
    const nf_scroll_group *group = &chart->groups.items[0];
    nf_text_add(text, "#SPEEDS:");
    if (group->zoom.count == 0 || nf_sm_nearest_row(chart, group->zoom.items[0].from) > 0) {
        nf_text_add(text, "0.0=1=0.0=0");
    }
    NF_EACH (const nf_zoom_change, change, group->zoom) {
        const int64_t length_us = change->until.us - NF_MAX(change->from.us, chart->offset_us);
        start_entry(text, nf_sm_nearest_row(chart, change->from));
        nf_text_printf(text, "%s=%s=1", nf_format_exact(change->factor).text,
                       nf_format_decimal(nf_seconds(NF_MAX(length_us, 0)), 6).text);
    }
    nf_text_add(text, ";\n");
}

void nf_sm_write_timing(nf_text *text, const nf_chart *chart, int64_t pack_offset_us)
{
    nf_text_printf(text, "#OFFSET:%s;\n",
                   nf_format_decimal(nf_seconds(pack_offset_us - chart->offset_us), 6).text);
    write_tempo(text, &chart->tempo);
    write_signatures(text, &chart->timing.meters);
    write_list(text, "SCROLLS", scroll_factors(chart));
    write_speeds(text, chart);
}
