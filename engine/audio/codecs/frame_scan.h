// Indexes an MP3 or ADTS file by walking its frames.
//
// Bytes between two frames are either junk that was inserted, which takes no time, or frames that
// were overwritten, which do. mpg123 can skip both, but it cannot say how much time was lost, and
// it takes bytes of the junk for frames.
#pragma once
#include "audio/codecs/codec.h"

void nf_frame_scan(nf_sound_file *file, double until_seconds, const nf_progress *progress);

// The run from which to decode for `seconds` on the index's clock. It is early enough for the
// decoder to settle, since a frame borrows bits from those before it.
size_t nf_frame_run_for_seek(const nf_seek_index *index, double seconds);
// Replaces the contents of `out` with a run's bytes. False past the last run.
bool nf_frame_run_read(nf_sound_file *file, size_t run, nf_text *out);
