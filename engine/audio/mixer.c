#include "audio/mixer.h"

#include "audio/audio_clock.h"

#include <stdatomic.h>

enum {
    SLOTS = 8,
    MENU_SOUNDS = 4,
    BLOCK_FRAMES = 512,
    MAX_KEY_WAIT_FRAMES = NF_MIX_RATE / 50,
    PREBUFFER_FRAMES = NF_MIX_RATE / 4, // Decoded before a stream starts.
};
#define NOT_STARTED INT64_MAX
#define REPLACE_FADE_US (5 * NF_MS)
#define GAIN_STEP (1.0F / 2400)       // A volume change takes at most 50 ms, and does not click.
#define LIMITER_RELEASE (1.0F / 4800) // About a tenth of a second.
// How far the clock runs on past the last frame mixed. Without an end to it, a key pressed while
// the device is frozen would be judged as late as the freeze is long.
#define MAX_EXTRAPOLATION_US (100 * NF_MS)
// For a key to get from the window system to the mixer, and for a callback to come early.
#define KEY_MARGIN_US 700

// A slot holds one music stream, and goes through these states in order. The rendering thread
// changes FADING to FINISHED; the controlling thread makes every other change.
typedef enum slot_state { EMPTY, PLAYING, FADING, FINISHED } slot_state;

typedef struct slot {
    _Atomic slot_state state;
    nf_music_stream *stream;
    _Atomic float target_gain;
    float fade_step;
    _Atomic int64_t start_frame; // Among the mixer's frames.
    float gain, fade;            // Rendering thread only.
} slot;

struct nf_mixer {
    slot slots[SLOTS];
    slot *current;
    nf_music_stream *waiting; // For a free slot. All may be fading while the device is stalled.
    float gain;
    _Atomic float tick_gain, menu_sound_gain;
    _Atomic nf_menu_sound_kind next_menu_sound;
    nf_menu_sound menu_sounds[MENU_SOUNDS]; // Rendering thread only, newest first.
    float ceiling;                          // The limiter divides by this.
    nf_audio_clock clock; // Rendering thread only. Its results are published below.
    _Atomic int64_t mixed, origin_us, last_render_us;
    _Atomic int64_t ahead_us; // The most that nf_mixer_set_render_ahead has lately been given.
    atomic_int dropouts, buffer_frames;
};

static int64_t frames_to_us(int64_t frames)
{
    return (frames * NF_SECOND + NF_MIX_RATE / 2) / NF_MIX_RATE;
}

// ---- Control

nf_mixer *nf_mixer_create(void)
{
    nf_mixer *mixer = NF_NEW(nf_mixer);
    mixer->gain = 1;
    mixer->tick_gain = 1;
    return mixer;
}

void nf_mixer_destroy(nf_mixer *mixer)
{
    for (int i = 0; i < SLOTS; i++) {
        nf_music_stream_destroy(mixer->slots[i].stream);
    }
    nf_music_stream_destroy(mixer->waiting);
    free(mixer);
}

static void load_waiting_stream(nf_mixer *mixer, slot *empty)
{
    empty->stream = mixer->waiting;
    empty->target_gain = empty->gain = mixer->gain;
    empty->fade = 1;
    empty->start_frame = NOT_STARTED;
    empty->state = PLAYING;
    mixer->current = empty;
    mixer->waiting = NULL;
}

void nf_mixer_free_finished(nf_mixer *mixer)
{
    for (slot *s = mixer->slots; s < mixer->slots + SLOTS; s++) {
        if (s->state == FINISHED) {
            nf_music_stream_destroy(s->stream);
            s->stream = NULL;
            s->state = EMPTY;
        }
        if (s->state == EMPTY && mixer->waiting) {
            load_waiting_stream(mixer, s);
        }
    }
}

void nf_mixer_stop(nf_mixer *mixer, int64_t fade_us)
{
    if (mixer->current) {
        mixer->current->fade_step = 1 / fmaxf(1, (float)(nf_seconds(fade_us) * NF_MIX_RATE));
        mixer->current->state = FADING;
        mixer->current = NULL;
    }
    nf_music_stream_destroy(mixer->waiting);
    mixer->waiting = NULL;
}

void nf_mixer_play(nf_mixer *mixer, nf_music_stream *stream)
{
    nf_mixer_stop(mixer, REPLACE_FADE_US);
    mixer->waiting = stream;
    nf_mixer_free_finished(mixer);
}

nf_music_stream *nf_mixer_stream(const nf_mixer *mixer)
{
    return mixer->current ? mixer->current->stream : mixer->waiting;
}

void nf_mixer_set_gain(nf_mixer *mixer, float gain)
{
    mixer->gain = gain;
    if (mixer->current) {
        mixer->current->target_gain = gain;
    }
}

void nf_mixer_set_tick_gain(nf_mixer *mixer, float gain)
{
    mixer->tick_gain = gain;
}

void nf_mixer_play_menu_sound(nf_mixer *mixer, nf_menu_sound_kind kind, float gain)
{
    mixer->menu_sound_gain = gain;
    mixer->next_menu_sound = kind;
}

// The voice starts a buffer after its key, plus the margin and however far the output renders
// ahead. That is the soonest that every key can make, even one that has just missed a callback.
void nf_mixer_play_voice(nf_mixer *mixer, nf_voice voice, int64_t key_wall_us)
{
    const slot *current = mixer->current;
    const int64_t start_frame = current ? current->start_frame : NOT_STARTED;
    if (start_frame == NOT_STARTED) {
        return;
    }
    const int64_t due_us = key_wall_us + mixer->ahead_us + KEY_MARGIN_US - mixer->origin_us;
    // While the device is stalled, the wall runs on and the frames do not.
    const int64_t frame =
        NF_MIN(due_us * NF_MIX_RATE / NF_SECOND, mixer->mixed + MAX_KEY_WAIT_FRAMES);
    nf_music_stream_play_voice(current->stream, voice, frame + mixer->buffer_frames - start_frame);
}

int64_t nf_mixer_song_time(const nf_mixer *mixer, int64_t wall_us)
{
    const nf_music_stream *stream = nf_mixer_stream(mixer);
    int64_t start_frame = mixer->current ? mixer->current->start_frame : NOT_STARTED;
    int64_t played_us = 0;
    if (start_frame != NOT_STARTED) {
        int64_t stream_us = wall_us - mixer->origin_us;
        int64_t furthest_us = frames_to_us(mixer->mixed) + MAX_EXTRAPOLATION_US;
        played_us = NF_MIN(stream_us, furthest_us) - frames_to_us(start_frame);
    }
    return stream ? nf_music_stream_song_time(stream, NF_MAX(played_us, 0)) : 0;
}

int64_t nf_mixer_last_render_us(const nf_mixer *mixer)
{
    return mixer->last_render_us;
}

int nf_mixer_dropouts(const nf_mixer *mixer)
{
    return mixer->dropouts;
}

int nf_mixer_buffer_frames(const nf_mixer *mixer)
{
    return mixer->buffer_frames;
}

// ---- Rendering

// It keeps a peak that sinks by a microsecond a buffer, so that the keysounds' delay stays even.
void nf_mixer_set_render_ahead(nf_mixer *mixer, int64_t ahead_us)
{
    mixer->ahead_us = NF_MAX(ahead_us, mixer->ahead_us - 1);
}

static void mix_block(slot *s, nf_frame *out, size_t count, float fade_step, float tick_gain)
{
    nf_frame music[BLOCK_FRAMES];
    nf_frame ticks[BLOCK_FRAMES];
    const float wanted = s->target_gain;
    nf_music_stream_read(s->stream, music, ticks, count);
    for (size_t i = 0; i < count; i++) {
        s->gain += NF_CLAMP(wanted - s->gain, -GAIN_STEP, GAIN_STEP);
        s->fade = NF_MAX(s->fade - fade_step, 0);
        out[i].left += (music[i].left * s->gain + ticks[i].left * tick_gain) * s->fade;
        out[i].right += (music[i].right * s->gain + ticks[i].right * tick_gain) * s->fade;
    }
}

static void mix_slot(const nf_mixer *mixer, slot *s, nf_frame *out, size_t count)
{
    const slot_state state = s->state;
    if (state == EMPTY || state == FINISHED) {
        return;
    }
    if (state == PLAYING && s->start_frame == NOT_STARTED &&
        nf_music_stream_is_buffered(s->stream, PREBUFFER_FRAMES)) {
        s->start_frame = mixer->mixed;
    }
    const bool started = s->start_frame != NOT_STARTED;
    for (size_t done = 0; started && done < count; done += BLOCK_FRAMES) {
        mix_block(s, out + done, NF_MIN(count - done, BLOCK_FRAMES),
                  state == FADING ? s->fade_step : 0, mixer->tick_gain);
    }
    if (state == FADING && (!started || s->fade == 0)) {
        s->state = FINISHED;
    }
}

static void mix_menu_sounds(nf_mixer *mixer, nf_frame *out, size_t count)
{
    const nf_menu_sound_kind next = atomic_exchange(&mixer->next_menu_sound, NF_NO_MENU_SOUND);
    if (next != NF_NO_MENU_SOUND) {
        memmove(mixer->menu_sounds + 1, mixer->menu_sounds,
                (MENU_SOUNDS - 1) * sizeof(nf_menu_sound));
        mixer->menu_sounds[0] = (nf_menu_sound){next, 0};
    }
    for (int i = 0; i < MENU_SOUNDS; i++) {
        nf_menu_sound_mix(&mixer->menu_sounds[i], mixer->menu_sound_gain, out, count);
    }
}

static void update_clock(nf_mixer *mixer, size_t count, int64_t wall_us)
{
    int dropouts = mixer->clock.dropouts;
    nf_audio_clock_update(&mixer->clock, nf_seconds(wall_us), (double)mixer->mixed / NF_MIX_RATE,
                          (double)count / NF_MIX_RATE);
    mixer->origin_us = nf_us(mixer->clock.origin);
    mixer->dropouts += mixer->clock.dropouts - dropouts;
    mixer->last_render_us = wall_us;
    mixer->buffer_frames = (int)count;
}

// Keysounds can add up to far over full scale. Lowering the volume for a moment sounds better than
// clipping, and unlike looking ahead it delays nothing.
static void limit(nf_mixer *mixer, nf_frame *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float peak = fmaxf(1, fmaxf(fabsf(out[i].left), fabsf(out[i].right)));
        mixer->ceiling = fmaxf(peak, mixer->ceiling * (1 - LIMITER_RELEASE));
        out[i] = (nf_frame){out[i].left / mixer->ceiling, out[i].right / mixer->ceiling};
    }
}

void nf_mixer_render(nf_mixer *mixer, nf_frame *out, size_t count, int64_t wall_us)
{
    update_clock(mixer, count, wall_us);
    memset(out, 0, count * sizeof *out);
    for (int i = 0; i < SLOTS; i++) {
        mix_slot(mixer, &mixer->slots[i], out, count);
    }
    mix_menu_sounds(mixer, out, count);
    limit(mixer, out, count);
    mixer->mixed += (int64_t)count;
}

void nf_mixer_wait_for(nf_mixer *mixer, size_t count)
{
    for (slot *s = mixer->slots; s < mixer->slots + SLOTS; s++) {
        slot_state state = s->state;
        if (state == PLAYING || state == FADING) {
            nf_music_stream_wait_for(s->stream, NF_MAX(count, PREBUFFER_FRAMES));
        }
    }
}

void nf_mixer_reset_clock(nf_mixer *mixer)
{
    mixer->clock = (nf_audio_clock){0};
    mixer->ahead_us = 0;
}
