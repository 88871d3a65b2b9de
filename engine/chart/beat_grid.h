// The beat grid that notes snap to. A `snap` is the number of steps in a beat. A chart with no
// tempo gets a grid of half seconds, and notes placed on it are timed in seconds.
#pragma once
#include "chart/chart.h"

enum { NF_SNAPS = 11 };
extern const int nf_snaps[NF_SNAPS]; // From 1 to 48.

double nf_grid_beat(const nf_chart *chart, nf_moment moment);
nf_moment nf_grid_moment(const nf_chart *chart, double beat);
nf_moment nf_grid_nearest(const nf_chart *chart, nf_moment moment, int snap);
// The grid line `steps` lines away. From between two lines, reaching the first counts as a step.
nf_moment nf_grid_step(const nf_chart *chart, nf_moment from, int snap, int steps);
// The coarsest snap that a moment lies on, as an index into nf_snaps; NF_SNAPS if it is on none.
int nf_grid_snap_of(const nf_chart *chart, nf_moment moment);

typedef struct nf_bar {
    int64_t number; // The bar that starts on beat 0 is 1.
    double first_beat, beats;
} nf_bar;

nf_bar nf_grid_bar(const nf_chart *chart, double beat);
