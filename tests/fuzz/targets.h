// Each reader of ours, as a function of any bytes at all. What reads is then put to use, as the
// game would use it, and a failed invariant aborts. libFuzzer calls these through tools/fuzz, and
// replay_test.c calls them on the files in seeds/NAME and findings/NAME.
#pragma once
#include "base/text.h"

typedef void fuzz_function(const char *file_name, const nf_text *bytes);

typedef struct fuzz_target {
    const char *name;
    const char *file_name; // What the reader is told that the bytes are called.
    fuzz_function *run;
} fuzz_target;

extern const fuzz_target fuzz_targets[]; // The last has no name.

void fuzz_run(const fuzz_target *target, const void *data, size_t size);
