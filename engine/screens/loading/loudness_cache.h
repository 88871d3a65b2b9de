// Evens out loudness between songs. A thread of low priority measures each song the first time
// that it is heard, and keeps the answer in loudness.db.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_loudness_cache nf_loudness_cache;

nf_loudness_cache *nf_loudness_cache_start(const char *home);
void nf_loudness_cache_stop(nf_loudness_cache *loudness_cache);

// Turns to this song, giving up on any other. A preview of cues is measured but not remembered.
void nf_loudness_cache_select(nf_loudness_cache *loudness_cache, const nf_loaded_chart *song,
                              bool is_preview);
// The song's gain; until that is known, one that suits most recordings.
float nf_loudness_cache_gain(const nf_loudness_cache *loudness_cache);
