// A track is a song's sound at the mixer's rate, from any time on: its music file, its cues, or
// both, followed by endless silence. Reading it decodes, so the audio callback must not.
#pragma once
#include "audio/sample_bank.h"
#include "audio/time_stretch.h"

// Each kind of tick has a pitch of its own. The last two are the metronome's.
typedef enum nf_tick_kind { NF_TICK_NOTE, NF_TICK_BEAT, NF_TICK_BAR, NF_TICK_KINDS } nf_tick_kind;

typedef NF_ARRAY(int64_t) nf_times;

typedef struct nf_track_spec {
    const char *path;           // NULL for a song of cues alone.
    const nf_seek_index *index; // Of that file; may be NULL.
    int64_t from_us;            // Negative for a lead-in of silence.
    double rate;
    bool is_preview; // It fades in slowly.
    bool keeps_pitch;
    nf_mp3_start mp3_start;
    nf_sample_bank *bank; // Loaded at the same rate; may be NULL.
    bool with_keysounds;  // Every note's keysound plays by itself, as in autoplay.
    // Loaded at rate 1, and good for any; may be NULL. They go with the ticks, if they are asked
    // for, and play by themselves when the keysounds do, this much song time after their notes.
    nf_sample_bank *hit_sounds;
    bool with_hit_sounds;
    bool replaces_tick; // With them, a hit needs no tick.
    int64_t hit_sound_offset_us;
    // Song times at which to add a tick, in order. They are copied.
    nf_times ticks_us[NF_TICK_KINDS];
} nf_track_spec;

typedef struct nf_track nf_track;

nf_track *nf_track_open(const nf_track_spec *spec, nf_problems *problems); // NULL on failure.
void nf_track_close(nf_track *track);

// The song time at `played_us` of real time into the track. Any thread may ask.
int64_t nf_track_song_time(const nf_track *track, int64_t played_us);
nf_voice nf_track_tick(const nf_track *track); // It lasts as long as the track.
// Ticks have a volume of their own, so they are left out of reading. This adds those from frame
// `position` on. One thread may call it, with positions in order, while another reads.
void nf_track_mix_ticks(nf_track *track, int64_t position, nf_frame *out, size_t count);
// Starts a hit sound at frame `position` of the ticks. It is for the thread that mixes them.
void nf_track_start_hit_sound(nf_track *track, nf_voice voice, int64_t position);
// Fills all of `out`. Returns false once only silence is left.
bool nf_track_read(nf_track *track, nf_frame *out, size_t count);
