#include "loudness.h"

#include "base.h"

#include <stdlib.h>

enum { HOP_FRAMES = SAMPLE_RATE / 10, HOPS_PER_BLOCK = 4 };

#define CALIBRATION_DB (-0.691)

// K-weighting: a 4 dB shelf for the head, and a cut for the bass that the ear hardly notices.
typedef struct weighting {
    filter shelf, rumble;
} weighting;

static double weighted_power(weighting *k, double sample)
{
    filtered bands = filter_run(&k->shelf, sample);
    double shelved = bands.low + 1.2587 * k->shelf.damping * bands.band + 1.5849 * bands.high;
    double out = filter_run(&k->rumble, shelved).high;
    return out * out;
}

// The mean power of the 400 ms blocks that are above `gate`, or 0 if none is.
static double gated_mean(const double *hops, int count, double gate)
{
    double sum = 0;
    int passed = 0;
    for (int i = 0; i + HOPS_PER_BLOCK <= count; i++) {
        double block = (hops[i] + hops[i + 1] + hops[i + 2] + hops[i + 3]) / HOPS_PER_BLOCK;
        if (block > gate) {
            sum += block;
            passed++;
        }
    }
    return passed ? sum / passed : 0;
}

double loudness_lufs(sound audio)
{
    weighting left = {filter_at(1682, FLAT_Q), filter_at(38.1, 0.5)}, right = left;
    int count = audio.count / HOP_FRAMES;
    double *hops = allocate((size_t)count, sizeof *hops);
    for (int i = 0; i < count * HOP_FRAMES; i++) {
        frame f = audio.frames[i];
        double power = weighted_power(&left, f.left) + weighted_power(&right, f.right);
        hops[i / HOP_FRAMES] += power / HOP_FRAMES;
    }
    double silence = pow(10, (SILENCE_LUFS - CALIBRATION_DB) / 10);
    double power = gated_mean(hops, count, fmax(silence, gated_mean(hops, count, silence) / 10));
    free(hops);
    return power > 0 ? CALIBRATION_DB + 10 * log10(power) : SILENCE_LUFS;
}
