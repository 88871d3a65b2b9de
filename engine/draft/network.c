#include "draft/network.h"

#include <string.h>

void nf_network_run(const nf_network *network, const nf_features *features, double rating,
                    nf_activations *out)
{
    memcpy(out->inputs, features->values, sizeof features->values);
    // People's charts gave it only ratings in this range.
    out->inputs[NF_FEATURES] = (float)(1.5 * log2(NF_CLAMP(rating, 1, 20) / 5));
    out->inputs[NF_FEATURES + 1] = 1;
    float sums[NF_HIDDEN_UNITS] = {0};
    for (int i = 0; i < NF_INPUTS; i++) {
        for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
            sums[h] += out->inputs[i] * network->hidden[i][h];
        }
    }
    for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
        out->hidden[h] = NF_MAX(sums[h], 0);
    }
    for (int o = 0; o < NF_OUTPUTS; o++) {
        out->outputs[o] = network->output[o][NF_HIDDEN_UNITS];
        for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
            out->outputs[o] += out->hidden[h] * network->output[o][h];
        }
    }
}
