// What the player asked to play, and that chart read from disk and made ready to draw.
#pragma once
#include "base/problems.h"
#include "core/field.h"
#include "core/judge.h"

typedef struct nf_request {
    const char *path;
    const char *chart; // A difficulty or a number from 1; NULL for the first.
    nf_terms terms;
    bool autoplay;
    const char *report_path; // If set, the result goes there in place of the results screen.
} nf_request;

typedef struct nf_loaded {
    nf_request request; // Its strings are the loaded chart's own.
    char *path, *number;
    nf_song song;
    const nf_chart *chart;
    char *title; // The file's name, if the chart has none.
    char *audio_path;
} nf_loaded;

nf_loaded *nf_load(const nf_request *request, nf_problems *problems); // NULL on failure.
void nf_loaded_free(nf_loaded *loaded);                               // Accepts NULL.

int nf_loaded_number(const nf_loaded *loaded); // The chart's, from 1.
