#include "judge/offset_estimate.h"

#include "base/array.h"

#include <assert.h>

#define EARLIEST_US (200 * NF_MS)
// A tap is an outlier beyond this many median absolute deviations: about three standard deviations.
#define OUTLIER_DEVIATIONS 4.5
#define MIN_OUTLIER_MS 15.0

double nf_tap_error_ms(int64_t since_first_beat_us)
{
    const int64_t beat_us = NF_CALIBRATION_BEAT_US;
    return (double)(((since_first_beat_us + EARLIEST_US) % beat_us + beat_us) % beat_us -
                    EARLIEST_US) /
           NF_MS;
}

static int ascending(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

// The median of the values, or of their distances from `*centre`.
static double median(const double *values, int count, const double *centre)
{
    double sorted[NF_CALIBRATION_TAPS] = {0};
    for (int i = 0; i < count; i++) {
        sorted[i] = centre ? fabs(values[i] - *centre) : values[i];
    }
    nf_sort(sorted, (size_t)count, sizeof *sorted, ascending);
    return sorted[count / 2];
}

nf_offset_estimate nf_estimate_offset(const double *errors_ms, int count)
{
    assert(count >= 1 && count <= NF_CALIBRATION_TAPS);
    const double centre = median(errors_ms, count, NULL);
    const double outlier_ms =
        fmax(MIN_OUTLIER_MS, OUTLIER_DEVIATIONS * median(errors_ms, count, &centre));
    nf_offset_estimate estimate = {0};
    double squares = 0;
    for (int i = 0; i < count; i++) {
        if (fabs(errors_ms[i] - centre) <= outlier_ms) {
            double delta = errors_ms[i] - estimate.offset_ms;
            estimate.offset_ms += delta / ++estimate.used;
            squares += delta * (errors_ms[i] - estimate.offset_ms);
        }
    }
    estimate.margin_ms =
        estimate.used > 1 ? 2.1 * sqrt(squares / (estimate.used - 1) / estimate.used) : INFINITY;
    return estimate;
}
