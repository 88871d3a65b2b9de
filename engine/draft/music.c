#include "draft/music.h"

#include <assert.h>

#define NEAR_SECONDS 0.7 // A slot's surroundings reach this far each way,
#define WIDE_SECONDS 6.0 // and its passage this far.

typedef struct writer {
    float *next;
} writer;

static void put(writer *w, double value)
{
    *w->next++ = (float)value;
}

// Replaces each measure by its z-score in the song, so that the mix and mastering matter little.
static void standardise(nf_attack *attacks, size_t count)
{
    for (int m = 0; m < NF_MEASURES; m++) {
        double mean = 0, variance = 1e-4;
        for (size_t i = 0; i < count; i++) {
            mean += attacks[i].measures[m] / (double)count;
        }
        for (size_t i = 0; i < count; i++) {
            const double deviation = attacks[i].measures[m] - mean;
            variance += deviation * deviation / (double)count;
        }
        for (size_t i = 0; i < count; i++) {
            const double score = (attacks[i].measures[m] - mean) / sqrt(variance);
            attacks[i].measures[m] = (float)NF_CLAMP(score, -4, 4);
        }
    }
}

static void add_measures(nf_attack *sum, const nf_attack *attack, float weight)
{
    for (int m = 0; m < NF_MEASURES; m++) {
        sum->measures[m] += weight * attack->measures[m];
    }
}

static nf_attack mean_around(const nf_music *music, size_t slot, double from, double until)
{
    const double spacing = nf_slot_seconds(&music->slots, slot);
    const size_t first = slot - NF_MIN(slot, (size_t)lround(-from / spacing));
    const size_t end = NF_MIN(slot + (size_t)lround(until / spacing) + 1, music->slots.all.count);
    nf_attack mean = {0};
    for (size_t i = first; i < end; i++) {
        add_measures(&mean, &music->attacks[i], 1 / (float)(end - first));
    }
    return mean;
}

// The mean of a slot and of its place in the bars like its own, which has less noise.
static nf_attack mean_of_like_bars(const nf_music *music, size_t slot)
{
    const nf_repeat *repeat = &music->repeats[music->slots.all.items[slot].bar];

    nf_attack sum = music->attacks[slot], mean = {0};
    float total = 1;
    for (const nf_like_bar *like = repeat->like;
         like < repeat->like + NF_LIKE_BARS && like->likeness > 0; like++) {
        const float weight = like->likeness * like->likeness;
        add_measures(&sum, &music->attacks[nf_slot_in_bar(&music->slots, slot, like->bar)], weight);
        total += weight;
    }
    add_measures(&mean, &sum, 1 / total);
    return mean;
}

// A few measures that stand for all.
static void put_summary(writer *w, const nf_attack *attack)
{
    const float *m = attack->measures;
    put(w, (m[NF_MEASURE_STRENGTH] + m[NF_MEASURE_EDGE]) / 2);
    put(w, m[NF_MEASURE_ACCENT]);
    put(w, m[NF_MEASURE_MELODY]);
    put(w, (m[NF_MEASURE_HIT + 1] + m[NF_MEASURE_HIT + 2]) / 2);
}

static void put_contrast(writer *w, const nf_attack *attack, const nf_attack *ground)
{
    for (int m = 0; m < NF_MEASURES; m++) {
        put(w, attack->measures[m] - ground->measures[m]);
    }
}

static void put_neighbours(writer *w, const nf_music *music, const nf_attack *smoothed, size_t slot,
                           const nf_attack *ground)
{
    const int beat = NF_TICKS / nf_bar_of_slot(&music->slots, slot)->step;
    const int distances[] = {-2, -1, 1, 2, -beat, beat};
    for (size_t i = 0; i < NF_COUNT(distances); i++) {
        const size_t other = slot + (size_t)distances[i]; // Before the first, it wraps.
        nf_attack contrast = {0};
        if (other < music->slots.all.count) {
            contrast = smoothed[other];
            add_measures(&contrast, ground, -1);
        }
        put_summary(w, &contrast);
    }
}

// The longest note value, in ticks, that starts on a tick of the bar.
static int note_value(int tick)
{
    static const int values[] = {96, 48, 24, 12, 8, 6, 4, 3};
    size_t i = 0;
    while (tick % values[i] != 0) {
        i++;
    }
    return values[i];
}

static void put_meter(writer *w, const nf_music *music, size_t slot)
{
    const nf_slot_bar *bar = nf_bar_of_slot(&music->slots, slot);
    const int tick = music->slots.all.items[slot].tick, value = note_value(tick);
    const double pulse = bar->beat_seconds * NF_MIN(value, NF_TICKS) / NF_TICKS;
    put(w, tick == 0);
    put(w, value >= 2 * NF_TICKS);
    put(w, 2 * (value >= NF_TICKS) - 0.5);
    put(w, 2 * (value >= NF_TICKS / 2) - 1);
    put(w, 2 * (value == NF_TICKS / 3));
    put(w, 2 * (value < NF_TICKS / 4));
    put(w, tick % NF_TICKS > NF_TICKS / 2);
    put(w, tick / NF_TICKS % 2);
    put(w, tick >= 2 * NF_TICKS);
    put(w, 1.5 * log2(NF_CLAMP(pulse, 0.05, 1) / 0.17));
    put(w, 2 * log2(NF_CLAMP(bar->beat_seconds, 0.2, 1) / 0.38));
    put(w, 2 * log2(NF_MIN(nf_slot_seconds(&music->slots, slot), 0.2) / 0.09));
}

// The slots near this one that are as strong in the meter: whether such notes are played at all.
static nf_attack mean_of_peers(const nf_music *music, size_t slot)
{
    enum { REACH = 16 };
    const nf_slot *all = music->slots.all.items;
    const int value = NF_MIN(note_value(all[slot].tick), NF_TICKS);
    nf_attack sum = {0}, mean = {0};
    float total = 0;
    for (size_t i = slot - NF_MIN(slot, REACH); i <= slot + REACH && i < music->slots.all.count;
         i++) {
        if (NF_MIN(note_value(all[i].tick), NF_TICKS) == value) {
            add_measures(&sum, &music->attacks[i], 1);
            total++;
        }
    }
    add_measures(&mean, &sum, 1 / total);
    return mean;
}

static void put_surroundings(writer *w, const nf_music *music, size_t slot)
{
    const nf_attack before = mean_around(music, slot, -NEAR_SECONDS, 0);
    const nf_attack after = mean_around(music, slot, 0, NEAR_SECONDS);
    const nf_attack wide = mean_around(music, slot, -WIDE_SECONDS, WIDE_SECONDS);
    const nf_attack peers = mean_of_peers(music, slot);
    const double at = music->slots.all.items[slot].seconds;
    put_summary(w, &wide);
    put_summary(w, &peers);
    put(w, wide.measures[NF_MEASURE_LEVEL]);
    put(w, after.measures[NF_MEASURE_LEVEL] - before.measures[NF_MEASURE_LEVEL]);
    put(w, 3 * fmax(0, 1 - at / 4));
    put(w, 2 * fmax(0, 1 - at / 15));
    put(w, 2 * fmax(0, 1 - (NF_LAST(music->slots.all).seconds - at) / 8));
}

static void describe_slots(nf_music *music)
{
    const size_t count = music->slots.all.count;
    nf_attack *smoothed = nf_alloc(count + 1, sizeof *smoothed);
    for (size_t i = 0; i < count; i++) {
        smoothed[i] = mean_of_like_bars(music, i);
    }
    for (size_t i = 0; i < count; i++) {
        const nf_attack ground = mean_around(music, i, -NEAR_SECONDS, NEAR_SECONDS);
        writer w = {music->features[i].values};
        put_contrast(&w, &music->attacks[i], &ground);
        put_contrast(&w, &smoothed[i], &ground);
        put_contrast(&w, &ground, &(nf_attack){0});
        put_neighbours(&w, music, smoothed, i, &ground);
        put_meter(&w, music, i);
        put_surroundings(&w, music, i);
        assert(w.next == music->features[i].values + NF_FEATURES);
    }
    free(smoothed);
}

nf_music nf_music_measure(const nf_onsets *onsets, const nf_chart *chart)
{
    nf_music music = {.slots = nf_slots_find(onsets, chart)};
    const size_t count = music.slots.all.count;
    music.attacks = nf_alloc(count + 1, sizeof *music.attacks);
    music.features = nf_alloc(count + 1, sizeof *music.features);
    for (size_t i = 0; i < count; i++) {
        music.attacks[i] = nf_attack_at(onsets, music.slots.all.items[i].seconds);
    }
    standardise(music.attacks, count);
    music.repeats = nf_repeats_find(onsets, &music.slots);
    describe_slots(&music);
    return music;
}

void nf_music_free(nf_music *music)
{
    nf_slots_free(&music->slots);
    free(music->attacks);
    free(music->features);
    free(music->repeats);
    *music = (nf_music){0};
}
