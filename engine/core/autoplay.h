// The key events of a flawless player. They go through the judge like anyone's.
#pragma once
#include "core/play.h"

nf_inputs nf_autoplay(const nf_chart *chart, const nf_terms *terms);
