#include "judge/judge_internal.h"

// The nearest unjudged notes within the hit window before and after now, and the earliest one that
// the ruleset prefers to both.
typedef struct candidates {
    const nf_note *earliest, *behind, *ahead;
} candidates;

static bool next_is_close(const nf_judge *judge, const nf_note_queue *queue, size_t index)
{
    for (size_t i = index + 1;
         i < queue->notes.count &&
         -nf_judge_press_error(judge, queue->notes.items[i]) <= judge->rules.close_us;
         i++) {
        if (*nf_judge_state_of(judge, queue->notes.items[i]) == NF_NOTE_WAITING) {
            return true;
        }
    }
    return false;
}

static bool wins_as_earliest(const nf_judge *judge, const nf_note_queue *queue, size_t index)
{
    switch (judge->rules.choice) {
    case NF_CHOOSE_CLOSE:
        return llabs(nf_judge_press_error(judge, queue->notes.items[index])) <=
               judge->rules.close_us;
    case NF_CHOOSE_COMBO:
        return nf_judge_press_error(judge, queue->notes.items[index]) <= judge->rules.close_us ||
               !next_is_close(judge, queue, index);
    case NF_CHOOSE_UNTIL_NEXT:
        return index + 1 == queue->notes.count ||
               judge->now_us < queue->notes.items[index + 1]->start.us;
    default:
        return judge->rules.choice == NF_CHOOSE_EARLIEST;
    }
}

static candidates find_candidates(const nf_judge *judge, const nf_note_queue *queue)
{
    candidates found = {0};
    for (size_t i = queue->first; i < queue->notes.count && !found.earliest && !found.ahead; i++) {
        const nf_note *note = queue->notes.items[i];
        const int64_t late_us = nf_judge_press_error(judge, note);
        if (-late_us > nf_ruleset_early_window_us(&judge->rules)) {
            break;
        }
        if (*nf_judge_state_of(judge, note) == NF_NOTE_WAITING &&
            late_us <= nf_ruleset_late_window_us(&judge->rules)) {
            *(late_us > 0 ? &found.behind : &found.ahead) = note;
            found.earliest = wins_as_earliest(judge, queue, i) ? note : NULL;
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
    const double behind_minus_ahead =
        (now - position_of(judge, behind->start.us)) - (position_of(judge, ahead->start.us) - now);
    return behind_minus_ahead > (judge->rules.choice == NF_CHOOSE_CLOSE ? 1e-9 : -1e-9) ? ahead
                                                                                        : behind;
}

static const nf_note *pick(const nf_judge *judge, candidates found)
{
    if (found.earliest || judge->rules.choice == NF_CHOOSE_UNTIL_NEXT) {
        return found.earliest;
    }
    return nearer(judge, found.behind, found.ahead);
}

// Where a hold's head has a grade of its own, the hold gives way once the next note is due.
static bool is_locked(const nf_judge *judge, const nf_judge_lane *lane, const nf_note *next)
{
    if (lane->held && !lane->hold_pressed) {
        return judge->rules.holds.as_one || !next || judge->now_us < next->start.us;
    }
    return lane->last_pressed && judge->now_us < lane->last_pressed->start.us;
}

const nf_note *nf_choose_for_press(const nf_judge *judge, const nf_judge_lane *lane)
{
    candidates found = find_candidates(judge, &lane->heads);
    if (judge->rules.note_lock && is_locked(judge, lane, pick(judge, found))) {
        return NULL;
    }
    if (nf_press_can_choose_mine(judge)) {
        const candidates mines = find_candidates(judge, &lane->mines);
        found.ahead =
            mines.ahead && (!found.ahead || mines.ahead < found.ahead) ? mines.ahead : found.ahead;
        found.behind = mines.behind && (!found.behind || mines.behind > found.behind)
                           ? mines.behind
                           : found.behind;
        if (judge->rules.choice == NF_CHOOSE_NEAREST && found.ahead &&
            found.behind == mines.behind) {
            found.behind = NULL; // A past mine never wins over an upcoming note.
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
    return pick(judge, find_candidates(judge, &lane->lifts));
}

static int note_against_time(const void *note, const void *us)
{
    return NF_COMPARE((*(const nf_note *const *)note)->start.us, *(const int64_t *)us);
}

// Whether a note of the play is due after `after_us` and before `before_us`.
static bool has_note_between(const nf_judge *judge, const nf_note_queue *queue, int64_t after_us,
                             int64_t before_us)
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers.
    size_t i = NF_UPPER_BOUND(queue->notes, &after_us, note_against_time);
    for (; i < queue->notes.count && queue->notes.items[i]->start.us < before_us; i++) {
        if (*nf_judge_state_of(judge, queue->notes.items[i]) != NF_NOTE_SKIPPED) {
            return true;
        }
    }
    return false;
}

bool nf_judge_is_near_note(const nf_judge *judge, int lane)
{
    const nf_empty_press_rules *reach = &judge->rules.empty_press;
    const bool is_scratch = judge->chart->scratch_lanes >> lane & 1;
    const int64_t late_us = NF_MAX(reach->late_us, is_scratch ? reach->scratch_late_us : 0);
    const int64_t before_us = judge->now_us + reach->early_us;
    // A lift needs the key to go down first.
    return reach->early_us > 0 &&
           has_note_between(judge, &judge->lanes[lane].heads, judge->now_us - late_us - 1,
                            before_us) &&
           !has_note_between(judge, &judge->lanes[lane].lifts, judge->now_us, before_us);
}
