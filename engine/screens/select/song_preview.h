// The selected song's preview music and background. They are loaded by a job, once the selection
// has stayed a moment, so that scrolling is smooth.
#pragma once
#include "screens/app/sound_service.h"
#include "screens/loading/chart_loader.h"

// Zeroed but for `sound`, it is silent.
typedef struct nf_song_preview {
    nf_sound_service *sound;
    char *path; // Of the chart that is wanted; NULL for none.
    int number;
    int64_t chosen_us;
    int64_t restart_us; // When a preview that has a length has faded out.
    bool is_load_started;
    nf_chart_loader *loader;
    nf_loaded_chart *loaded;
    char error[200]; // Why there is no preview, if there is none.
} nf_song_preview;

void nf_song_preview_select(nf_song_preview *preview, const char *path, int number,
                            int64_t wall_us);
// Returns whether it is still loading.
bool nf_song_preview_update(nf_song_preview *preview, bool has_focus, int64_t wall_us);
void nf_song_preview_free(nf_song_preview *preview);
