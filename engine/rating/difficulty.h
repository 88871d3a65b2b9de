// The difficulty rating of a chart, on one scale for every number of keys.
#pragma once
#include "chart/chart.h"

// 0 with nothing to hit, about 1 for a first-timer's chart, about 10 for a hard arcade chart, and
// 20 or more for the extremes. Always finite. The notes must be sorted; it takes one pass.
double nf_chart_rating(const nf_chart *chart);
