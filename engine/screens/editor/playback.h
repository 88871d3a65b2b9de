// The editor's playback: the song's sound and waveform, played on a song clock from any time and at
// any rate, with a metronome and note ticks.
#pragma once
#include "audio/waveform.h"
#include "screens/app/sound_service.h"
#include "screens/loading/chart_loader.h"
#include "ui/toasts.h"

typedef struct nf_playback {
    nf_sound_service *sound;
    const nf_settings *settings;
    nf_problems *problems;
    // These three apply from the next nf_playback_play.
    double rate;
    bool has_metronome, has_ticks;

    nf_song_clock clock;
    nf_waveform *waveform; // NULL while there is no music.
    nf_error_banner error; // Why there is no music.

    uint64_t audio_hash; // A hash of everything that decides what must be loaded.
    nf_chart_loader *loader;
    nf_loaded_chart *loaded;
} nf_playback;

// Borrows its arguments.
nf_playback nf_playback_make(nf_sound_service *sound, const nf_settings *settings,
                             nf_problems *problems);
void nf_playback_free(nf_playback *playback);

// Cheap unless the chart's audio, or the rate of its keysounds, has changed.
void nf_playback_load(nf_playback *playback, const nf_chart *chart, const char *chart_path);
// Returns whether the audio has just finished loading.
bool nf_playback_update(nf_playback *playback, int64_t wall_us);
bool nf_playback_is_busy(const nf_playback *playback);
const char *nf_playback_music_path(const nf_playback *playback); // NULL while there is none.
// The music's length, or NF_UNKNOWN_LENGTH until it has all been decoded.
int64_t nf_playback_music_us(const nf_playback *playback);

void nf_playback_play(nf_playback *playback, const nf_chart *chart, int64_t from_us,
                      int64_t until_us);
// The song time to draw. It waits at the start while the offsets put the clock before it.
int64_t nf_playback_draw_time(const nf_playback *playback);
