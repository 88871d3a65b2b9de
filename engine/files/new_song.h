// Saving a song that has just been made, whose charts name their audio by its absolute path.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

bool nf_song_save_as(nf_song *song, const char *path, nf_problems *problems);
// Into a new folder among the player's own songs, with a copy of the audio. Returns the chart's
// path, which the caller frees; on failure it is NULL, and nothing is left behind.
char *nf_song_save_to_library(nf_song *song, const char *home, nf_problems *problems);
