#include "judge/offset_estimate.h"

#include "base/array.h"

#include <assert.h>

#define EARLIEST_US (200 * NF_MS)
// A tap is a stray if it is this many median deviations out: about three standard ones.
#define STRAY_DEVIATIONS 4.5
#define MIN_STRAY_MS 15.0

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
    const double stray_ms =
        fmax(MIN_STRAY_MS, STRAY_DEVIATIONS * median(errors_ms, count, &centre));
    nf_offset_estimate estimate = {0};
    double squares = 0;
    for (int i = 0; i < count; i++) {
        if (fabs(errors_ms[i] - centre) <= stray_ms) {
            double surprise = errors_ms[i] - estimate.offset_ms;
            estimate.offset_ms += surprise / ++estimate.used;
            squares += surprise * (errors_ms[i] - estimate.offset_ms);
        }
    }
    estimate.margin_ms =
        estimate.used > 1 ? 2.1 * sqrt(squares / (estimate.used - 1) / estimate.used) : INFINITY;
    return estimate;
}
