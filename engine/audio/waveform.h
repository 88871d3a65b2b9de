// A song's waveform, for the editor to draw. A job decodes the file from the start, and the part
// that it has decoded can be read at once.
#pragma once
#include "chart/chart.h"

typedef struct nf_waveform nf_waveform;

nf_waveform *nf_waveform_start(const char *audio_path, nf_mp3_start mp3_start);
void nf_waveform_destroy(nf_waveform *waveform); // Accepts NULL.

bool nf_waveform_is_done(const nf_waveform *waveform);
int64_t nf_waveform_length_us(const nf_waveform *waveform); // So far.

// From 0 to 1. Attacks stand out best in the whole, and kicks and bass in the low part.
typedef struct nf_waveform_peak {
    float whole, low;
} nf_waveform_peak;

nf_waveform_peak nf_waveform_between(const nf_waveform *waveform, int64_t from_us,
                                     int64_t until_us);
