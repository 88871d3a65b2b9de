// Reads a sound file's title and artist tags.
#pragma once
#include "chart/chart.h"

// Sets the title and artist from the file's tags. With no title there, it uses the file's name.
void nf_chart_set_title_from_tags(nf_chart *chart, const char *audio_path);
