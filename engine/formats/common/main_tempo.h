// Other games scroll with the tempo, and give the player's speed to the one that lasts longest.
// They differ in which tempos they count, so each reader makes its own list.
#pragma once
#include "base/array.h"

// A time for which one tempo is in force.
typedef struct nf_stint {
    double bpm;
    double length; // In any one unit of time.
} nf_stint;

typedef NF_ARRAY(nf_stint) nf_stints;

nf_comparison nf_stints_by_bpm;

// Tempos that `order` finds equal count as one, and it settles a tie. Frees the list.
double nf_main_tempo(nf_stints stints, nf_comparison *order, double if_empty);
