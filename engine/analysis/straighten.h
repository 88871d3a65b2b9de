// Warps a song's onsets to a steady tempo, so that the methods for a steady song can be used on it.
#pragma once
#include "analysis/beat_tracker.h"

// Beat n comes at n * period, and pauses are left out. Free it with nf_onsets_free.
nf_onsets nf_straighten(const nf_onsets *onsets, const nf_tracked_beats *beats, double period);
