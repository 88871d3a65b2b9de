#include "rating/difficulty.h"

#include "rating/patterns.h"
#include "rating/strain.h"
#include "rating/weights.h"

#include <math.h>

#define SECOND_PATTERN 0.85 // The share of the strongest pattern's rating that another must reach.

const char *const nf_skill_names[] = {"stream",    "jumpstream", "handstream", "jack", "chordjack",
                                      "technical", "holds",      "stamina",    NULL};

static nf_note_rows rows_with_patterns(const nf_chart *chart)
{
    nf_note_rows rows = nf_note_rows_of(chart);
    nf_find_patterns(&rows, chart->keys);
    return rows;
}

nf_rating nf_rate_chart(const nf_chart *chart, double rate)
{
    nf_note_rows rows = rows_with_patterns(chart);
    const nf_rating rating = nf_rate_rows(chart, &rows, rate, nf_rating_weights);
    free(rows.items);
    return rating;
}

double nf_chart_rating(const nf_chart *chart)
{
    return nf_rate_chart(chart, 1).overall;
}

// A rating grows as a power of the rate. The power rises with the rating half way there, as the
// fingers get less rest, until they get none. The line is a least-squares fit to real charts.
static double rate_power(double overall, double rate)
{
    return 0.9 + 0.019 * NF_MIN(overall * sqrt(rate), 45);
}

nf_rating nf_rating_at_rate(const nf_rating *at_rate_1, double rate)
{
    const float factor = (float)pow(rate, rate_power(at_rate_1->overall, rate));
    nf_rating rating = {.overall = at_rate_1->overall * factor};
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        rating.skills[skill] = at_rate_1->skills[skill] * factor;
    }
    return rating;
}

// The strongest pattern other than `except`, or NF_SKILLS if the chart has none.
static nf_skill strongest_pattern(const nf_rating *rating, nf_skill except)
{
    nf_skill best = NF_SKILLS;
    float most = 0;
    for (nf_skill skill = 0; skill < NF_SKILL_STAMINA; skill++) {
        if (skill != except && rating->skills[skill] > most) {
            best = skill;
            most = rating->skills[skill];
        }
    }
    return best;
}

int nf_main_skills(const nf_rating *rating, nf_skill out[2])
{
    const nf_skill first = strongest_pattern(rating, NF_SKILLS);
    if (first == NF_SKILLS) {
        return 0;
    }
    out[0] = first;
    const nf_skill second = strongest_pattern(rating, first);
    if (second == NF_SKILLS || rating->skills[second] < SECOND_PATTERN * rating->skills[first]) {
        return 1;
    }
    out[1] = second;
    return 2;
}

void nf_classify_notes(const nf_chart *chart, uint8_t *skill_of_note)
{
    for (size_t i = 0; i < chart->notes.count; i++) {
        skill_of_note[i] = NF_SKILLS;
    }
    nf_note_rows rows = rows_with_patterns(chart);
    NF_EACH (const nf_note_row, row, rows) {
        for (size_t i = row->first; i < row->end; i++) {
            if (chart->notes.items[i].type != NF_MINE) {
                skill_of_note[i] = row->pattern;
            }
        }
    }
    free(rows.items);
}
