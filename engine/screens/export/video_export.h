// Exports a play as a video, through the game's own renderer and mixer. Frame n shows the song time
// `start + n * rate / fps`. It takes long, so the game calls it from a job.
#pragma once
#include "screens/export/play_renderer.h"

typedef struct nf_video_range {
    int64_t start_us, end_us; // In song time.
    bool fades_out;
} nf_video_range;

// From the music's start, or `lead_in_us` before the first note played if that is earlier, until a
// little after the last. A play of a passage starts just before it.
nf_video_range nf_video_range_of(const nf_play *finished, int64_t lead_in_us);

typedef struct nf_video_export_spec {
    nf_play_renderer_spec picture; // Its chart must have its sound loaded too.
    const char *path;
    nf_video_range range;
    double fps;
} nf_video_export_spec;

// The progress is in frames. False on failure, and with no error if it was cancelled; either way
// `path` is as it was.
bool nf_video_export(const nf_video_export_spec *spec, nf_progress *progress,
                     nf_problems *problems);
