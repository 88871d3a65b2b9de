// The part of the music's spectrogram that is in view, as a texture with low notes on the left.
#pragma once
#include "analysis/spectrogram.h"
#include "platform/gfx/live_texture.h"
#include "screens/editor/playback.h"

// Zeroed is empty.
typedef struct nf_spectrogram_view {
    nf_spectrogram *spectrogram;
    uint64_t audio_hash;
    int64_t from_us; // Where it starts. In a long song it is made again around the view.
    nf_live_texture texture;
    NF_ARRAY(uint32_t) pixels;
    uint64_t shown; // A hash of all that the texture depends on.
} nf_spectrogram_view;

// The times are those of the area's edges. Returns whether more of it is still to come.
bool nf_spectrogram_view_update(nf_spectrogram_view *view, const nf_playback *playback,
                                nf_canvas *canvas, nf_rect area, int64_t top_us, int64_t bottom_us);
void nf_spectrogram_view_free(nf_spectrogram_view *view);
