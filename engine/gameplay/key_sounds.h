// The sounds that a lane's key makes, in live play and in an exported replay alike.
#pragma once
#include "audio/track.h"

enum { NF_MAX_SOUND_LAYERS = 16 }; // From each bank.

typedef struct nf_key_sounds {
    nf_voice items[2 * NF_MAX_SOUND_LAYERS];
    size_t count;
} nf_key_sounds;

// The track's keysounds and hit sounds: those at `song_us` if `exact`, else the lane's nearest.
nf_key_sounds nf_key_sounds_at(const nf_track_spec *track, int lane, int64_t song_us, bool exact);
