// Here SDL's own device already takes a buffer as small as the player asks for.
#include "platform/audio/low_latency_output.h"

#include <stdio.h>

bool nf_low_latency_output_exists(void)
{
    return false;
}

void nf_low_latency_output_open(nf_output *output, const nf_output_request *request)
{
    (void)request;
    snprintf(output->refusal, sizeof output->refusal, "only Windows has it");
}

void nf_low_latency_output_close(nf_output *output)
{
    (void)output;
}
