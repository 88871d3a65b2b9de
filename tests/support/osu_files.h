// Builds osu!'s binary files.
#pragma once
#include "base/text.h"

void add_osu_number(nf_text *out, uint64_t number, size_t size);
void add_osu_string(nf_text *out, const char *string); // Accepts NULL.

typedef struct osr_spec {
    const char *frames;
    uint32_t mods;
    const char *lazer_json; // NULL for a replay of stable.
    const char *md5;        // NULL for any.
} osr_spec;

// Played by "Ren" on 2024-01-01, with 6 perfects down to 1 miss. The caller frees it.
nf_text osr_file(osr_spec spec);
