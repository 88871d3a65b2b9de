// The song clock: the source of song time `t` for play, practice, the editor, calibration and
// notefall-sdl. It plays a track on the mixer, and converts a wall time to the song time that the
// player hears at that moment. Time comes from the audio device, so it cannot drift from the music.
//
// There are two readings. nf_song_clock_time_at is exact, and is what keys are judged by.
// nf_song_clock_draw_time is smoothed, and is what notes are drawn by.
#pragma once
#include "audio/mixer.h"
#include "gameplay/draw_clock.h"

// Latency compensation. Zeroed is none.
typedef struct nf_offsets {
    int64_t audio_us;  // Real time by which the sound reaches the player late.
    int64_t visual_us; // The same for the picture.
    int64_t song_us;   // Song time by which this song's music comes after its notes.
} nf_offsets;

typedef struct nf_song_clock {
    nf_mixer *mixer;    // Borrowed. While the clock runs, nothing else may play on it.
    nf_offsets offsets; // The owner may change these at any time.
    // The rest is read-only.
    nf_track_spec track; // Its `rate` is the clock's.
    bool is_running;
    int64_t now_us; // Song time as of the last start, update or pause.
    nf_draw_clock draw;
} nf_song_clock;

nf_song_clock nf_song_clock_make(nf_mixer *mixer); // Stopped at 0, with a silent track at rate 1.
void nf_song_clock_free(nf_song_clock *clock);     // It leaves the music playing.

// Sets what the next start or seek plays. Change the rate only while the clock is paused, or just
// before a seek. The clock borrows the track's path and samples, and takes its lists of ticks.
void nf_song_clock_set_track(nf_song_clock *clock, nf_track_spec track);

// These two run the clock, or make it jump if it is running. A negative time gives a silent
// lead-in. If the music cannot be opened they return false, and the clock goes on as it was.
//
// Plays from a position in the music. Song time starts earlier than that, by the offsets.
bool nf_song_clock_start_music_at(nf_song_clock *clock, int64_t music_us, nf_problems *problems);
// Plays so that song time is `song_us`. With `clock->now_us`, this resumes.
bool nf_song_clock_seek(nf_song_clock *clock, int64_t song_us, nf_problems *problems);
void nf_song_clock_set_time(nf_song_clock *clock, int64_t song_us); // Moves a paused clock.
// Stops at the song time of `wall_us`, and fades the music out.
void nf_song_clock_pause(nf_song_clock *clock, int64_t wall_us, int64_t fade_us);
#define NF_QUICK_FADE_US (8 * NF_MS) // Just long enough not to click.

// The song time at a recent wall time, such as that of a key event.
int64_t nf_song_clock_time_at(const nf_song_clock *clock, int64_t wall_us);
void nf_song_clock_update(nf_song_clock *clock, int64_t wall_us); // Once a frame.
int64_t nf_song_clock_draw_time(const nf_song_clock *clock);      // As of the last update.
// A key's timestamp can be a little older than the last update, and a judge cannot go back. So
// misses are declared this much real time behind the clock.
#define NF_MISS_DELAY_US (40 * NF_MS)
// How much song time passes in this much real time.
int64_t nf_song_clock_scale(const nf_song_clock *clock, int64_t real_us);

// These sound a fixed delay after the key's wall time, and only while the clock runs.
// A lane's keysounds, and its chart's hit sounds: those at exactly `song_us` if `exact`, else the
// nearest in time.
void nf_song_clock_play_keysounds(nf_song_clock *clock, int lane, int64_t song_us, bool exact,
                                  int64_t key_wall_us);
void nf_song_clock_play_hit_sound(nf_song_clock *clock, int64_t key_wall_us);

bool nf_song_clock_music_has_ended(const nf_song_clock *clock);
// Whether decoding has fallen behind since the last start. Time ran on, but the sound had a gap.
bool nf_song_clock_is_starved(const nf_song_clock *clock);
