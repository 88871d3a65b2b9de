#include "judge/judge_internal.h"

#include "chart/modifiers.h"
#include "chart/summary.h"
#include "judge/builtin_rulesets.h"
#include "judge/gauge.h"

#include <assert.h>

nf_play_options nf_play_options_default(void)
{
    return (nf_play_options){
        .rules = nf_ruleset_standard(), .rate = 1, .start_us = -NF_FOREVER, .end_us = NF_FOREVER};
}

nf_play_options nf_play_options_resolve(const nf_play_options *options, const nf_chart *chart)
{
    nf_play_options resolved = *options;
    nf_ruleset *rules = &resolved.rules;
    const nf_gauge *gauge = nf_gauge_chosen(rules, options->modifiers);
    if (rules->follows_rank) {
        nf_ruleset_apply_rank(rules, chart->bms_judge_rank > 0 ? chart->bms_judge_rank : 100);
    }
    resolved.modifiers &= ~(unsigned)NF_GAUGE_MODIFIERS;
    if (!gauge) {
        return resolved;
    }
    resolved.modifiers |= nf_gauge_modifiers[nf_gauge_kind_of(gauge)];
    rules->initial_life = gauge->initial;
    if (rules->total_notes == 0) {
        rules->total_notes = nf_summarize(chart).notes;
    }
    if (rules->total == 0) {
        const double total =
            chart->bms_total > 0 ? chart->bms_total : nf_default_bms_total(rules->total_notes);
        rules->total = fmax(round(total * 1e6), 1) / 1e6; // As a stored score will hold it.
    }
    return resolved;
}

static void add_outcome(nf_judge *judge, const nf_note *note, nf_outcome_kind kind, int grade)
{
    int32_t error_us = kind == NF_HIT ? (int32_t)(judge->now_us - note->start.us) : 0;
    const bool awaits_tail =
        judge->rules.holds.as_one && nf_note_is_long(note) && (kind == NF_HIT || kind == NF_MISSED);
    NF_PUSH(judge->outcomes,
            (nf_outcome){judge->now_us, error_us, (uint32_t)(note - judge->chart->notes.items),
                         (uint8_t)kind, (uint8_t)grade, false, awaits_tail});
}

static const nf_note *first_waiting(const nf_judge *judge, nf_note_queue *queue)
{
    for (; queue->first < queue->notes.count; queue->first++) {
        if (*nf_judge_state_of(judge, queue->notes.items[queue->first]) == NF_NOTE_WAITING) {
            return queue->notes.items[queue->first];
        }
    }
    return NULL;
}

static int miss_grade(const nf_judge *judge)
{
    return nf_ruleset_miss(&judge->rules);
}

static bool judges_releases(const nf_judge *judge)
{
    return judge->rules.holds.release_scale > 0;
}

static bool allows_regrab(const nf_judge *judge)
{
    return judges_releases(judge) && judge->rules.holds.regrabbed < miss_grade(judge);
}

// ---- Tails

static void end_tail(nf_judge *judge, const nf_note *note, int grade)
{
    *nf_judge_state_of(judge, note) = grade == miss_grade(judge) ? NF_NOTE_PASSED : NF_NOTE_DONE;
    add_outcome(judge, note, NF_TAIL, grade);
}

static void end_held(nf_judge *judge, nf_judge_lane *lane, int grade)
{
    end_tail(judge, lane->held, grade);
    lane->held = NULL;
}

// The last instant at which it is no more than `window_us` late for `due_us`.
static int64_t window_end_us(const nf_judge *judge, int64_t due_us, int64_t window_us)
{
    return nf_judge_quantize(judge, nf_judge_quantize(judge, due_us) + window_us) +
           (judge->rules.whole_ms ? NF_MS - 1 : 0);
}

// Where releases are not judged: when the hold or roll is dropped, if nothing is pressed before
// then. NF_FOREVER if it can no longer be dropped.
static int64_t drop_time_us(const nf_judge *judge, const nf_judge_lane *lane)
{
    const nf_hold_rules *holds = &judge->rules.holds;
    int64_t drop_us = NF_FOREVER;
    if (lane->held->type == NF_ROLL) {
        drop_us = lane->pressed_us + holds->roll_gap_us;
    } else if (!lane->down) {
        drop_us = lane->released_us + holds->grace_us;
    }
    return drop_us < lane->held->end.us - holds->early_us ? drop_us : NF_FOREVER;
}

static int64_t tail_due(const nf_judge *judge, const nf_judge_lane *lane)
{
    if (!lane->held) {
        return NF_FOREVER;
    }
    if (judge->rules.holds.strict_release) {
        return window_end_us(judge, lane->held->end.us,
                             lane->hold_pressed ? nf_ruleset_hit_window_us(&judge->rules) - NF_MS
                                                : nf_ruleset_late_window_us(&judge->rules));
    }
    if (judges_releases(judge)) {
        double window_us =
            (double)nf_ruleset_hit_window_us(&judge->rules) * judge->rules.holds.release_scale;
        return window_end_us(judge, lane->held->end.us, (int64_t)window_us);
    }
    const int64_t drop_us = drop_time_us(judge, lane);
    return NF_MIN(drop_us, lane->held->end.us);
}

static void end_released(nf_judge *judge, nf_judge_lane *lane, int grade)
{
    const nf_hold_rules *holds = &judge->rules.holds;
    end_held(judge, lane,
             NF_MAX(NF_MIN(grade, holds->worst_release), lane->hold_broken ? holds->regrabbed : 0));
}

static void break_hold(nf_judge *judge, nf_judge_lane *lane)
{
    *nf_judge_state_of(judge, lane->held) = NF_NOTE_PASSED;
    lane->hold_pressed = false;
    if (!lane->hold_broken) {
        add_outcome(judge, lane->held, NF_SLIPPED, miss_grade(judge));
    }
    lane->hold_broken = true;
}

// Where releases are not timed: the grade of a hold whose head was hit and that lasted.
static int kept_grade(const nf_judge *judge, const nf_note *note, int64_t head_error_us)
{
    const int64_t error_us = nf_judge_past_leeway(judge, note, head_error_us);
    return judge->rules.holds.as_one ? nf_ruleset_grade(&judge->rules, error_us, 1) : 0;
}

// The same for one that is dropped now.
static int dropped_grade(const nf_judge *judge, const nf_note *note)
{
    const int64_t early_us =
        -nf_judge_past_leeway(judge, note, nf_judge_lateness(judge, note->end.us));
    int grade = judge->rules.holds.as_one ? 0 : miss_grade(judge);
    while (grade < miss_grade(judge) && early_us > judge->rules.grades[grade].release_us) {
        grade++;
    }
    return grade;
}

// Judges a tail whose deadline has come, or that the next note has cut short.
static void resolve_tail(nf_judge *judge, nf_judge_lane *lane)
{
    if (judges_releases(judge) && judge->rules.holds.as_one && lane->hold_pressed) {
        // As if released at the last moment.
        end_released(judge, lane,
                     nf_whole_hold_grade(&judge->rules, lane->head_error_us,
                                         nf_ruleset_hit_window_us(&judge->rules) / NF_MS * NF_MS));
    } else if (judges_releases(judge)) {
        end_held(judge, lane,
                 lane->hold_pressed ? judge->rules.holds.unreleased : miss_grade(judge));
    } else {
        const int kept = kept_grade(judge, lane->held, lane->head_error_us);
        const int dropped =
            drop_time_us(judge, lane) <= judge->now_us ? dropped_grade(judge, lane->held) : 0;
        end_held(judge, lane, NF_MAX(kept, dropped));
    }
}

static void judge_strict_release(nf_judge *judge, nf_judge_lane *lane)
{
    const nf_ruleset *rules = &judge->rules;
    const int64_t error_us = nf_judge_lateness(judge, lane->held->end.us);
    const int grade = nf_strict_release_grade(rules, error_us);
    if (-error_us > nf_ruleset_hit_window_us(rules)) {
        break_hold(judge, lane);
    }
    if (grade < miss_grade(judge)) {
        end_released(judge, lane,
                     rules->holds.as_one ? nf_whole_hold_grade(rules, lane->head_error_us, error_us)
                                         : grade);
    } else if (lane->hold_pressed || !allows_regrab(judge)) {
        end_held(judge, lane, miss_grade(judge));
    }
}

static void judge_release(nf_judge *judge, nf_judge_lane *lane)
{
    const nf_hold_rules *holds = &judge->rules.holds;
    const int64_t error_us = nf_judge_lateness(judge, lane->held->end.us);
    const int grade = nf_ruleset_grade(&judge->rules, error_us, holds->release_scale);
    const bool before_window =
        (double)-error_us >
        (double)nf_ruleset_early_window_us(&judge->rules) * holds->release_scale;
    if (grade < miss_grade(judge)) {
        end_released(judge, lane, grade);
    } else if (before_window && allows_regrab(judge)) {
        break_hold(judge, lane);
    } else {
        end_held(judge, lane, miss_grade(judge));
    }
}

// A lane has one active hold. If this note's head was judged after a later one's, its own tail is
// already in the past.
static void start_holding(nf_judge *judge, nf_judge_lane *lane, const nf_note *note, bool hit)
{
    if (lane->held && lane->held > note) {
        end_tail(judge, note,
                 hit ? kept_grade(judge, note, nf_judge_lateness(judge, note->start.us))
                     : miss_grade(judge));
        return;
    }
    if (lane->held) {
        resolve_tail(judge, lane);
    }
    lane->held = note;
    lane->hold_pressed = hit;
    lane->hold_broken = !hit;
    lane->head_error_us = nf_judge_lateness(judge, note->start.us);
}

// ---- Heads and mines

static void miss_note(nf_judge *judge, nf_judge_lane *lane, const nf_note *note)
{
    *nf_judge_state_of(judge, note) = NF_NOTE_PASSED;
    add_outcome(judge, note, NF_MISSED, miss_grade(judge));
    if (nf_note_is_long(note) && allows_regrab(judge)) {
        start_holding(judge, lane, note, false);
    } else if (nf_note_is_long(note)) {
        end_tail(judge, note, miss_grade(judge));
        NF_LAST(judge->outcomes).was_never_held = true;
    }
}

static void hit_mine(nf_judge *judge, const nf_note *mine)
{
    *nf_judge_state_of(judge, mine) = NF_NOTE_DONE;
    add_outcome(judge, mine, NF_EXPLODED, miss_grade(judge));
}

// With NF_CHOOSE_UNTIL_NEXT (osu!'s note lock), hitting a note misses all earlier ones.
static void miss_earlier_notes(nf_judge *judge, nf_judge_lane *lane, nf_note_queue *queue,
                               const nf_note *note)
{
    while (first_waiting(judge, queue) != note) {
        miss_note(judge, lane, first_waiting(judge, queue));
    }
    if (lane->held && lane->held < note) {
        end_held(judge, lane, miss_grade(judge));
    }
}

static void hit_note(nf_judge *judge, nf_judge_lane *lane, const nf_note *note)
{
    if (judge->rules.choice == NF_CHOOSE_UNTIL_NEXT) {
        miss_earlier_notes(judge, lane, note->type == NF_LIFT ? &lane->lifts : &lane->heads, note);
    }
    const int grade = nf_ruleset_grade(&judge->rules, nf_judge_press_error(judge, note), 1);
    if (grade == miss_grade(judge)) {
        miss_note(judge, lane, note);
        if (judge->rules.holds.strict_release && lane->held == note) {
            lane->hold_broken = false; // However early, the key did go down on it.
        }
        return;
    }
    *nf_judge_state_of(judge, note) = nf_note_is_long(note) ? NF_NOTE_HELD : NF_NOTE_DONE;
    add_outcome(judge, note, NF_HIT, grade);
    if (nf_note_is_long(note)) {
        start_holding(judge, lane, note, true);
    }
}

// ---- Deadlines

static int64_t miss_due(const nf_judge *judge, nf_note_queue *queue)
{
    const nf_note *note = first_waiting(judge, queue);
    const int64_t window_us =
        NF_MAX(nf_ruleset_late_window_us(&judge->rules), judge->rules.miss_after_us);
    return note ? window_end_us(judge, note->start.us, window_us + nf_judge_leeway(judge, note))
                : NF_FOREVER;
}

// The next mine that the key will hit by staying down. Where a press can choose a mine, that is one
// that crosses the judge line during the press; otherwise it is any whose window opens.
static const nf_note *next_mine_hit(const nf_judge *judge, const nf_judge_lane *lane)
{
    for (size_t i = lane->mines.first; lane->down && i < lane->mines.notes.count; i++) {
        const nf_note *mine = lane->mines.notes.items[i];
        if (*nf_judge_state_of(judge, mine) == NF_NOTE_WAITING &&
            (!nf_press_can_choose_mine(judge) || mine->start.us >= lane->pressed_us)) {
            return mine;
        }
    }
    return NULL;
}

static int64_t mine_hit_due(const nf_judge *judge, const nf_judge_lane *lane)
{
    const nf_note *mine = next_mine_hit(judge, lane);
    return mine ? mine->start.us - (nf_press_can_choose_mine(judge) ? 0 : judge->rules.mine_us)
                : NF_FOREVER;
}

static int64_t mine_pass_due(const nf_judge *judge, nf_judge_lane *lane)
{
    const nf_note *mine = first_waiting(judge, &lane->mines);
    return mine ? mine->start.us + judge->rules.mine_us : NF_FOREVER;
}

// Deadlines at the same time apply in this order.
enum { TAIL, HEAD, LIFT, MINE_HIT, MINE_PASS, DEADLINES };

static int next_deadline(const nf_judge *judge, nf_judge_lane *lane)
{
    const int64_t dues[DEADLINES] = {tail_due(judge, lane), miss_due(judge, &lane->heads),
                                     miss_due(judge, &lane->lifts), mine_hit_due(judge, lane),
                                     mine_pass_due(judge, lane)};
    int next = 0;
    for (int i = 1; i < DEADLINES; i++) {
        next = dues[i] < dues[next] ? i : next;
    }
    // A short hold that is hit late has already ended.
    lane->due_us = NF_MAX(dues[next], judge->now_us);
    return next;
}

static void schedule(const nf_judge *judge, nf_judge_lane *lane)
{
    next_deadline(judge, lane);
}

static void apply_deadline(nf_judge *judge, nf_judge_lane *lane)
{
    judge->now_us = lane->due_us;
    const int deadline = next_deadline(judge, lane);
    if (deadline == TAIL) {
        resolve_tail(judge, lane);
    } else if (deadline == MINE_HIT) {
        hit_mine(judge, next_mine_hit(judge, lane));
    } else if (deadline == MINE_PASS) {
        *nf_judge_state_of(judge, first_waiting(judge, &lane->mines)) = NF_NOTE_PASSED;
    } else {
        miss_note(judge, lane,
                  first_waiting(judge, deadline == HEAD ? &lane->heads : &lane->lifts));
    }
    schedule(judge, lane);
}

static int earliest_due_lane(const nf_judge *judge)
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
        nf_judge_lane *lane = &judge->lanes[earliest_due_lane(judge)];
        if (lane->due_us >= song_us) {
            break;
        }
        apply_deadline(judge, lane);
    }
    judge->now_us = song_us;
}

// ---- Keys

static void hit_due_mines(nf_judge *judge, nf_judge_lane *lane)
{
    while (mine_hit_due(judge, lane) <= judge->now_us) {
        hit_mine(judge, next_mine_hit(judge, lane));
    }
}

static void press(nf_judge *judge, nf_judge_lane *lane)
{
    lane->down = true;
    lane->pressed_us = judge->now_us;
    const nf_note *note = nf_choose_for_press(judge, lane);
    if (note && note->type == NF_MINE) {
        hit_mine(judge, note);
    } else if (note) {
        if (judge->rules.note_lock && lane->held && !lane->hold_pressed) {
            end_held(judge, lane, miss_grade(judge));
        }
        lane->last_pressed = note;
        hit_note(judge, lane, note);
    }
    if (lane->held && !lane->hold_pressed) {
        lane->hold_pressed = true;
        *nf_judge_state_of(judge, lane->held) = NF_NOTE_HELD;
    }
    hit_due_mines(judge, lane);
}

static void release(nf_judge *judge, nf_judge_lane *lane)
{
    hit_due_mines(judge, lane);
    lane->released_us = lane->down ? judge->now_us : lane->released_us;
    lane->down = false;
    const bool is_for_tail = lane->held && lane->hold_pressed && judges_releases(judge);
    if (is_for_tail) {
        (judge->rules.holds.strict_release ? judge_strict_release : judge_release)(judge, lane);
    } else if (lane->held && !judges_releases(judge) && lane->held->type == NF_HOLD &&
               judge->rules.holds.grace_us == 0) {
        resolve_tail(judge, lane);
    }
    const nf_note *lift = nf_choose_for_release(judge, lane);
    // A release that was judged for a tail does not also count as an early hit on a later lift.
    if (lift &&
        !(is_for_tail && lift->start.us - judge->now_us > judge->rules.grades[0].window_us)) {
        hit_note(judge, lane, lift);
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

// ---- Creation and queries

static nf_note_queue *queue_for(nf_judge_lane *lane, nf_note_type type)
{
    if (type == NF_MINE) {
        return &lane->mines;
    }
    return type == NF_LIFT ? &lane->lifts : &lane->heads;
}

nf_judge *nf_judge_create(const nf_chart *chart, const nf_play_options *options)
{
    nf_judge *judge = NF_NEW(nf_judge);
    judge->chart = chart;
    judge->rules = nf_ruleset_at_rate(&options->rules, options->rate);
    judge->now_us = -NF_FOREVER;
    judge->states = nf_alloc(chart->notes.count, 1);
    NF_RESERVE(judge->outcomes, 3 * chart->notes.count);
    NF_EACH (const nf_note, note, chart->notes) {
        nf_note_queue *queue = queue_for(&judge->lanes[note->lane], note->type);
        NF_PUSH(queue->notes, note); // NOLINT(bugprone-sizeof-expression): an array of pointers.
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

int64_t nf_judge_time(const nf_judge *judge)
{
    return judge->now_us;
}

bool nf_judge_is_down(const nf_judge *judge, int lane)
{
    return judge->lanes[lane].down;
}

int64_t nf_judge_next_deadline(const nf_judge *judge)
{
    return judge->lanes[earliest_due_lane(judge)].due_us;
}

bool nf_judge_is_finished(const nf_judge *judge)
{
    return nf_judge_next_deadline(judge) == NF_FOREVER;
}
