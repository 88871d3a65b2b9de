// MP3 decoders disagree on where a file starts. Another game's chart cannot say which one it was
// timed against, so a chart exported to that game must be shifted to suit its decoder.
#pragma once
#include "chart/chart.h"

// How much later a sound comes on the clock of `mp3_start` than on the gapless decoder's. It is 0
// for anything but an MP3.
int64_t nf_audio_lead_us(const char *path, nf_mp3_start mp3_start);

// Moves the chart so that it sounds the same under `start`. Its file names must be absolute; one
// that cannot be read counts as no MP3. Returns how many keysounds will now sound early or late,
// since they cannot move apart from their notes.
size_t nf_chart_change_mp3_start(nf_chart *chart, nf_mp3_start start);
