// A music stream plays a track from one time on, at one rate. Starting, seeking and resuming each
// make a new stream, so the song time of every frame is known exactly. A thread decodes a few
// seconds ahead into a ring buffer, which the audio callback reads without waiting, locking or
// allocating.
#pragma once
#include "audio/track.h"

typedef struct nf_music_stream nf_music_stream;

// NULL on failure.
nf_music_stream *nf_music_stream_create(const nf_track_spec *spec, nf_problems *problems);
void nf_music_stream_destroy(nf_music_stream *stream); // Accepts NULL.

// The song time at `played_us` of real time into the stream.
int64_t nf_music_stream_song_time(const nf_music_stream *stream, int64_t played_us);
bool nf_music_stream_is_over(const nf_music_stream *stream); // All of the song has been played.
// Whether decoding ever fell behind. The stream keeps time through it, but the sound has a gap.
bool nf_music_stream_starved(const nf_music_stream *stream);
// Starts a keysound or a hit sound of its track at this frame of the stream, or with the next
// buffer if that has been mixed.
void nf_music_stream_play_voice(nf_music_stream *stream, nf_voice voice, int64_t frame);
nf_voice nf_music_stream_tick(const nf_music_stream *stream); // The game's own hit sound.

// ---- For the one thread that plays it

// Whether the next `count` frames are decoded.
bool nf_music_stream_is_buffered(const nf_music_stream *stream, size_t count);
// Blocks: not for a real device's callback.
void nf_music_stream_wait_for(nf_music_stream *stream, size_t count);
// Fills both.
void nf_music_stream_read(nf_music_stream *stream, nf_frame *music, nf_frame *ticks, size_t count);
