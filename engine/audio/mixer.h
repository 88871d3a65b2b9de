// The mixer renders one endless run of frames for the audio device, and knows which of them is
// playing now. It never stops: a pause is silence, and a song is a music stream that starts on a
// known frame.
//
// One thread renders; one other does everything else. They share only atomics, so rendering
// neither allocates, locks nor reads the disk.
#pragma once
#include "audio/menu_sounds.h"
#include "audio/music_stream.h"

typedef struct nf_mixer nf_mixer;

nf_mixer *nf_mixer_create(void);
void nf_mixer_destroy(nf_mixer *mixer); // Once nothing renders it.

// Takes ownership of `stream` and starts it as soon as it has sound ready, fading out whatever was
// playing.
void nf_mixer_play(nf_mixer *mixer, nf_music_stream *stream);
// Fades the stream out from the next buffer on.
void nf_mixer_stop(nf_mixer *mixer, int64_t fade_us);
nf_music_stream *nf_mixer_stream(const nf_mixer *mixer); // NULL when stopped.
void nf_mixer_set_gain(nf_mixer *mixer, float gain); // For the present stream and those to come.
void nf_mixer_set_tick_gain(nf_mixer *mixer, float gain);
// Over any stream.
void nf_mixer_play_menu_sound(nf_mixer *mixer, nf_menu_sound_kind kind, float gain);
// Plays a voice of the present stream a fixed delay after its key moved, to the frame. Starting it
// with the next buffer would be sooner on average, but uneven by a whole buffer.
void nf_mixer_play_voice(nf_mixer *mixer, nf_voice voice, int64_t key_wall_us);
void nf_mixer_free_finished(nf_mixer *mixer); // Frees streams that have faded out.

// The song time of the stream that is playing, at a wall time near the present. It stays at the
// stream's start until that is reached, and stands still soon after the device stops asking for
// sound.
int64_t nf_mixer_song_time(const nf_mixer *mixer, int64_t wall_us);
int64_t nf_mixer_last_render_us(const nf_mixer *mixer);
int nf_mixer_dropouts(const nf_mixer *mixer);
int nf_mixer_buffer_frames(const nf_mixer *mixer); // What the device last asked for.

// ---- For the thread that renders

// `wall_us` is the time at which the device asked, plus what was last set below.
void nf_mixer_render(nf_mixer *mixer, nf_frame *out, size_t count, int64_t wall_us);
// For a device that says how long it will be until the frames that it asks for are heard.
void nf_mixer_set_render_ahead(nf_mixer *mixer, int64_t ahead_us);
// Waits until the next render will find its sound decoded, for output with no deadline.
void nf_mixer_wait_for(nf_mixer *mixer, size_t count);
// Another device is about to render: the last one's timing no longer applies.
void nf_mixer_reset_clock(nf_mixer *mixer);
