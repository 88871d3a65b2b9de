#include "screens/play/pacemaker.h"

#include "chart/modifiers.h"

nf_rival nf_rival_find(nf_scores *scores, const nf_play *fresh, nf_problems *problems)
{
    const unsigned on_notes = NF_MIRROR | NF_SHUFFLE | NF_NO_HOLDS | NF_NO_MINES;
    const nf_terms *terms = &fresh->terms;
    const nf_origin origin = nf_chart_origin(fresh->chart);
    nf_saved_plays plays = nf_scores_list(scores, &origin.hash, problems);
    size_t alike = 0;
    NF_EACH (const nf_saved_play, play, plays) {
        if (!((play->modifiers ^ terms->modifiers) & on_notes)) {
            plays.items[alike++] = *play;
        }
    }
    plays.count = alike;
    const nf_saved_play *best = nf_saved_plays_best(&plays, terms->rules.name, terms->rate);
    nf_rival rival = {0};
    nf_terms then;
    if (best && terms->start_us <= origin.first_us &&
        nf_scores_recall(scores, best->id, origin.first_us, &then, &rival.inputs, problems) &&
        then.seed == terms->seed) {
        rival.play = nf_play_start(fresh->chart, terms);
    }
    free(plays.items);
    return rival;
}

void nf_rival_free(nf_rival *rival)
{
    nf_play_free(&rival->play);
    free(rival->inputs.items);
    *rival = (nf_rival){0};
}

// Level by judgements rather than by time, or the lead would flicker with every early or late
// press.
double nf_rival_lead(nf_rival *rival, const nf_play *play)
{
    if (!rival->play.judge || play->score.judgements == 0) {
        return NAN;
    }
    while (rival->play.score.judgements < play->score.judgements &&
           !nf_judge_is_finished(rival->play.judge)) {
        const int64_t next_key_us =
            rival->fed < rival->inputs.count ? rival->inputs.items[rival->fed].time_us : NF_FOREVER;
        const int64_t until_us = NF_MIN(next_key_us, nf_judge_next_deadline(rival->play.judge)) + 1;
        rival->fed = nf_play_feed(&rival->play, &rival->inputs, rival->fed, until_us);
        nf_play_advance(&rival->play, until_us);
    }
    return nf_play_accuracy(play) - nf_play_accuracy(&rival->play);
}
