// Fits the network by stochastic gradient descent. The same songs always give the same weights.
#pragma once
#include "songs.h"

enum { FOLDS = 6, NO_FOLD = -1 }; // Song i is in fold i % FOLDS.

void train_network(const songs *all, int fold_left_out, nf_network *out);
