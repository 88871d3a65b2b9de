// The scroll position S(t): how far the field has moved by song time t, in seconds of plain
// scrolling. It is the integral of the scroll factor, so it may stand still, run backwards, or
// (over a warp) jump.
#pragma once
#include "chart/chart.h"

typedef struct nf_scroll_point {
    int64_t us;
    double position; // S here...
    double factor;   // ...and its slope until the next point.
} nf_scroll_point;

typedef NF_ARRAY(nf_scroll_point) nf_scroll; // Empty means S(t) = t.

nf_scroll nf_scroll_build(const nf_chart *chart, const nf_scroll_group *group);
double nf_scroll_at(const nf_scroll *scroll, int64_t us);

// The factor that scales the whole group at this time. It is not integrated.
double nf_zoom_at(const nf_scroll_group *group, int64_t us);
