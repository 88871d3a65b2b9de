// The editor's sound: the song with its outline, played from anywhere at any rate.
#pragma once
#include "audio/audio_clock.h"
#include "audio/waveform.h"
#include "screens/app/app.h"
#include "screens/loading/chart_loader.h"

// Read the fields freely; zeroed but for the rate, it is silent.
typedef struct nf_playback {
    double rate;
    bool has_metronome, has_ticks;
    bool is_playing;
    nf_draw_clock shown;     // While playing.
    nf_waveform *waveform;   // NULL while there is no music.
    nf_error_banner trouble; // Why there is none.

    uint64_t wanted; // A hash of all that decides what must be loaded.
    nf_chart_loader *loader;
    nf_loaded_chart *loaded;
} nf_playback;

// Cheap unless the chart's sound, or the rate of its keysounds, has changed.
void nf_playback_load(nf_playback *playback, const nf_chart *chart, const char *chart_path,
                      const nf_app *app);
// Returns whether the sound has just arrived.
bool nf_playback_update(nf_playback *playback, nf_app *app, int64_t wall_us);
bool nf_playback_is_busy(const nf_playback *playback);
void nf_playback_free(nf_playback *playback);

void nf_playback_play(nf_playback *playback, nf_app *app, const nf_chart *chart, int64_t from_us,
                      int64_t until_us);
void nf_playback_stop(nf_playback *playback, nf_app *app);
int64_t nf_playback_heard(const nf_playback *playback, const nf_app *app, int64_t wall_us);
int64_t nf_playback_music_us(const nf_playback *playback); // NF_UNKNOWN_LENGTH until it is known.
