#include "rating/strain.h"

#include "rating/effort.h"
#include "rating/weights.h"

#include <math.h>

// No section counts for more than SPIKE_LIMIT times the SPIKE_SECTIONS-th hardest: a player can
// miss a short spike and still do well.
enum { SPIKE_SECTIONS = 5 };
#define SPIKE_LIMIT 1.6
#define TIRING_SECONDS 12.0 // Half of a section's strain is the mean of about this long before it.
#define STAMINA_SECONDS 120.0  // How much of the chart counts for stamina,
#define STAMINA_SHARE 0.05     // and how much that counts beside the peak.
#define FULL_STAMINA 0.8       // Against the peak, what four minutes with no rest come to.
#define RATING_PER_STRAIN 0.93 // Sets the scale, and nothing else.

typedef struct section {
    double seconds, strain;
    const nf_note_row *first, *end;
} section;

typedef NF_ARRAY(section) sections;

// The cuts are in song time, so that they fall in the same places at every rate.
static sections play_sections(nf_hands *hands, const nf_note_rows *rows)
{
    sections all = {0};
    const nf_note_row *end = rows->items + rows->count;
    for (const nf_note_row *row = rows->items; row < end;) {
        const nf_note_row *first = row;
        double effort = 0;
        for (; row < end && row->us < first->us + NF_SECOND; row++) {
            effort += nf_hands_play(hands, row);
        }
        const int64_t us = row < end ? row->us - first->us : NF_SECOND;
        const double seconds = (double)us * hands->seconds_per_us;
        NF_PUSH(all, (section){seconds, effort / seconds, first, row});
    }
    return all;
}

static double spike_limit(const sections *all)
{
    double hardest[SPIKE_SECTIONS] = {0};
    NF_EACH (const section, s, *all) {
        double strain = s->strain;
        for (int i = 0; i < SPIKE_SECTIONS; i++) {
            const double harder = NF_MAX(hardest[i], strain);
            strain = NF_MIN(hardest[i], strain);
            hardest[i] = harder;
        }
    }
    return SPIKE_LIMIT * hardest[NF_MIN(all->count, SPIKE_SECTIONS) - 1];
}

// The share that an exponential decay loses in `seconds`, nearly.
static double decay(double seconds, double time_constant)
{
    return seconds / (seconds + time_constant);
}

static void smooth(sections *all)
{
    const double limit = spike_limit(all);
    double recent = 0;
    NF_EACH (section, s, *all) {
        const double strain = NF_MIN(s->strain, limit);
        recent += (strain - recent) * decay(s->seconds, TIRING_SECONDS);
        s->strain = (strain + recent) / 2;
    }
}

static int hardest_first(const void *a, const void *b)
{
    return NF_COMPARE(((const section *)b)->strain, ((const section *)a)->strain);
}

// The mean strain of about the hardest `seconds`, and how much of it each pattern makes.
typedef struct mean {
    double strain;
    double of_pattern[NF_SKILLS + 1];
} mean;

static mean mean_of_hardest(const sections *sorted, double seconds)
{
    mean m = {0};
    double weight_left = 1;
    // The rest could not be seen in a rating.
    for (size_t i = 0; i < sorted->count && weight_left > 1e-6; i++) {
        const section *s = &sorted->items[i];
        const double weight = weight_left * decay(s->seconds, seconds);
        const double each = weight * s->strain / (double)(s->end - s->first);
        weight_left -= weight;
        m.strain += weight * s->strain;
        for (const nf_note_row *row = s->first; row < s->end; row++) {
            m.of_pattern[row->pattern] += each;
        }
    }
    return m;
}

static nf_rating rating_of(const mean *peak, const mean *whole)
{
    const double strain = (1 - STAMINA_SHARE) * peak->strain + STAMINA_SHARE * whole->strain;
    nf_rating rating = {.overall = (float)(RATING_PER_STRAIN * strain)};
    double parts[NF_SKILL_STAMINA], most = 0;
    for (int skill = 0; skill < NF_SKILL_STAMINA; skill++) {
        parts[skill] = peak->of_pattern[skill] + whole->of_pattern[skill];
        most = NF_MAX(most, parts[skill]);
    }
    // By the fourth root, a pattern that makes half as much strain as the main one rates 84% of it.
    for (int skill = 0; skill < NF_SKILL_STAMINA && most > 0; skill++) {
        rating.skills[skill] = rating.overall * (float)sqrt(sqrt(parts[skill] / most));
    }
    rating.skills[NF_SKILL_STAMINA] =
        rating.overall * (float)sqrt(NF_MIN(1, whole->strain / peak->strain / FULL_STAMINA));
    return rating;
}

nf_rating nf_rate_rows(const nf_chart *chart, const nf_note_rows *rows, double rate,
                       const double *weights)
{
    if (rows->count == 0) {
        return (nf_rating){0};
    }
    nf_hands hands = nf_hands_rested(chart, rate, weights);
    sections all = play_sections(&hands, rows);
    smooth(&all);
    NF_SORT(all, hardest_first);
    const mean peak = mean_of_hardest(&all, weights[NF_WEIGHT_HARDEST_SECONDS]);
    const mean whole = mean_of_hardest(&all, STAMINA_SECONDS);
    free(all.items);
    return rating_of(&peak, &whole);
}
