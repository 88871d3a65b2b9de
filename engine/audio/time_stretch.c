#include "audio/time_stretch.h"

#include <SoundTouchDLL.h>

enum { CHUNK_FRAMES = 1024 };
// SoundTouch's numbers for its settings, which its C header does not name.
enum { SEQUENCE_MS = 3, SEEK_WINDOW_MS = 4, OVERLAP_MS = 5 };

struct nf_time_stretch {
    nf_resampler *resampler;
    HANDLE touch; // NULL when the pitch follows the rate.
    double rate;
    int64_t lead; // Frames of silence still to add; if negative, frames still to drop.
    int64_t supplied, produced; // Supplied counts only until the file ends.
    bool ended;
};

// How late the settings below leave an attack, in the median: a fit to click tracks at ten
// rates, from 14 ms early at 0.5 to 7 ms late at 2.
static double median_lateness_ms(double rate)
{
    return 14.3 * (1 - 1 / rate);
}

nf_time_stretch *nf_time_stretch_create(nf_decoder *decoder, int64_t silence, double rate,
                                        bool keeps_pitch, bool centred)
{
    nf_time_stretch *stretcher = NF_NEW(nf_time_stretch);
    const bool stretches = keeps_pitch && rate != 1;
    stretcher->resampler = nf_resampler_create(decoder, silence, stretches ? 1 : rate);
    stretcher->rate = rate;
    if (!stretches) {
        return stretcher;
    }
    stretcher->lead = centred ? -llround(median_lateness_ms(rate) * NF_MIX_RATE / 1000) : 0;
    stretcher->touch = soundtouch_createInstance();
    if (!stretcher->touch) {
        nf_out_of_memory();
    }
    soundtouch_setChannels(stretcher->touch, 2);
    soundtouch_setSampleRate(stretcher->touch, NF_MIX_RATE);
    soundtouch_setTempo(stretcher->touch, (float)rate);
    // Shorter than its own choice, which scatters attacks twice as far.
    soundtouch_setSetting(stretcher->touch, SEQUENCE_MS, 30);
    soundtouch_setSetting(stretcher->touch, SEEK_WINDOW_MS, 10);
    soundtouch_setSetting(stretcher->touch, OVERLAP_MS, 4);
    return stretcher;
}

void nf_time_stretch_destroy(nf_time_stretch *stretcher)
{
    if (stretcher->touch) {
        soundtouch_destroyInstance(stretcher->touch);
    }
    nf_resampler_destroy(stretcher->resampler);
    free(stretcher);
}

static void pull(nf_time_stretch *stretcher, nf_frame *out, size_t count)
{
    size_t done = 0;
    while ((done += soundtouch_receiveSamples(stretcher->touch, &out[done].left,
                                              (unsigned)(count - done))) < count) {
        nf_frame chunk[CHUNK_FRAMES];
        stretcher->supplied += stretcher->ended ? 0 : CHUNK_FRAMES;
        stretcher->ended = !nf_resampler_read(stretcher->resampler, chunk, CHUNK_FRAMES);
        soundtouch_putSamples(stretcher->touch, &chunk->left, CHUNK_FRAMES);
    }
    stretcher->produced += (int64_t)count;
}

bool nf_time_stretch_read(nf_time_stretch *stretcher, nf_frame *out, size_t count)
{
    if (!stretcher->touch) {
        return nf_resampler_read(stretcher->resampler, out, count);
    }
    while (stretcher->lead < 0) {
        size_t dropped = NF_MIN(count, (size_t)-stretcher->lead);
        pull(stretcher, out, dropped);
        stretcher->lead += (int64_t)dropped;
    }
    const size_t silent = NF_MIN(count, (size_t)stretcher->lead);
    memset(out, 0, silent * sizeof *out);
    stretcher->lead -= (int64_t)silent;
    if (silent < count) {
        pull(stretcher, out + silent, count - silent);
    }
    return !stretcher->ended ||
           (double)stretcher->produced * stretcher->rate < (double)stretcher->supplied;
}
