#include "screens/play/pacemaker.h"

#include "chart/modifiers.h"

nf_pacemaker nf_pacemaker_find(nf_scores *scores, const nf_play *fresh, nf_problems *problems)
{

    const nf_play_options *options = &fresh->options;
    const nf_chart_id origin = nf_chart_id_of(fresh->chart);
    nf_saved_plays plays = nf_scores_list(scores, &origin.hash, problems);
    size_t alike = 0;
    NF_EACH (const nf_saved_play, play, plays) {
        if (!((play->modifiers ^ options->modifiers) & NF_NOTE_MODIFIERS)) {
            plays.items[alike++] = *play;
        }
    }
    plays.count = alike;
    const nf_saved_play *best = nf_saved_plays_best(&plays, options->rules.name, options->rate);
    nf_pacemaker pacemaker = {0};
    nf_play_options then;
    if (best && options->start_us <= origin.first_us &&
        nf_scores_load_replay(scores, best->id, origin.first_us, &then, &pacemaker.inputs,
                              problems) &&
        then.seed == options->seed) {
        pacemaker.play = nf_play_start(fresh->chart, options);
    }
    free(plays.items);
    return pacemaker;
}

void nf_pacemaker_free(nf_pacemaker *pacemaker)
{
    nf_play_free(&pacemaker->play);
    free(pacemaker->inputs.items);
    *pacemaker = (nf_pacemaker){0};
}

// Compared after equal numbers of judgements, not at equal times, or the lead would flicker with
// every early or late press.
double nf_pacemaker_lead(nf_pacemaker *pacemaker, const nf_play *play)
{
    if (!pacemaker->play.judge || play->score.judgements == 0) {
        return NAN;
    }
    while (pacemaker->play.score.judgements < play->score.judgements &&
           !nf_judge_is_finished(pacemaker->play.judge)) {
        const int64_t next_key_us = pacemaker->fed < pacemaker->inputs.count
                                        ? pacemaker->inputs.items[pacemaker->fed].time_us
                                        : NF_FOREVER;
        const int64_t until_us =
            NF_MIN(next_key_us, nf_judge_next_deadline(pacemaker->play.judge)) + 1;
        pacemaker->fed =
            nf_play_feed(&pacemaker->play, &pacemaker->inputs, pacemaker->fed, until_us);
        nf_play_advance(&pacemaker->play, until_us);
    }
    return nf_play_accuracy(play) - nf_play_accuracy(&pacemaker->play);
}
