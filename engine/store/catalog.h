// The songs on offer in song select.
#pragma once
#include "base/problems.h"
#include "core/summary.h"

typedef struct nf_catalog_chart {
    char *difficulty;
    int keys;
    nf_summary summary;
} nf_catalog_chart;

typedef struct nf_catalog_song {
    char *path;
    char *title, *artist, *author;
    char *audio_path;
    int64_t preview_us;
    NF_ARRAY(nf_catalog_chart) charts; // In file order.
} nf_catalog_song;

typedef NF_ARRAY(nf_catalog_song) nf_catalog;

// Adds a chart file, or all those in and below a folder. Returns false if any could not be read.
bool nf_catalog_add(nf_catalog *catalog, const char *path, nf_problems *problems);
void nf_catalog_free(nf_catalog *catalog);
