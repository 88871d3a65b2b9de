// Checks the positions that an Ogg file's pages state, by counting its packets.
//
// libvorbisfile and opusfile seek by those positions, and some files state false ones. FFmpeg's
// conversions from another Ogg are 10 ms or more out, and the "length patch" for In The Groove
// makes the last page claim 105 s. Past the first false position, a seek must decode its way.
#pragma once
#include "audio/codecs/codec.h"

void nf_ogg_scan(nf_sound_file *file, double until_seconds, const nf_progress *progress);
// The latest time, up to `seconds`, to which the library can be trusted to seek.
double nf_ogg_seekable(nf_sound_file *file, double seconds);
// Whether the last sound page leaves its stream unfinished, with part of another page after it.
bool nf_ogg_has_damaged_end(nf_sound_file *file);
// The first of several joined files that lacks its last page, from 1; or 0. It reads the whole
// file.
int nf_ogg_find_cut_part(nf_sound_file *file);
