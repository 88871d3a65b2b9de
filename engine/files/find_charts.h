// Finds the chart files in and below a folder. It opens none of them.
#pragma once
#include "base/progress.h"
#include "base/text.h"
#include "os/file.h"

typedef struct nf_found_file {
    char *path;
    nf_file_info info; // Its kind is NF_FILE_NONE if this is a folder that could not be listed.
    size_t root;       // The caller's own number for where it looked.
} nf_found_file;

typedef NF_ARRAY(nf_found_file) nf_found_files;

// `path` is absolute, and may be one chart file.
void nf_find_chart_files(const char *path, size_t root, const atomic_bool *cancelled,
                         nf_found_files *out);
// Only those in the folder itself, sorted.
void nf_find_charts_in(const char *folder, nf_found_files *out);
// As nf_find_chart_files, with the archives that lie among them.
void nf_find_charts_and_archives(const char *path, size_t root, const atomic_bool *cancelled,
                                 nf_found_files *out);
// Sorts by path, and keeps the first of each.
void nf_found_files_sort_unique(nf_found_files *files);
void nf_found_files_free(nf_found_files *files);
