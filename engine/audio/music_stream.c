#include "audio/music_stream.h"

#include "os/clock.h"
#include "os/thread.h"

enum {
    CHUNK_FRAMES = 2048,
    RING_FRAMES = 96 * CHUNK_FRAMES, // Four seconds: longer than a disk takes to wake up.
    MAX_STRIKES = 256,
    MAX_VOICES = 512,
};
#define REFILL_EVERY_US (100 * NF_MS)

struct nf_take {
    nf_track *track;
    nf_thread *worker;
    nf_bell *bell;
    atomic_bool closing, starved;
    // Frames since the take's start. `played` may pass `decoded`: time does not wait for the disk.
    _Atomic int64_t decoded, played, over_at;
    nf_frame ring[RING_FRAMES];
    // Keysounds come through a ring of their own, and then are the playing thread's.
    atomic_size_t struck, taken;
    nf_voice strikes[MAX_STRIKES];
    nf_voice voices[MAX_VOICES];
    size_t voice_count;
    atomic_bool hit;
    nf_voice hit_sound;
};

static void decode_ahead(void *context)
{
    nf_take *take = context;
    for (int64_t position = 0; !take->closing;) {
        if (position + CHUNK_FRAMES - take->played > RING_FRAMES) {
            nf_bell_wait(take->bell, REFILL_EVERY_US);
            continue;
        }
        bool more = nf_track_read(take->track, take->ring + position % RING_FRAMES, CHUNK_FRAMES);
        position += CHUNK_FRAMES;
        take->decoded = position;
        if (!more && take->over_at == INT64_MAX) {
            take->over_at = position;
        }
    }
}

nf_take *nf_take_create(const nf_track_plan *plan, nf_problems *problems)
{
    nf_track *track = nf_track_open(plan, problems);
    if (!track) {
        return NULL;
    }
    nf_take *take = NF_NEW(nf_take);
    take->track = track;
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
    nf_track_close(take->track);
    free(take);
}

int64_t nf_take_song_time(const nf_take *take, int64_t played_us)
{
    return nf_track_song_time(take->track, played_us);
}

bool nf_take_is_over(const nf_take *take)
{
    return take->played >= take->over_at;
}

bool nf_take_starved(const nf_take *take)
{
    return take->starved;
}

void nf_take_strike(nf_take *take, nf_voice voice)
{
    if (take->struck - take->taken < MAX_STRIKES) {
        take->strikes[take->struck % MAX_STRIKES] = voice;
        take->struck++;
    }
}

void nf_take_tick(nf_take *take)
{
    take->hit = true;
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

static void start_voice(nf_take *take, nf_voice voice)
{
    size_t slot = 0;
    while (slot < take->voice_count && !(voice.cuts && take->voices[slot].sound == voice.sound)) {
        slot++;
    }
    slot %= MAX_VOICES; // When all are busy, one gives way.
    take->voices[slot] = voice;
    take->voice_count = NF_MAX(take->voice_count, slot + 1);
}

static void mix_voices(nf_take *take, nf_frame *out, size_t count)
{
    for (; take->taken < take->struck; take->taken++) {
        start_voice(take, take->strikes[take->taken % MAX_STRIKES]);
    }
    for (size_t i = take->voice_count; i-- > 0;) {
        nf_voice_mix(&take->voices[i], out, count);
        if (take->voices[i].frames == 0) {
            take->voices[i] = take->voices[--take->voice_count];
        }
    }
}

static void mix_ticks(nf_take *take, int64_t position, nf_frame *out, size_t count)
{
    memset(out, 0, count * sizeof *out);
    nf_track_mix_ticks(take->track, position, out, count);
    if (atomic_exchange(&take->hit, false)) {
        take->hit_sound = nf_track_tick(take->track);
    }
    if (take->hit_sound.frames > 0) {
        nf_voice_mix(&take->hit_sound, out, count);
    }
}

void nf_take_read(nf_take *take, nf_frame *music, nf_frame *ticks, size_t count)
{
    const int64_t position = take->played;
    const int64_t decoded = take->decoded;
    for (int64_t i = 0; i < (int64_t)count; i++) {
        music[i] =
            position + i < decoded ? take->ring[(position + i) % RING_FRAMES] : (nf_frame){0, 0};
    }
    if (position + (int64_t)count > decoded) {
        take->starved = true;
    }
    take->played = position + (int64_t)count;
    mix_voices(take, music, count);
    mix_ticks(take, position, ticks, count);
}
