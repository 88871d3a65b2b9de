#include "gameplay/key_sounds.h"

nf_key_sounds nf_key_sounds_at(const nf_track_spec *track, int lane, int64_t song_us, bool exact)
{
    const nf_sample_bank *banks[] = {track->bank,
                                     track->with_hit_sounds ? track->hit_sounds : NULL};
    nf_key_sounds sounds = {0};
    for (size_t i = 0; i < NF_COUNT(banks); i++) {
        if (banks[i]) {
            sounds.count += nf_sample_bank_keysounds(
                banks[i], lane, song_us, exact, sounds.items + sounds.count, NF_MAX_SOUND_LAYERS);
        }
    }
    return sounds;
}
