#include "chart/modifiers.h"

#include "base/random.h"
#include "chart/s_random.h"

const char *const nf_modifier_names[] = {
    "mirror",     "shuffle",       "no-holds",   "no-mines", "far-cover",         "near-cover",
    "hit-sounds", "assist-tick",   "life-gauge", "s-random", "assist-easy-gauge", "easy-gauge",
    "hard-gauge", "ex-hard-gauge", NULL};

// Stored replays depend on a seed always giving the same lanes.
void nf_lane_permutation(const nf_chart *chart, unsigned modifiers, uint64_t seed,
                         uint8_t *moved_to)
{
    uint8_t movable[NF_MAX_KEYS];
    uint8_t shuffled[NF_MAX_KEYS] = {0};
    int count = 0;
    nf_random random = {seed};
    for (int lane = 0; lane < chart->keys; lane++) {
        moved_to[lane] = (uint8_t)lane;
        if (!(chart->scratch_lanes >> lane & 1)) {
            movable[count++] = (uint8_t)lane;
        }
    }
    for (int i = 0; i < count; i++) {
        int other = modifiers & NF_SHUFFLE ? (int)nf_random_between(&random, 0, i) : i;
        shuffled[i] = shuffled[other];
        shuffled[other] = movable[modifiers & NF_MIRROR ? count - 1 - i : i];
    }
    for (int i = 0; i < count; i++) {
        moved_to[movable[i]] = shuffled[i];
    }
}

static void modify_notes(nf_notes *notes, unsigned modifiers, const uint8_t *moved_to)
{
    size_t kept = 0;
    NF_EACH (nf_note, note, *notes) {
        note->lane = moved_to[note->lane];
        if (modifiers & NF_NO_HOLDS && nf_note_is_long(note)) {
            note->type = NF_TAP;
            note->end = note->start;
        }
        if (!(modifiers & NF_NO_MINES && note->type == NF_MINE)) {
            notes->items[kept++] = *note;
        }
    }
    notes->count = kept;
}

void nf_chart_modify(nf_chart *chart, unsigned modifiers, uint64_t seed)
{
    uint8_t moved_to[NF_MAX_KEYS] = {0};
    chart->origin = nf_chart_id_of(chart);
    nf_lane_permutation(chart, modifiers, seed, moved_to);
    modify_notes(&chart->notes, modifiers, moved_to);
    modify_notes(&chart->fakes, modifiers, moved_to);
    NF_EACH (nf_cue, cue, chart->cues) {
        cue->lane = cue->lane == NF_NO_LANE ? NF_NO_LANE : moved_to[cue->lane];
    }
    NF_EACH (nf_hit_sound, sound, chart->hit_sounds) {
        sound->lane = moved_to[sound->lane];
    }
    nf_chart_sort(chart);
    if (modifiers & NF_S_RANDOM) {
        nf_chart_s_random(chart, seed);
    }
}
