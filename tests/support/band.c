#include "support/band.h"

enum { RATE = 24000 };

typedef enum player { KICK, SNARE, HAT, GUITAR } player;

typedef struct studio {
    band band;
    float *tape;
    int frames;
    nf_random random;
} studio;

static double noise(studio *s)
{
    return (double)nf_random_between(&s->random, -1000, 1000) / 1000;
}

static double sound(studio *s, player who, double t, double hz)
{
    switch (who) {
    case KICK:
        return sin(2 * M_PI * (50 * t + 2 * (1 - exp(-t * 40)))) * exp(-t * 18) +
               0.3 * noise(s) * exp(-t * 200);
    case SNARE:
        return (0.5 * sin(2 * M_PI * 190 * t) + 0.6 * noise(s)) * exp(-t * 22);
    case HAT: // Noise about the highest frequency there is.
        return 0.2 * (noise(s) / 2 + sin(2 * M_PI * 9000 * t + 1.5 * noise(s))) * exp(-t * 50);
    default: // A power chord through an amplifier.
        return 0.3 * tanh(6 * (sin(2 * M_PI * hz * t) + sin(2 * M_PI * 1.498 * hz * t))) *
               fmin(1, t * 300);
    }
}

static void strike(studio *s, player who, double at, double length, double gain, double hz)
{
    const int first = (int)lround(at * RATE);
    for (int i = NF_MAX(0, -first); i < length * RATE && first + i < s->frames; i++) {
        const double t = (double)i / RATE;
        s->tape[first + i] += (float)(gain * sound(s, who, t, hz) * fmin(1, (length - t) * 50));
    }
}

static void play(studio *s, player who, const char *pattern)
{
    static const double roots[] = {82.4, 110, 98, 130.8, 73.4};
    const band *b = &s->band;
    const int steps = pattern ? (int)strlen(pattern) : 0;
    const double step = 240 / b->bpm / NF_MAX(steps, 1);
    for (int i = 0; steps > 0 && i * step < b->seconds; i++) {
        const char *mark = &pattern[i % steps];
        if (nf_lower(*mark) == 'x') {
            const double at = b->offset + i * step + b->wander * sin(i * step / 4) +
                              b->sloppiness * (noise(s) + noise(s)) / 2;
            const double length = who == GUITAR ? (double)(strspn(mark + 1, "-") + 1) * step : 0.25;
            const double gain = (*mark == 'X' ? 2 : 1) * (1 + 10 * b->sloppiness * noise(s));
            strike(s, who, at, length, gain, roots[i / steps % (int)NF_COUNT(roots)]);
        }
    }
}

void write_band(const char *path, band b)
{
    studio s = {.band = b, .frames = (int)(b.seconds * RATE), .random = {(uint64_t)b.bpm}};
    s.tape = nf_alloc((size_t)s.frames + 1, sizeof *s.tape);
    play(&s, KICK, b.kick);
    play(&s, SNARE, b.snare);
    play(&s, HAT, b.hat);
    play(&s, GUITAR, b.guitar);
    for (int i = 0; i < s.frames; i++) {
        const double mix = s.tape[i] + b.hiss * noise(&s);
        s.tape[i] = (float)(b.drive > 0 ? 0.9 * tanh(b.drive * mix) : mix / 5);
    }
    SF_INFO info = {.samplerate = RATE, .channels = 1, .format = b.format ? b.format : WAV_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    if (b.title) {
        sf_set_string(file, SF_STR_TITLE, b.title);
        sf_set_string(file, SF_STR_ARTIST, "The Band");
    }
    assert_int_equal(sf_writef_float(file, s.tape, s.frames), s.frames);
    sf_close(file);
    free(s.tape);
}
