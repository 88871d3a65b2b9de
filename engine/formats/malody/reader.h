// What the parts of the .mc reader share.
#pragma once
#include "formats/common/import.h"
#include "formats/common/named_cues.h"
#include "formats/text/json_reader.h"

#define NF_MALODY_MAX_MS (NF_MAX_HOURS * 3600e3)

typedef struct nf_malody_reader {
    nf_json json;
    nf_chart *chart;
    const cJSON *music; // Its entry among the notes; may be NULL.
    nf_named_cues cues;
} nf_malody_reader;

// Loops over one of the lists at the top of the file.
#define NF_EACH_MALODY_ENTRY(in, entry, key)                                                       \
    for (const cJSON *(entry) = nf_json_first(&(in)->json, nf_json_member((in)->json.root, key));  \
         (entry); (entry) = (entry)->next)

// [a, b, c] is beat a + b/c. Like the getters of nf_json, it accepts NULL and reports a bad value.
bool nf_malody_beat(nf_malody_reader *in, const cJSON *node, double *out);

// Builds the tempo map, and sets the offset by the music. False if there is no tempo.
bool nf_malody_read_tempo(nf_malody_reader *in);
void nf_malody_read_effects(nf_malody_reader *in);
