#include "store/profile/suggestions.h"

#define EDGE 1.03        // A little harder than the player's best.
#define LEAST_SHARE 0.85 // Of the overall peak, for a pattern that has hardly been played.
#define TOLERANCE 0.12   // How far a rating may be from the target.
#define LEAST_RATE_PERCENT 80
#define MOST_RATE_PERCENT 140

enum { PER_PATTERN = 3, RATE_STEP_PERCENT = 5, MIRROR_GAIN_PERCENT = 3 };

typedef struct search {
    const nf_catalog *catalog;
    int keys;
    int finger; // NF_FINGERS if none is known to be weakest.
    int64_t unix_time;
    nf_skill skill;
    double target;
} search;

// The lower the better: near the target, near the song's own speed, and mostly of that pattern.
static double cost_at(const search *s, const nf_catalog_chart *chart, nf_suggestion *out)
{
    out->rating = nf_rating_at_rate(&chart->rating, out->rate).overall;
    const double error = fabs(out->rating / s->target - 1);
    if (error > TOLERANCE) {
        return INFINITY;
    }
    double cost = 4 * error + fabs(out->rate - 1) +
                  (1 - chart->rating.skills[s->skill] / chart->rating.overall) +
                  (s->unix_time - chart->record.last_played < NF_DAY_SECONDS ? 0.3 : 0);
    if (s->finger < NF_FINGERS) {
        const int own = chart->fingers.percent[s->finger];
        const int mirrored = chart->fingers.percent[NF_FINGERS - 1 - s->finger];
        out->mirror = mirrored >= own + MIRROR_GAIN_PERCENT;
        cost -= (out->mirror ? mirrored : own) / 100.0;
    }
    return cost;
}

static bool has_song(const nf_suggestions *found, const nf_catalog *catalog, int song)
{
    for (int i = 0; i < found->count; i++) {
        if (catalog->charts.items[found->items[i].chart].song == song) {
            return true;
        }
    }
    return false;
}

static bool is_candidate(const search *s, const nf_catalog_chart *chart)
{
    return nf_catalog_keys(chart) == s->keys && chart->rating.overall > s->target / 2 &&
           chart->rating.overall < s->target * 2 && nf_catalog_has_pattern(chart, s->skill);
}

// Returns whether there was one.
static bool add_best(const search *s, nf_suggestions *found)
{
    double least = INFINITY;
    nf_suggestion best = {0};
    for (int i = 0; i < (int)s->catalog->charts.count; i++) {
        const nf_catalog_chart *chart = &s->catalog->charts.items[i];
        if (!is_candidate(s, chart) || has_song(found, s->catalog, chart->song)) {
            continue;
        }
        for (int rate = LEAST_RATE_PERCENT; rate <= MOST_RATE_PERCENT; rate += RATE_STEP_PERCENT) {
            nf_suggestion candidate = {i, rate / 100.0, .skill = s->skill};
            const double cost = cost_at(s, chart, &candidate);
            if (cost < least) {
                least = cost;
                best = candidate;
            }
        }
    }
    if (isfinite(least)) {
        found->items[found->count++] = best;
    }
    return isfinite(least);
}

// The patterns that lose the most come first, and then those that have hardly been played.
static void order_patterns(const nf_profile *profile, int *out)
{
    int count = nf_rank_losses(profile->patterns, NF_SKILLS, out);
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        if (profile->patterns[skill].tally.notes < NF_LEAST_NOTES) {
            out[count++] = skill;
        }
    }
}

nf_suggestions nf_suggest_charts(const nf_profile *profile, const nf_catalog *catalog,
                                 int64_t unix_time)
{
    int patterns[NF_SKILLS];
    int fingers[NF_FINGERS] = {NF_FINGERS};
    order_patterns(profile, patterns);
    nf_rank_losses(profile->fingers, NF_FINGERS, fingers);
    search s = {catalog, profile->usual_keys, fingers[0], .unix_time = unix_time};
    nf_suggestions found = {.count = 0};
    for (int i = 0; profile->peak.overall > 0 && i < NF_SKILLS; i++) {
        s.skill = (nf_skill)patterns[i];
        s.target = EDGE * fmax(profile->peak.skills[s.skill], LEAST_SHARE * profile->peak.overall);
        const int wanted = NF_MIN(found.count + PER_PATTERN, NF_MAX_SUGGESTIONS);
        while (found.count < wanted && add_best(&s, &found)) {
        }
    }
    return found;
}
