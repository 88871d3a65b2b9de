// What BMS and bmson have in common. Each reader turns its file into tempos and a list of hits,
// and from there on the rules are the same.
#pragma once
#include "formats/common/import.h"

// Bounds that no real chart nears, and that keep all arithmetic finite.
#define NF_BMS_MIN_BPM 1e-6
#define NF_BMS_MAX_BPM 1e15
#define NF_BMS_MAX_FACTOR 1e12
enum { NF_BMS_MAX_OBJECTS = NF_MAX_NOTES + NF_MAX_CUES };

// A controller's key layout. Each format has its own numbers for the keys; none is 0.
typedef struct nf_bms_layout {
    uint8_t keys[NF_MAX_KEYS + 1]; // From left to right, then 0.
    uint32_t scratch_lanes;
} nf_bms_layout;

int nf_bms_lane(const nf_bms_layout *layout, int key); // NF_NO_LANE if it has no such key.

// Of hits at the same time and lane, the kind listed first here wins.
typedef enum nf_bms_kind { NF_BMS_NOTE, NF_BMS_MINE, NF_BMS_INVISIBLE } nf_bms_kind;

enum { NF_BMS_SILENT = -1 };

typedef struct nf_bms_hit {
    double beat, end; // A hold ends later than it starts.
    uint32_t source;
    int sound; // An index into the chart's sounds, or NF_BMS_SILENT, as a mine always is.
    int lane;  // A note with NF_NO_LANE is a sound that plays by itself.
    nf_bms_kind kind;
} nf_bms_hit;

typedef NF_ARRAY(nf_bms_hit) nf_bms_hits;

// The width of the windows in percent, for a #RANK. Anything but 0 to 4 is the normal rank.
double nf_bms_rank_percent(double rank);

// Builds the tempo map from timing.bpms, which must not be empty, and timing.stops, which come in
// beats and are left in seconds.
void nf_bms_build_tempo(nf_chart *chart);
void nf_bms_add_scroll(nf_chart *chart, double beat, double speed);
// Returns the new sound's index, or NF_BMS_SILENT if `file` can name no file.
int nf_bms_add_sound(nf_chart *chart, const char *file, int64_t from_us, int64_t length_us);

// Or a video. `known` is as for nf_video_add.
void nf_bms_add_picture(nf_chart *chart, nf_string_map *known, nf_video_layer layer, double beat,
                        const char *file);

// Turns `hits`, which it sorts, into the chart's notes and cues, and finishes the chart.
nf_read_result nf_bms_finish(nf_source *source, nf_chart *chart, const nf_bms_layout *layout,
                             nf_bms_hits *hits);
