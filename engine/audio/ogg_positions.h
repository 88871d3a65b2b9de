// Seeking in an Ogg file trusts the position that each page claims. Files that FFmpeg converted
// from another Ogg claim positions 10 ms or more from where decoding really gets to, so a song
// would be out of sync after a pause. This finds such files, without decoding them.
#pragma once
#include "base/basics.h"

// Whether all pages up to about this time state their true position. True of a file that is not
// Ogg.
bool nf_ogg_positions_are_valid(const char *path, double until_seconds);
