// Fits the weights that drafts are made with, and prints them as a source file of engine/draft:
//
//     fit-drafts lanes FOLDER        lane_weights.c, from a folder of charts for fingers
//     fit-drafts network SONG...     network_weights.c, from folders that each hold one recording
//                                    and its charts
//     fit-drafts validate SONG...    prints instead how well each song is drafted by a network that
//                                    was fitted without it
#include "lanes.h"
#include "train.h"

#include "draft/draft.h"
#include "rating/difficulty.h"

#include <stdio.h>

#define SAME_ROW_US (20 * NF_MS)

static void print_opening(const char *header)
{
    printf("// Written by tools/fit-drafts.\n#include \"draft/%s\"\n\n// clang-format off\n",
           header);
}

static void print_numbers(const char *before, const float *numbers, int count, const char *after)
{
    enum { PER_LINE = 9 };
    printf("%s", before);
    for (int i = 0; i < count; i++) {
        printf("%s%6.3fF", i == 0 ? "" : i % PER_LINE ? ", " : ",\n     ", numbers[i]);
    }
    printf("%s\n", after);
}

static bool print_lanes(const char *folder, nf_problems *problems)
{
    float weights[NF_LANE_TRAITS];
    if (!fit_lanes(folder, weights, problems)) {
        return false;
    }
    print_opening("hands.h");
    puts("const float nf_fitted_lane_weights[NF_LANE_TRAITS] =");
    print_numbers("    {", weights, NF_LANE_TRAITS, "};");
    return true;
}

static void print_network(const songs *all)
{
    nf_network network;
    train_network(all, NO_FOLD, &network);
    print_opening("network.h");
    puts("const nf_network nf_fitted_network = {.hidden = {");
    for (int i = 0; i < NF_INPUTS; i++) {
        print_numbers("    {", network.hidden[i], NF_HIDDEN_UNITS, "},");
    }
    puts("}, .output = {");
    for (int o = 0; o < NF_OUTPUTS; o++) {
        print_numbers("    {", network.output[o], NF_HIDDEN_UNITS + 1, "},");
    }
    puts("}};");
}

static size_t next_row(const nf_notes *notes, size_t index)
{
    const int64_t us = notes->items[index].start.us;
    while (index < notes->count && notes->items[index].start.us == us) {
        index++;
    }
    return index;
}

// The harmonic mean of the shares of each one's rows that the other has too.
static double f_score(const nf_notes *a, const nf_notes *b)
{
    double rows = 0, matched = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        const int64_t a_us = i < a->count ? a->items[i].start.us : NF_FOREVER;
        const int64_t b_us = j < b->count ? b->items[j].start.us : NF_FOREVER;
        const bool matches = llabs(a_us - b_us) <= SAME_ROW_US;
        i = matches || a_us < b_us ? next_row(a, i) : i;
        j = matches || b_us < a_us ? next_row(b, j) : j;
        rows += 1 + matches;
        matched += 2 * matches;
    }
    return matched / rows;
}

// Drafts on the author's own timing, at the rating of the author's chart.
static double score(const song *s, size_t index, const nf_network *network)
{
    const nf_chart *chart = &s->charts.items[index];
    nf_notes notes =
        nf_draft_song(&s->readings[AS_CHARTED].music, network, chart, nf_chart_rating(chart));
    const double f = f_score(&chart->notes, &notes);
    free(notes.items);
    return f;
}

static void validate(const songs *all)
{
    double hardest_mean = 0, middle_mean = 0;
    printf("%-36s hardest  middle\n", "F score");
    for (int fold = 0; fold < FOLDS; fold++) {
        nf_network network;
        train_network(all, fold, &network);
        for (size_t i = (size_t)fold; i < all->count; i += FOLDS) {
            const song *s = &all->items[i];
            const double hardest = score(s, s->charts.count - 1, &network);
            const double middle = score(s, (s->charts.count - 1) / 2, &network);
            printf("%-36s %7.3f %7.3f\n", s->name, hardest, middle);
            hardest_mean += hardest / (double)all->count;
            middle_mean += middle / (double)all->count;
        }
    }
    printf("%-36s %7.3f %7.3f\n", "mean", hardest_mean, middle_mean);
}

static bool with_songs(char **folders, void (*use)(const songs *), nf_problems *problems)
{
    songs all = {0};
    bool ok = true;
    for (; ok && *folders; folders++) {
        song s;
        ok = song_read(*folders, &s, problems);
        NF_PUSH(all, s);
    }
    if (ok) {
        use(&all);
    }
    NF_EACH (song, s, all) {
        song_free(s);
    }
    free(all.items);
    return ok;
}

int main(int argc, char **argv)
{
    nf_problems problems = {0};
    const char *mode = argc > 2 ? argv[1] : "";
    bool ok;
    if (strcmp(mode, "lanes") == 0) {
        ok = print_lanes(argv[2], &problems);
    } else if (strcmp(mode, "network") == 0) {
        ok = with_songs(argv + 2, print_network, &problems);
    } else if (strcmp(mode, "validate") == 0) {
        ok = with_songs(argv + 2, validate, &problems);
    } else {
        ok = nf_fail(&problems, NULL,
                     "usage: fit-drafts lanes FOLDER | network SONG... | validate SONG...");
    }
    nf_problems_print(&problems);
    nf_problems_clear(&problems);
    return !ok;
}
