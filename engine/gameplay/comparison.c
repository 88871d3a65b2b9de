#include "gameplay/comparison.h"

#include "base/number.h"
#include "chart/summary.h"

// Read back from its text, so that the margin is always the difference of the figures on screen.
static double shown_accuracy(const nf_play *play)
{
    const nf_short_text shown = nf_format_accuracy(nf_play_accuracy(play));
    double accuracy = 0;
    nf_scan_number(&(const char *){shown.text}, &accuracy);
    return accuracy;
}

nf_play_comparison nf_compare_plays(const nf_play *first, const nf_play *second)
{
    const double margin = shown_accuracy(first) - shown_accuracy(second);
    if (nf_play_has_failed(first) != nf_play_has_failed(second)) {
        return (nf_play_comparison){nf_play_has_failed(first), margin, true};
    }
    return (nf_play_comparison){margin == 0 ? NF_TIED : margin < 0, margin, false};
}

static void add_accuracies(nf_lead_history *history, const nf_play *finished, float sign)
{
    nf_play play = nf_play_start(finished->chart, &finished->options);
    const int64_t length_us = history->last_us - history->first_us;
    size_t fed = 0;
    for (int point = 0; point < NF_LEAD_POINTS; point++) {
        const int64_t at_us = point + 1 < NF_LEAD_POINTS
                                  ? history->first_us + length_us * (point + 1) / NF_LEAD_POINTS
                                  : NF_FOREVER;
        fed = nf_play_feed(&play, &finished->inputs, fed, at_us);
        nf_play_advance(&play, at_us);
        history->margins[point] += sign * (float)nf_play_accuracy(&play);
    }
    nf_play_free(&play);
}

nf_lead_history nf_lead_history_of(const nf_play *first, const nf_play *second)
{
    const nf_summary a = nf_summarize(first->chart);
    const nf_summary b = nf_summarize(second->chart);
    nf_lead_history history = {.first_us = NF_MIN(a.first_us, b.first_us),
                               .last_us = NF_MAX(a.last_us, b.last_us)};
    add_accuracies(&history, first, 1);
    add_accuracies(&history, second, -1);
    return history;
}
