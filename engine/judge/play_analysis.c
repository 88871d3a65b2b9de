#include "judge/play_analysis.h"

static void add_hit(nf_timing_bias *lean, const nf_outcome *hit, double error_ms)
{
    lean->mean_ms += (error_ms - lean->mean_ms) / ++lean->hits;
    lean->early += hit->grade > 0 && error_ms < 0;
    lean->late += hit->grade > 0 && error_ms > 0;
}

// Finds the run of seconds that lost most, and clears it away. False once nothing is lost.
static bool take_worst(int64_t *lost, int64_t seconds, int64_t first_us, nf_passage *out)
{
    int64_t max = 0;
    int64_t end = 0;
    int64_t sum = 0;
    for (int64_t i = 0; i < seconds; i++) {
        sum += lost[i] - (i >= NF_PASSAGE_SECONDS ? lost[i - NF_PASSAGE_SECONDS] : 0);
        end = sum > max ? i + 1 : end;
        max = NF_MAX(max, sum);
    }
    // A second taken already is so bad a bargain that no later passage will include it.
    for (int64_t i = NF_MAX(end - NF_PASSAGE_SECONDS, 0); i < end; i++) {
        lost[i] = -INT32_MAX;
    }
    *out = (nf_passage){first_us + NF_MAX(end - NF_PASSAGE_SECONDS, 0) * NF_SECOND,
                        first_us + end * NF_SECOND};
    return max > 0;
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
    int64_t *lost = nf_alloc((size_t)seconds, sizeof *lost);
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(finished->judge)) {
        const nf_note *note = &chart->notes.items[outcome->note];
        const double error_ms = nf_outcome_error_ms(outcome, &finished->options);
        lost[(note->start.us - first_us) / NF_SECOND] += outcome->grade * outcome->grade;
        if (outcome->kind == NF_HIT) {
            add_hit(&analysis.all, outcome, error_ms);
            add_hit(&analysis.lanes[note->lane], outcome, error_ms);
        }
        if (outcome->kind == NF_HIT && 2 * note->lane + 1 != chart->keys) {
            add_hit(&analysis.hands[2 * note->lane >= chart->keys], outcome, error_ms);
        }
    }
    while (analysis.worst_count < NF_WORST_PASSAGES &&
           take_worst(lost, seconds, first_us, &analysis.worst[analysis.worst_count])) {
        analysis.worst_count++;
    }
    free(lost);
    return analysis;
}
