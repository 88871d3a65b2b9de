// Finds a chart's pictures: those that it names or, failing that, those that are named as StepMania
// expects, such as "song-bg.png".
#pragma once
#include "chart/chart.h"

typedef enum nf_art_kind {
    NF_ART_BACKGROUND,
    NF_ART_JACKET,
    NF_ART_BANNER,
    NF_ART_KINDS
} nf_art_kind;

typedef struct nf_song_art {
    char *title, *artist;
    char *paths[NF_ART_KINDS]; // NULL for one that it does not have.
} nf_song_art;

// Reads the chart's file. One that cannot be read has no pictures, and its file's name as a title.
nf_song_art nf_song_art_find(const char *chart_path);
void nf_song_art_free(nf_song_art *art);
