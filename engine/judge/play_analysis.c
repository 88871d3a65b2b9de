#include "judge/play_analysis.h"

static void add_hit(nf_timing_bias *bias, const nf_outcome *hit, double error_ms)
{
    bias->mean_ms += (error_ms - bias->mean_ms) / ++bias->hits;
    bias->early += hit->grade > 0 && error_ms < 0;
    bias->late += hit->grade > 0 && error_ms > 0;
}

// Finds the passage with the highest penalty and excludes it from later calls. False if no passage
// has a penalty.
static bool pop_worst_passage(int64_t *penalties, int64_t seconds, int64_t first_us,
                              nf_passage *out)
{
    int64_t max = 0;
    int64_t end = 0;
    int64_t sum = 0;
    for (int64_t i = 0; i < seconds; i++) {
        sum += penalties[i] - (i >= NF_PASSAGE_SECONDS ? penalties[i - NF_PASSAGE_SECONDS] : 0);
        end = sum > max ? i + 1 : end;
        max = NF_MAX(max, sum);
    }
    // A hugely negative penalty keeps later passages from overlapping this one.
    for (int64_t i = NF_MAX(end - NF_PASSAGE_SECONDS, 0); i < end; i++) {
        penalties[i] = -INT32_MAX;
    }
    *out = (nf_passage){first_us + NF_MAX(end - NF_PASSAGE_SECONDS, 0) * NF_SECOND,
                        first_us + end * NF_SECOND};
    return max > 0;
}

void nf_play_analysis_set_hands(nf_play_analysis *analysis, int keys, int shift)
{
    analysis->hands[0] = analysis->hands[1] = (nf_timing_bias){0};
    for (int lane = 0; lane < keys; lane++) {
        const int column = nf_lane_column(lane, keys, shift);
        const nf_timing_bias *bias = &analysis->lanes[lane];
        nf_timing_bias *hand = &analysis->hands[2 * column >= keys];
        if (bias->hits > 0 && 2 * column + 1 != keys) {
            hand->hits += bias->hits;
            hand->early += bias->early;
            hand->late += bias->late;
            hand->mean_ms += (bias->mean_ms - hand->mean_ms) * bias->hits / hand->hits;
        }
    }
}

nf_play_analysis nf_analyze_play(const nf_play *finished)
{
    const nf_chart *chart = finished->chart;
    nf_play_analysis analysis = {0};
    if (chart->notes.count == 0) {
        return analysis;
    }
    const int64_t first_us = chart->notes.items[0].start.us;
    const int64_t seconds = (NF_LAST(chart->notes).start.us - first_us) / NF_SECOND + 1;
    int64_t *penalties = nf_alloc((size_t)seconds, sizeof *penalties);
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(finished->judge)) {
        const nf_note *note = &chart->notes.items[outcome->note];
        const double error_ms = nf_outcome_error_ms(outcome, &finished->options);
        penalties[(note->start.us - first_us) / NF_SECOND] += outcome->grade * outcome->grade;
        if (outcome->kind == NF_HIT) {
            add_hit(&analysis.all, outcome, error_ms);
            add_hit(&analysis.lanes[note->lane], outcome, error_ms);
        }
    }
    nf_play_analysis_set_hands(&analysis, chart->keys, 0);
    while (analysis.worst_count < NF_WORST_PASSAGES &&
           pop_worst_passage(penalties, seconds, first_us, &analysis.worst[analysis.worst_count])) {
        analysis.worst_count++;
    }
    free(penalties);
    return analysis;
}
