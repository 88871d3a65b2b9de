#include "instruments.h"

#include "base.h"
#include "drums.h"
#include "tones.h"

#include <string.h>

#define FIELD(name) #name, offsetof(patch, name)

static const knob knobs[] = {
    {FIELD(level), -60, 0, -24},
    {FIELD(pan), -1, 1, 0},
    {FIELD(reverb), 0, 2, 0},
    {FIELD(echo), 0, 1, 0},
    {FIELD(duck), 0, 1, 0},
    {FIELD(drive), 0, 20, 0},
    {FIELD(highpass), 10, 10000, 25},
    {FIELD(chorus), 0, 1, 0},
    {FIELD(attack), 0.0005, 10, 0.002},
    {FIELD(decay), 0.001, 10, 0.3},
    {FIELD(sustain), 0, 1, 0.6},
    {FIELD(release), 0.001, 5, 0.03},
    {FIELD(gate), 0.1, 1, 0.9},
    {FIELD(cutoff), 20, 20000, 8000},
    {FIELD(resonance), 0.5, 10, FLAT_Q},
    {FIELD(bright), 0, 10, 0},
    {FIELD(fall), 0.001, 10, 0.15},
    {FIELD(voices), 1, 7, 1},
    {FIELD(detune), 0, 100, 0},
    {FIELD(width), 0.05, 0.95, 0.5},
    {FIELD(vibrato), 0, 100, 0},
    {FIELD(bend), -24, 24, 0},
    {FIELD(ratio), 0.25, 16, 1},
    {FIELD(tune), 20, 5000, 200},
};

static const instrument instruments[] = {
    {"saw", play_saw},         {"pulse", play_pulse},   {"triangle", play_triangle},
    {"fm", play_fm},           {"string", play_string}, {"kick", play_kick},
    {"snare", play_snare},     {"clap", play_clap},     {"tom", play_tom},
    {"cymbal", play_cymbal},   {"block", play_block},   {"riser", play_riser},
    {"crackle", play_crackle},
};

double *knob_value(const knob *which, patch *settings)
{
    return (double *)((char *)settings + which->offset);
}

patch patch_defaults(void)
{
    patch settings = {0};
    for (int i = 0; i < COUNT(knobs); i++) {
        *knob_value(&knobs[i], &settings) = knobs[i].initial;
    }
    return settings;
}

const knob *knob_find(const char *name)
{
    for (int i = 0; i < COUNT(knobs); i++) {
        if (strcmp(knobs[i].name, name) == 0) {
            return &knobs[i];
        }
    }
    return NULL;
}

const instrument *instrument_find(const char *name)
{
    for (int i = 0; i < COUNT(instruments); i++) {
        if (strcmp(instruments[i].name, name) == 0) {
            return &instruments[i];
        }
    }
    return NULL;
}
