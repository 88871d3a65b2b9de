// Unrolls sections, clips and chord tones into a plain list of notes for each track.
#pragma once
#include "score.h"

// Fills each track's notes from the sections.
void arrange(score *song);
