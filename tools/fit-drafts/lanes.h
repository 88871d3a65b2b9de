// Fits the weights of draft/hands.h, so that the lanes that people chose are as likely as can be.
#pragma once
#include "base/problems.h"
#include "draft/hands.h"

// The folder holds charts for fingers, in any format.
bool fit_lanes(const char *folder, float weights[NF_LANE_TRAITS], nf_problems *problems);
