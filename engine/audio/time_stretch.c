#include "audio/time_stretch.h"

#include <SoundTouchDLL.h>

enum { CHUNK_FRAMES = 1024 };
// SoundTouch's numbers for its settings, which its C header does not name.
enum { SEQUENCE_MS = 3, SEEK_WINDOW_MS = 4, OVERLAP_MS = 5 };

struct nf_time_stretch {
    nf_resampler *resampler;
    HANDLE soundtouch; // NULL when the pitch follows the rate.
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
    nf_time_stretch *stretch = NF_NEW(nf_time_stretch);
    const bool stretches = keeps_pitch && rate != 1;
    stretch->resampler = nf_resampler_create(decoder, silence, stretches ? 1 : rate);
    stretch->rate = rate;
    if (!stretches) {
        return stretch;
    }
    stretch->lead = centred ? -llround(median_lateness_ms(rate) * NF_MIX_RATE / 1000) : 0;
    stretch->soundtouch = soundtouch_createInstance();
    if (!stretch->soundtouch) {
        nf_out_of_memory();
    }
    soundtouch_setChannels(stretch->soundtouch, 2);
    soundtouch_setSampleRate(stretch->soundtouch, NF_MIX_RATE);
    soundtouch_setTempo(stretch->soundtouch, (float)rate);
    // Shorter than its own choice, which scatters attacks twice as far.
    soundtouch_setSetting(stretch->soundtouch, SEQUENCE_MS, 30);
    soundtouch_setSetting(stretch->soundtouch, SEEK_WINDOW_MS, 10);
    soundtouch_setSetting(stretch->soundtouch, OVERLAP_MS, 4);
    return stretch;
}

void nf_time_stretch_destroy(nf_time_stretch *stretch)
{
    if (stretch->soundtouch) {
        soundtouch_destroyInstance(stretch->soundtouch);
    }
    nf_resampler_destroy(stretch->resampler);
    free(stretch);
}

static void pull(nf_time_stretch *stretch, nf_frame *out, size_t count)
{
    size_t done = 0;
    while ((done += soundtouch_receiveSamples(stretch->soundtouch, &out[done].left,
                                              (unsigned)(count - done))) < count) {
        nf_frame chunk[CHUNK_FRAMES];
        stretch->supplied += stretch->ended ? 0 : CHUNK_FRAMES;
        stretch->ended = !nf_resampler_read(stretch->resampler, chunk, CHUNK_FRAMES);
        soundtouch_putSamples(stretch->soundtouch, &chunk->left, CHUNK_FRAMES);
    }
    stretch->produced += (int64_t)count;
}

bool nf_time_stretch_read(nf_time_stretch *stretch, nf_frame *out, size_t count)
{
    if (!stretch->soundtouch) {
        return nf_resampler_read(stretch->resampler, out, count);
    }
    while (stretch->lead < 0) {
        size_t dropped = NF_MIN(count, (size_t)-stretch->lead);
        pull(stretch, out, dropped);
        stretch->lead += (int64_t)dropped;
    }
    const size_t silent = NF_MIN(count, (size_t)stretch->lead);
    memset(out, 0, silent * sizeof *out);
    stretch->lead -= (int64_t)silent;
    if (silent < count) {
        pull(stretch, out + silent, count - silent);
    }
    return !stretch->ended || (double)stretch->produced * stretch->rate < (double)stretch->supplied;
}
