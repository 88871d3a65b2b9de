// Finds and indexes a chart's music, and decodes its keysounds, ready for a song clock to play. It
// reads the disk and may take seconds, so the game calls it from a job.
#pragma once
#include "audio/track.h"

typedef struct nf_song_audio_spec {
    const nf_chart *chart;
    const char *chart_path; // The chart's files are named relative to it.
    const char *name;       // What messages call the chart.
    double rate;
    bool keeps_pitch;
    bool is_preview; // Only what song select plays is loaded.
    bool with_hit_sounds;
    bool with_tick;   // The player wants a sound on every hit, which the skin may have.
    const char *skin; // Its name, or NULL.
} nf_song_audio_spec;

// Zeroed is silence.
typedef struct nf_song_audio {
    char *music_path;           // NULL for a song of keysounds alone.
    nf_seek_index *index;       // Of the music.
    nf_sample_bank *bank;       // NULL for a chart with no cues. It is for one rate only.
    nf_sample_bank *hit_sounds; // NULL unless the chart has some, and they were asked for.
    bool replaces_tick;         // `hit_sounds` is the skin's sound for every hit.
    bool is_preview_file;       // `music_path` is the chart's own file for song select.
    int64_t preview_us;         // Where song select starts.
} nf_song_audio;

// Missing music is an error, but a missing keysound is only a warning. Free `out` either way.
bool nf_song_audio_load(const nf_song_audio_spec *spec, nf_progress *progress, nf_song_audio *out,
                        nf_problems *problems);
void nf_song_audio_free(nf_song_audio *audio);

// A track that borrows from `audio`, with every note's keysound playing by itself.
nf_track_spec nf_song_audio_track(const nf_song_audio *audio, const nf_song_audio_spec *spec);
