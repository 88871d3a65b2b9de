// Finds which beats start a bar of four. Chords and sections change there, the bass drum is
// heaviest, and most songs begin on one.
#pragma once
#include "analysis/onsets.h"

// `beats` are the times of all the song's beats, in seconds. Returns the index of the first that
// starts a bar, which is 0 if there are too few to tell.
int nf_first_downbeat(const nf_onsets *onsets, const double *beats, size_t count);
