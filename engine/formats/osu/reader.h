// What the parts of the .osu reader share.
#pragma once
#include "formats/common/import.h"
#include "formats/common/named_cues.h"
#include "formats/common/timing_points.h"
#include "formats/osu/sections.h"

// What a timing point of either kind sets, apart from the tempo and the velocity.
typedef struct nf_osu_control {
    double ms;
    double percent; // The volume of the notes that give none of their own.
    nf_sample_set set;
    uint32_t index;
    bool is_inherited, is_kiai;
} nf_osu_control;

typedef struct nf_osu_reader {
    const nf_import *import;
    nf_source source;
    nf_osu_sections map;
    nf_osu_sections storyboard; // The set's .osb, if it has one.
    nf_chart *chart;
    double shift_ms; // Added to every time in the file.
    double slider_multiplier;
    nf_sample_set sample_set; // For the timing points that give none.
    nf_timing_points points;
    nf_velocities velocities;
    NF_ARRAY(nf_osu_control)
    controls; // In order of time; of those that share one, the last counts.
    nf_named_cues samples;
} nf_osu_reader;

static inline uint32_t nf_osu_offset(const nf_osu_reader *in, const char *place)
{
    return (uint32_t)(place - in->map.text);
}

// In this order: each needs what the one before it has read.
void nf_osu_read_timing_points(nf_osu_reader *in);
void nf_osu_read_hit_objects(nf_osu_reader *in);
void nf_osu_read_kiai(nf_osu_reader *in);
// The background, the video and the storyboard's samples; then turns all samples into cues.
void nf_osu_read_events(nf_osu_reader *in);
