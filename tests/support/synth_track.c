#include "support/synth_track.h"

enum { RATE = 24000 };

typedef enum instrument { KICK, SNARE, HAT, GUITAR } instrument;

typedef struct synth {
    synth_track track;
    float *samples;
    int frames;
    nf_random random;
} synth;

static double noise(synth *s)
{
    return (double)nf_random_between(&s->random, -1000, 1000) / 1000;
}

static double sample_of(synth *s, instrument voice, double t, double hz)
{
    switch (voice) {
    case KICK:
        return sin(2 * M_PI * (50 * t + 2 * (1 - exp(-t * 40)))) * exp(-t * 18) +
               0.3 * noise(s) * exp(-t * 200);
    case SNARE:
        return (0.5 * sin(2 * M_PI * 190 * t) + 0.6 * noise(s)) * exp(-t * 22);
    case HAT: // Noise around 9 kHz.
        return 0.2 * (noise(s) / 2 + sin(2 * M_PI * 9000 * t + 1.5 * noise(s))) * exp(-t * 50);
    default: // A distorted power chord.
        return 0.3 * tanh(6 * (sin(2 * M_PI * hz * t) + sin(2 * M_PI * 1.498 * hz * t))) *
               fmin(1, t * 300);
    }
}

static void add_note(synth *s, instrument voice, double at, double length, double gain, double hz)
{
    const int first = (int)lround(at * RATE);
    for (int i = NF_MAX(0, -first); i < length * RATE && first + i < s->frames; i++) {
        const double t = (double)i / RATE;
        s->samples[first + i] +=
            (float)(gain * sample_of(s, voice, t, hz) * fmin(1, (length - t) * 50));
    }
}

double synth_track_seconds(const synth_track *b, double beat)
{
    const double period = 60 / b->bpm;
    const double after = fmax(0, beat - b->change_beat);
    const double ramped = fmin(after, b->ramp_beats);
    const double at_later_tempo = after - ramped + ramped * ramped / fmax(2 * b->ramp_beats, 1);
    return b->offset + beat * period + b->wander * sin(beat * period / 4) +
           (beat >= b->change_beat ? b->stop : 0) +
           (b->later_bpm > 0 ? at_later_tempo * (60 / b->later_bpm - period) : 0);
}

static void add_pattern(synth *s, instrument voice, const char *pattern)
{
    static const double roots[] = {82.4, 110, 98, 130.8, 73.4};
    const synth_track *b = &s->track;
    const int steps = pattern ? (int)strlen(pattern) : 0;
    const double step = 240 / b->bpm / NF_MAX(steps, 1);
    for (int i = 0; steps > 0 && synth_track_seconds(b, 4.0 * i / steps) < b->seconds + 1; i++) {
        const char *mark = &pattern[i % steps];
        if (nf_lower(*mark) == 'x') {
            const double at =
                synth_track_seconds(b, 4.0 * i / steps) + b->sloppiness * (noise(s) + noise(s)) / 2;
            const double length =
                voice == GUITAR ? (double)(strspn(mark + 1, "-") + 1) * step : 0.25;
            const double gain = (*mark == 'X' ? 2 : 1) * (1 + 10 * b->sloppiness * noise(s));
            add_note(s, voice, at, length, gain, roots[i / steps % (int)NF_COUNT(roots)]);
        }
    }
}

void write_synth_track(const char *path, synth_track b)
{
    synth s = {.track = b, .frames = (int)(b.seconds * RATE), .random = {(uint64_t)b.bpm}};
    s.samples = nf_alloc((size_t)s.frames + 1, sizeof *s.samples);
    add_pattern(&s, KICK, b.kick);
    add_pattern(&s, SNARE, b.snare);
    add_pattern(&s, HAT, b.hat);
    add_pattern(&s, GUITAR, b.guitar);
    for (int i = 0; i < s.frames; i++) {
        const double mix = s.samples[i] + b.hiss * noise(&s);
        s.samples[i] = (float)(b.drive > 0 ? 0.9 * tanh(b.drive * mix) : mix / 5);
    }
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = b.format ? b.format : WAV_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    if (b.title) {
        sf_set_string(file, SF_STR_TITLE, b.title);
        sf_set_string(file, SF_STR_ARTIST, "The Band");
    }
    assert_int_equal(sf_writef_float(file, s.samples, s.frames), s.frames);
    sf_close(file);
    free(s.samples);
}
