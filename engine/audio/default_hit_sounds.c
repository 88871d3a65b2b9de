#include "audio/default_hit_sounds.h"

#include "base/random.h"

#define ATTACK_SECONDS 0.0003
#define BURST_SECONDS 0.009 // Between the hands of a clap.
#define GLIDE_SECONDS 0.012
#define DECAYS 7 // By then a sound is 60 dB down.

// A tone that may fall to its pitch, as a drum's does, and a band of noise.
typedef struct recipe {
    double hertz, glide, tone_decay, tone_level;
    double noise_hertz, noise_decay, noise_level;
    int early_bursts;
} recipe;

static const recipe recipes[NF_SAMPLE_SETS][NF_HIT_KINDS] = {
    [NF_SAMPLES_NORMAL] = {{820, 0.5, 0.012, 0.16, 4200, 0.008, 0.22, 0},
                           {2093, 0, 0.050, 0.16, 4200, 0.004, 0.08, 0},
                           {180, 0.6, 0.030, 0.08, 6500, 0.160, 0.16, 0},
                           {0, 0, 0.001, 0, 1500, 0.028, 0.50, 2}},
    [NF_SAMPLES_SOFT] = {{520, 0.2, 0.010, 0.10, 6000, 0.010, 0.10, 0},
                         {1568, 0, 0.070, 0.11, 3000, 0.003, 0.04, 0},
                         {0, 0, 0.001, 0, 7500, 0.200, 0.11, 0},
                         {0, 0, 0.001, 0, 2300, 0.020, 0.32, 1}},
    [NF_SAMPLES_DRUM] = {{110, 1.5, 0.035, 0.26, 2500, 0.004, 0.14, 0},
                         {330, 0.6, 0.050, 0.20, 3000, 0.005, 0.10, 0},
                         {65, 1.8, 0.070, 0.20, 5500, 0.120, 0.11, 0},
                         {200, 0.5, 0.025, 0.14, 3200, 0.040, 0.24, 0}},
};

static double tone_at(const recipe *sound, double seconds)
{
    const double extra = sound->glide * GLIDE_SECONDS * (1 - exp(-seconds / GLIDE_SECONDS));
    return sound->tone_level * exp(-seconds / sound->tone_decay) *
           sin(2 * M_PI * sound->hertz * (seconds + extra));
}

static double noise_envelope(const recipe *sound, double seconds)
{
    const double last_burst = sound->early_bursts * BURST_SECONDS;
    return seconds < last_burst ? exp(-3 * fmod(seconds, BURST_SECONDS) / BURST_SECONDS)
                                : exp((last_burst - seconds) / sound->noise_decay);
}

// A state-variable filter, of which we take the band pass.
typedef struct band_filter {
    double low, band;
} band_filter;

static double filter_band(band_filter *filter, double hertz, double sample)
{
    const double step = 2 * sin(M_PI * hertz / NF_MIX_RATE);
    filter->low += step * filter->band;
    filter->band += step * (sample - filter->low - filter->band);
    return filter->band;
}

nf_frame *nf_default_hit_sound(nf_sample_set set, nf_hit_kind kind, size_t *count)
{
    enum { NOISE_STEPS = 1000 };
    const recipe *sound = &recipes[set][kind];
    const double length =
        sound->early_bursts * BURST_SECONDS + DECAYS * fmax(sound->tone_decay, sound->noise_decay);
    *count = (size_t)(length * NF_MIX_RATE);
    nf_frame *frames = nf_alloc(*count, sizeof *frames);
    nf_random random = {1};
    band_filter filter = {0};
    for (size_t i = 0; i < *count; i++) {
        const double seconds = (double)i / NF_MIX_RATE;
        const double white =
            (double)nf_random_between(&random, -NOISE_STEPS, NOISE_STEPS) / NOISE_STEPS;
        const double noise = sound->noise_level * noise_envelope(sound, seconds) *
                             filter_band(&filter, sound->noise_hertz, white);
        const float sample =
            (float)(fmin(seconds / ATTACK_SECONDS, 1) * (tone_at(sound, seconds) + noise));
        frames[i] = (nf_frame){sample, sample};
    }
    return frames;
}
