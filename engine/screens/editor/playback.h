// The editor's sound: the song with its outline, played from anywhere at any rate.
#pragma once
#include "audio/audio_clock.h"
#include "audio/waveform.h"
#include "screens/app.h"
#include "screens/loading/chart_loader.h"

// Read the fields freely; zeroed but for the rate, it is silent.
typedef struct nf_transport {
    double rate;
    bool has_metronome, has_ticks;
    bool is_playing;
    nf_shown_clock shown;  // While playing.
    nf_waveform *waveform; // NULL while there is no music.
    nf_banner trouble;     // Why there is none.

    uint64_t wanted; // A hash of all that decides what must be loaded.
    nf_fetch *fetch;
    nf_loaded *loaded;
} nf_transport;

// Cheap unless the chart's sound, or the rate of its keysounds, has changed.
void nf_transport_load(nf_transport *transport, const nf_chart *chart, const char *chart_path,
                       const nf_app *app);
// Returns whether the sound has just arrived.
bool nf_transport_update(nf_transport *transport, nf_app *app, int64_t wall_us);
bool nf_transport_is_busy(const nf_transport *transport);
void nf_transport_free(nf_transport *transport);

void nf_transport_play(nf_transport *transport, nf_app *app, const nf_chart *chart, int64_t from_us,
                       int64_t until_us);
void nf_transport_stop(nf_transport *transport, nf_app *app);
int64_t nf_transport_heard(const nf_transport *transport, const nf_app *app, int64_t wall_us);
int64_t
nf_transport_music_us(const nf_transport *transport); // NF_UNKNOWN_LENGTH until it is known.
