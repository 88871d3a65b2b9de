// Evens out loudness between songs. A thread of low priority measures each song the first time
// that it is heard, and keeps the answer in loudness.db.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_leveller nf_leveller;

nf_leveller *nf_leveller_start(const char *home);
void nf_leveller_stop(nf_leveller *leveller);

// Turns to this song, giving up on any other. A preview of cues is measured but not remembered.
void nf_leveller_follow(nf_leveller *leveller, const nf_loaded *song, bool is_preview);
// The song's gain; until that is known, one that suits most recordings.
float nf_leveller_gain(const nf_leveller *leveller);
