// A parsed BMS file, sorted but not yet interpreted: its definitions, and its objects, each
// with the beat that it falls on.
#pragma once
#include "chart/chart.h"
#include "formats/bms/preprocessor.h"

enum { NF_BMS_IDS = 62 * 62, NF_BMS_MEASURES = 1000 };

// What a channel's objects do.
typedef enum nf_bms_role {
    NF_BMS_BACKGROUND,
    NF_BMS_HEX_BPM,
    NF_BMS_BPM,
    NF_BMS_STOP,
    NF_BMS_SCROLL,
    NF_BMS_SPEED,
    // These are pictures, in the order of nf_video_layer.
    NF_BMS_BGA,
    NF_BMS_OVERLAY,
    NF_BMS_MISS,
    // These belong to a key.
    NF_BMS_KEY_NOTE,
    NF_BMS_KEY_INVISIBLE,
    NF_BMS_KEY_LONG,
    NF_BMS_KEY_MINE,
} nf_bms_role;

typedef struct nf_bms_object {
    double beat, slot_end; // Its slot lasts until the next one of its line starts.
    uint32_t source;
    uint16_t id;
    uint8_t role; // An nf_bms_role.
    uint8_t key;  // As the channels of plain notes are numbered, 11 to 29; else 0.
} nf_bms_object;

typedef struct nf_bms_number {
    double value;
    bool is_defined;
} nf_bms_number;

typedef struct nf_bms_document {
    nf_source *source;
    const nf_bms_script *script;
    int base;
    bool without_pictures;
    // These point into the script, and are NULL if never defined.
    const char *wavs[NF_BMS_IDS], *bmps[NF_BMS_IDS];
    nf_bms_number bpms[NF_BMS_IDS], stops[NF_BMS_IDS], scrolls[NF_BMS_IDS], speeds[NF_BMS_IDS];
    bool ends_hold[NF_BMS_IDS]; // By #LNOBJ.
    double measure_beats[NF_BMS_MEASURES], measure_starts[NF_BMS_MEASURES + 1];
    NF_ARRAY(nf_bms_object) objects; // By role, then key, then beat.
} nf_bms_document;

// Borrows its arguments. NULL, with an error, if the file is past a limit.
nf_bms_document *nf_bms_document_read(nf_source *source, const nf_bms_script *script,
                                      bool without_pictures);
void nf_bms_document_free(nf_bms_document *document); // Accepts NULL.

// The value of the last "#name value" that has one, or NULL.
const char *nf_bms_header(const nf_bms_document *document, const char *name);
double nf_bms_header_number(const nf_bms_document *document, const char *name, double otherwise);

static inline bool nf_bms_is_picture(const nf_bms_object *object)
{
    return object->role >= NF_BMS_BGA && object->role <= NF_BMS_MISS;
}
