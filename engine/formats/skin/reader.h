// What the parts of the skin reader share.
#pragma once
#include "formats/skin/read.h"
#include "formats/text/json_reader.h"

typedef struct nf_skin_reader {
    nf_json json;
    const nf_skin_import *import;
    nf_skin_spec *spec;
} nf_skin_reader;

// The first entry of a list of 1 to `max`, whose length goes in *count; else NULL.
const cJSON *nf_skin_entries(nf_json *json, const cJSON *list, int max, int *count);
bool nf_skin_read_float(nf_skin_reader *in, const cJSON *node, double low, double high, float *out);
// A file's name, or an object. `shared` is an object that has the picture, the cell and the scale
// if this does not, or NULL. `out` holds the defaults.
void nf_skin_read_sprite(nf_skin_reader *in, const cJSON *node, const cJSON *shared,
                         nf_sprite *out);

// Each of these accepts a NULL node, and leaves what the node leaves out.
void nf_skin_read_stage(nf_skin_reader *in, const cJSON *node, nf_stage_spec *stage);
void nf_skin_read_layout(nf_skin_reader *in, const cJSON *node, nf_placement *layout);
void nf_skin_read_fonts(nf_skin_reader *in, const cJSON *node);
void nf_skin_read_life_bar(nf_skin_reader *in, const cJSON *node);
