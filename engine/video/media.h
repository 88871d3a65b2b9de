// The files of a chart's background, found on the disk. Once loaded it never changes, so any thread
// may read it.
#pragma once
#include "base/problems.h"
#include "base/progress.h"
#include "chart/chart.h"

#include <SDL_surface.h>

// Zeroed is a plain background.
typedef struct nf_background_media {
    SDL_Surface *still; // The song's picture; may be NULL.
    // The chart's, unless videos are off. Its files are paths, or "" for those that are missing.
    nf_video video;
} nf_background_media;

// Whatever cannot be shown is a warning. It reads the disk, and loads FFmpeg if that will be
// needed.
nf_background_media nf_background_media_load(const nf_chart *chart, const char *chart_path,
                                             bool with_video, const nf_progress *progress,
                                             nf_problems *problems);
void nf_background_media_free(nf_background_media *media);
