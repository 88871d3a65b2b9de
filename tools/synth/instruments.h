// Looks up instruments and their settings by the names that a score uses.
#pragma once
#include "voice.h"

#include <stddef.h>

typedef struct knob {
    const char *name;
    size_t offset; // Into a patch.
    double min, max, initial;
} knob;

patch patch_defaults(void);
const knob *knob_find(const char *name); // NULL when there is none.
double *knob_value(const knob *which, patch *settings);

typedef struct instrument {
    const char *name;
    void (*play)(voice *v);
} instrument;

const instrument *instrument_find(const char *name); // NULL when there is none.
