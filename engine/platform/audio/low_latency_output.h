// An output that goes to the system directly, at the smallest period that its driver allows, and
// tells the callback when each frame will be heard. Only Windows has one. A device that is lost
// just stops calling back.
#pragma once
#include "platform/audio/sdl_output.h"

bool nf_low_latency_output_exists(void);
// On a refusal it sets `output->refusal`. Either way it may leave SDL's audio started, for the list
// of devices, so follow closing with nf_sdl_output_close.
void nf_low_latency_output_open(nf_output *output, const nf_output_request *request);
void nf_low_latency_output_close(nf_output *output); // Does nothing if this is not what is open.
