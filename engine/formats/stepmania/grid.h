// What reading and writing simfiles share.
#pragma once
#include "chart/chart.h"

// StepMania rounds every position to a grid. Working in its rows keeps "12.333" and a note on a
// third of a beat equal, and so keeps notes on the right side of stops and warps.
enum { NF_SM_ROWS_PER_BEAT = 48, NF_SM_ROWS_PER_MEASURE = 4 * NF_SM_ROWS_PER_BEAT };

// Later than any chart, yet a double still tells beats apart to within NF_BEAT_EPSILON.
#define NF_SM_LAST_BEAT 1e6

static inline int64_t nf_sm_row(double beat)
{
    return llrint(NF_CLAMP(beat, -NF_SM_LAST_BEAT, NF_SM_LAST_BEAT) * NF_SM_ROWS_PER_BEAT);
}

static inline double nf_sm_beat(int64_t row)
{
    return (double)row / NF_SM_ROWS_PER_BEAT;
}

// Adds to a list that is filled in order. Of two values on a row, the later wins.
void nf_sm_set(nf_beat_values *list, int64_t row, double value);

// A tempo outside this range is a gimmick, however long it lasts.
static inline bool nf_sm_is_sensible(double bpm)
{
    return bpm >= 30 && bpm <= 1000;
}

// The tempo that lasts longest up to the last note, and so scrolls at the player's speed.
double nf_sm_main_bpm(const nf_chart *chart);

// The difficulty slot that a name, old or new, stands for; else the name itself.
const char *nf_sm_difficulty(const char *name);
