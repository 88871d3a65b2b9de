#include "edit/fingering.h"

nf_fingering nf_fingering_make(uint64_t seed)
{
    nf_fingering fingering = {.random = {seed}, .lanes = {1, 2, 0}, .last_us = -NF_FOREVER};
    for (int lane = 0; lane < NF_DRAFT_FINGERS; lane++) {
        fingering.free_us[lane] = -NF_FOREVER;
    }
    return fingering;
}

static bool is_same_hand(int lane, int other)
{
    return lane / 2 == other / 2;
}

// Penalises quick repeats on one finger, and runs on one hand.
static double strain_cost(const nf_fingering *f, int lane, int64_t at_us)
{
    const double rest = nf_seconds(at_us - f->free_us[lane]);
    if (rest <= 0) {
        return INFINITY;
    }
    const bool is_quick = at_us - f->last_us < 130 * NF_MS;
    const bool alternates = !is_same_hand(lane, f->lanes[0]);
    const bool would_be_third = !alternates && is_same_hand(lane, f->lanes[1]);
    const bool is_beside_hold = f->free_us[lane ^ 1] > at_us;
    return pow(0.25 / rest, 3) + 1.0 * (is_quick && !alternates) + 2.0 * would_be_third +
           1.0 * is_beside_hold;
}

static double repetition_cost(const nf_fingering *f, int lane)
{
    const bool repeats = lane == f->lanes[0];
    const bool trills = lane == f->lanes[1] && f->lanes[0] == f->lanes[2];
    return 2.0 * repeats + 1.5 * trills + 0.7 * f->recent_use[lane];
}

// Higher sounds go to the right.
static double pitch_cost(const nf_fingering *f, int lane, float pitch)
{
    return (pitch - f->last_pitch) * (float)(lane - f->lanes[0]) < 0 ? 0.8 : 0;
}

int nf_fingering_choose(nf_fingering *fingering, const nf_note *note, float pitch)
{
    int best = 0;
    double min = INFINITY;
    for (int lane = 0; lane < NF_DRAFT_FINGERS; lane++) {
        const double jitter = (double)nf_random_between(&fingering->random, 0, 100) / 100;
        const double cost = strain_cost(fingering, lane, note->start.us) +
                            repetition_cost(fingering, lane) + pitch_cost(fingering, lane, pitch) +
                            jitter;
        if (cost < min) {
            min = cost;
            best = lane;
        }
        fingering->recent_use[lane] *= 0.9;
    }
    fingering->recent_use[best] += 1;
    fingering->free_us[best] = note->end.us;
    fingering->lanes[2] = fingering->lanes[1];
    fingering->lanes[1] = fingering->lanes[0];
    fingering->lanes[0] = best;
    fingering->last_us = note->start.us;
    fingering->last_pitch = pitch;
    return best;
}
