// The public API is a thin wall round the engine: it checks what the engine would assert, and
// copies the engine's structs, which may change, into public ones, which may not.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"
#include "notefall/song.h"

struct notefall_chart {
    const nf_chart *inner; // Its song's.
    char *audio_path;
};

// Gives the caller the worst of `problems` if the call failed, and clears them.
void nf_api_finish(bool ok, nf_problems *problems, notefall_error **error);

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
