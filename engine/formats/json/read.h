// The JSON chart loader: reads Notefall's own chart format, which docs/chart-format.md describes.
// Start at nf_json_chart_read in read.c. The syntax is parsed by cJSON, through formats/text.
#pragma once
#include "formats/common/import.h"

enum { NF_CHART_FORMAT = 1 };

// Reports every mistake that it finds. JSON that is clearly not a chart is NF_READ_UNSUPPORTED.
nf_chart_reader nf_json_chart_read;

// Notes from the clipboard: a list of entries as "notes" has them, or such entries with no brackets
// around them. They are placed by `chart`'s tempo and must fit its lanes and groups. Sets `out`,
// which the caller frees, to the notes in order, each with a `source` of 0; or to none on failure.
bool nf_json_chart_read_notes(const nf_text *text, const nf_chart *chart, nf_notes *out,
                              nf_problems *problems);
