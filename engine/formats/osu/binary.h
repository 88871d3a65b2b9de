// Reads the little-endian numbers and the strings that osu!'s replays and databases are made of.
// The first failure is reported with its byte offset. After it every read gives zero or nothing.
#pragma once
#include "base/problems.h"

typedef struct nf_osu_binary {
    const char *name;
    const nf_text *bytes;
    nf_problems *problems;
    size_t at;
    bool failed;
} nf_osu_binary;

typedef struct nf_osu_span {
    const char *bytes; // Within the file, so no NUL follows.
    size_t size;
} nf_osu_span;

// `what` names the field in a message, as in "the player's name".
uint64_t nf_osu_binary_number(nf_osu_binary *in, size_t size, const char *what); // Up to 8 bytes.
nf_osu_span nf_osu_binary_bytes(nf_osu_binary *in, uint64_t size, const char *what);
nf_osu_span nf_osu_binary_string(nf_osu_binary *in, const char *what);
// A string as text that is safe to show, cut to a sane length. The caller frees it.
char *nf_osu_binary_name(nf_osu_binary *in, const char *what);

// Reports "at byte <at>: <what> <cause>" unless something failed before, and returns false.
bool nf_osu_binary_fail(nf_osu_binary *in, size_t at, const char *what, const char *cause);
