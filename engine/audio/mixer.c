#include "audio/mixer.h"

#include "audio/audio_clock.h"

#include <stdatomic.h>

enum {
    DECKS = 8,
    MENU_SOUNDS = 4,
    BLOCK_FRAMES = 512,
    HEAD_START_FRAMES = NF_MIX_RATE / 4, // Decoded before a take starts.
};
#define NOT_STARTED INT64_MAX
#define REPLACE_FADE_US (5 * NF_MS)
#define GAIN_STEP (1.0F / 2400)       // A volume change takes at most 50 ms, and does not click.
#define LIMITER_RELEASE (1.0F / 4800) // About a tenth of a second.
// How far the clock runs on past the last frame mixed. Without an end to it, a key pressed while
// the device is frozen would be judged as late as the freeze is long.
#define COAST_US (100 * NF_MS)

// A deck goes round these in order. The controlling thread makes the steps out of EMPTY, PLAYING
// and SPENT, and the rendering thread the step out of FADING.
typedef enum deck_state { EMPTY, PLAYING, FADING, SPENT } deck_state;

typedef struct deck {
    _Atomic deck_state state;
    nf_music_stream *stream;
    _Atomic float wanted_gain;
    float fade_step;
    _Atomic int64_t start_frame; // In the stream.
    float gain, fade;            // The rendering thread's own.
} deck;

struct nf_mixer {
    deck decks[DECKS];
    deck *current;
    nf_music_stream *waiting; // For a deck, while the device is stalled and all are still fading.
    float gain;
    _Atomic float tick_gain, menu_sound_gain;
    _Atomic nf_menu_sound_kind next_menu_sound;
    nf_menu_sound menu_sounds[MENU_SOUNDS]; // The rendering thread's own, newest first.
    float ceiling;                          // The limiter's: what it now takes full scale to be.
    nf_audio_clock clock; // The rendering thread's own. It publishes the following.
    _Atomic int64_t mixed, origin_us, last_render_us;
    atomic_int dropouts;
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
    for (int i = 0; i < DECKS; i++) {
        nf_music_stream_destroy(mixer->decks[i].stream);
    }
    nf_music_stream_destroy(mixer->waiting);
    free(mixer);
}

static void load_waiting_stream(nf_mixer *mixer, deck *empty)
{
    empty->stream = mixer->waiting;
    empty->wanted_gain = empty->gain = mixer->gain;
    empty->fade = 1;
    empty->start_frame = NOT_STARTED;
    empty->state = PLAYING;
    mixer->current = empty;
    mixer->waiting = NULL;
}

void nf_mixer_free_finished(nf_mixer *mixer)
{
    for (deck *d = mixer->decks; d < mixer->decks + DECKS; d++) {
        if (d->state == SPENT) {
            nf_music_stream_destroy(d->stream);
            d->stream = NULL;
            d->state = EMPTY;
        }
        if (d->state == EMPTY && mixer->waiting) {
            load_waiting_stream(mixer, d);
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
        mixer->current->wanted_gain = gain;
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

int64_t nf_mixer_song_time(const nf_mixer *mixer, int64_t wall_us)
{
    const nf_music_stream *stream = nf_mixer_stream(mixer);
    int64_t start_frame = mixer->current ? mixer->current->start_frame : NOT_STARTED;
    int64_t played_us = 0;
    if (start_frame != NOT_STARTED) {
        int64_t stream_us = wall_us - mixer->origin_us;
        int64_t furthest_us = frames_to_us(mixer->mixed) + COAST_US;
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

// ---- Rendering

static void mix_block(deck *d, nf_frame *out, size_t count, float fade_step, float tick_gain)
{
    nf_frame music[BLOCK_FRAMES];
    nf_frame ticks[BLOCK_FRAMES];
    const float wanted = d->wanted_gain;
    nf_music_stream_read(d->stream, music, ticks, count);
    for (size_t i = 0; i < count; i++) {
        d->gain += NF_CLAMP(wanted - d->gain, -GAIN_STEP, GAIN_STEP);
        d->fade = NF_MAX(d->fade - fade_step, 0);
        out[i].left += (music[i].left * d->gain + ticks[i].left * tick_gain) * d->fade;
        out[i].right += (music[i].right * d->gain + ticks[i].right * tick_gain) * d->fade;
    }
}

static void mix_deck(const nf_mixer *mixer, deck *d, nf_frame *out, size_t count)
{
    const deck_state state = d->state;
    if (state == EMPTY || state == SPENT) {
        return;
    }
    if (state == PLAYING && d->start_frame == NOT_STARTED &&
        nf_music_stream_is_buffered(d->stream, HEAD_START_FRAMES)) {
        d->start_frame = mixer->mixed;
    }
    const bool started = d->start_frame != NOT_STARTED;
    for (size_t done = 0; started && done < count; done += BLOCK_FRAMES) {
        mix_block(d, out + done, NF_MIN(count - done, BLOCK_FRAMES),
                  state == FADING ? d->fade_step : 0, mixer->tick_gain);
    }
    if (state == FADING && (!started || d->fade == 0)) {
        d->state = SPENT;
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

static void keep_time(nf_mixer *mixer, size_t count, int64_t wall_us)
{
    int dropouts = mixer->clock.dropouts;
    nf_audio_clock_update(&mixer->clock, nf_seconds(wall_us), (double)mixer->mixed / NF_MIX_RATE,
                          (double)count / NF_MIX_RATE);
    mixer->origin_us = nf_us(mixer->clock.origin);
    mixer->dropouts += mixer->clock.dropouts - dropouts;
    mixer->last_render_us = wall_us;
}

// Keysounds can add up to far over full scale. Turning all down for a moment is kinder than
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
    keep_time(mixer, count, wall_us);
    memset(out, 0, count * sizeof *out);
    for (int i = 0; i < DECKS; i++) {
        mix_deck(mixer, &mixer->decks[i], out, count);
    }
    mix_menu_sounds(mixer, out, count);
    limit(mixer, out, count);
    mixer->mixed += (int64_t)count;
}

void nf_mixer_wait_for(nf_mixer *mixer, size_t count)
{
    for (deck *d = mixer->decks; d < mixer->decks + DECKS; d++) {
        deck_state state = d->state;
        if (state == PLAYING || state == FADING) {
            nf_music_stream_wait_for(d->stream, NF_MAX(count, HEAD_START_FRAMES));
        }
    }
}

void nf_mixer_reset_clock(nf_mixer *mixer)
{
    mixer->clock = (nf_audio_clock){0};
}
