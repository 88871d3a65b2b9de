// Another game's file cannot say which decoder it was timed against, so a chart that goes there
// must be moved to suit that game's.
#pragma once
#include "core/chart.h"

// Moves the chart so that it sounds the same under `start`. Its file names must be absolute; one
// that cannot be read counts as no MP3. Returns how many keysounds will now sound early or late,
// since they cannot move apart from their notes.
size_t nf_chart_change_mp3_start(nf_chart *chart, nf_mp3_start start);
