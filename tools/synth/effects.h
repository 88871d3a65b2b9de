// Effects work on a whole sound at once, in place, and none of them moves an attack in time.
#pragma once
#include "dsp.h"

sound sound_create(int count); // Silent. Free its `frames`.
void sound_add(sound to, sound from, double gain);
void sound_scale(sound audio, double left, double right);
double sound_peak(sound audio);

// Soft clipping. At `drive` 1 only the loudest peaks are rounded, whatever the level.
void effect_saturate(sound audio, double drive);
void effect_highpass(sound audio, double hz);
void effect_chorus(sound audio, double depth);

// A low-pass filter that glides from one cutoff to the other.
void effect_sweep(sound audio, double from_hz, double to_hz);

// Turns the start of `audio` down by the share `depth`, and lets it recover.
void effect_duck(sound audio, double depth);

// These two replace the sound with its echoes alone.
void effect_echo(sound audio, double delay_seconds);
void effect_reverb(sound audio, double decay_seconds);

// Holds peaks, those between samples included, to about `ceiling`.
void effect_limit(sound audio, double ceiling);
void effect_fade_out(sound audio, double seconds);
