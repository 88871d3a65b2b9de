#include "tones.h"

#include "base.h"

#include <stdlib.h>

enum {
    CONTROL_FRAMES = 16, // Pitch and timbre move slowly enough to be updated this rarely.
    MAX_UNISON = 7,
};

typedef struct envelope {
    int attack_end, gate_end, frames;
    double sustain, decay, release; // The last two are factors a sample.
    double falling, released;
} envelope;

static envelope envelope_for(const voice *v)
{
    const patch *p = v->patch;
    double gate = v->seconds * p->gate;
    return (envelope){
        .attack_end = frames_in(p->attack),
        .gate_end = frames_in(gate),
        .frames = voice_frames(v, gate + 7 * p->release), // Seven time constants are 60 dB.
        .sustain = p->sustain,
        .decay = decay_factor(p->decay),
        .release = decay_factor(p->release),
        .falling = 1,
        .released = 1,
    };
}

static double envelope_next(envelope *e, int i)
{
    if (i >= e->gate_end) {
        e->released *= e->release;
    }
    if (i < e->attack_end) {
        return e->released * (i + 1) / e->attack_end;
    }
    e->falling *= e->decay;
    return e->released * (e->sustain + (1 - e->sustain) * e->falling);
}

// Cycles a sample at time `t`. Vibrato comes in late, as a player's does.
static double pitch_step(const voice *v, double t)
{
    double vibrato = v->patch->vibrato * sin(TAU * 5.5 * t) * fmin(1, fmax(0, (t - 0.15) * 4));
    double cents = vibrato + 100 * v->patch->bend * exp(-t / 0.03);
    return fmin(0.4, v->hz * exp2(cents / 1200) / SAMPLE_RATE);
}

// Starts at `bright` for an accent, lower for a softer note, and falls away.
static double brightness(const voice *v, double t)
{
    return v->patch->bright * v->velocity * exp(-t / v->patch->fall);
}

// What to subtract around a falling edge of height 2 so that it does not alias (polyBLEP).
static double edge_residue(double phase, double step)
{
    if (phase < step) {
        double x = 1 - phase / step;
        return -x * x;
    }
    if (phase > 1 - step) {
        double x = 1 - (1 - phase) / step;
        return x * x;
    }
    return 0;
}

// The same for a corner: the integral of the above.
static double corner_residue(double phase, double step)
{
    double distance = phase < 0.5 ? phase : 1 - phase;
    double x = 1 - distance / step;
    return x > 0 ? step * x * x * x / 3 : 0;
}

typedef double waveform(double phase, double step, double width);

static double saw(double phase, double step, double width)
{
    (void)width;
    return 2 * phase - 1 - edge_residue(phase, step);
}

// The difference of two saws has no DC offset, whatever its width.
static double pulse(double phase, double step, double width)
{
    return saw(phase, step, 0) - saw(wrap(phase + width), step, 0);
}

static double triangle(double phase, double step, double width)
{
    (void)width;
    double corners = corner_residue(phase, step) - corner_residue(wrap(phase + 0.5), step);
    return 1 - 4 * fabs(phase - 0.5) + 4 * corners;
}

typedef struct oscillator {
    double phase, ratio, left, right;
} oscillator;

// Fans the oscillators out in pitch and across the stereo field, and returns their number.
static int spread_unison(voice *v, oscillator out[MAX_UNISON])
{
    int count = (int)v->patch->voices;
    for (int k = 0; k < count; k++) {
        double place = count > 1 ? 2.0 * k / (count - 1) - 1 : 0;
        out[k] = (oscillator){
            .phase = count > 1 ? 0.5 + 0.5 * noise(&v->random) : 0.25,
            .ratio = exp2(place * v->patch->detune / 1200),
            .left = 1 - 0.6 * place,
            .right = 1 + 0.6 * place,
        };
    }
    return count;
}

static inline void play_subtractive(voice *v, waveform *wave)
{
    oscillator unison[MAX_UNISON];
    int count = spread_unison(v, unison);
    envelope amplitude = envelope_for(v);
    filter left_filter = {0}, right_filter = {0};
    double step = 0;
    for (int i = 0; i < amplitude.frames; i++) {
        if (i % CONTROL_FRAMES == 0) {
            double t = seconds_at(i);
            double cutoff = v->patch->cutoff * exp2(brightness(v, t));
            filter_tune(&left_filter, cutoff, v->patch->resonance);
            filter_tune(&right_filter, cutoff, v->patch->resonance);
            step = pitch_step(v, t);
        }
        double left = 0, right = 0;
        for (oscillator *o = unison; o < unison + count; o++) {
            double sample = wave(o->phase, step * o->ratio, v->patch->width);
            o->phase = wrap(o->phase + step * o->ratio);
            left += sample * o->left;
            right += sample * o->right;
        }
        double gain = envelope_next(&amplitude, i);
        voice_add(v, i, gain * filter_run(&left_filter, left).low,
                  gain * filter_run(&right_filter, right).low);
    }
}

void play_saw(voice *v)
{
    play_subtractive(v, saw);
}

void play_pulse(voice *v)
{
    play_subtractive(v, pulse);
}

void play_triangle(voice *v)
{
    play_subtractive(v, triangle);
}

// Two operators. A ratio of 1 is an electric piano, 4 a vibraphone and 3.5 a bell.
void play_fm(voice *v)
{
    envelope amplitude = envelope_for(v);
    double angle = 0, step = 0, index = 0;
    for (int i = 0; i < amplitude.frames; i++) {
        if (i % CONTROL_FRAMES == 0) {
            double t = seconds_at(i);
            step = TAU * pitch_step(v, t);
            index = brightness(v, t) + 0.2 * v->patch->bright; // Never quite a bare sine.
        }
        double sample = sin(angle + index * sin(angle * v->patch->ratio));
        sample *= envelope_next(&amplitude, i);
        angle += step;
        voice_add(v, i, sample, sample);
    }
}

// The shape of the string as it is let go: a kink where the pick was, roughened and then softened.
static void pluck(voice *v, double *string, int length)
{
    const double pick = 0.17;
    filter soften = filter_at(v->patch->cutoff * v->velocity, FLAT_Q);
    double mean = 0;
    for (int i = 0; i < length; i++) {
        double kink = i < pick * length ? 1 - pick : -pick;
        string[i] = filter_run(&soften, kink + 0.3 * noise(&v->random)).low;
        mean += string[i] / length;
    }
    for (int i = 0; i < length; i++) {
        string[i] -= mean;
    }
}

// Karplus-Strong. The average in the loop delays by half a sample, and an all-pass supplies the
// fraction that whole samples cannot, without which high notes are out of tune.
void play_string(voice *v)
{
    double period = SAMPLE_RATE / v->hz - 0.5;
    int length = (int)(period - 0.1);
    double tuning = (1 - (period - length)) / (1 + (period - length));
    double *string = allocate((size_t)length, sizeof *string);
    pluck(v, string, length);

    envelope amplitude = envelope_for(v);
    double previous = 0, allpass = 0;
    for (int i = 0; i < amplitude.frames; i++) {
        double sample = string[i % length];
        double average = (sample + previous) / 2;
        string[i % length] = tuning * average + allpass;
        allpass = average - tuning * string[i % length];
        previous = sample;
        sample *= envelope_next(&amplitude, i);
        voice_add(v, i, sample, sample);
    }
    free(string);
}
