// An open ZIP file whose directory has been checked: every name stays inside the folder that it
// is joined to, and the sizes are within the limits.
#pragma once
#include "base/problems.h"

enum { NF_MAX_UNPACKED_GIB = 8, NF_MAX_ENTRIES = 100000, NF_MAX_FOLDER_DEPTH = 64 };

// What has been counted against the limits. An archive shares one with the archives inside it.
typedef struct nf_zip_totals {
    uint64_t bytes, entries;
} nf_zip_totals;

typedef struct nf_zip_file {
    char *name; // Relative, in UTF-8, with `/` between folders.
    uint64_t index, size;
    uint32_t crc;
} nf_zip_file;

typedef struct nf_zip {
    struct zip *handle;
    const char *label;           // What messages call it. Borrowed.
    NF_ARRAY(nf_zip_file) files; // In order of name. Folders and __MACOSX entries are left out.
    nf_strings guessed_names;    // By index: what they look like before the charts are consulted.
    // Of the files' guessed names, sizes and CRCs. Folders are named with it, so it may never
    // change.
    uint64_t hash;
    nf_problems *problems;
} nf_zip;

// Close `zip` whatever the result.
bool nf_zip_open(nf_zip *zip, const char *path, const char *label, nf_zip_totals *totals,
                 nf_problems *problems);
void nf_zip_close(nf_zip *zip);

uint32_t nf_zip_crc(const nf_text *bytes); // What an entry with these bytes has as its `crc`.
