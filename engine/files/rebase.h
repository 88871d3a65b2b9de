// Rewrites a chart's relative file names when the chart is saved somewhere else.
// Each is found as the chart's own format would find it, and then named as it is on disk.
#pragma once
#include "files/asset_paths.h"

// To absolute paths, and from them. Both paths are of chart files, and neither need exist. A
// missing file keeps pointing to where it should have been.
void nf_chart_locate_files(nf_chart *chart, const char *from_path);
void nf_chart_relate_files(nf_chart *chart, const char *to_path);

// A file's absolute path with links among its folders resolved, which is what ".." counts from.
// Neither it nor its folders need exist. The caller frees it.
char *nf_canonical_path(const char *chart_path);

typedef struct nf_file_name {
    char **name; // In the chart, which owns the string.
    nf_media media;
    bool is_keysound; // Or a background sound.
} nf_file_name;

typedef NF_ARRAY(nf_file_name) nf_file_names;

// All that are not empty. The caller frees the items.
nf_file_names nf_chart_file_names(nf_chart *chart);
