// Internal to the JSON chart writer: the helpers that its files share.
#pragma once
#include "formats/json/limits.h"
#include "formats/text/json_writer.h"

void nf_write_beat(nf_json_writer *out, const char *key, double beat); // Exact, and maybe "4 1/3".
void nf_write_time(nf_json_writer *out, const char *key, int64_t us);  // With no ".0".
void nf_write_extras(nf_json_writer *out, const char *members);

// The first writes "beat" or "time" and returns its number. The second writes a "length" in the
// same unit, if there is any.
double nf_write_start(nf_json_writer *out, const nf_chart *chart, nf_moment from, nf_moment until);
void nf_write_length(nf_json_writer *out, const nf_chart *chart, nf_moment from, nf_moment until);

// Each writes the value of one member of a chart, or nothing if the default will do.
typedef void nf_member_writer(nf_json_writer *out, const nf_chart *chart);
nf_member_writer nf_write_bpms, nf_write_meters, nf_write_stops, nf_write_delays, nf_write_warps,
    nf_write_scroll, nf_write_zoom, nf_write_groups, nf_write_kiai, nf_write_bookmarks,
    nf_write_sounds, nf_write_cues, nf_write_video, nf_write_notes, nf_write_fakes;
