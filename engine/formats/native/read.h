// Notefall's own chart format, as docs/chart-format.md describes it.
#pragma once
#include "formats/import.h"

enum { NF_CHART_FORMAT = 1 };

// Reports every mistake that it finds. JSON that is plainly something else is foreign.
nf_chart_reader nf_native_read;
