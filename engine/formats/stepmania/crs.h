// StepMania's course files. #PASSMARK, an accuracy in percent, is our own addition.
#pragma once
#include "base/problems.h"

enum { NF_MAX_CRS_MIB = 1, NF_MAX_CRS_ENTRIES = 1000 };

typedef struct nf_crs_entry {
    char *pack; // Empty for any.
    char *song; // Its folder or title; "*" for a random one; "BEST2" for the second most played.
    char *difficulty; // A name, or a range of levels such as "5..8". Empty for any.
} nf_crs_entry;

typedef struct nf_crs {
    char *name;
    double pass_mark;
    NF_ARRAY(nf_crs_entry) entries;
    bool has_unused_rules; // It asks for lives, a time limit or modifiers.
} nf_crs;

// On failure `out` is empty.
bool nf_crs_read(const char *file_name, const nf_text *bytes, nf_crs *out, nf_problems *problems);
void nf_crs_free(nf_crs *crs);
