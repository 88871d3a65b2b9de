// Turns a score into finished audio. A track's `level` is a loudness, not a gain: the mixer
// measures what the instrument made and scales it to fit, so changing a sound does not upset the
// balance.
#pragma once
#include "score.h"

#define MASTER_LUFS (-14.0)
#define MASTER_CEILING_DB (-2.2) // Vorbis overshoots, and the decoded peak must stay under -1 dB.

// The whole song, or with `solo` that track alone at its own level. Free the result's `frames`.
sound mix_song(const score *song, const track *solo);
