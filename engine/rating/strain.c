#include "rating/strain.h"

#include <math.h>

#define LOOP_RELIEF 0.35
#define STAMINA_SECONDS 60.0
#define RATING_PER_STRAIN 1.1

const double nf_rating_weights[NF_RATING_WEIGHTS] = {0.6, 1.5, 0.15, 0, 0.3, 0.3, 0.1, 0.5, 25};

enum { HANDS = 2 };

typedef struct section {
    double seconds, strain;
    double share[NF_SKILLS + 1];
} section;

static int hardest_first(const void *a, const void *b)
{
    return NF_COMPARE(((const section *)b)->strain, ((const section *)a)->strain);
}

static void add_effort(const nf_chart *chart, const nf_note_row *row, double rate, const double *w,
                       int64_t *pressed_us, double effort[HANDS])
{
    double notes[HANDS] = {0}, sum[HANDS] = {0}, pinned[HANDS] = {0};
    for (int lane = 0; lane < chart->keys; lane++) {
        const double right = (1 + NF_COMPARE(2 * lane, chart->keys - 1)) / 2.0;
        const double rest =
            nf_seconds(row->us - pressed_us[lane]) / rate / w[NF_WEIGHT_JACK_SECONDS];
        const bool pressed = row->lanes >> lane & 1;
        for (int hand = 0; hand < HANDS; hand++) {
            const double share = hand ? right : 1 - right;
            pinned[hand] += share * (row->held >> lane & 1);
            notes[hand] += share * pressed;
            sum[hand] +=
                share * pressed *
                (1 + w[NF_WEIGHT_JACK] / (1 + rest * rest) +
                 w[NF_WEIGHT_HOLD] * row->has_long_note + w[NF_WEIGHT_OFFBEAT] * row->is_offbeat);
        }
        pressed_us[lane] = pressed ? row->us : pressed_us[lane];
    }
    for (int hand = 0; hand < HANDS; hand++) {
        const double chord = w[NF_WEIGHT_CHORD] + (1 - w[NF_WEIGHT_CHORD]) / NF_MAX(1, notes[hand]);
        effort[hand] += (sum[hand] + w[NF_WEIGHT_PINNED] * pinned[hand] * notes[hand]) * chord *
                        (1 - LOOP_RELIEF * row->repetition);
    }
}

nf_rating nf_rate_rows(const nf_chart *chart, const nf_note_rows *rows, double rate,
                       const double weights[NF_RATING_WEIGHTS])
{
    NF_ARRAY(section) sections = {0};
    int64_t pressed_us[NF_MAX_KEYS];
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        pressed_us[lane] = -NF_FOREVER;
    }
    double tired = 0, stamina = 0;
    for (size_t i = 0; i < rows->count;) {
        const size_t first = i;
        const int64_t from_us = rows->items[i].us;
        double effort[HANDS] = {0};
        section s = {0};
        for (; i < rows->count && rows->items[i].us < from_us + NF_SECOND; i++) {
            add_effort(chart, &rows->items[i], rate, weights, pressed_us, effort);
            s.share[rows->items[i].pattern]++;
        }
        for (int skill = 0; skill < NF_SKILLS; skill++) {
            s.share[skill] /= (double)(i - first);
        }
        s.seconds = (i < rows->count ? nf_seconds(rows->items[i].us - from_us) : 1) / rate;
        s.strain = (NF_MAX(effort[0], effort[1]) +
                    weights[NF_WEIGHT_IDLE_HAND] * NF_MIN(effort[0], effort[1])) /
                   s.seconds;
        tired += (s.strain - tired) * s.seconds / (s.seconds + STAMINA_SECONDS);
        stamina = NF_MAX(stamina, tired);
        NF_PUSH(sections, s);
    }
    NF_SORT(sections, hardest_first);
    double left = 1, strain = 0, parts[NF_SKILLS] = {0}, most = 0;
    NF_EACH (const section, s, sections) {
        const double weight = left * s->seconds / (s->seconds + weights[NF_WEIGHT_HARDEST_SECONDS]);
        left -= weight;
        strain += weight * s->strain;
        for (int skill = 0; skill < NF_SKILLS; skill++) {
            parts[skill] += weight * s->strain * s->share[skill];
            most = NF_MAX(most, parts[skill]);
        }
    }
    free(sections.items);
    nf_rating rating = {.overall = (float)(RATING_PER_STRAIN * strain)};
    for (int skill = 0; skill < NF_SKILLS && most > 0; skill++) {
        rating.skills[skill] = rating.overall * (float)sqrt(sqrt(parts[skill] / most));
    }
    rating.skills[NF_SKILL_STAMINA] = (float)(RATING_PER_STRAIN * NF_MIN(stamina, strain));
    return rating;
}
