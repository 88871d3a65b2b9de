#include "audio/waveform.h"

#include "audio/decoder.h"
#include "os/job.h"

#include <stdatomic.h>

// A bin is a millisecond. They come in pages, which never move while they are being read.
enum { PAGE_BINS = 60000, PAGES = NF_MAX_HOURS * 60, BLOCK_FRAMES = 4096 };
#define LOW_HZ 200.0

typedef struct bin {
    uint8_t whole, low;
} bin;

struct nf_waveform {
    char *path;
    nf_mp3_start mp3_start;
    nf_job *job;
    _Atomic int64_t bins;
    bin *pages[PAGES];
};

static uint8_t to_level(float amplitude)
{
    return (uint8_t)(255 * fminf(amplitude, 1));
}

static void add_bin(nf_waveform *waveform, nf_waveform_peak peak)
{
    const int64_t index = waveform->bins;
    if (index < (int64_t)PAGES * PAGE_BINS) {
        if (index % PAGE_BINS == 0) {
            waveform->pages[index / PAGE_BINS] = nf_alloc(PAGE_BINS, sizeof(bin));
        }
        waveform->pages[index / PAGE_BINS][index % PAGE_BINS] =
            (bin){to_level(peak.whole), to_level(peak.low)};
        waveform->bins = index + 1;
    }
}

static void read_peaks(nf_waveform *waveform, nf_decoder *decoder, const nf_progress *progress)
{
    const int rate = nf_decoder_rate(decoder);
    const float smoothing = (float)(1 - exp(-2 * M_PI * LOW_HZ / rate));
    nf_frame block[BLOCK_FRAMES];
    nf_waveform_peak peak = {0};
    float low = 0;
    int leftover = 0; // Thousandths of a frame, so that bins keep exact time at any sample rate.
    for (size_t count = BLOCK_FRAMES; count == BLOCK_FRAMES && !progress->cancelled;) {
        count = nf_decoder_read(decoder, block, BLOCK_FRAMES);
        for (size_t i = 0; i < count; i++) {
            const float sample = (block[i].left + block[i].right) / 2;
            low += smoothing * (sample - low) + 1e-12F; // Avoids slow denormals.
            peak =
                (nf_waveform_peak){NF_MAX(peak.whole, fabsf(sample)), NF_MAX(peak.low, fabsf(low))};
            for (leftover += 1000; leftover >= rate; leftover -= rate) {
                add_bin(waveform, peak);
                peak = (nf_waveform_peak){0};
            }
        }
    }
}

static void decode(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_waveform *waveform = context;
    nf_decoder *decoder = nf_decoder_open(waveform->path, waveform->mp3_start, NULL, problems);
    if (decoder) {
        read_peaks(waveform, decoder, progress);
    }
    nf_decoder_close(decoder);
}

nf_waveform *nf_waveform_start(const char *audio_path, nf_mp3_start mp3_start)
{
    nf_waveform *waveform = NF_NEW(nf_waveform);
    waveform->path = nf_string_copy(audio_path);
    waveform->mp3_start = mp3_start;
    waveform->job = nf_job_start(decode, waveform, NF_JOB_LOW);
    return waveform;
}

void nf_waveform_destroy(nf_waveform *waveform)
{
    if (!waveform) {
        return;
    }
    nf_job_abort(&waveform->job);
    for (int page = 0; page < PAGES; page++) {
        free(waveform->pages[page]);
    }
    free(waveform->path);
    free(waveform);
}

bool nf_waveform_is_done(const nf_waveform *waveform)
{
    return nf_job_is_done(waveform->job);
}

int64_t nf_waveform_length_us(const nf_waveform *waveform)
{
    return waveform->bins * NF_MS;
}

nf_waveform_peak nf_waveform_between(const nf_waveform *waveform, int64_t from_us, int64_t until_us)
{
    const int64_t bins = waveform->bins;
    const int64_t end = NF_MIN((until_us + NF_MS - 1) / NF_MS, bins);
    bin max = {0};
    for (int64_t i = NF_MAX(from_us / NF_MS, 0); i < end; i++) {
        const bin here = waveform->pages[i / PAGE_BINS][i % PAGE_BINS];
        max = (bin){NF_MAX(max.whole, here.whole), NF_MAX(max.low, here.low)};
    }
    return (nf_waveform_peak){(float)max.whole / 255, (float)max.low / 255};
}
