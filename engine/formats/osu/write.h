// Writes osu!mania maps: one .osu file for each chart, named so that they sort in the song's order.
#pragma once
#include "formats/common/export.h"

nf_chart_writer nf_osu_write;

// The lines of [TimingPoints].
void nf_osu_write_timing(nf_text *text, const nf_chart *chart, nf_export *out);
