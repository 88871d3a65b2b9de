// S-RANDOM: the modifier that draws a lane for each note.
#pragma once
#include "chart/chart.h"

// The chart must be sorted, and stays so. Scratch notes stay where they are, no note lands in a
// hold, and sounds follow their notes. Stored replays depend on a seed always giving the same
// lanes.
void nf_chart_s_random(nf_chart *chart, uint64_t seed);
