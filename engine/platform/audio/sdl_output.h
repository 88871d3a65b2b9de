// SDL2_mixer's audio device, of which a process has one. Opening and closing may block for as long
// as the sound system does.
#pragma once
#include "audio/resampler.h"

// It fills `out`. `ahead_us` is how long it will be until the first frame sounds, where the output
// can tell, and otherwise 0.
typedef void nf_output_callback(void *context, nf_frame *out, size_t count, int64_t ahead_us);

typedef struct nf_output_request {
    char name[256]; // Empty for the system's default.
    int buffer_frames;
    bool low_latency; // Try low_latency_output.h first. It has no use for `buffer_frames`.
    // For tests under Wine, which has no small periods: let that output run at the usual one.
    bool accepts_usual_period;
} nf_output_request;

typedef struct nf_low_latency_output nf_low_latency_output;

// It must not move while it is open.
typedef struct nf_output {
    nf_output_callback *callback;
    void *context;
    // Opening sets the rest.
    bool is_open;
    bool is_fallback; // The device that was asked for is not there, and this is the default.
    bool is_offline;  // It writes a file, as fast as it is given sound.
    char name[256], driver[32];
    char error[256];                    // Why it is not open.
    nf_low_latency_output *low_latency; // NULL unless that is what is open.
    char refusal[96];                   // Why it is not, though it was asked for.
} nf_output;

void nf_sdl_output_open(nf_output *output, const nf_output_request *request);
void nf_sdl_output_close(nf_output *output);
// Keeps later openings to the same driver. While a sound server restarts, SDL would otherwise
// bypass it and open the hardware.
void nf_sdl_output_pin_driver(const nf_output *output);
// How many buffers a driver holds between the callback and the sound card.
double nf_sdl_output_buffers_held(const char *driver);
