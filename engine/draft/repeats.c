#include "draft/repeats.h"

// People give two bars the same rhythm mostly above the first of these, and often above the second.
#define REPEAT_LIKENESS 0.7F
#define PRECEDENT_LIKENESS 0.45F
#define STEADY_SHARE 0.7F // How much of a bar's steady sound is left out, lest all loud bars match.
#define BONUS 0.1F // For a precedent that follows the last bar's, or that has the same rhythm.

// In bars. The second keeps the time in proportion to the length of the song.
enum { SHORTEST_PHRASE = 4, FURTHEST = 400 };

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

// Sets likeness[d] for the bar that is d earlier, and lists the two bars for each other.
static void compare_with_earlier(const nf_slots *slots, const nf_spectrum *sounds, size_t index,
                                 nf_repeat *repeats, float *likeness)
{
    const nf_slot_bar *bar = &slots->bars.items[index];
    for (size_t back = 1; back <= NF_MIN(index, FURTHEST); back++) {
        const nf_slot_bar *other = bar - back;
        const float product =
            have_same_slots(slots, bar, other)
                ? dot_product(sounds + bar->first, sounds + other->first, bar->count)
                : 0;
        // Rounded, so that the last digits of a machine's arithmetic decide nothing.
        likeness[back] = roundf(256 * product) / 256;
        list_if_near(&repeats[index], (nf_like_bar){index - back, likeness[back]});
        list_if_near(&repeats[index - back], (nf_like_bar){index, likeness[back]});
    }
}

// Only an original can be repeated, so that a slow change does not join unlike bars.
static size_t find_original(const nf_repeat *repeats, size_t index, const float *likeness)
{
    nf_like_bar best = {index, REPEAT_LIKENESS};
    for (size_t i = index - NF_MIN(index, FURTHEST); i < index; i++) {
        if (repeats[i].original == i && likeness[index - i] > best.likeness) {
            best = (nf_like_bar){i, likeness[index - i]};
        }
    }
    return best.bar;
}

static size_t find_precedent(const nf_repeat *repeats, size_t index, const float *likeness)
{
    nf_like_bar best = {index, 0};
    for (size_t i = index - NF_MIN(index, FURTHEST); i + SHORTEST_PHRASE <= index; i++) {
        const float merit = likeness[index - i] + BONUS * (i == repeats[index - 1].precedent + 1) +
                            BONUS * (repeats[i].original == repeats[index].original);
        if (likeness[index - i] > PRECEDENT_LIKENESS && merit > best.likeness) {
            best = (nf_like_bar){i, merit};
        }
    }
    return best.bar;
}

nf_repeat *nf_repeats_find(const nf_onsets *onsets, const nf_slots *slots)
{
    nf_repeat *repeats = nf_alloc(slots->bars.count + 1, sizeof *repeats);
    nf_spectrum *sounds = measure_slots(onsets, slots);
    for (size_t i = 0; i < slots->bars.count; i++) {
        normalise_bar(sounds + slots->bars.items[i].first, slots->bars.items[i].count);
        float likeness[FURTHEST + 1];
        compare_with_earlier(slots, sounds, i, repeats, likeness);
        repeats[i].original = find_original(repeats, i, likeness);
        repeats[i].precedent = find_precedent(repeats, i, likeness);
    }
    free(sounds);
    return repeats;
}
