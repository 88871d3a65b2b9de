#include "analysis/straighten.h"

static double straight_seconds(const nf_tracked_beats *beats, double period, double seconds)
{
    return nf_tracked_beat_at(beats, seconds / period).seconds;
}

static nf_curve straighten_curve(const nf_curve *curve, const nf_tracked_beats *beats,
                                 double period)
{
    nf_curve straight =
        nf_curve_make((size_t)((double)beats->count * period / curve->step), curve->step);
    for (size_t i = 0; i < straight.count; i++) {
        straight.items[i] =
            nf_curve_at(curve, straight_seconds(beats, period, (double)i * curve->step));
    }
    return straight;
}

nf_onsets nf_straighten(const nf_onsets *onsets, const nf_tracked_beats *beats, double period)
{
    const double step = onsets->strength.step;
    nf_onsets straight = {.strength = straighten_curve(&onsets->strength, beats, period),
                          .edge = straighten_curve(&onsets->edge, beats, period),
                          .length_us = nf_us((double)beats->count * period)};
    NF_RESERVE(straight.spectra, straight.strength.count);
    for (size_t i = 0; i < straight.strength.count; i++) {
        const double from = straight_seconds(beats, period, (double)i * step);
        NF_PUSH(straight.spectra, nf_onsets_spectrum(onsets, from, from + step));
    }
    return straight;
}
