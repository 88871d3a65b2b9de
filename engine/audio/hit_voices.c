#include "audio/hit_voices.h"

#include "audio/resampler.h"

enum { CHORD_FRAMES = NF_MIX_RATE / 200 };

static int64_t end_frame(const nf_hit_voices *voices, size_t slot)
{
    return voices->slots[slot].start_frame + voices->slots[slot].voice.frames;
}

void nf_hit_voices_start(nf_hit_voices *voices, nf_voice voice, int64_t frame)
{
    size_t chosen = 0;
    for (size_t i = 0; i < NF_MAX_HIT_VOICES; i++) {
        nf_voice *other = &voices->slots[i].voice;
        if (other->samples == voice.samples &&
            llabs(frame - voices->slots[i].start_frame) < CHORD_FRAMES) {
            other->volume = NF_MAX(other->volume, voice.volume);
            return;
        }
        chosen = end_frame(voices, i) < end_frame(voices, chosen) ? i : chosen;
    }
    voices->slots[chosen].voice = voice;
    voices->slots[chosen].start_frame = frame;
}

void nf_hit_voices_mix(const nf_hit_voices *voices, int64_t position, nf_frame *out, size_t count)
{
    for (size_t i = 0; i < NF_MAX_HIT_VOICES; i++) {
        if (end_frame(voices, i) > position) {
            nf_voice_mix_at(voices->slots[i].voice, voices->slots[i].start_frame - position, out,
                            count);
        }
    }
}
