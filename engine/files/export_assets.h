// Copies the sounds and pictures of a converted song: into its archive, or beside its file when the
// chart cannot refer to them where they are. Adding an asset only assigns its name; nothing is
// written until the chart is known to be good.
#pragma once
#include "base/string_map.h"
#include "files/rebase.h"
#include "formats/common/export.h"

typedef struct nf_export_asset {
    char *path; // Where it is, absolute.
    char *name; // What it will be called, with no folder.
} nf_export_asset;

typedef struct nf_export_assets {
    const char *to_path;          // The file being written. Both strings are borrowed.
    const char *temporary_folder; // Resolved, or NULL. Files in it are always copied.
    bool copies_all;
    NF_ARRAY(nf_export_asset) files;
    nf_string_map by_path; // To its place in `files`.
    nf_string_map names;   // Those taken, in folded case, each with the last number put after it.
} nf_export_assets;

// Takes a chart whose file names are absolute, and gives it the names to write.
void nf_export_assets_add(nf_export_assets *exported, nf_chart *chart, nf_export *losses);

// Writes the charts to `to_path`, and the assets in it or beside it. Assets never overwrite.
bool nf_export_assets_write(const nf_export_assets *exported, const nf_export *charts,
                            nf_problems *problems);
void nf_export_assets_free(nf_export_assets *exported);
