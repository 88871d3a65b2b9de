#include "judge/judge_internal.h"

// The waiting notes in reach on each side of the present, and the first that the rules allow.
typedef struct candidates {
    const nf_note *earliest, *behind, *ahead;
} candidates;

static bool may_come_first(const nf_judge *judge, const nf_note_queue *q, size_t index)
{
    switch (judge->rules.choice) {
    case NF_CHOOSE_CLOSE:
        return llabs(nf_judge_lateness(judge, q->notes.items[index]->start.us)) <=
               judge->rules.close_us;
    case NF_CHOOSE_UNTIL_NEXT:
        return index + 1 == q->notes.count || judge->now_us < q->notes.items[index + 1]->start.us;
    default:
        return judge->rules.choice == NF_CHOOSE_EARLIEST;
    }
}

static candidates survey(const nf_judge *judge, const nf_note_queue *q)
{
    candidates found = {0};
    for (size_t i = q->first; i < q->notes.count && !found.earliest && !found.ahead; i++) {
        const nf_note *note = q->notes.items[i];
        const int64_t late_us = nf_judge_lateness(judge, note->start.us);
        if (-late_us > nf_ruleset_early_window_us(&judge->rules)) {
            break;
        }
        if (*nf_judge_state_of(judge, note) == NF_NOTE_WAITING &&
            late_us <= nf_ruleset_hit_window_us(&judge->rules)) {
            *(late_us > 0 ? &found.behind : &found.ahead) = note;
            found.earliest = may_come_first(judge, q, i) ? note : NULL;
        }
    }
    return found;
}

static double position_of(const nf_judge *judge, int64_t us)
{
    const nf_chart *chart = judge->chart;
    bool in_beats = judge->rules.choice == NF_CHOOSE_NEAREST_BEAT && chart->tempo.count > 0;
    return in_beats ? nf_tempo_beat(&chart->tempo, nf_seconds(us - chart->offset_us))
                    : nf_seconds(us);
}

static const nf_note *nearer(const nf_judge *judge, const nf_note *behind, const nf_note *ahead)
{
    if (!behind || !ahead) {
        return behind ? behind : ahead;
    }
    const double now = position_of(judge, judge->now_us);
    const double lean =
        (now - position_of(judge, behind->start.us)) - (position_of(judge, ahead->start.us) - now);
    return lean > (judge->rules.choice == NF_CHOOSE_CLOSE ? 1e-9 : -1e-9) ? ahead : behind;
}

static const nf_note *pick(const nf_judge *judge, candidates found)
{
    if (found.earliest || judge->rules.choice == NF_CHOOSE_UNTIL_NEXT) {
        return found.earliest;
    }
    return nearer(judge, found.behind, found.ahead);
}

const nf_note *nf_choose_for_press(const nf_judge *judge, const nf_judge_lane *lane)
{
    candidates found = survey(judge, &lane->heads);
    if (nf_mines_are_chosen(judge)) {
        const candidates mines = survey(judge, &lane->mines);
        found.ahead =
            mines.ahead && (!found.ahead || mines.ahead < found.ahead) ? mines.ahead : found.ahead;
        found.behind = mines.behind && (!found.behind || mines.behind > found.behind)
                           ? mines.behind
                           : found.behind;
        if (judge->rules.choice == NF_CHOOSE_NEAREST && found.ahead &&
            found.behind == mines.behind) {
            found.behind = NULL; // A mine that has gone by never wins over what is to come.
        }
    }
    const nf_note *note = pick(judge, found);
    if (!note) {
        return NULL;
    }
    const int64_t away_us = llabs(nf_judge_lateness(judge, note->start.us));
    const int64_t next_us = judge->rules.holds.next_us;
    if (note->type == NF_MINE) {
        return away_us <= judge->rules.mine_us ? note : NULL;
    }
    return lane->held && next_us > 0 && note->type == NF_TAP && away_us > next_us ? NULL : note;
}

const nf_note *nf_choose_for_release(const nf_judge *judge, const nf_judge_lane *lane)
{
    return pick(judge, survey(judge, &lane->lifts));
}
