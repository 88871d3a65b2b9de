// Autoplay: generates the key events of a perfect play, which are judged like any others. Roll taps
// are capped at 65,536 a lane, about two hours' worth.
#pragma once
#include "judge/play.h"

nf_inputs nf_autoplay(const nf_chart *chart, const nf_play_options *options);
