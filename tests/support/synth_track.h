// Synthesises drum and guitar tracks with adjustable timing errors, for tests of beat detection.
#pragma once
#include "support/sound.h"

// A pattern is a bar of four beats, in as many equal steps as it has characters: `x` plays, `X`
// plays loudly, `-` goes on ringing and `.` rests. NULL is silent.
typedef struct synth_track {
    double bpm, offset, seconds;
    const char *kick, *snare, *hat, *guitar;
    double sloppiness; // The most, in seconds, by which one note is off the beat.
    double wander;     // The most, in seconds, by which all the notes drift together.
    double hiss;       // The level of white noise. 1 is as loud as a drum.
    double drive;      // The gain into a clipper on the whole mix; 0 leaves it clean.
    // On `change_beat` the music stops for `stop` seconds, and then goes to `later_bpm`, unless
    // that is 0, over `ramp_beats`.
    double change_beat, stop, later_bpm, ramp_beats;
    const char *title;
    int format; // libsndfile's; 0 is WAV.
} synth_track;

#define ROCK_BEAT .kick = "x...x.x.", .snare = "..x...x.", .hat = "xxxxxxxx"

double synth_track_seconds(const synth_track *b, double beat); // When a beat is due.
void write_synth_track(const char *path, synth_track b);
