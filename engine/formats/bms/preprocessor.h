// The BMS preprocessor. It lists the lines that start with `#`, less those that #RANDOM and #SWITCH
// leave out.
#pragma once
#include "formats/text/source.h"

typedef struct nf_bms_script {
    char *text;                  // A copy of the source's, with a NUL after each trimmed line.
    NF_ARRAY(uint32_t) commands; // The offset of each one's `#`.
    bool is_seeded;              // The result depends on the random seed.
} nf_bms_script;

nf_bms_script nf_bms_script_read(const nf_source *source, uint64_t seed);
void nf_bms_script_free(nf_bms_script *script);

// What follows "#name" in `command`, or NULL if it is another command.
const char *nf_bms_argument(const char *command, const char *name);
// The value after a command's name. As in beatoraja, any one character parts them. NULL if the name
// is only the start of a longer one.
const char *nf_bms_skip_separator(const char *rest);
