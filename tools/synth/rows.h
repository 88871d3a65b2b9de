// Chooses a chart's rhythm. Each source in turn offers its attacks, the most important first, and
// an attack is taken if there is room around it. So an easy chart keeps a melody's main notes,
// syncopations included, where a fixed grid would keep only what happens to fall on the beat.
#pragma once
#include "chart.h"

// Free the result's `rows`.
chart chart_make(const score *song, const recipe *from);
