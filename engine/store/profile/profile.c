#include "store/profile/profile.h"

#include "os/clock.h"
#include "store/backups.h"

#include <stdio.h>

#define WEIGHT_DECAY 0.8

enum { OVERALL = NF_SKILLS, PEAK_PLAYS = 3, LEAST_TO_COMPARE = 30 }; // The last is in notes.

// The best play of each chart in one skill, best first. Those past the end would weigh under 0.4%.
typedef struct top_list {
    struct top_entry {
        float worth;
        size_t play;
    } entries[NF_TOP_PLAYS];
    int count;
} top_list;

typedef struct builder {
    const nf_saved_plays *plays;
    const nf_play_stats *stats;
    top_list tops[NF_SKILLS + 1];
    nf_profile profile;
} builder;

static bool is_same_day(int64_t a, int64_t b)
{
    return llabs(a - b) < INT64_C(26) * 3600 &&
           strncmp(nf_format_date(a).text, nf_format_date(b).text, NF_DATE_LENGTH) == 0;
}

// ---- Ratings

static float *part_of(nf_rating *rating, int skill)
{
    return skill == OVERALL ? &rating->overall : &rating->skills[skill];
}

// A chart with random parts has another hash for each seed.
static bool is_same_chart(const nf_saved_play *a, const nf_saved_play *b)
{
    return a->chart_hash == b->chart_hash ||
           ((a->seed || b->seed) && strcmp(a->title, b->title) == 0 &&
            strcmp(a->difficulty, b->difficulty) == 0);
}

// Returns whether the list changed.
static bool offer(top_list *top, const nf_saved_plays *plays, struct top_entry entry)
{
    int place = 0;
    while (place < top->count &&
           !is_same_chart(&plays->items[top->entries[place].play], &plays->items[entry.play])) {
        place++;
    }
    place = NF_MIN(place, NF_TOP_PLAYS - 1);
    if (entry.worth <= (place < top->count ? top->entries[place].worth : 0)) {
        return false;
    }
    top->count = NF_MAX(top->count, place + 1);
    for (; place > 0 && top->entries[place - 1].worth < entry.worth; place--) {
        top->entries[place] = top->entries[place - 1];
    }
    top->entries[place] = entry;
    return true;
}

static float weighted_sum(const top_list *top)
{
    double sum = 0;
    for (int i = top->count - 1; i >= 0; i--) {
        sum = sum * WEIGHT_DECAY + top->entries[i].worth * (1 - WEIGHT_DECAY);
    }
    return (float)sum;
}

static float peak_of(const top_list *top)
{
    const int count = NF_MIN(top->count, PEAK_PLAYS);
    float mean = 0;
    for (int i = 0; i < count; i++) {
        mean += top->entries[i].worth / (float)count;
    }
    return mean;
}

static void note_rise(nf_profile *profile, int64_t unix_time)
{
    if (profile->history.count > 0 && is_same_day(NF_LAST(profile->history).unix_time, unix_time)) {
        profile->history.count--;
    }
    NF_PUSH(profile->history, (nf_rating_point){unix_time, profile->rating.overall});
}

static void add_to_ratings(builder *b, size_t index)
{
    nf_profile *profile = &b->profile;
    nf_rating worth = b->stats[index].worth;
    profile->latest.id = b->plays->items[index].id;
    profile->latest.worth = worth;
    profile->latest.rating_before = profile->rating;
    for (int skill = 0; skill <= OVERALL; skill++) {
        top_list *top = &b->tops[skill];
        const float value = *part_of(&worth, skill);
        const bool may_enter =
            top->count < NF_TOP_PLAYS || value > top->entries[top->count - 1].worth;
        if (may_enter && offer(top, b->plays, (struct top_entry){value, index})) {
            *part_of(&profile->rating, skill) = weighted_sum(top);
            *part_of(&profile->peak, skill) = peak_of(top);
        }
    }
    if (profile->rating.overall > profile->latest.rating_before.overall) {
        note_rise(profile, b->plays->items[index].unix_time);
    }
}

// ---- Totals and losses

static void add_tally(nf_tally *sum, nf_tally tally)
{
    sum->notes += tally.notes;
    sum->lost += tally.lost;
}

static void add_to_totals(nf_totals *totals, const nf_play_stats *stats)
{
    totals->plays++;
    totals->seconds += stats->seconds;
    add_tally(&totals->notes, stats->all);
}

static void add_losses(nf_loss *losses, const nf_tally *tallies, int count, nf_tally all)
{
    for (int i = 0; i < count; i++) {
        const nf_tally rest = {all.notes - tallies[i].notes, all.lost - tallies[i].lost};
        const nf_tally usual = rest.notes >= LEAST_TO_COMPARE ? rest : all;
        add_tally(&losses[i].tally, tallies[i]);
        losses[i].expected += tallies[i].notes * usual.lost / usual.notes;
    }
}

static void find_losses(builder *b)
{
    nf_profile *profile = &b->profile;
    int plays_by_keys[NF_MAX_KEYS + 1] = {0};
    int used = 0;
    for (size_t i = 0; i < b->plays->count && used < NF_RECENT_PLAYS; i++) {
        const nf_play_stats *stats = &b->stats[i];
        if (!b->plays->items[i].is_own || !(stats->all.notes > 0)) {
            continue;
        }
        used++;
        add_losses(profile->patterns, stats->patterns, NF_SKILLS, stats->all);
        add_losses(profile->fingers, stats->fingers, NF_FINGERS, stats->all);
        if (++plays_by_keys[stats->keys] > plays_by_keys[profile->usual_keys]) {
            profile->usual_keys = stats->keys;
        }
    }
}

int nf_rank_losses(const nf_loss *losses, int count, int *out)
{
    int ranked = 0;
    for (int i = 0; i < count; i++) {
        if (losses[i].tally.notes < NF_LEAST_NOTES) {
            continue;
        }
        int place = ranked++;
        for (; place > 0 &&
               nf_loss_difference(losses[out[place - 1]]) > nf_loss_difference(losses[i]);
             place--) {
            out[place] = out[place - 1];
        }
        out[place] = i;
    }
    return ranked;
}

// ---- The whole

nf_profile nf_profile_of(const nf_saved_plays *plays, const nf_play_stats *stats, int64_t unix_time)
{
    builder b = {plays, .stats = stats};
    nf_profile *profile = &b.profile;
    for (size_t i = plays->count; i-- > 0;) {
        if (!plays->items[i].is_own) {
            profile->other_plays++;
            snprintf(profile->other_player.text, sizeof profile->other_player.text, "%s",
                     plays->items[i].player);
            continue;
        }
        add_to_ratings(&b, i);
        add_to_totals(&profile->all, &stats[i]);
        if (is_same_day(plays->items[i].unix_time, unix_time)) {
            add_to_totals(&profile->today, &stats[i]);
        } else {
            profile->rating_before_today = profile->rating.overall;
        }
    }
    for (int i = 0; i < b.tops[OVERALL].count; i++) {
        const struct top_entry entry = b.tops[OVERALL].entries[i];
        NF_PUSH(profile->top_plays,
                (nf_top_play){plays->items[entry.play], entry.worth, stats[entry.play].accuracy});
    }
    find_losses(&b);
    return b.profile;
}

void nf_profile_free(nf_profile *profile)
{
    free(profile->history.items);
    free(profile->top_plays.items);
    *profile = (nf_profile){.usual_keys = 0};
}
