// The parts of the .osr reader.
#pragma once
#include "formats/osu/binary.h"
#include "formats/osu_replay/osu_replay.h"

// Reads a length and that much LZMA. The caller frees the text, which is empty after a failure.
nf_text nf_osu_read_packed(nf_osu_binary *in, size_t max_size, const char *what);
void nf_osu_read_frames(nf_osu_binary *in, nf_inputs *out);

void nf_osu_set_stable_mods(uint32_t bits, nf_osu_replay *out);
// Replaces the mods with those of the JSON that lazer appends, where they have their settings.
void nf_osu_read_lazer_mods(nf_osu_binary *in, nf_osu_replay *out);
