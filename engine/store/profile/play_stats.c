#include "store/profile/play_stats.h"

#include "chart/summary.h"
#include "judge/builtin_rulesets.h"

double nf_worth_factor(double accuracy)
{
    static const struct {
        double accuracy, factor;
    } points[] = {{0, 0}, {60, 0.55}, {80, 0.8}, {NF_PAR_ACCURACY, 1}, {99, 1.1}, {100, 1.12}};
    accuracy = NF_CLAMP(accuracy, 0, 100);
    size_t i = 1;
    while (points[i].accuracy < accuracy) {
        i++;
    }
    const double along =
        (accuracy - points[i - 1].accuracy) / (points[i].accuracy - points[i - 1].accuracy);
    return points[i - 1].factor + along * (points[i].factor - points[i - 1].factor);
}

static nf_rating worth_of(const nf_play *play)
{
    const float factor = (float)nf_worth_factor(nf_play_accuracy(play));
    nf_rating worth = nf_rate_chart(play->chart, play->options.rate);
    worth.overall *= factor;
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        worth.skills[skill] *= factor;
    }
    return worth;
}

// The ruleset takes several notes' worth for a miss, which would drown out all else.
static float loss_of(const nf_play *play, const nf_outcome *outcome)
{
    nf_score alone = {0};
    nf_score_add(&alone, &play->options, outcome);
    return alone.possible > 0 ? (float)NF_CLAMP(1 - alone.points / alone.possible, 0, 1) : 0;
}

static void add_to(nf_tally *tally, float lost)
{
    tally->notes++;
    tally->lost += lost;
}

// What follows a failure was never played.
static void tally_notes(const nf_play *play, int64_t until_us, nf_play_stats *stats)
{
    const nf_chart *chart = play->chart;
    uint8_t *patterns = nf_alloc(chart->notes.count, sizeof *patterns);
    nf_classify_notes(chart, patterns);
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(play->judge)) {
        const nf_note *note = &chart->notes.items[outcome->note];
        if ((outcome->kind != NF_HIT && outcome->kind != NF_MISSED) || note->start.us > until_us) {
            continue;
        }
        const float lost = loss_of(play, outcome);
        const nf_finger finger = nf_finger_of(chart->keys, chart->scratch_lanes, note->lane);
        add_to(&stats->all, lost);
        if (patterns[outcome->note] < NF_SKILLS) {
            add_to(&stats->patterns[patterns[outcome->note]], lost);
        }
        if (finger < NF_FINGERS) {
            add_to(&stats->fingers[finger], lost);
        }
    }
    free(patterns);
}

nf_play_stats nf_play_stats_of(const nf_chart *chart, const nf_play_options *options,
                               const nf_inputs *inputs)
{
    nf_play_stats stats = {.keys =
                               (uint8_t)nf_keys_without_scratch(chart->keys, chart->scratch_lanes)};
    nf_play own = nf_play_replay(chart, options, inputs);
    stats.lamp = (uint8_t)nf_play_lamp(&own);
    nf_play_free(&own);
    if (inputs->count == 0 || chart->notes.count == 0) {
        return stats;
    }
    nf_play_options fixed = *options;
    nf_ruleset_built_in("etterna-j4", -1, &fixed.rules);
    nf_play play = nf_play_replay(chart, &fixed, inputs);
    const int64_t last_us = NF_LAST(*inputs).time_us;
    stats.accuracy = (float)nf_play_accuracy(&play);
    stats.seconds = (float)(nf_seconds(last_us - inputs->items[0].time_us) / options->rate);
    if (options->start_us <= chart->notes.items[0].start.us) {
        stats.worth = worth_of(&play);
    }
    tally_notes(&play, last_us, &stats);
    nf_play_free(&play);
    return stats;
}
