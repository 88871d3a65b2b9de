// The syntax of skin.ini: "Key: value" lines, under [General], [Fonts] and a [Mania] for each
// number of keys.
#pragma once
#include "chart/chart.h"
#include "formats/text/source.h"

typedef struct nf_ini_line {
    const char *key, *value;
} nf_ini_line;

typedef NF_ARRAY(nf_ini_line) nf_ini_section;

typedef struct nf_skin_ini {
    char *text; // A copy of the source, cut up in place, so `value - text` is an offset.
    nf_ini_section general;                // With [Fonts], whose keys differ from its own.
    nf_ini_section mania[NF_MAX_KEYS + 1]; // By number of keys. Of two alike, the first counts.
} nf_skin_ini;

// Lines that cannot be parsed are skipped, as in osu!: real files are full of banners and notes.
nf_skin_ini nf_skin_ini_split(const nf_source *source);
void nf_skin_ini_free(nf_skin_ini *ini);

// The last value that the key is given, or NULL.
const char *nf_ini_value(const nf_ini_section *section, const char *key);
// One of a value's numbers, which have commas between them.
double nf_ini_number(const nf_ini_section *section, const char *key, int index, double otherwise);
