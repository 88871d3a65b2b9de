// Finds what a note of one chart sounds like in another chart of the song, whose sounds are the
// ones that are loaded.
#pragma once
#include "chart/chart.h"

// The keysound of `lead` that is the same sound at the same time as one of `hit`, a note of
// `chart`. NULL if there is none: `lead` then has that sound in its background, or not at all.
const nf_cue *nf_shared_keysound(const nf_chart *lead, const nf_chart *chart, const nf_note *hit);
// The note of `lead` whose hit sounds stand in for those of `hit`. NULL if that has a keysound,
// which is part of the music and must not be played out of turn.
const nf_note *nf_shared_hit_sound(const nf_chart *lead, const nf_note *hit);
