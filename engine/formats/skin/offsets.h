// Puts measured offsets into the text of a skin.json, and leaves every other byte as it was typed.
#pragma once
#include "base/problems.h"
#include "geometry/anchors.h"

typedef struct nf_skin_offsets_spec {
    const char *name; // The skin.json's, for messages.
    const nf_text *bytes;
    bool (*is_target_sheet)(void *context, const char *image);
    void *context;
    const nf_sprite_sheet *sheet;
    const nf_steady_rows *rows;
} nf_skin_offsets_spec;

// Returns how many sprites were given offsets, or 0 after an error. The caller frees `out`.
int nf_skin_set_offsets(const nf_skin_offsets_spec *spec, nf_text *out, nf_problems *problems);
