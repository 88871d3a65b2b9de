// The key events of a flawless player. They go through the judge like anyone's. It tires
// only after some two hours of rolls in one lane.
#pragma once
#include "judge/play.h"

nf_inputs nf_autoplay(const nf_chart *chart, const nf_play_options *options);
