#include "drums.h"

#include "base.h"

static int ring_frames(const voice *v)
{
    return voice_frames(v, 7 * v->patch->decay + 0.04);
}

// A drumhead is tighter while it is stretched, so its pitch starts `rise` times higher and drops.
static double membrane(double hz, double rise, double settle, double t)
{
    return sin(TAU * hz * (t + rise * settle * (1 - exp(-t / settle))));
}

void play_kick(voice *v)
{
    filter beater = filter_at(v->patch->cutoff, 0.8);
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double body = membrane(v->hz, 3.5, 0.016, t) * exp(-pow(t / v->patch->decay, 1.5));
        double click = filter_run(&beater, noise(&v->random)).band * exp(-t / 0.005);
        double sample = tanh(1.6 * body) + 0.9 * click;
        voice_add(v, i, sample, sample);
    }
}

void play_snare(voice *v)
{
    filter thin = filter_at(900, FLAT_Q), dull = filter_at(v->patch->cutoff, FLAT_Q);
    double rattle = v->patch->decay * (0.5 + 0.5 * v->velocity); // Ghost notes are shorter too.
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double shell = membrane(v->hz, 0.6, 0.01, t) * exp(-t / 0.045) +
                       membrane(v->hz * 1.74, 0.4, 0.01, t) * exp(-t / 0.03) / 2;
        double wires = filter_run(&dull, filter_run(&thin, noise(&v->random)).high).low;
        double sample = tanh(0.9 * shell + 1.7 * wires * exp(-t / rattle));
        voice_add(v, i, sample, sample);
    }
}

// Three quick bursts of noise, then a decaying tail.
void play_clap(voice *v)
{
    const double spacing = 0.009;
    filter left = filter_at(v->patch->cutoff, 1.3), right = left;
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double gain = t < 2 * spacing ? exp(-fmod(t, spacing) / 0.004)
                                      : 0.8 * exp(-(t - 2 * spacing) / v->patch->decay);
        double centre = noise(&v->random), side = noise(&v->random) / 2;
        voice_add(v, i, gain * filter_run(&left, centre + side).band,
                  gain * filter_run(&right, centre - side).band);
    }
}

void play_tom(voice *v)
{
    filter stick = filter_at(2500, FLAT_Q);
    double side = fmax(-0.5, fmin(0.5, log2(140 / v->hz))); // Low toms are panned right.
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double sample = membrane(v->hz, 0.7, 0.04, t) * exp(-t / v->patch->decay) +
                        membrane(v->hz * 1.59, 0.7, 0.04, t) * exp(-t / 0.04) / 3 +
                        filter_run(&stick, noise(&v->random)).band * exp(-t / 0.012);
        voice_add(v, i, sample * (1 - side), sample * (1 + side));
    }
}

// Inharmonic square waves plus noise. With a short decay it is a hi-hat, and with a long one a
// crash. The squares alias, which suits the sound.
void play_cymbal(voice *v)
{
    static const double partials[] = {1, 1.483, 1.8, 2.546, 2.63, 3.897};
    filter thin[2], dull[2];
    thin[0] = thin[1] = filter_at(v->patch->cutoff, 0.9);
    dull[0] = dull[1] = filter_at(12000, 0.6);
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double metal = 0;
        for (int k = 0; k < COUNT(partials); k++) {
            metal += (int)(2 * v->hz * partials[k] * t + 0.37 * k) % 2 ? 0.3 : -0.3;
        }
        double gain = exp(-t / v->patch->decay) + 0.6 * exp(-t / 0.008);
        double out[2];
        for (int side = 0; side < 2; side++) {
            double bright = filter_run(&thin[side], metal + 0.6 * noise(&v->random)).high;
            out[side] = gain * filter_run(&dull[side], bright).low;
        }
        voice_add(v, i, out[0], out[1]);
    }
}

// A wood block, a rim or the tick of a clock.
void play_block(voice *v)
{
    for (int i = 0, frames = ring_frames(v); i < frames; i++) {
        double t = seconds_at(i);
        double ring = exp(-t / v->patch->decay);
        double sample = sin(TAU * v->hz * t) * ring +
                        sin(TAU * v->hz * 2.57 * t) * ring * ring / 2 +
                        noise(&v->random) * exp(-t / 0.0015) / 2;
        voice_add(v, i, sample, sample);
    }
}

// Noise that climbs from 300 Hz to `cutoff` and swells for the length of its note.
void play_riser(voice *v)
{
    filter left = {0}, right = {0};
    for (int i = 0, frames = voice_frames(v, v->seconds); i < frames; i++) {
        double progress = (double)i / frames;
        double hz = 300 * pow(v->patch->cutoff / 300, progress);
        filter_tune(&left, hz, 2);
        filter_tune(&right, hz * 1.05, 2);
        double gain = progress * progress * fmin(1, seconds_at(frames - i) / 0.03);
        double sample = gain * filter_run(&left, noise(&v->random)).band;
        voice_add(v, i, sample, gain * filter_run(&right, noise(&v->random)).band);
    }
}

// The hiss and dust of a record.
void play_crackle(voice *v)
{
    const double pops_a_second = 14;
    filter tone = filter_at(v->patch->cutoff, FLAT_Q);
    for (int i = 0, frames = voice_frames(v, v->seconds); i < frames; i++) {
        bool pop = fabs(noise(&v->random)) < pops_a_second / SAMPLE_RATE;
        double sample = filter_run(&tone, noise(&v->random) * (pop ? 1 : 0.025)).band;
        voice_add(v, i, sample, sample);
    }
}
