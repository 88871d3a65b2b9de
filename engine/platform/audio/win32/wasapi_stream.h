// A shared-mode WASAPI stream at the smallest period, and the thread that feeds it.
#pragma once
#include "platform/audio/sdl_output.h"
#include "platform/audio/win32/endpoint.h"

typedef struct nf_wasapi_stream nf_wasapi_stream;

// It calls `output->callback` until it is closed or the device fails. NULL if the device refuses,
// with `output->refusal` set. See nf_output_request for `accepts_usual_period`.
nf_wasapi_stream *nf_wasapi_stream_open(IMMDevice *endpoint, nf_output *output,
                                        bool accepts_usual_period);
void nf_wasapi_stream_close(nf_wasapi_stream *stream); // Accepts NULL.
