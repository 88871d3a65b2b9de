// Clear lamps: how well a play got through its chart, whatever its accuracy.
#pragma once
#include "judge/play.h"

// From worst to best. Scores store these values, so they never change.
typedef enum nf_lamp {
    NF_LAMP_NONE,
    NF_LAMP_FAILED,
    NF_LAMP_ASSIST,
    NF_LAMP_EASY,
    NF_LAMP_CLEAR,
    NF_LAMP_HARD,
    NF_LAMP_EX_HARD,
    NF_LAMP_FULL_COMBO,
    NF_LAMP_PERFECT, // A full combo in the best two grades.
    NF_LAMPS
} nf_lamp;

extern const char *const nf_lamp_names[]; // NULL-terminated, in enum order.

// A play fails if its life ran out, whether or not the life gauge was on, or if it ends below its
// gauge's clear line. One of part of a chart has no lamp.
nf_lamp nf_play_lamp(const nf_play *finished);
