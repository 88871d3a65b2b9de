// The JSON chart writer, for Notefall's own format: strict JSON with one note a line, which reads
// back to the same microsecond. A moment is written as its beat if it has one that still converts
// to its time, and else in seconds. The caller frees the text.
#pragma once
#include "chart/chart.h"

// What all the charts share goes at the top. The song must have a chart.
nf_text nf_json_chart_write(const nf_song *song);
// A list for the clipboard, which nf_json_chart_read_notes takes. It leaves the notes' extras out.
nf_text nf_json_chart_write_notes(const nf_chart *chart, const nf_notes *notes);
