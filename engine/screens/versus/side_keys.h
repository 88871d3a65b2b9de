// The lane keys of the two sides. A side plays on its half of the keyboard, or on one pad.
#pragma once
#include "screens/versus/versus.h"

// Puts the side's keys for its chart in its settings and its keymap.
void nf_side_keys_load(nf_versus *versus, int side);
// One control for each column, from the left. NULL goes back to the defaults.
void nf_side_keys_store(nf_versus *versus, int side, const nf_control *controls);
nf_control nf_side_key_in_column(const nf_versus_side *side, int column);

int nf_side_lane(const nf_versus_side *side, const nf_event *event); // The one it plays, or -1.
// Says so if the other side plays on this key or this pad. Otherwise empty.
nf_long_text nf_side_clash(const nf_versus *versus, int side, nf_control control);
