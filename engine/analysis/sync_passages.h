// Finds the passages of a chart that have left the music's beat, as after a change of tempo or a
// pause that the chart lacks. One shift for the whole song cannot show those.
#pragma once
#include "analysis/curve.h"
#include "analysis/sync.h"

// `notes` are distinct times in seconds, in order, and `shift` is the one that suits most of them.
// `song_fit` is the mean strength to be expected at notes that are in sync.
nf_sync_passages nf_sync_passages_find(const nf_curve *strength, const double *notes, size_t count,
                                       double shift, double song_fit);
