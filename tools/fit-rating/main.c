// Fits the weights in engine/rating/weights.c to people's levels. Each line of the standard input
// is one chart:
//
//     PACK IMPORTANCE LEVEL NUMBER PATH
//
// Levels are compared only within a PACK, which is one word. A pack counts for its charts' mean
// IMPORTANCE, and a chart with 0 is held out. NUMBER is the chart's place in its file, from 1.
#include "files/song_file.h"
#include "rating/patterns.h"
#include "rating/strain.h"
#include "rating/weights.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CAUTION 0.004 // Keeps a weight that the levels say little about near its first guess.

static const double first_guess[NF_RATING_WEIGHTS] = {0.3, 4, 0.06, 1, 0.4, 1, 0.2, 15};

typedef struct sample {
    char *pack;
    double importance, level;
    nf_chart chart;
    nf_note_rows rows;
    double log_rating;
} sample;

typedef NF_ARRAY(sample) samples;

// Over the pairs of one pack's charts that have different levels.
typedef struct agreement {
    double pairs, right, loss;
} agreement;

static bool read_sample(char *line, samples *all)
{
    char *rest = line + strcspn(line, " \t");
    sample s = {0};
    line[strcspn(line, "\r\n")] = '\0';
    if (!*rest) {
        return false;
    }
    *rest++ = '\0';
    s.importance = strtod(rest, &rest);
    s.level = strtod(rest, &rest);
    const size_t number = strtoul(rest, &rest, 10);
    nf_song song = {0};
    nf_problems problems = {0};
    nf_song_read(rest + strspn(rest, " \t"), (nf_read_options){.without_cues = true}, &song,
                 &problems);
    const bool found = number >= 1 && number <= song.count;
    if (found) {
        s.pack = nf_string_printf("%s", line);
        s.chart = nf_chart_copy(&song.items[number - 1]);
        s.rows = nf_note_rows_of(&s.chart);
        nf_find_patterns(&s.rows, s.chart.keys);
        NF_PUSH(*all, s);
    }
    nf_problems_clear(&problems);
    nf_song_free(&song);
    return found;
}

static int by_pack(const void *a, const void *b)
{
    return strcmp(((const sample *)a)->pack, ((const sample *)b)->pack);
}

static size_t end_of_pack(const samples *all, size_t first)
{
    return NF_UPPER_BOUND(*all, &all->items[first], by_pack);
}

static void rate(samples *all, const double *weights, bool held_out)
{
    NF_EACH (sample, s, *all) {
        if ((s->importance == 0) == held_out) {
            s->log_rating = log(1e-9 + nf_rate_rows(&s->chart, &s->rows, 1, weights).overall);
        }
    }
}

// The loss is logistic in the ratio of a pair's ratings.
static agreement compare_pack(const samples *all, size_t first, bool held_out, double sharpness)
{
    agreement sum = {0};
    const sample *end = all->items + end_of_pack(all, first);
    for (const sample *a = all->items + first; a < end; a++) {
        for (const sample *b = all->items + first; b < end; b++) {
            if (a->level > b->level && (a->importance == 0) == held_out &&
                (b->importance == 0) == held_out) {
                const double lead = a->log_rating - b->log_rating;
                sum.pairs++;
                sum.right += (1 + NF_COMPARE(lead, 0)) / 2.0;
                sum.loss += a->importance * log1p(exp(-sharpness * lead));
            }
        }
    }
    return sum;
}

// `guess` is the weights and then the loss's sharpness, which is fitted too so that merely
// spreading the ratings gains nothing.
static double loss_of(samples *all, const double *guess)
{
    double loss = 0;
    rate(all, guess, false);
    for (size_t first = 0; first < all->count; first = end_of_pack(all, first)) {
        const agreement pack = compare_pack(all, first, false, guess[NF_RATING_WEIGHTS]);
        loss += pack.loss / NF_MAX(1, pack.pairs);
    }
    for (int i = 0; i < NF_RATING_WEIGHTS; i++) {
        loss += CAUTION * pow(log(guess[i] / first_guess[i]), 2);
    }
    return loss;
}

// Tries each number a factor higher and lower. Returns whether any was better.
static bool improve(samples *all, double *guess, double factor, double *loss)
{
    const double before = *loss;
    for (int i = 0; i < 2 * (NF_RATING_WEIGHTS + 1); i++) {
        const double kept = guess[i / 2];
        guess[i / 2] = i % 2 ? kept / factor : kept * factor;
        const double tried = loss_of(all, guess);
        if (tried < *loss) {
            *loss = tried;
        } else {
            guess[i / 2] = kept;
        }
    }
    return *loss < before;
}

static void fit(samples *all, double *guess)
{
    static const double factors[] = {1.4, 1.15, 1.05};
    double loss = loss_of(all, guess);
    for (size_t i = 0; i < NF_COUNT(factors);) {
        i += !improve(all, guess, factors[i], &loss);
    }
}

static void report(samples *all, const double *weights)
{
    for (int i = 0; i < NF_RATING_WEIGHTS; i++) {
        printf("%.3g%s", weights[i], i + 1 < NF_RATING_WEIGHTS ? ", " : "\n");
    }
    for (int held_out = 0; held_out < 2; held_out++) {
        rate(all, weights, held_out);
        for (size_t first = 0; first < all->count; first = end_of_pack(all, first)) {
            const agreement pack = compare_pack(all, first, held_out, 1);
            if (pack.pairs > 0) {
                printf("%s, %s: %.1f%% of %.0f pairs in order\n", all->items[first].pack,
                       held_out ? "held out" : "fitted", 100 * pack.right / pack.pairs, pack.pairs);
            }
        }
    }
}

int main(void)
{
    samples all = {0};
    char line[4096];
    bool ok = true;
    while (ok && fgets(line, sizeof line, stdin)) {
        ok = read_sample(line, &all);
    }
    if (ok) {
        double guess[NF_RATING_WEIGHTS + 1] = {[NF_RATING_WEIGHTS] = 15};
        memcpy(guess, first_guess, sizeof first_guess);
        NF_SORT(all, by_pack);
        fit(&all, guess);
        report(&all, guess);
    } else {
        fprintf(stderr, "line %zu: no chart can be read from PACK IMPORTANCE LEVEL NUMBER PATH\n",
                all.count + 1);
    }
    NF_EACH (sample, s, all) {
        free(s->pack);
        free(s->rows.items);
        nf_chart_free(&s->chart);
    }
    free(all.items);
    return !ok;
}
