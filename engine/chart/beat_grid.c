#include "chart/beat_grid.h"

#define BEATS_A_SECOND 2.0 // Without a tempo.
#define ON_THE_LINE 1e-6   // In steps.
#define FINEST 96.0        // Every snap divides this.
// Other games round times to milliseconds, and their notes are still meant to be on the grid.
#define ROUNDING_US 1500

const int nf_snaps[NF_SNAPS] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48};

double nf_grid_beat(const nf_chart *chart, nf_moment moment)
{
    if (chart->tempo.count == 0) {
        return nf_seconds(moment.us) * BEATS_A_SECOND;
    }
    return isnan(moment.beat)
               ? nf_tempo_beat(&chart->tempo, nf_seconds(moment.us - chart->offset_us))
               : moment.beat;
}

nf_moment nf_grid_moment(const nf_chart *chart, double beat)
{
    const double tidy =
        round(beat * FINEST) / FINEST + 0.0; // Or three thirds would drift from one.
    beat = fabs(beat - tidy) < ON_THE_LINE / FINEST ? tidy : beat;
    return chart->tempo.count ? nf_chart_at_beat(chart, beat)
                              : nf_moment_at(nf_us(beat / BEATS_A_SECOND));
}

nf_moment nf_grid_nearest(const nf_chart *chart, nf_moment moment, int snap)
{
    return nf_grid_moment(chart, round(nf_grid_beat(chart, moment) * snap) / snap);
}

nf_moment nf_grid_step(const nf_chart *chart, nf_moment from, int snap, int steps)
{
    const double slack = 1e-3; // A time in whole microseconds is only that near its line.
    const double line = nf_grid_beat(chart, from) * snap;
    return nf_grid_moment(chart,
                          ((steps > 0 ? floor(line + slack) : ceil(line - slack)) + steps) / snap);
}

int nf_grid_snap_of(const nf_chart *chart, nf_moment moment)
{
    const double beat = nf_grid_beat(chart, moment);
    for (int i = 0; i < NF_SNAPS; i++) {
        const double line = round(beat * nf_snaps[i]);
        if (isnan(moment.beat)
                ? llabs(nf_grid_moment(chart, line / nf_snaps[i]).us - moment.us) <= ROUNDING_US
                : fabs(beat * nf_snaps[i] - line) < 1e-3) {
            return i;
        }
    }
    return NF_SNAPS;
}

nf_bar nf_grid_bar(const nf_chart *chart, double beat)
{
    nf_bar bar = {1, 0, 4};
    double number = 1;
    NF_EACH (const nf_beat_value, meter, chart->timing.meters) {
        if (meter->beat > beat + ON_THE_LINE) {
            break;
        }
        number += fmax(0, ceil((meter->beat - bar.first_beat) / bar.beats - ON_THE_LINE));
        bar.first_beat = fmax(meter->beat, 0);
        bar.beats = meter->value;
    }
    const double bars = floor((beat - bar.first_beat) / bar.beats + ON_THE_LINE);
    bar.first_beat += bars * bar.beats;
    bar.number = llround(NF_CLAMP(number + bars, -1e15, 1e15));
    return bar;
}
