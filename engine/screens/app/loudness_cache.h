// Evens out loudness between songs. A job measures each song the first time that it is heard, and
// keeps the result in loudness.db.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_loudness_cache nf_loudness_cache;

nf_loudness_cache *nf_loudness_cache_open(const char *home);
void nf_loudness_cache_close(nf_loudness_cache *cache);

// Switches to this song, cancelling any other. A preview of keysounds is measured but not stored.
void nf_loudness_cache_select(nf_loudness_cache *cache, const nf_loaded_chart *song,
                              bool is_preview);
void nf_loudness_cache_update(nf_loudness_cache *cache); // Once a frame.
// The selected song's gain; until that is known, one that suits most recordings.
float nf_loudness_cache_gain(const nf_loudness_cache *cache);
