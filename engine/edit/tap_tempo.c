#include "edit/tap_tempo.h"

#define LONGEST_GAP_US (3 * NF_SECOND)
#define SHORTEST_GAP_US (60 * NF_MS) // A shorter one is the key bouncing.

void nf_taps_add(nf_taps *taps, int64_t us)
{
    const int64_t gap_us = taps->count ? us - taps->last_us : NF_FOREVER;
    if (gap_us < 0 || gap_us > LONGEST_GAP_US) {
        taps->count = 0;
    }
    if (taps->count > 0 && gap_us < SHORTEST_GAP_US) {
        return;
    }
    taps->last_us = us;
    if (taps->count < NF_MAX_TAPS) {
        taps->times_us[taps->count++] = us;
    }
}

static int by_size(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

// Each gap counts for as many beats as the median gap goes into it.
static void number_beats(const nf_taps *taps, double *beats, double *seconds)
{
    double gaps[NF_MAX_TAPS];
    for (int i = 0; i < taps->count; i++) {
        seconds[i] = nf_seconds(taps->times_us[i] - taps->times_us[0]);
        gaps[i] = i ? seconds[i] - seconds[i - 1] : 0;
    }
    nf_sort(gaps, (size_t)taps->count, sizeof *gaps, by_size);
    beats[0] = 0;
    for (int i = 1; i < taps->count; i++) {
        beats[i] = beats[i - 1] + round((seconds[i] - seconds[i - 1]) / gaps[taps->count / 2]);
    }
}

static double mean_of(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

// A line by least squares.
nf_steady_beat nf_taps_fit(const nf_taps *taps)
{
    const int count = taps->count;
    if (count < 2) {
        return (nf_steady_beat){0};
    }
    double beats[NF_MAX_TAPS];
    double seconds[NF_MAX_TAPS];
    number_beats(taps, beats, seconds);
    const double mean_beat = mean_of(beats, count);
    const double mean_second = mean_of(seconds, count);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int i = 0; i < count; i++) {
        xx += (beats[i] - mean_beat) * (beats[i] - mean_beat);
        xy += (beats[i] - mean_beat) * (seconds[i] - mean_second);
        yy += (seconds[i] - mean_second) * (seconds[i] - mean_second);
    }
    const double period = xy / xx;
    const double error = sqrt(fmax(yy - period * xy, 0) / NF_MAX(count - 2, 1) / xx);
    const double exact = 60 / period;
    const bool is_whole = fabs(60 / round(exact) - period) <= 2.5 * error;
    const double bpm = is_whole ? round(exact) : round(exact * 100) / 100;
    return (nf_steady_beat){bpm, taps->times_us[0] + nf_us(mean_second - mean_beat * 60 / bpm)};
}
