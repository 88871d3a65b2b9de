// Chooses lanes, a bar at a time, by a beam search for the cheapest way to play the bar. The cost
// has two halves: strain on the hands, and distance from the music. A new bar should follow its
// melody's contour. A repeated bar should use the pattern that it had then, mirrored every other
// time.
#pragma once
#include "chart.h"

void chart_choose_lanes(chart *made, int bar_ticks);
