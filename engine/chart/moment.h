// A position in the song. It keeps the beat that it was written as, so that saving writes it the
// same way.
#pragma once
#include "base/basics.h"

typedef struct nf_moment {
    int64_t us;
    double beat; // NAN when it was given in seconds.
} nf_moment;
