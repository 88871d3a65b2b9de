#include "audio/take.h"

#include "os/clock.h"
#include "os/thread.h"

#include <stdatomic.h>

enum {
    CHUNK_FRAMES = 2048,
    RING_FRAMES = 96 * CHUNK_FRAMES, // Four seconds: longer than a disk takes to wake up.
};
#define REFILL_EVERY_US (100 * NF_MS)
#define DECLICK_US (3 * NF_MS)
#define PREVIEW_FADE_US (250 * NF_MS)

struct nf_take {
    nf_decoder *decoder;
    int64_t first_frame; // In the file.
    double rate;
    bool exact;
    int64_t fade_frames;
    nf_thread *worker;
    nf_bell *bell;
    atomic_bool closing, starved;
    // Frames since the take's start. `played` may pass `decoded`: time does not wait for the disk.
    _Atomic int64_t decoded, played, over_at;
    nf_frame ring[RING_FRAMES];
};

static void fade_in(const nf_take *take, nf_frame *chunk, int64_t position)
{
    for (int64_t i = 0; i < CHUNK_FRAMES && position + i < take->fade_frames; i++) {
        float gain = (float)(position + i) / (float)take->fade_frames;
        chunk[i].left *= gain;
        chunk[i].right *= gain;
    }
}

static void decode_ahead(void *context)
{
    nf_take *take = context;
    if (take->first_frame > 0) {
        nf_decoder_seek(take->decoder, take->first_frame, take->exact);
    }
    nf_resampler *resampler =
        nf_resampler_create(take->decoder, NF_MAX(-take->first_frame, 0), take->rate);
    for (int64_t position = 0; !take->closing;) {
        if (position + CHUNK_FRAMES - take->played > RING_FRAMES) {
            nf_bell_wait(take->bell, REFILL_EVERY_US);
            continue;
        }
        nf_frame *chunk = take->ring + position % RING_FRAMES;
        bool more = nf_resampler_read(resampler, chunk, CHUNK_FRAMES);
        fade_in(take, chunk, position);
        position += CHUNK_FRAMES;
        take->decoded = position;
        if (!more && take->over_at == INT64_MAX) {
            take->over_at = position + 2 * CHUNK_FRAMES; // The resampler still holds a little.
        }
    }
    nf_resampler_destroy(resampler);
}

nf_take *nf_take_create(const nf_take_plan *plan, nf_problems *problems)
{
    nf_decoder *decoder = nf_decoder_open(plan->path, problems);
    if (!decoder) {
        return NULL;
    }
    nf_take *take = NF_NEW(nf_take);
    take->decoder = decoder;
    take->first_frame = llround(nf_seconds(plan->from_us) * nf_decoder_rate(decoder));
    take->rate = plan->rate;
    take->exact = !plan->is_preview;
    if (take->first_frame > 0) {
        take->fade_frames =
            (plan->is_preview ? PREVIEW_FADE_US : DECLICK_US) * NF_MIX_RATE / NF_SECOND;
    }
    take->over_at = INT64_MAX;
    take->bell = nf_bell_create();
    take->worker = nf_thread_start(decode_ahead, take);
    return take;
}

void nf_take_destroy(nf_take *take)
{
    if (!take) {
        return;
    }
    take->closing = true;
    nf_bell_ring(take->bell);
    nf_thread_join(take->worker);
    nf_bell_destroy(take->bell);
    nf_decoder_close(take->decoder);
    free(take);
}

int64_t nf_take_song_time(const nf_take *take, int64_t played_us)
{
    double first_us = (double)take->first_frame * 1e6 / nf_decoder_rate(take->decoder);
    return llround(first_us + (double)played_us * take->rate);
}

bool nf_take_is_over(const nf_take *take)
{
    return take->played >= take->over_at;
}

bool nf_take_starved(const nf_take *take)
{
    return take->starved;
}

bool nf_take_has(const nf_take *take, size_t count)
{
    return take->decoded - take->played >= (int64_t)count;
}

void nf_take_wait_for(nf_take *take, size_t count)
{
    while (!nf_take_has(take, count)) {
        nf_bell_ring(take->bell);
        nf_sleep(200);
    }
}

void nf_take_read(nf_take *take, nf_frame *out, size_t count)
{
    const int64_t position = take->played;
    const int64_t decoded = take->decoded;
    for (int64_t i = 0; i < (int64_t)count; i++) {
        out[i] =
            position + i < decoded ? take->ring[(position + i) % RING_FRAMES] : (nf_frame){0, 0};
    }
    if (position + (int64_t)count > decoded) {
        take->starved = true;
    }
    take->played = position + (int64_t)count;
}
