#include "audio/loudness.h"

#include <ebur128.h>

enum { CHUNK_FRAMES = 4096 };
#define SILENCE_LUFS (-70.0)
#define MAX_GAIN 4.0

bool nf_loudness_measure(nf_track *track, const atomic_bool *cancelled, nf_loudness *out)
{
    // The histogram keeps memory the same for a song of any length.
    ebur128_state *meter = ebur128_init(
        2, NF_MIX_RATE, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM | EBUR128_MODE_SAMPLE_PEAK);
    if (!meter) {
        nf_out_of_memory();
    }
    bool more = true;
    while (more && !*cancelled) {
        nf_frame chunk[CHUNK_FRAMES];
        more = nf_track_read(track, chunk, CHUNK_FRAMES);
        ebur128_add_frames_float(meter, &chunk->left, CHUNK_FRAMES);
    }
    double left = 0;
    double right = 0;
    ebur128_loudness_global(meter, &out->lufs);
    ebur128_sample_peak(meter, 0, &left);
    ebur128_sample_peak(meter, 1, &right);
    ebur128_destroy(&meter);
    *out = (nf_loudness){fmax(out->lufs, SILENCE_LUFS), fmax(left, right)};
    return !more;
}

float nf_loudness_gain(nf_loudness loudness)
{
    if (loudness.lufs <= SILENCE_LUFS) {
        return 1;
    }
    double headroom = NF_CLAMP(1 / loudness.peak, 1, MAX_GAIN);
    return (float)fmin(pow(10, (NF_TARGET_LUFS - loudness.lufs) / 20), headroom);
}
