// Finds the files that a chart names, as Windows would and a little more: in any letter case,
// with backslashes, and under another extension when the audio was recompressed later.
#pragma once
#include "formats/formats.h"

typedef enum nf_media { NF_MEDIA_AUDIO, NF_MEDIA_PICTURE, NF_MEDIA_VIDEO } nf_media;

nf_media nf_media_of_layer_file(const char *name); // A file of a chart's video is either.
bool nf_has_media_extension(const char *path, nf_media media);

typedef struct nf_asset_paths nf_asset_paths;

// It lists each folder once, so use one for all of a chart's names.
nf_asset_paths *nf_asset_paths_create(const char *chart_path);
// Moves on to another chart, and keeps the listings.
void nf_asset_paths_set_chart(nf_asset_paths *assets, const char *chart_path);
void nf_asset_paths_destroy(nf_asset_paths *assets);

// Whether the chart may name a file there at all. `name` has `/` between its folders.
bool nf_asset_paths_allow(const nf_asset_paths *assets, const char *name);

// The caller frees these paths. NULL if there is no such file, or none that the chart may reach.
char *nf_asset_paths_find(nf_asset_paths *assets, const char *name, nf_media media);
// The chart's music. StepMania takes any audio in the folder when the named file is missing.
char *nf_asset_paths_music(nf_asset_paths *assets, const char *name);
// The first file beside the chart that has this extension, which is given in lower case.
char *nf_asset_paths_sibling(nf_asset_paths *assets, const char *extension);
