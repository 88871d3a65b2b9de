// Finds the chart files in and below a folder. It opens none of them.
#pragma once
#include "base/progress.h"
#include "base/text.h"
#include "os/file.h"

typedef struct nf_found {
    char *path;
    nf_file_info info; // Of no kind, if this is a folder that could not be listed.
    size_t root;       // The caller's own number for where it looked.
} nf_found;

typedef NF_ARRAY(nf_found) nf_finds;

// `path` is absolute, and may be one chart file.
void nf_walk(const char *path, size_t root, const atomic_bool *cancelled, nf_finds *out);
void nf_finds_settle(nf_finds *finds); // Sorts by path, and keeps the first of each.
void nf_finds_free(nf_finds *finds);
