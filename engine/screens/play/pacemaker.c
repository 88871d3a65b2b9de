#include "screens/play/pacemaker.h"

#include "chart/modifiers.h"

void nf_pacemaker_start(nf_pacemaker *pacemaker, const nf_score_service *scores)
{
    *pacemaker = (nf_pacemaker){.scores = scores};
}

void nf_pacemaker_start_race(nf_pacemaker *pacemaker, const nf_play *play, const nf_inputs *inputs)
{
    *pacemaker = (nf_pacemaker){.replay.inputs = *inputs,
                                .play = nf_play_start(play->chart, &play->options)};
    NF_CLONE_ITEMS(pacemaker->replay.inputs);
}

void nf_pacemaker_free(nf_pacemaker *pacemaker)
{
    nf_replay_loader_free(&pacemaker->replay);
    nf_play_free(&pacemaker->play);
    *pacemaker = (nf_pacemaker){0};
}

static void load_best(nf_pacemaker *pacemaker, const nf_play *play)
{
    const nf_play_options *options = &play->options;
    const nf_chart_id origin = nf_chart_id_of(play->chart);
    nf_saved_plays plays = nf_score_service_plays(pacemaker->scores, origin.hash);
    size_t alike = 0;
    NF_EACH (const nf_saved_play, saved, plays) {
        if (!((saved->modifiers ^ options->modifiers) & NF_NOTE_MODIFIERS)) {
            plays.items[alike++] = *saved;
        }
    }
    plays.count = alike;
    const nf_saved_play *best = nf_saved_plays_best(&plays, options->rules.name, options->rate);
    if (best && best->seed == options->seed && options->start_us <= origin.first_us) {
        nf_replay_loader_start(&pacemaker->replay, nf_score_service_home(pacemaker->scores),
                               best->id, origin.first_us);
    }
    free(plays.items);
}

// The scores and the replay load in the background, and it catches up when they have.
static void poll_loading(nf_pacemaker *pacemaker, const nf_play *play, nf_problems *problems)
{
    if (pacemaker->scores && nf_score_service_is_current(pacemaker->scores)) {
        load_best(pacemaker, play);
        pacemaker->scores = NULL;
    }
    if (nf_replay_loader_poll(&pacemaker->replay, problems)) {
        pacemaker->play = nf_play_start(play->chart, &play->options);
    }
}

// Compared after equal numbers of judgements, not at equal times, or the lead would flicker with
// every early or late press.
double nf_pacemaker_lead(nf_pacemaker *pacemaker, const nf_play *play, nf_problems *problems)
{
    const nf_inputs *inputs = &pacemaker->replay.inputs;
    poll_loading(pacemaker, play, problems);
    if (!pacemaker->play.judge || play->score.judgements == 0) {
        return NAN;
    }
    while (pacemaker->play.score.judgements < play->score.judgements &&
           !nf_judge_is_finished(pacemaker->play.judge)) {
        const int64_t next_key_us =
            pacemaker->fed < inputs->count ? inputs->items[pacemaker->fed].time_us : NF_FOREVER;
        const int64_t until_us =
            NF_MIN(next_key_us, nf_judge_next_deadline(pacemaker->play.judge)) + 1;
        pacemaker->fed = nf_play_feed(&pacemaker->play, inputs, pacemaker->fed, until_us);
        nf_play_advance(&pacemaker->play, until_us);
    }
    return nf_play_accuracy(play) - nf_play_accuracy(&pacemaker->play);
}
