// What the two halves of the skin reader share.
#pragma once
#include "formats/skin/read.h"
#include "formats/text/json_reader.h"

typedef struct nf_skin_reader {
    nf_json json;
    const nf_skin_import *import;
    nf_skin_spec *spec;
} nf_skin_reader;

bool nf_skin_read_float(nf_skin_reader *in, const cJSON *node, double low, double high, float *out);
// A file's name, or an object. `shared` is an object that has the picture, the cell and the scale
// if this does not, or NULL. `out` holds the defaults.
void nf_skin_read_sprite(nf_skin_reader *in, const cJSON *node, const cJSON *shared,
                         nf_sprite *out);
