#include "analysis/knot_timing.h"

#define MAX_ROUNDING 0.005 // Seconds by which a rounder tempo may move a beat.
#define MIN_STOP 0.03

// The tempo with the fewest decimals at which `beats` take `seconds`, near enough.
static double roundest_bpm(double beats, double seconds)
{
    const double exact = beats * 60 / seconds;
    for (int scale = 1; scale < 1000; scale *= 10) {
        const double bpm = round(exact * scale) / scale;
        if (fabs(beats * 60 / bpm - seconds) <= MAX_ROUNDING) {
            return bpm;
        }
    }
    return round(exact * 1000) / 1000;
}

// One beat that takes longer than those on both sides is the old tempo with a stop in it.
static bool holds_stop(const nf_knots *knots, const nf_knot *knot)
{
    return knot > knots->items && knot + 1 < &NF_LAST(*knots) && nf_knot_beats(knot) <= 1 &&
           nf_knot_period(knot) >
               MIN_STOP + fmax(nf_knot_period(knot - 1), nf_knot_period(knot + 1));
}

// If the old tempo nearly fits the section after a stop, the stop centres it on that section.
static double stop_length(const nf_knot *knot, double seconds, double bpm)
{
    const double slack = nf_knot_beats(knot + 1) * (nf_knot_period(knot + 1) - 60 / bpm);
    const double length = seconds - nf_knot_beats(knot) * 60 / bpm;
    return round((length + (fabs(slack) < 4 * MAX_ROUNDING ? slack / 2 : 0)) * 1000) / 1000;
}

// A stop comes after the last quarter of its beat that is played on time.
static double place_stop(const nf_knot *knot, double stop, const nf_curve *strength)
{
    double best_beat = knot->beat;
    double best = 1; // A whole beat is the plainest place.
    double gain = 0;
    for (int quarter = 1; quarter < 4; quarter++) {
        const double beat = knot->beat + quarter / 4.0;
        const double on_time = nf_knot_seconds(knot - 1, beat);
        gain += nf_curve_at(strength, on_time) - nf_curve_at(strength, on_time + stop);
        if (gain > best) {
            best = gain + 1;
            best_beat = beat;
        }
    }
    return best_beat;
}

nf_timing nf_knots_timing(const nf_knots *knots, const nf_curve *strength)
{
    nf_timing timing = {0};
    const double zero = knots->items[0].beat;
    double now = knots->items[0].seconds; // What one section loses to rounding, the next makes up.
    double bpm = 0;
    for (const nf_knot *knot = knots->items; knot < &NF_LAST(*knots); knot++) {
        const double beats = nf_knot_beats(knot);
        const double seconds = knot[1].seconds - now;
        if (holds_stop(knots, knot)) {
            const double stop = stop_length(knot, seconds, bpm);
            NF_PUSH(timing.stops, (nf_beat_value){place_stop(knot, stop, strength) - zero, stop});
            now += stop;
        } else if (bpm == 0 || fabs(beats * 60 / bpm - seconds) > 2 * MAX_ROUNDING) {
            bpm = roundest_bpm(beats, seconds);
            NF_PUSH(timing.bpms, (nf_beat_value){knot->beat - zero, bpm});
        }
        now += beats * 60 / bpm;
    }
    return timing;
}
