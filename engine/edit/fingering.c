#include "edit/fingering.h"

nf_fingering nf_fingering_make(uint64_t seed)
{
    nf_fingering fingering = {.random = {seed}, .lanes = {1, 2, 0}, .last_us = -NF_FOREVER};
    for (int lane = 0; lane < NF_FINGERS; lane++) {
        fingering.free_us[lane] = -NF_FOREVER;
    }
    return fingering;
}

static bool are_one_hand(int lane, int other)
{
    return lane / 2 == other / 2;
}

// A finger wants a rest between notes, and a hand wants the other to take its turn.
static double strain(const nf_fingering *f, int lane, int64_t at_us)
{
    const double rest = nf_seconds(at_us - f->free_us[lane]);
    if (rest <= 0) {
        return INFINITY;
    }
    const bool is_quick = at_us - f->last_us < 130 * NF_MS;
    const bool takes_turn = !are_one_hand(lane, f->lanes[0]);
    const bool would_be_third = !takes_turn && are_one_hand(lane, f->lanes[1]);
    const bool is_beside_hold = f->free_us[lane ^ 1] > at_us;
    return pow(0.25 / rest, 3) + 1.0 * (is_quick && !takes_turn) + 2.0 * would_be_third +
           1.0 * is_beside_hold;
}

static double dullness(const nf_fingering *f, int lane)
{
    const bool repeats = lane == f->lanes[0];
    const bool trills = lane == f->lanes[1] && f->lanes[0] == f->lanes[2];
    return 2.0 * repeats + 1.5 * trills + 0.7 * f->wear[lane];
}

// Higher sounds go to the right.
static double against_melody(const nf_fingering *f, int lane, float pitch)
{
    return (pitch - f->last_pitch) * (float)(lane - f->lanes[0]) < 0 ? 0.8 : 0;
}

int nf_fingering_choose(nf_fingering *fingering, const nf_note *note, float pitch)
{
    int best = 0;
    double min = INFINITY;
    for (int lane = 0; lane < NF_FINGERS; lane++) {
        const double whim = (double)nf_random_between(&fingering->random, 0, 100) / 100;
        const double cost = strain(fingering, lane, note->start.us) + dullness(fingering, lane) +
                            against_melody(fingering, lane, pitch) + whim;
        if (cost < min) {
            min = cost;
            best = lane;
        }
        fingering->wear[lane] *= 0.9;
    }
    fingering->wear[best] += 1;
    fingering->free_us[best] = note->end.us;
    fingering->lanes[2] = fingering->lanes[1];
    fingering->lanes[1] = fingering->lanes[0];
    fingering->lanes[0] = best;
    fingering->last_us = note->start.us;
    fingering->last_pitch = pitch;
    return best;
}
