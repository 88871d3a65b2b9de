// What a sound file says of itself.
#pragma once
#include "chart/chart.h"

// Sets the title and artist from the file's tags. With no title there, the file's name stands in.
void nf_chart_set_title_from_tags(nf_chart *chart, const char *audio_path);
