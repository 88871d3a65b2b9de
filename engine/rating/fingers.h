// Which finger plays a lane, with the hands placed as usual on a keyboard.
#pragma once
#include "chart/chart.h"

// From left to right, so that a finger's mirror image is `NF_FINGERS - 1 - finger`.
typedef enum nf_finger {
    NF_LEFT_LITTLE,
    NF_LEFT_INDEX = 3,
    NF_LEFT_THUMB,
    NF_RIGHT_THUMB,
    NF_RIGHT_INDEX,
    NF_FINGERS = 10
} nf_finger;

extern const char *const nf_finger_names[NF_FINGERS]; // "left little"

// NF_FINGERS for a scratch lane, and where there are more lanes than fingers.
nf_finger nf_finger_of(int keys, uint32_t scratch_lanes, int lane);

typedef struct nf_finger_load {
    uint8_t percent[NF_FINGERS]; // Of the notes.
} nf_finger_load;

nf_finger_load nf_finger_load_of(const nf_chart *chart);
