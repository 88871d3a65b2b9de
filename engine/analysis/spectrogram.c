#include "analysis/spectrogram.h"

#include "audio/resampler.h"
#include "os/job.h"

#include <kiss_fftr.h>

// In samples at RATE.
enum {
    RATE = 24000,
    HOP = RATE * NF_SPECTROGRAM_STEP_US / NF_SECOND,
    WINDOW = 512,
    FALL = 2 * HOP, // The window's last part, which is centred on the end of the step.
    BINS = WINDOW / 2,
};
enum { PAGE_STEPS = 5000, PAGES = NF_SPECTROGRAM_LENGTH_US / NF_SPECTROGRAM_STEP_US / PAGE_STEPS };

#define RANGE_DB 52.0F
#define TOP_DB (-7.0F) // Against a full sine wave at 1 kHz.

typedef struct row {
    uint8_t levels[NF_SPECTROGRAM_BANDS];
} row;

struct nf_spectrogram {
    char *path;
    nf_mp3_start mp3_start;
    int64_t from_us;
    nf_job *job;
    _Atomic int64_t steps;
    row *pages[PAGES]; // They never move while they are being read.
};

typedef struct analyzer {
    kiss_fftr_cfg plan;
    float window[WINDOW], samples[WINDOW];
    int first_bins[NF_SPECTROGRAM_BANDS + 1];
    float gains[NF_SPECTROGRAM_BANDS];
} analyzer;

// The bands are even in mels. Music is weaker towards the top, so that is raised by 3 dB an octave.
static void plan_bands(analyzer *a)
{
    const double bin_hz = (double)RATE / WINDOW;
    for (int band = 0; band <= NF_SPECTROGRAM_BANDS; band++) {
        const double hz = 700 * (pow(1 + 11000.0 / 700, (double)band / NF_SPECTROGRAM_BANDS) - 1);
        a->first_bins[band] = 1 + (int)(hz / bin_hz);
    }
    for (int band = 0; band < NF_SPECTROGRAM_BANDS; band++) {
        a->gains[band] = (float)(a->first_bins[band] * bin_hz / 1000 * 16 / WINDOW / WINDOW);
    }
}

static void plan_window(analyzer *a)
{
    a->plan = kiss_fftr_alloc(WINDOW, 0, NULL, NULL);
    if (!a->plan) {
        nf_out_of_memory();
    }
    for (int i = 0; i < WINDOW; i++) {
        const double along = fmin((double)i / (WINDOW - FALL), (WINDOW - 0.5 - i) / FALL);
        a->window[i] = (float)(0.5 - 0.5 * cos(M_PI * along));
    }
}

static row measure(const analyzer *a)
{
    float windowed[WINDOW];
    kiss_fft_cpx bins[BINS + 1];
    row measured;
    for (int i = 0; i < WINDOW; i++) {
        windowed[i] = a->samples[i] * a->window[i];
    }
    kiss_fftr(a->plan, windowed, bins);
    for (int band = 0; band < NF_SPECTROGRAM_BANDS; band++) {
        const int first = a->first_bins[band];
        const int end = NF_MAX(a->first_bins[band + 1], first + 1);
        float power = 1e-12F;
        for (int bin = first; bin < end; bin++) {
            power += (bins[bin].r * bins[bin].r + bins[bin].i * bins[bin].i) / (float)(end - first);
        }
        const float level = 1 + (10 * log10f(power * a->gains[band]) - TOP_DB) / RANGE_DB;
        measured.levels[band] = (uint8_t)(255 * fmaxf(0, fminf(level, 1)));
    }
    return measured;
}

// Returns false once the file has run out.
static bool read_hop(analyzer *a, nf_resampler *sound)
{
    nf_frame frames[HOP];
    const bool more = nf_resampler_read(sound, frames, HOP);
    memmove(a->samples, a->samples + HOP, (WINDOW - HOP) * sizeof *a->samples);
    for (int i = 0; i < HOP; i++) {
        a->samples[WINDOW - HOP + i] = (frames[i].left + frames[i].right) / 2;
    }
    return more;
}

static void analyze(nf_spectrogram *spectrogram, nf_resampler *sound, const nf_progress *progress)
{
    analyzer a = {0};
    plan_window(&a);
    plan_bands(&a);
    bool more = read_hop(&a, sound);
    for (int step = 0; more && step < PAGES * PAGE_STEPS && !progress->cancelled; step++) {
        more = read_hop(&a, sound);
        if (step % PAGE_STEPS == 0) {
            spectrogram->pages[step / PAGE_STEPS] = nf_alloc(PAGE_STEPS, sizeof(row));
        }
        spectrogram->pages[step / PAGE_STEPS][step % PAGE_STEPS] = measure(&a);
        spectrogram->steps = step + 1;
    }
    kiss_fftr_free(a.plan);
}

static void decode(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_spectrogram *spectrogram = context;
    nf_decoder *decoder =
        nf_decoder_open(spectrogram->path, spectrogram->mp3_start, NULL, problems);
    if (decoder) {
        nf_decoder_seek(decoder, spectrogram->from_us / NF_SECOND * nf_decoder_rate(decoder));
        nf_resampler *sound = nf_resampler_create(decoder, 0, (double)NF_MIX_RATE / RATE);
        analyze(spectrogram, sound, progress);
        nf_resampler_destroy(sound);
    }
    nf_decoder_close(decoder);
}

nf_spectrogram *nf_spectrogram_start(const char *audio_path, nf_mp3_start mp3_start,
                                     int64_t from_us)
{
    nf_spectrogram *spectrogram = NF_NEW(nf_spectrogram);
    spectrogram->path = nf_string_copy(audio_path);
    spectrogram->mp3_start = mp3_start;
    spectrogram->from_us = from_us;
    spectrogram->job = nf_job_start(decode, spectrogram, NF_JOB_LOW);
    return spectrogram;
}

void nf_spectrogram_destroy(nf_spectrogram *spectrogram)
{
    if (!spectrogram) {
        return;
    }
    nf_job_abort(&spectrogram->job);
    for (int page = 0; page < PAGES; page++) {
        free(spectrogram->pages[page]);
    }
    free(spectrogram->path);
    free(spectrogram);
}

bool nf_spectrogram_is_done(const nf_spectrogram *spectrogram)
{
    return nf_job_is_done(spectrogram->job);
}

int64_t nf_spectrogram_until_us(const nf_spectrogram *spectrogram)
{
    return spectrogram->from_us + spectrogram->steps * NF_SPECTROGRAM_STEP_US;
}

void nf_spectrogram_between(const nf_spectrogram *spectrogram, int64_t from_us, int64_t until_us,
                            uint8_t levels[NF_SPECTROGRAM_BANDS])
{
    const int64_t made = spectrogram->steps;
    const int64_t first = (from_us - spectrogram->from_us) / NF_SPECTROGRAM_STEP_US;
    const int64_t end =
        NF_MAX((until_us - spectrogram->from_us) / NF_SPECTROGRAM_STEP_US, first + 1);
    row loudest = {0};
    for (int64_t step = NF_MAX(first, 0); step < NF_MIN(end, made); step++) {
        const row *here = &spectrogram->pages[step / PAGE_STEPS][step % PAGE_STEPS];
        for (int band = 0; band < NF_SPECTROGRAM_BANDS; band++) {
            loudest.levels[band] = NF_MAX(loudest.levels[band], here->levels[band]);
        }
    }
    memcpy(levels, loudest.levels, sizeof loudest.levels);
}
