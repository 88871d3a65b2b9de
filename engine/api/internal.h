// What the two public libraries share. They are thin wrappers round the engine: they check what the
// engine would assert, and copy the engine's structs, which may change, into public ones, which
// may not.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"
#include "notefall/song.h"

struct notefall_error {
    char *message, *file;
    int line, column;
};

// Everything but `audio_path` is borrowed from its song, or from the play that modified it.
struct notefall_chart {
    const nf_chart *inner;
    int number;           // In its song, from 1.
    const char *path;     // Of its file.
    const nf_text *bytes; // The file's, if it was opened from memory; else NULL.
    char *audio_path;
    bool is_modified;
};

// Gives the caller the worst of `problems` if the call failed, and clears them. Returns `ok`.
bool nf_api_finish(bool ok, nf_problems *problems, notefall_error **error);
nf_text nf_api_describe(const nf_problems *problems); // One a line. The caller frees it.
bool nf_api_check_rate(double rate, nf_problems *problems);
// Copies a caller's bytes to `out`, unless there are more than `limit_mib`.
bool nf_api_copy_bytes(const char *name, const void *bytes, size_t size, size_t limit_mib,
                       nf_text *out, nf_problems *problems);
const nf_song *nf_api_song_charts(const notefall_song *song);

// Rounded as a replay stores it.
static inline double nf_api_rate(double rate)
{
    return round(rate * 1e6) / 1e6;
}

static inline bool nf_api_is_time(int64_t us)
{
    return us >= -NOTEFALL_MAX_TIME_US && us <= NOTEFALL_MAX_TIME_US;
}

static inline bool nf_api_is_index(int index, size_t count)
{
    return index >= 0 && (size_t)index < count;
}

#define NF_SAME_VALUE(ours, theirs)                                                                \
    _Static_assert((int)(ours) == (int)(theirs), #theirs " is fixed")
