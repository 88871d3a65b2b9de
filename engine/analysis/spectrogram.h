// A spectrogram of some minutes of a song, for the editor to draw. A job makes it from its start,
// and the part that it has made can be read at once.
//
// It is for timing by. Its window reaches far into the past and hardly into the future, so a sound
// starts with a sharp edge at its true time in every band, and only its end is blurred.
#pragma once
#include "chart/chart.h"

enum { NF_SPECTROGRAM_BANDS = 96 };
#define NF_SPECTROGRAM_STEP_US (2 * NF_MS)
#define NF_SPECTROGRAM_LENGTH_US (600 * NF_SECOND) // It then takes 29 MB.

typedef struct nf_spectrogram nf_spectrogram;

// `from_us` is a whole number of seconds, and not negative.
nf_spectrogram *nf_spectrogram_start(const char *audio_path, nf_mp3_start mp3_start,
                                     int64_t from_us);
void nf_spectrogram_destroy(nf_spectrogram *spectrogram); // Accepts NULL.

bool nf_spectrogram_is_done(const nf_spectrogram *spectrogram);
int64_t nf_spectrogram_until_us(const nf_spectrogram *spectrogram); // How far it has got.

// The loudest that each band gets between two times, from low to high, on a scale of decibels. It
// is 0 for silence, and where nothing has been made.
void nf_spectrogram_between(const nf_spectrogram *spectrogram, int64_t from_us, int64_t until_us,
                            uint8_t levels[NF_SPECTROGRAM_BANDS]);
