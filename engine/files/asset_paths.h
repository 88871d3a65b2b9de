// Finds the files that a chart names, as Windows would and a little more: in any letter case,
// with backslashes, and under another extension when the audio was recompressed later.
#pragma once
#include "formats/formats.h"

typedef enum nf_media { NF_MEDIA_AUDIO, NF_MEDIA_PICTURE } nf_media;

bool nf_is_named_like(const char *path, nf_media media);

typedef struct nf_finder nf_finder;

// It lists each folder once, so one finder should serve all of a chart's names.
nf_finder *nf_finder_create(const char *chart_path);
void nf_finder_destroy(nf_finder *finder);

// Whether the chart may name a file there at all. `name` has `/` between its folders.
bool nf_finder_may_reach(const nf_finder *finder, const char *name);

// The caller frees these paths. NULL if there is no such file, or none that the chart may reach.
char *nf_finder_find(nf_finder *finder, const char *name, nf_media media);
// The chart's music. StepMania takes any audio in the folder when the name leads nowhere.
char *nf_finder_music(nf_finder *finder, const char *name);
