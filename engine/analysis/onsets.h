// Onset detection: decodes a sound file once, and keeps the curves that beat detection needs.
//
// No single window length is enough. A long one tells a new note from those still ringing but blurs
// its moment, and a short one does the opposite. So `strength` says that something began about
// here, and `edge` says exactly when.
#pragma once
#include "analysis/curve.h"
#include "base/problems.h"
#include "base/progress.h"

enum { NF_BANDS = 72, NF_MAX_ANALYZED_MINUTES = 20 };

// Amplitudes from low to high, a semitone wide where the window can tell semitones apart. They
// are scaled so that a song's typical band is near 1, however loud the file.
typedef struct nf_spectrum {
    float bands[NF_BANDS];
} nf_spectrum;

typedef struct nf_onsets {
    NF_ARRAY(nf_spectrum) spectra; // One for each item of `strength`.
    nf_curve strength, edge;       // Both standardised.
    int64_t length_us;             // Of the part that was analysed.
    bool is_cut_short;             // The file goes on past NF_MAX_ANALYZED_MINUTES.
} nf_onsets;

// `progress` may be NULL. Being cancelled returns false and adds no problem.
bool nf_onsets_read(const char *path, nf_progress *progress, nf_onsets *out, nf_problems *problems);
void nf_onsets_free(nf_onsets *onsets);

// The stretch between two times, as if it were a song of its own. It borrows from `onsets`, and is
// not freed. `start` is the second of the whole at which it begins.
nf_onsets nf_onsets_part(const nf_onsets *onsets, double from, double until, double *start);

float nf_spectrum_level(const nf_spectrum *spectrum); // Its mean band.

// The second at which the silence at the start ends.
double nf_onsets_first_sound(const nf_onsets *onsets);

// How much the bands between two frequencies grow at each step, in amplitude: unlike `strength`,
// it makes far more of a kick drum than of a hi-hat. The caller frees it.
nf_curve nf_onsets_growth(const nf_onsets *onsets, double low_hz, double high_hz);
// The mean over a stretch of time. It is silent outside the song.
nf_spectrum nf_onsets_spectrum(const nf_onsets *onsets, double from, double until);

// Refines `shift`, which aligns the given times with `strength`, to the shift that best aligns them
// with `edge`.
double nf_onsets_sharpen(const nf_onsets *onsets, const double *seconds, size_t count,
                         double shift);
