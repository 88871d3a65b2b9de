#include "rating/weights.h"

// As tools/fit-rating prints them.
const double nf_rating_weights[NF_RATING_WEIGHTS] = {0.3, 5.11, 0.0497, 2.25, 0.4, 1.62, 0.2, 8.87};
