#include "judge/judge_internal.h"

#include "judge/builtin_rulesets.h"

#include <assert.h>

nf_play_options nf_play_options_default(void)
{
    return (nf_play_options){
        .rules = nf_ruleset_standard(), .rate = 1, .start_us = -NF_FOREVER, .end_us = NF_FOREVER};
}

static void report(nf_judge *judge, const nf_note *note, nf_outcome_kind kind, int grade)
{
    int32_t error_us = kind == NF_HIT ? (int32_t)(judge->now_us - note->start.us) : 0;
    NF_PUSH(judge->outcomes,
            (nf_outcome){judge->now_us, error_us, (uint32_t)(note - judge->chart->notes.items),
                         (uint8_t)kind, (uint8_t)grade});
}

static const nf_note *first_waiting(const nf_judge *judge, nf_note_queue *q)
{
    for (; q->first < q->notes.count; q->first++) {
        if (*nf_judge_state_of(judge, q->notes.items[q->first]) == NF_NOTE_WAITING) {
            return q->notes.items[q->first];
        }
    }
    return NULL;
}

static int miss_grade(const nf_judge *judge)
{
    return nf_ruleset_miss(&judge->rules);
}

static bool times_releases(const nf_judge *judge)
{
    return judge->rules.holds.release_scale > 0;
}

static bool allows_second_grab(const nf_judge *judge)
{
    return times_releases(judge) && judge->rules.holds.regrabbed < miss_grade(judge);
}

// ---- Tails

static void end_tail(nf_judge *judge, const nf_note *note, int grade)
{
    *nf_judge_state_of(judge, note) = grade == miss_grade(judge) ? NF_NOTE_PASSED : NF_NOTE_DONE;
    report(judge, note, NF_TAIL, grade);
}

static void end_held(nf_judge *judge, nf_judge_lane *lane, int grade)
{
    end_tail(judge, lane->held, grade);
    lane->held = NULL;
}

// The last instant at which it is no more than `window_us` late for `due_us`.
static int64_t close_of_window(const nf_judge *judge, int64_t due_us, int64_t window_us)
{
    return nf_judge_quantize(judge, nf_judge_quantize(judge, due_us) + window_us) +
           (judge->rules.whole_ms ? NF_MS - 1 : 0);
}

// When an untimed tail is lost, if nothing is pressed before then. NF_FOREVER if it is safe.
static int64_t lapse_us(const nf_judge *judge, const nf_judge_lane *lane)
{
    const nf_hold_rules *holds = &judge->rules.holds;
    const int64_t lapse = lane->held->type == NF_ROLL ? lane->pressed_us + holds->roll_gap_us
                          : lane->down                ? NF_FOREVER
                                                      : lane->released_us + holds->grace_us;
    return lapse < lane->held->end.us - holds->early_us ? lapse : NF_FOREVER;
}

static int64_t tail_due(const nf_judge *judge, const nf_judge_lane *lane)
{
    if (!lane->held) {
        return NF_FOREVER;
    }
    if (times_releases(judge)) {
        double window_us =
            (double)nf_ruleset_hit_window_us(&judge->rules) * judge->rules.holds.release_scale;
        return close_of_window(judge, lane->held->end.us, (int64_t)window_us);
    }
    const int64_t lapse = lapse_us(judge, lane);
    return NF_MIN(lapse, lane->held->end.us);
}

// Its time is up, or the next note has cut it short.
static void settle_tail(nf_judge *judge, nf_judge_lane *lane)
{
    if (times_releases(judge)) {
        end_held(judge, lane, lane->gripped ? judge->rules.holds.unreleased : miss_grade(judge));
    } else {
        end_held(judge, lane, lapse_us(judge, lane) <= judge->now_us ? miss_grade(judge) : 0);
    }
}

static void release_timed(nf_judge *judge, nf_judge_lane *lane)
{
    const nf_hold_rules *holds = &judge->rules.holds;
    const int64_t error_us = nf_judge_lateness(judge, lane->held->end.us);
    const int grade = nf_ruleset_grade(&judge->rules, error_us, holds->release_scale);
    const bool is_far = (double)-error_us >
                        (double)nf_ruleset_early_window_us(&judge->rules) * holds->release_scale;
    if (grade < miss_grade(judge)) {
        end_held(judge, lane,
                 NF_MAX(NF_MIN(grade, holds->worst_release), lane->broken ? holds->regrabbed : 0));
    } else if (is_far && allows_second_grab(judge)) {
        *nf_judge_state_of(judge, lane->held) = NF_NOTE_PASSED;
        lane->gripped = false;
        if (!lane->broken) {
            report(judge, lane->held, NF_SLIPPED, miss_grade(judge));
        }
        lane->broken = true;
    } else {
        end_held(judge, lane, miss_grade(judge));
    }
}

// A lane has one tail under way. If this note's head was taken after a later one's, its own tail
// is behind it already.
static void start_holding(nf_judge *judge, nf_judge_lane *lane, const nf_note *note, bool hit)
{
    if (lane->held && lane->held > note) {
        end_tail(judge, note, hit ? 0 : miss_grade(judge));
        return;
    }
    if (lane->held) {
        settle_tail(judge, lane);
    }
    lane->held = note;
    lane->gripped = hit;
    lane->broken = !hit;
}

// ---- Heads and mines

static void miss(nf_judge *judge, nf_judge_lane *lane, const nf_note *note)
{
    *nf_judge_state_of(judge, note) = NF_NOTE_PASSED;
    report(judge, note, NF_MISSED, miss_grade(judge));
    if (nf_note_is_long(note) && allows_second_grab(judge)) {
        start_holding(judge, lane, note, false);
    } else if (nf_note_is_long(note)) {
        end_tail(judge, note, miss_grade(judge));
    }
}

static void explode(nf_judge *judge, const nf_note *mine)
{
    *nf_judge_state_of(judge, mine) = NF_NOTE_DONE;
    report(judge, mine, NF_EXPLODED, miss_grade(judge));
}

// Under some rules, taking a note gives up all that came before it.
static void give_up_before(nf_judge *judge, nf_judge_lane *lane, nf_note_queue *q,
                           const nf_note *note)
{
    while (first_waiting(judge, q) != note) {
        miss(judge, lane, first_waiting(judge, q));
    }
    if (lane->held && lane->held < note) {
        end_held(judge, lane, miss_grade(judge));
    }
}

static void take(nf_judge *judge, nf_judge_lane *lane, const nf_note *note)
{
    if (judge->rules.choice == NF_CHOOSE_UNTIL_NEXT) {
        give_up_before(judge, lane, note->type == NF_LIFT ? &lane->lifts : &lane->heads, note);
    }
    const int grade = nf_ruleset_grade(&judge->rules, nf_judge_lateness(judge, note->start.us), 1);
    if (grade == miss_grade(judge)) {
        miss(judge, lane, note);
        return;
    }
    *nf_judge_state_of(judge, note) = nf_note_is_long(note) ? NF_NOTE_HELD : NF_NOTE_DONE;
    report(judge, note, NF_HIT, grade);
    if (nf_note_is_long(note)) {
        start_holding(judge, lane, note, true);
    }
}

// ---- Deadlines

static int64_t miss_due(const nf_judge *judge, nf_note_queue *q)
{
    const nf_note *note = first_waiting(judge, q);
    const int64_t window_us =
        NF_MAX(nf_ruleset_hit_window_us(&judge->rules), judge->rules.miss_after_us);
    return note ? close_of_window(judge, note->start.us, window_us) : NF_FOREVER;
}

// The next mine that the key will set off by staying down. Where presses choose mines, that is one
// that crosses the line under it; elsewhere it is any whose window it reaches.
static const nf_note *mine_in_the_way(const nf_judge *judge, const nf_judge_lane *lane)
{
    for (size_t i = lane->mines.first; lane->down && i < lane->mines.notes.count; i++) {
        const nf_note *mine = lane->mines.notes.items[i];
        if (*nf_judge_state_of(judge, mine) == NF_NOTE_WAITING &&
            (!nf_mines_are_chosen(judge) || mine->start.us >= lane->pressed_us)) {
            return mine;
        }
    }
    return NULL;
}

static int64_t blast_due(const nf_judge *judge, const nf_judge_lane *lane)
{
    const nf_note *mine = mine_in_the_way(judge, lane);
    return mine ? mine->start.us - (nf_mines_are_chosen(judge) ? 0 : judge->rules.mine_us)
                : NF_FOREVER;
}

static int64_t passing_due(const nf_judge *judge, nf_judge_lane *lane)
{
    const nf_note *mine = first_waiting(judge, &lane->mines);
    return mine ? mine->start.us + judge->rules.mine_us : NF_FOREVER;
}

// Of deadlines that tie, the first in this order comes first.
enum { TAIL, HEAD, LIFT, BLAST, PASSING, DEADLINES };

static int next_deadline(const nf_judge *judge, nf_judge_lane *lane)
{
    const int64_t dues[DEADLINES] = {tail_due(judge, lane), miss_due(judge, &lane->heads),
                                     miss_due(judge, &lane->lifts), blast_due(judge, lane),
                                     passing_due(judge, lane)};
    int next = 0;
    for (int i = 1; i < DEADLINES; i++) {
        next = dues[i] < dues[next] ? i : next;
    }
    // A short hold that is hit late was over before it began.
    lane->due_us = NF_MAX(dues[next], judge->now_us);
    return next;
}

static void schedule(const nf_judge *judge, nf_judge_lane *lane)
{
    next_deadline(judge, lane);
}

static void meet_deadline(nf_judge *judge, nf_judge_lane *lane)
{
    judge->now_us = lane->due_us;
    const int deadline = next_deadline(judge, lane);
    if (deadline == TAIL) {
        settle_tail(judge, lane);
    } else if (deadline == BLAST) {
        explode(judge, mine_in_the_way(judge, lane));
    } else if (deadline == PASSING) {
        *nf_judge_state_of(judge, first_waiting(judge, &lane->mines)) = NF_NOTE_PASSED;
    } else {
        miss(judge, lane, first_waiting(judge, deadline == HEAD ? &lane->heads : &lane->lifts));
    }
    schedule(judge, lane);
}

static int max_pressing_lane(const nf_judge *judge)
{
    int best = 0;
    for (int lane = 1; lane < judge->chart->keys; lane++) {
        best = judge->lanes[lane].due_us < judge->lanes[best].due_us ? lane : best;
    }
    return best;
}

void nf_judge_advance(nf_judge *judge, int64_t song_us)
{
    song_us = NF_CLAMP(song_us, judge->now_us, NF_FOREVER);
    for (;;) {
        nf_judge_lane *lane = &judge->lanes[max_pressing_lane(judge)];
        if (lane->due_us >= song_us) {
            break;
        }
        meet_deadline(judge, lane);
    }
    judge->now_us = song_us;
}

// ---- Keys

static void touch_mines(nf_judge *judge, nf_judge_lane *lane)
{
    while (blast_due(judge, lane) <= judge->now_us) {
        explode(judge, mine_in_the_way(judge, lane));
    }
}

static void press(nf_judge *judge, nf_judge_lane *lane)
{
    lane->down = true;
    lane->pressed_us = judge->now_us;
    const nf_note *note = nf_choose_for_press(judge, lane);
    if (note && note->type == NF_MINE) {
        explode(judge, note);
    } else if (note) {
        take(judge, lane, note);
    }
    if (lane->held && !lane->gripped) {
        lane->gripped = true;
        *nf_judge_state_of(judge, lane->held) = NF_NOTE_HELD;
    }
    touch_mines(judge, lane);
}

static void release(nf_judge *judge, nf_judge_lane *lane)
{
    touch_mines(judge, lane);
    lane->released_us = lane->down ? judge->now_us : lane->released_us;
    lane->down = false;
    const bool is_for_tail = lane->held && lane->gripped && times_releases(judge);
    if (is_for_tail) {
        release_timed(judge, lane);
    } else if (lane->held && !times_releases(judge) && lane->held->type == NF_HOLD &&
               judge->rules.holds.grace_us == 0) {
        settle_tail(judge, lane);
    }
    const nf_note *lift = nf_choose_for_release(judge, lane);
    // A release that was timed for a tail is not also held against a lift that is yet to come.
    if (lift &&
        !(is_for_tail && lift->start.us - judge->now_us > judge->rules.grades[0].window_us)) {
        take(judge, lane, lift);
    }
}

int64_t nf_judge_key(nf_judge *judge, int64_t song_us, int lane, bool down)
{
    assert(lane >= 0 && lane < judge->chart->keys);
    nf_judge_advance(judge, song_us);
    (down ? press : release)(judge, &judge->lanes[lane]);
    schedule(judge, &judge->lanes[lane]);
    return judge->now_us;
}

// ---- Life cycle and questions

nf_judge *nf_judge_create(const nf_chart *chart, const nf_play_options *options)
{
    nf_judge *judge = NF_NEW(nf_judge);
    judge->chart = chart;
    judge->rules = nf_ruleset_at_rate(&options->rules, options->rate);
    judge->now_us = -NF_FOREVER;
    judge->states = nf_alloc(chart->notes.count, 1);
    NF_RESERVE(judge->outcomes, 3 * chart->notes.count);
    NF_EACH (const nf_note, note, chart->notes) {
        nf_judge_lane *lane = &judge->lanes[note->lane];
        nf_note_queue *q = note->type == NF_MINE   ? &lane->mines
                           : note->type == NF_LIFT ? &lane->lifts
                                                   : &lane->heads;
        NF_PUSH(q->notes, note); // NOLINT(bugprone-sizeof-expression): an array of pointers.
        *nf_judge_state_of(judge, note) =
            nf_play_options_include(options, note) ? NF_NOTE_WAITING : NF_NOTE_SKIPPED;
    }
    for (int lane = 0; lane < chart->keys; lane++) {
        schedule(judge, &judge->lanes[lane]);
    }
    return judge;
}

void nf_judge_destroy(nf_judge *judge)
{
    if (!judge) {
        return;
    }
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        free(judge->lanes[lane].heads.notes.items);
        free(judge->lanes[lane].lifts.notes.items);
        free(judge->lanes[lane].mines.notes.items);
    }
    free(judge->outcomes.items);
    free(judge->states);
    free(judge);
}

const nf_outcomes *nf_judge_outcomes(const nf_judge *judge)
{
    return &judge->outcomes;
}

nf_note_state nf_judge_note_state(const nf_judge *judge, size_t note)
{
    return (nf_note_state)judge->states[note];
}

const nf_note *nf_judge_long_note(const nf_judge *judge, int lane)
{
    return judge->lanes[lane].held;
}

bool nf_judge_is_down(const nf_judge *judge, int lane)
{
    return judge->lanes[lane].down;
}

int64_t nf_judge_next_deadline(const nf_judge *judge)
{
    return judge->lanes[max_pressing_lane(judge)].due_us;
}

bool nf_judge_is_finished(const nf_judge *judge)
{
    return nf_judge_next_deadline(judge) == NF_FOREVER;
}
