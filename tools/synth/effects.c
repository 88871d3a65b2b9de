#include "effects.h"

#include "base.h"

#include <stdlib.h>

sound sound_create(int count)
{
    return (sound){allocate((size_t)count, sizeof(frame)), count};
}

void sound_add(sound to, sound from, double gain)
{
    for (int i = 0; gain > 0 && i < to.count; i++) {
        to.frames[i].left += (float)gain * from.frames[i].left;
        to.frames[i].right += (float)gain * from.frames[i].right;
    }
}

void sound_scale(sound audio, double left, double right)
{
    for (int i = 0; i < audio.count; i++) {
        audio.frames[i].left *= (float)left;
        audio.frames[i].right *= (float)right;
    }
}

double sound_peak(sound audio)
{
    float peak = 0;
    for (int i = 0; i < audio.count; i++) {
        peak = fmaxf(peak, fmaxf(fabsf(audio.frames[i].left), fabsf(audio.frames[i].right)));
    }
    return peak;
}

void effect_saturate(sound audio, double drive)
{
    float gain = (float)(drive / (sound_peak(audio) + DENORMAL_GUARD));
    for (frame *f = audio.frames; f < audio.frames + audio.count; f++) {
        *f = (frame){tanhf(f->left * gain), tanhf(f->right * gain)};
    }
}

void effect_highpass(sound audio, double hz)
{
    filter left = filter_at(hz, FLAT_Q), right = left;
    for (frame *f = audio.frames; f < audio.frames + audio.count; f++) {
        *f = (frame){filter_run(&left, f->left).high, filter_run(&right, f->right).high};
    }
}

// The sound between two frames, by linear interpolation. Silent before the start.
static frame frame_at(sound audio, double position)
{
    if (position < 0) {
        return (frame){0};
    }
    const frame *f = &audio.frames[(int)position];
    float t = (float)(position - (int)position);
    return (frame){f[0].left + t * (f[1].left - f[0].left),
                   f[0].right + t * (f[1].right - f[0].right)};
}

void effect_chorus(sound audio, double depth)
{
    // Going backwards, earlier frames are still unprocessed, so no delay line is needed.
    for (int i = audio.count - 1; i >= 0; i--) {
        double sway = 0.0018 * sin(TAU * 0.55 * i / SAMPLE_RATE);
        audio.frames[i].left += depth * frame_at(audio, i - (0.011 + sway) * SAMPLE_RATE).left;
        audio.frames[i].right += depth * frame_at(audio, i - (0.015 - sway) * SAMPLE_RATE).right;
    }
}

void effect_sweep(sound audio, double from_hz, double to_hz)
{
    const int blend_frames = frames_in(0.005); // Switching a filter in or out at once clicks.
    filter left = {0}, right = {0};
    for (int i = 0; i < audio.count; i++) {
        if (i % 32 == 0) {
            double hz = from_hz * pow(to_hz / from_hz, (double)i / audio.count);
            filter_tune(&left, hz, 1);
            filter_tune(&right, hz, 1);
        }
        frame *f = &audio.frames[i];
        double wet = fmin(1, (double)min_int(i, audio.count - i) / blend_frames);
        f->left += wet * (filter_run(&left, f->left).low - f->left);
        f->right += wet * (filter_run(&right, f->right).low - f->right);
    }
}

void effect_duck(sound audio, double depth)
{
    const int dive = frames_in(0.004), length = frames_in(0.22);
    for (int i = 0; i < min_int(length, audio.count); i++) {
        double dip = fmin(1, (double)i / dive) * (1 + cos(TAU / 2 * i / length)) / 2;
        audio.frames[i].left *= 1 - depth * dip;
        audio.frames[i].right *= 1 - depth * dip;
    }
}

typedef struct delay {
    float *samples;
    int length, at;
} delay;

static delay delay_create(int length)
{
    return (delay){allocate((size_t)length, sizeof(float)), length, 0};
}

static double delay_oldest(const delay *line)
{
    return line->samples[line->at];
}

static void delay_push(delay *line, double sample)
{
    line->samples[line->at] = (float)(sample + DENORMAL_GUARD);
    line->at = line->at + 1 < line->length ? line->at + 1 : 0;
}

// Each repeat crosses to the other side, quieter and duller than the last.
void effect_echo(sound audio, double delay_seconds)
{
    const double feedback = 0.5;
    delay left = delay_create(frames_in(delay_seconds)), right = delay_create(left.length);
    filter dull = filter_at(3200, FLAT_Q);
    effect_highpass(audio, 300);
    for (frame *f = audio.frames; f < audio.frames + audio.count; f++) {
        frame out = {delay_oldest(&left), delay_oldest(&right)};
        delay_push(&left, filter_run(&dull, (f->left + f->right) / 2 + feedback * out.right).low);
        delay_push(&right, feedback * out.left);
        *f = out;
    }
    free(left.samples);
    free(right.samples);
}

// An all-pass filter smears a click into a wash, and leaves the spectrum as it is.
static void diffuse(sound audio, int left_length, int right_length)
{
    const double gain = 0.65;
    delay lines[] = {delay_create(left_length), delay_create(right_length)};
    for (frame *f = audio.frames; f < audio.frames + audio.count; f++) {
        frame out = {delay_oldest(&lines[0]) - gain * f->left,
                     delay_oldest(&lines[1]) - gain * f->right};
        delay_push(&lines[0], f->left + gain * out.left);
        delay_push(&lines[1], f->right + gain * out.right);
        *f = out;
    }
    free(lines[0].samples);
    free(lines[1].samples);
}

enum { REVERB_LINES = 8 };

// Mixes every line into every other, and multiplies the energy by REVERB_LINES.
static void hadamard(double x[REVERB_LINES])
{
    for (int span = 1; span < REVERB_LINES; span *= 2) {
        for (int i = 0; i < REVERB_LINES; i++) {
            if (!(i & span)) {
                double sum = x[i] + x[i + span];
                x[i + span] = x[i] - x[i + span];
                x[i] = sum;
            }
        }
    }
}

// A feedback delay network. The lengths are primes, so that echoes do not pile up on one frame.
void effect_reverb(sound audio, double decay_seconds)
{
    static const int lengths[REVERB_LINES] = {1123, 1427, 1777, 2131, 2539, 2957, 3413, 3907};
    delay lines[REVERB_LINES];
    double gains[REVERB_LINES], damped[REVERB_LINES] = {0};
    for (int k = 0; k < REVERB_LINES; k++) {
        lines[k] = delay_create(lengths[k]);
        gains[k] = from_db(-60.0 * lengths[k] / frames_in(decay_seconds)) / sqrt(REVERB_LINES);
    }
    effect_highpass(audio, 250); // Bass would muddy the reverb.
    diffuse(audio, 149, 173);
    diffuse(audio, 379, 347);
    diffuse(audio, 587, 641);
    for (frame *f = audio.frames; f < audio.frames + audio.count; f++) {
        double x[REVERB_LINES];
        for (int k = 0; k < REVERB_LINES; k++) {
            damped[k] += 0.55 * (delay_oldest(&lines[k]) - damped[k]);
            x[k] = gains[k] * damped[k];
        }
        frame out = {x[0] - x[2] + x[4] - x[6], x[1] - x[3] + x[5] - x[7]};
        hadamard(x);
        for (int k = 0; k < REVERB_LINES; k++) {
            delay_push(&lines[k], x[k] + (k % 2 ? f->right : f->left));
        }
        *f = out;
    }
    for (int k = 0; k < REVERB_LINES; k++) {
        free(lines[k].samples);
    }
}

// The greater of the peak at f[0] and, by cubic interpolation, that half way to f[1].
static double true_peak(const frame *f)
{
    double left = (9 * (f[0].left + f[1].left) - f[-1].left - f[2].left) / 16;
    double right = (9 * (f[0].right + f[1].right) - f[-1].right - f[2].right) / 16;
    return fmax(fmax(fabs(left), fabs(right)), fmaxf(fabsf(f->left), fabsf(f->right)));
}

// With the whole song at hand, looking ahead is a pass backwards, and so costs no latency.
void effect_limit(sound audio, double ceiling)
{
    const double attack = decay_factor(0.0015), release = decay_factor(0.06);
    float *cuts = allocate((size_t)audio.count, sizeof *cuts);
    double cut = 0;
    for (int i = audio.count - 3; i > 0; i--) {
        cut = fmax(cut * attack, 1 - ceiling / fmax(ceiling, true_peak(&audio.frames[i])));
        cuts[i] = (float)cut;
    }
    cut = 0;
    for (int i = 0; i < audio.count; i++) {
        cut = fmax(cut * release, cuts[i]);
        audio.frames[i].left *= 1 - cut;
        audio.frames[i].right *= 1 - cut;
    }
    free(cuts);
}

void effect_fade_out(sound audio, double seconds)
{
    int length = min_int(frames_in(seconds), audio.count);
    for (int i = 0; i < length; i++) {
        frame *f = &audio.frames[audio.count - 1 - i];
        double gain = (1 - cos(TAU / 2 * i / length)) / 2;
        *f = (frame){f->left * gain, f->right * gain};
    }
}
