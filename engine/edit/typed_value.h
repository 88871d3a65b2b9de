// Reads a number as people type it: `1:05.5`, osu!'s `01:05:500`, `1m 5s`, `500ms`, `2x`, `150%`,
// `1,5`, `180 bpm`, `1/3`, `bar 12`, in any width of digits and with any spacing.
#pragma once
#include "base/basics.h"

// Each is a bit, so that a field can list those that it takes.
typedef enum nf_unit {
    NF_NO_UNIT = 1 << 0,
    NF_UNIT_SECONDS = 1 << 1,
    NF_UNIT_BEATS = 1 << 2,
    NF_UNIT_BARS = 1 << 3,
    NF_UNIT_BPM = 1 << 4,
    NF_UNIT_FACTOR = 1 << 5,
    NF_UNIT_KEYS = 1 << 6,
} nf_unit;

typedef struct nf_typed_value {
    double value; // NAN if nothing but spaces was typed.
    nf_unit unit;
    bool is_fraction; // It was typed with a slash, as a time signature is.
} nf_typed_value;

// Each returns NULL, or why the text cannot be read. A number with no unit is always taken.
const char *nf_read_typed(const char *text, unsigned units, nf_typed_value *out);
// Also takes two values, as in `1 to 2`, `1-2`, `1..2` or `1 > 2`. Given one, `from` is NAN.
const char *nf_read_typed_range(const char *text, unsigned units, nf_typed_value *from,
                                nf_typed_value *to);
