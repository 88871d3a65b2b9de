// A chart file on disk, and the files that it names.
#pragma once
#include "base/problems.h"
#include "core/chart.h"

// Fills `song`, or leaves it empty and returns false.
bool nf_song_load(const char *path, nf_song *song, nf_problems *problems);

// The index of the chart that `choice` names, by difficulty or by number from 1; NULL names the
// first. Returns -1 after listing the choices in an error.
int nf_song_choose(const nf_song *song, const char *path, const char *choice,
                   nf_problems *problems);

// Where a file that the chart at `chart_path` names is. The caller frees the path.
char *nf_song_sibling(const char *chart_path, const char *name);
