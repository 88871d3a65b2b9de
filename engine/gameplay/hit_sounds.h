// Loads the hit sounds of an osu! or Quaver map: its own files, such as soft-hitclap2.wav, where it
// has them, and our defaults for the rest.
#pragma once
#include "audio/sample_bank.h"
#include "files/asset_paths.h"

// NULL for a chart that has none. A file that cannot be read is silence with no warning, because an
// empty file is how a map mutes a sound.
nf_sample_bank *nf_hit_sounds_load(const nf_chart *chart, nf_asset_paths *assets,
                                   nf_progress *progress);
