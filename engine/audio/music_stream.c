#include "audio/music_stream.h"

#include "os/clock.h"
#include "os/thread.h"

enum {
    CHUNK_FRAMES = 2048,
    RING_FRAMES = 96 * CHUNK_FRAMES, // Four seconds: longer than a disk takes to wake up.
    KEYSOUND_QUEUE = 256,
    MAX_VOICES = 512,
};
#define REFILL_EVERY_US (100 * NF_MS)

typedef struct queued_voice {
    nf_voice voice;
    int64_t frame;
} queued_voice;

struct nf_music_stream {
    nf_track *track;
    nf_thread *worker;
    nf_wakeup *wakeup;
    atomic_bool closing, starved;
    // Frames since the stream's start. `played` may pass `decoded`: the song goes on if decoding is
    // late.
    _Atomic int64_t decoded, played, end_frame;
    nf_frame ring[RING_FRAMES];
    // Keysounds reach the audio thread through a queue. From there on it owns them.
    atomic_size_t keysounds_queued, keysounds_started;
    queued_voice keysounds[KEYSOUND_QUEUE];
    nf_voice voices[MAX_VOICES];
    size_t voice_count;
};

static void decode_ahead(void *context)
{
    nf_music_stream *stream = context;
    for (int64_t position = 0; !stream->closing;) {
        if (position + CHUNK_FRAMES - stream->played > RING_FRAMES) {
            nf_wakeup_wait(stream->wakeup, REFILL_EVERY_US);
            continue;
        }
        bool more =
            nf_track_read(stream->track, stream->ring + position % RING_FRAMES, CHUNK_FRAMES);
        position += CHUNK_FRAMES;
        stream->decoded = position;
        if (!more && stream->end_frame == INT64_MAX) {
            stream->end_frame = position;
        }
    }
}

nf_music_stream *nf_music_stream_create(const nf_track_spec *spec, nf_problems *problems)
{
    nf_track *track = nf_track_open(spec, problems);
    if (!track) {
        return NULL;
    }
    nf_music_stream *stream = NF_NEW(nf_music_stream);
    stream->track = track;
    stream->end_frame = INT64_MAX;
    stream->wakeup = nf_wakeup_create();
    stream->worker = nf_thread_start(decode_ahead, stream);
    return stream;
}

void nf_music_stream_destroy(nf_music_stream *stream)
{
    if (!stream) {
        return;
    }
    stream->closing = true;
    nf_wakeup_signal(stream->wakeup);
    nf_thread_join(stream->worker);
    nf_wakeup_destroy(stream->wakeup);
    nf_track_close(stream->track);
    free(stream);
}

int64_t nf_music_stream_song_time(const nf_music_stream *stream, int64_t played_us)
{
    return nf_track_song_time(stream->track, played_us);
}

bool nf_music_stream_is_over(const nf_music_stream *stream)
{
    return stream->played >= stream->end_frame;
}

bool nf_music_stream_starved(const nf_music_stream *stream)
{
    return stream->starved;
}

void nf_music_stream_play_voice(nf_music_stream *stream, nf_voice voice, int64_t frame)
{
    if (stream->keysounds_queued - stream->keysounds_started < KEYSOUND_QUEUE) {
        stream->keysounds[stream->keysounds_queued % KEYSOUND_QUEUE] = (queued_voice){voice, frame};
        stream->keysounds_queued++;
    }
}

nf_voice nf_music_stream_tick(const nf_music_stream *stream)
{
    nf_voice tick = nf_track_tick(stream->track);
    tick.is_hit_sound = true;
    return tick;
}

bool nf_music_stream_is_buffered(const nf_music_stream *stream, size_t count)
{
    return stream->decoded - stream->played >= (int64_t)count;
}

void nf_music_stream_wait_for(nf_music_stream *stream, size_t count)
{
    while (!nf_music_stream_is_buffered(stream, count)) {
        nf_wakeup_signal(stream->wakeup);
        nf_sleep(200);
    }
}

static void start_voice(nf_music_stream *stream, nf_voice voice)
{
    size_t slot = 0;
    while (slot < stream->voice_count &&
           !(voice.cuts && stream->voices[slot].sound == voice.sound)) {
        slot++;
    }
    slot %= MAX_VOICES; // When all are busy, the first is replaced.
    stream->voices[slot] = voice;
    stream->voice_count = NF_MAX(stream->voice_count, slot + 1);
}

static void mix_voices(nf_music_stream *stream, nf_frame *out, size_t count)
{
    for (size_t i = stream->voice_count; i-- > 0;) {
        nf_voice_mix(&stream->voices[i], out, count);
        if (stream->voices[i].frames == 0) {
            stream->voices[i] = stream->voices[--stream->voice_count];
        }
    }
}

// The buffer is split at each voice that is due in it, so that it starts on its own frame.
static void mix_keysounds(nf_music_stream *stream, int64_t position, nf_frame *out, size_t count)
{
    size_t done = 0;
    for (; stream->keysounds_started < stream->keysounds_queued; stream->keysounds_started++) {
        const queued_voice next = stream->keysounds[stream->keysounds_started % KEYSOUND_QUEUE];
        if (next.frame >= position + (int64_t)count) {
            break;
        }
        const size_t start = (size_t)NF_MAX(next.frame - position, (int64_t)done);
        mix_voices(stream, out + done, start - done);
        done = start;
        if (next.voice.is_hit_sound) {
            nf_track_start_hit_sound(stream->track, next.voice, position + (int64_t)start);
        } else {
            start_voice(stream, next.voice);
        }
    }
    mix_voices(stream, out + done, count - done);
}

void nf_music_stream_read(nf_music_stream *stream, nf_frame *music, nf_frame *ticks, size_t count)
{
    const int64_t position = stream->played;
    const int64_t decoded = stream->decoded;
    for (int64_t i = 0; i < (int64_t)count; i++) {
        music[i] =
            position + i < decoded ? stream->ring[(position + i) % RING_FRAMES] : (nf_frame){0, 0};
    }
    if (position + (int64_t)count > decoded) {
        stream->starved = true;
    }
    stream->played = position + (int64_t)count;
    mix_keysounds(stream, position, music, count);
    memset(ticks, 0, count * sizeof *ticks);
    nf_track_mix_ticks(stream->track, position, ticks, count);
}
