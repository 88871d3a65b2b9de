// Loads the hit sounds of an osu! or Quaver map: its own files, such as soft-hitclap2.wav, where it
// has them, then the skin's, and our defaults for the rest.
#pragma once
#include "audio/sample_bank.h"
#include "files/asset_paths.h"

// NULL for a chart that has none. A file that cannot be read is silence with no warning, because an
// empty file is how a map or a skin mutes a sound. `skin` is a skin's name, or NULL.
nf_sample_bank *nf_hit_sounds_load(const nf_chart *chart, nf_asset_paths *assets, const char *skin,
                                   nf_progress *progress);
// The skin's normal-hitnormal on every note of any chart. NULL if it has no such file.
nf_sample_bank *nf_hit_sounds_load_plain(const nf_chart *chart, const char *skin,
                                         nf_progress *progress);
