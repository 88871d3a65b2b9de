// A .qua file as it is written. Its keys may come in any order, so all of it is parsed before any
// of it is interpreted.
#pragma once
#include "formats/common/timing_points.h"
#include "formats/text/source.h"

typedef struct nf_quaver_object {
    double start_ms, end_ms, lane; // Lanes count from 1. Each is NAN if it was no number.
    char *group;                   // May be NULL.
    uint32_t source;
    int hit_sounds; // A bit for each nf_hit_kind.
    bool is_mine, has_keysound;
} nf_quaver_object;

enum { NF_QUAVER_NO_OBJECT = -1 };

// A keysound of one of the objects, or a sound effect at a time of its own.
typedef struct nf_quaver_sound {
    double ms, sample, percent; // Samples count from 1.
    int object;
} nf_quaver_sound;

typedef struct nf_quaver_group {
    char *name; // NULL for the map's own.
    double initial_velocity;
    nf_velocities velocities, factors;
    uint16_t index; // Among the chart's groups, once a note has used it.
} nf_quaver_group;

typedef struct nf_quaver_map {
    int keys; // Without the scratch key; 0 if no Mode is given.
    bool has_scratch;
    bool ignores_tempo; // BPMDoesNotAffectScrollVelocity.
    nf_timing_points points;
    nf_quaver_group own;
    NF_ARRAY(nf_quaver_group) groups;
    NF_ARRAY(nf_quaver_object) objects;
    NF_ARRAY(nf_quaver_sound) sounds;
    nf_strings samples;
} nf_quaver_map;

// Fills a zeroed `map`, which the caller frees either way. What needs no interpreting (the title
// and so on) goes straight to `chart`.
bool nf_quaver_parse(nf_source *source, nf_quaver_map *map, nf_chart *chart);
void nf_quaver_map_free(nf_quaver_map *map);
