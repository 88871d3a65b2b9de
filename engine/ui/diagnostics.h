// A panel that tells a player why the game may feel wrong: slow frames, sound that drops out, or
// keys that are timed coarsely.
#pragma once
#include "ui/ui.h"

enum { NF_FRAMES_KEPT = 240 };

// Zeroed has seen no frames.
typedef struct nf_diagnostics {
    struct nf_frame_time {
        int32_t whole_us, drawing_us;
    } frames[NF_FRAMES_KEPT];
    size_t count;
    int64_t last_us; // When the last frame began; 0 if the game was idle.
} nf_diagnostics;

// Frames count only while `is_moving`, since when idle they are far apart on purpose.
void nf_diagnostics_record(nf_diagnostics *diagnostics, int64_t began_us, int64_t drawing_us,
                           bool is_moving);

typedef struct nf_system_status {
    int dropouts, buffer_frames;
    bool has_sound, has_gpu;
    const char *key_method; // NULL before the first key.
    bool is_low_latency;
} nf_system_status;

void nf_diagnostics_draw(const nf_diagnostics *diagnostics, nf_ui *ui, nf_system_status status);
