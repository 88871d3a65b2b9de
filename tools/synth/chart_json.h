// Writes charts in Notefall's format: strict JSON, one note a line, positions in exact beats.
#pragma once
#include "chart.h"

#include <stdio.h>

// Writes all of a score's charts as one file. `stem` is the song's path as seen from that file,
// less its ending: the audio is STEM.ogg, and the cover STEM.jpg and STEM-jacket.jpg.
void chart_write_json(FILE *out, const score *song, const char *stem);
