#include "train.h"

#include "base/random.h"

enum { STEPS = 1000000, DECAY_EVERY = 100 };
#define FIRST_RATE 0.006F // It falls in a line to 0.
#define DECAY 0.005F      // Draws the weights towards 0, since there are few songs.

static const float importance[NF_OUTPUTS] = {1, 0.6F, 0.4F};

static size_t random_below(nf_random *random, size_t count)
{
    return (size_t)nf_random_between(random, 0, (int64_t)count - 1);
}

static float random_weight(nf_random *random, float most)
{
    return most * (float)nf_random_between(random, -1000, 1000) / 1000;
}

static void start_network(nf_network *network, nf_random *random)
{
    *network = (nf_network){0};
    for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
        for (int i = 0; i < NF_INPUTS; i++) {
            network->hidden[i][h] = random_weight(random, 0.1F);
        }
        for (int o = 0; o < NF_OUTPUTS; o++) {
            network->output[o][h] = random_weight(random, 0.2F);
        }
    }
}

// One step down the slope of the cross-entropy. Only a row says anything of chords and holds.
static void learn(nf_network *network, const nf_activations *a, unsigned truth, float rate)
{
    float changes[NF_HIDDEN_UNITS] = {0};
    for (int o = 0; o < (truth ? NF_OUTPUTS : 1); o++) {
        const float error = (float)(truth >> o & 1) - 1 / (1 + expf(-a->outputs[o]));
        const float change = rate * importance[o] * error;
        for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
            changes[h] += a->hidden[h] > 0 ? change * network->output[o][h] : 0;
            network->output[o][h] += change * a->hidden[h];
        }
        network->output[o][NF_HIDDEN_UNITS] += change;
    }
    for (int i = 0; i < NF_INPUTS; i++) {
        const float input = a->inputs[i];
        for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
            network->hidden[i][h] += changes[h] * input;
        }
    }
}

static void shrink(nf_network *network, float factor)
{
    for (int h = 0; h < NF_HIDDEN_UNITS; h++) {
        for (int i = 0; i < NF_FEATURES; i++) {
            network->hidden[i][h] *= factor;
        }
        for (int o = 0; o < NF_OUTPUTS; o++) {
            network->output[o][h] *= factor;
        }
    }
}

// Every song counts the same, however long it is and however many charts it has.
static void learn_from(nf_network *network, const song *s, nf_random *random, float rate)
{
    const size_t kind = random_below(random, 2 * (size_t)READINGS);
    const reading *r = &s->readings[kind < READINGS ? kind : AS_CHARTED];
    // Of two charts the fuller, which says more about what is in the music.
    const size_t one = random_below(random, r->answers.count);
    const size_t other = random_below(random, r->answers.count);
    const answer *a = &r->answers.items[NF_MAX(one, other)];
    if (a->end > a->first) {
        const size_t slot = a->first + random_below(random, a->end - a->first);
        nf_activations activations;
        nf_network_run(network, &r->music.features[slot], a->rating, &activations);
        learn(network, &activations, a->outputs[slot], rate);
    }
}

void train_network(const songs *all, int fold_left_out, nf_network *out)
{
    nf_random random = {1};
    start_network(out, &random);
    for (int step = 0; step < STEPS; step++) {
        const float rate = FIRST_RATE * (1 - (float)step / STEPS);
        const size_t index = random_below(&random, all->count);
        if ((int)(index % FOLDS) != fold_left_out) {
            learn_from(out, &all->items[index], &random, rate);
        }
        if (step % DECAY_EVERY == 0) {
            shrink(out, 1 - rate * DECAY * DECAY_EVERY);
        }
    }
}
