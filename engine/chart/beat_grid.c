#include "chart/beat_grid.h"

#define DEFAULT_BEATS_PER_SECOND 2.0 // Without a tempo.
#define GRID_EPSILON 1e-6            // In steps.
#define FINEST_SNAP 96.0             // Every snap divides this.
// Other games round times to milliseconds, and their notes are still meant to be on the grid.
#define ROUNDING_US 1500

const int nf_snaps[NF_SNAPS] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48};

double nf_grid_beat(const nf_chart *chart, nf_moment moment)
{
    if (chart->tempo.count == 0) {
        return nf_seconds(moment.us) * DEFAULT_BEATS_PER_SECOND;
    }
    return isnan(moment.beat)
               ? nf_tempo_beat(&chart->tempo, nf_seconds(moment.us - chart->offset_us))
               : moment.beat;
}

nf_moment nf_grid_moment(const nf_chart *chart, double beat)
{
    const double snapped =
        round(beat * FINEST_SNAP) / FINEST_SNAP + 0.0; // Or three thirds would not sum to 1.
    beat = fabs(beat - snapped) < GRID_EPSILON / FINEST_SNAP ? snapped : beat;
    return chart->tempo.count ? nf_chart_at_beat(chart, beat)
                              : nf_moment_at(nf_us(beat / DEFAULT_BEATS_PER_SECOND));
}

nf_moment nf_grid_nearest(const nf_chart *chart, nf_moment moment, int snap)
{
    return nf_grid_moment(chart, round(nf_grid_beat(chart, moment) * snap) / snap);
}

nf_moment nf_grid_step(const nf_chart *chart, nf_moment from, int snap, int steps)
{
    const double tolerance = 1e-3; // Allows for times rounded to whole microseconds.
    const double line = nf_grid_beat(chart, from) * snap;
    return nf_grid_moment(
        chart, ((steps > 0 ? floor(line + tolerance) : ceil(line - tolerance)) + steps) / snap);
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
        if (meter->beat > beat + GRID_EPSILON) {
            break;
        }
        number += fmax(0, ceil((meter->beat - bar.first_beat) / bar.beats - GRID_EPSILON));
        bar.first_beat = fmax(meter->beat, 0);
        bar.beats = meter->value;
    }
    const double bars = floor((beat - bar.first_beat) / bar.beats + GRID_EPSILON);
    bar.first_beat += bars * bar.beats;
    bar.number = llround(NF_CLAMP(number + bars, -1e15, 1e15));
    return bar;
}
