#include "draft/repeats.h"

// People give two bars the same rhythm mostly above the first of these, and often above the second.
#define REPEAT_LIKENESS 0.7F
#define PRECEDENT_LIKENESS 0.45F
#define STEADY_SHARE 0.7F // How much of a bar's steady sound is left out, lest all loud bars match.
#define SEQUEL_BONUS 0.08F // For the bar after the one that the bar before repeats.

enum { FURTHEST = 400 }; // Bars. It keeps the time in proportion to the length of the song.

// Each slot's loudness in each band, less the song's mean. Bars are compared by these.
static nf_spectrum *measure_slots(const nf_onsets *onsets, const nf_slots *slots)
{
    nf_spectrum *sounds = nf_alloc(slots->all.count + 1, sizeof *sounds);
    nf_spectrum mean = {0};
    for (size_t i = 0; i < slots->all.count; i++) {
        const double at = slots->all.items[i].seconds;
        sounds[i] = nf_onsets_spectrum(onsets, at, at + nf_slot_seconds(slots, i));
        for (int band = 0; band < NF_BANDS; band++) {
            sounds[i].bands[band] = logf(1 + 3 * sounds[i].bands[band]);
            mean.bands[band] += sounds[i].bands[band] / (float)slots->all.count;
        }
    }
    for (size_t i = 0; i < slots->all.count; i++) {
        for (int band = 0; band < NF_BANDS; band++) {
            sounds[i].bands[band] -= mean.bands[band];
        }
    }
    return sounds;
}

static float dot_product(const nf_spectrum *a, const nf_spectrum *b, size_t count)
{
    nf_spectrum sums = {0};
    for (size_t i = 0; i < count; i++) {
        for (int band = 0; band < NF_BANDS; band++) {
            sums.bands[band] += a[i].bands[band] * b[i].bands[band];
        }
    }
    return nf_spectrum_level(&sums) * NF_BANDS;
}

// Leaves mostly what changes within the bar, at a length of 1.
static void normalise_bar(nf_spectrum *sounds, size_t count)
{
    for (int band = 0; band < NF_BANDS; band++) {
        float mean = 0;
        for (size_t i = 0; i < count; i++) {
            mean += sounds[i].bands[band] / (float)count;
        }
        for (size_t i = 0; i < count; i++) {
            sounds[i].bands[band] -= STEADY_SHARE * mean;
        }
    }
    const float length = sqrtf(dot_product(sounds, sounds, count)) + 1e-6F;
    for (size_t i = 0; i < count; i++) {
        for (int band = 0; band < NF_BANDS; band++) {
            sounds[i].bands[band] /= length;
        }
    }
}

static bool have_same_slots(const nf_slots *slots, const nf_slot_bar *a, const nf_slot_bar *b)
{
    bool same = a->count == b->count && fabs(a->beat_seconds / b->beat_seconds - 1) < 0.1;
    for (size_t i = 0; same && i < a->count; i++) {
        same = slots->all.items[a->first + i].tick == slots->all.items[b->first + i].tick;
    }
    return same;
}

static void list_if_near(nf_repeat *repeat, nf_like_bar other)
{
    for (int i = 0; i < NF_LIKE_BARS; i++) {
        if (other.likeness > repeat->like[i].likeness) {
            const nf_like_bar displaced = repeat->like[i];
            repeat->like[i] = other;
            other = displaced;
        }
    }
}

// A bar is compared with originals alone, so that a slow change does not join unlike bars.
static void compare_with_earlier(const nf_slots *slots, const nf_spectrum *sounds, size_t index,
                                 nf_repeat *repeats)
{
    const nf_slot_bar *bar = &slots->bars.items[index];
    nf_like_bar original = {index, REPEAT_LIKENESS}, precedent = {index, PRECEDENT_LIKENESS};
    for (size_t i = index - NF_MIN(index, FURTHEST); i < index; i++) {
        const nf_slot_bar *other = &slots->bars.items[i];
        if (!have_same_slots(slots, bar, other)) {
            continue;
        }
        // Rounded, so that the last digits of a machine's arithmetic decide nothing.
        const float likeness =
            roundf(256 * dot_product(sounds + bar->first, sounds + other->first, bar->count)) / 256;
        list_if_near(&repeats[index], (nf_like_bar){i, likeness});
        list_if_near(&repeats[i], (nf_like_bar){index, likeness});
        const float merit = likeness + (i == repeats[index - 1].precedent + 1 ? SEQUEL_BONUS : 0);
        if (repeats[i].original == i && merit > original.likeness) {
            original = (nf_like_bar){i, merit};
        }
        if (merit > precedent.likeness) {
            precedent = (nf_like_bar){i, merit};
        }
    }
    repeats[index].original = original.bar;
    repeats[index].precedent = original.bar < index ? original.bar : precedent.bar;
}

nf_repeat *nf_repeats_find(const nf_onsets *onsets, const nf_slots *slots)
{
    nf_repeat *repeats = nf_alloc(slots->bars.count + 1, sizeof *repeats);
    nf_spectrum *sounds = measure_slots(onsets, slots);
    for (size_t i = 0; i < slots->bars.count; i++) {
        normalise_bar(sounds + slots->bars.items[i].first, slots->bars.items[i].count);
        compare_with_earlier(slots, sounds, i, repeats);
    }
    free(sounds);
    return repeats;
}
