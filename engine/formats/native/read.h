// Notefall's own chart format, as docs/chart-format.md describes it.
#pragma once
#include "base/problems.h"
#include "core/chart.h"

enum { NF_CHART_FORMAT = 1 };

// Adds the file's charts to `song`, which the caller frees whatever the result. Reports every
// mistake that it finds, and returns whether there was no error.
bool nf_native_read(const char *name, const nf_text *bytes, nf_song *song, nf_problems *problems);
