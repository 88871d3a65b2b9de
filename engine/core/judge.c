#include "core/judge.h"

#include <assert.h>

// One lane's notes of one sort, in time order.
typedef struct queue {
    NF_ARRAY(const nf_note *) notes;
    size_t first; // Everything before this is settled.
} queue;

typedef struct lane_state {
    queue heads, lifts, mines;
    const nf_note *held; // The hold or roll under way.
    int64_t pressed_us;
    bool down;
    int64_t due_us; // The lane's next deadline. It takes effect once time is past it.
} lane_state;

struct nf_judge {
    const nf_chart *chart;
    nf_ruleset rules; // In song time.
    int64_t now_us;
    lane_state lanes[NF_MAX_KEYS];
    uint8_t *states; // An nf_note_state for each note.
    nf_outcomes outcomes;
};

nf_terms nf_terms_default(void)
{
    return (nf_terms){.rules = *nf_ruleset_standard(), .rate = 1, .start_us = -NF_FOREVER};
}

static uint8_t *state_of(const nf_judge *judge, const nf_note *note)
{
    return &judge->states[note - judge->chart->notes.items];
}

static void report(nf_judge *judge, const nf_note *note, nf_outcome_kind kind, int grade)
{
    int32_t error_us = kind == NF_HIT ? (int32_t)(judge->now_us - note->start.us) : 0;
    NF_PUSH(judge->outcomes,
            (nf_outcome){judge->now_us, error_us, (uint32_t)(note - judge->chart->notes.items),
                         (uint8_t)kind, (uint8_t)grade});
}

static const nf_note *first_waiting(const nf_judge *judge, queue *q)
{
    for (; q->first < q->notes.count; q->first++) {
        if (*state_of(judge, q->notes.items[q->first]) == NF_NOTE_WAITING) {
            return q->notes.items[q->first];
        }
    }
    return NULL;
}

// ---- What can become of a note

static void end_tail(nf_judge *judge, const nf_note *note, bool kept)
{
    *state_of(judge, note) = kept ? NF_NOTE_DONE : NF_NOTE_PASSED;
    report(judge, note, NF_TAIL, kept ? 0 : nf_ruleset_miss(&judge->rules));
}

// The key came up, or a roll ran out of presses, or the note reached its end.
static void let_go(nf_judge *judge, lane_state *lane)
{
    end_tail(judge, lane->held, judge->now_us >= lane->held->end.us - judge->rules.release_us);
    lane->held = NULL;
}

static void miss(nf_judge *judge, const nf_note *note)
{
    *state_of(judge, note) = NF_NOTE_PASSED;
    report(judge, note, NF_MISSED, nf_ruleset_miss(&judge->rules));
    if (nf_note_is_long(note)) {
        end_tail(judge, note, false);
    }
}

static void explode(nf_judge *judge, const nf_note *mine)
{
    *state_of(judge, mine) = NF_NOTE_DONE;
    report(judge, mine, NF_EXPLODED, nf_ruleset_miss(&judge->rules));
}

static void hit(nf_judge *judge, const nf_note *note)
{
    int grade = 0;
    while (llabs(judge->now_us - note->start.us) > judge->rules.grades[grade].window_us) {
        grade++;
    }
    *state_of(judge, note) = nf_note_is_long(note) ? NF_NOTE_HELD : NF_NOTE_DONE;
    report(judge, note, NF_HIT, grade);
}

// A lane's notes never overlap, so when one press can reach two long notes, the earlier is
// already close enough to its end to be safe.
static void start_holding(nf_judge *judge, lane_state *lane, const nf_note *note)
{
    if (lane->held && lane->held > note) {
        end_tail(judge, note, true);
        return;
    }
    if (lane->held) {
        end_tail(judge, lane->held, true);
    }
    lane->held = note;
}

// ---- Deadlines

static int64_t miss_due(const nf_judge *judge, queue *q)
{
    const nf_note *note = first_waiting(judge, q);
    return note ? note->start.us + nf_ruleset_reach_us(&judge->rules) : NF_FOREVER;
}

// Under a key that is down a mine goes off as its window opens; otherwise it passes as it closes.
static int64_t mine_due(const nf_judge *judge, lane_state *lane)
{
    const nf_note *mine = first_waiting(judge, &lane->mines);
    return mine ? mine->start.us + (lane->down ? -1 : 1) * judge->rules.mine_us : NF_FOREVER;
}

static int64_t tail_due(const nf_judge *judge, const lane_state *lane)
{
    if (!lane->held) {
        return NF_FOREVER;
    }
    int64_t lapse_us = lane->pressed_us + judge->rules.roll_gap_us;
    bool lapses =
        lane->held->type == NF_ROLL && lapse_us < lane->held->end.us - judge->rules.release_us;
    return lapses ? lapse_us : NF_MAX(lane->held->end.us, lane->pressed_us);
}

static void schedule(const nf_judge *judge, lane_state *lane)
{
    const int64_t dues[] = {tail_due(judge, lane), miss_due(judge, &lane->heads),
                            miss_due(judge, &lane->lifts), mine_due(judge, lane)};
    lane->due_us = NF_MIN(NF_MIN(dues[0], dues[1]), NF_MIN(dues[2], dues[3]));
}

static void meet_deadline(nf_judge *judge, lane_state *lane)
{
    judge->now_us = lane->due_us;
    if (lane->due_us == tail_due(judge, lane)) {
        let_go(judge, lane);
    } else if (lane->due_us == miss_due(judge, &lane->heads)) {
        miss(judge, first_waiting(judge, &lane->heads));
    } else if (lane->due_us == miss_due(judge, &lane->lifts)) {
        miss(judge, first_waiting(judge, &lane->lifts));
    } else if (lane->down) {
        explode(judge, first_waiting(judge, &lane->mines));
    } else {
        *state_of(judge, first_waiting(judge, &lane->mines)) = NF_NOTE_PASSED;
    }
    schedule(judge, lane);
}

static int most_pressing_lane(const nf_judge *judge)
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
        lane_state *lane = &judge->lanes[most_pressing_lane(judge)];
        if (lane->due_us >= song_us) {
            break;
        }
        meet_deadline(judge, lane);
    }
    judge->now_us = song_us;
}

// ---- Keys

// The earliest note that is close, else the nearest in reach, else NULL.
static const nf_note *choose(const nf_judge *judge, const queue *q)
{
    const nf_note *nearest = NULL;
    int64_t nearest_us = nf_ruleset_reach_us(&judge->rules) + 1;
    for (size_t i = q->first; i < q->notes.count; i++) {
        const nf_note *note = q->notes.items[i];
        int64_t away_us = llabs(note->start.us - judge->now_us);
        if (note->start.us - judge->now_us >= nearest_us) {
            break;
        }
        if (*state_of(judge, note) != NF_NOTE_WAITING || away_us >= nearest_us) {
            continue;
        }
        if (away_us <= judge->rules.earliest_within_us) {
            return note;
        }
        nearest = note;
        nearest_us = away_us;
    }
    return nearest;
}

static void touch_mines(nf_judge *judge, lane_state *lane)
{
    while (lane->down && mine_due(judge, lane) <= judge->now_us) {
        explode(judge, first_waiting(judge, &lane->mines));
    }
}

static void press(nf_judge *judge, lane_state *lane)
{
    lane->down = true;
    lane->pressed_us = judge->now_us;
    const nf_note *note = choose(judge, &lane->heads);
    if (note) {
        hit(judge, note);
    }
    if (note && nf_note_is_long(note)) {
        start_holding(judge, lane, note);
    }
    touch_mines(judge, lane);
}

static void release(nf_judge *judge, lane_state *lane)
{
    touch_mines(judge, lane);
    lane->down = false;
    if (lane->held && lane->held->type == NF_HOLD) {
        let_go(judge, lane);
    }
    const nf_note *lift = choose(judge, &lane->lifts);
    if (lift) {
        hit(judge, lift);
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

nf_judge *nf_judge_create(const nf_chart *chart, const nf_terms *terms)
{
    nf_judge *judge = NF_NEW(nf_judge);
    judge->chart = chart;
    judge->rules = nf_ruleset_at_rate(&terms->rules, terms->rate);
    judge->now_us = -NF_FOREVER;
    judge->states = nf_alloc(chart->notes.count, 1);
    NF_RESERVE(judge->outcomes, 2 * chart->notes.count);
    NF_EACH (const nf_note, note, chart->notes) {
        lane_state *lane = &judge->lanes[note->lane];
        queue *q = note->type == NF_MINE   ? &lane->mines
                   : note->type == NF_LIFT ? &lane->lifts
                                           : &lane->heads;
        NF_PUSH(q->notes, note); // NOLINT(bugprone-sizeof-expression): an array of pointers.
        *state_of(judge, note) =
            note->start.us < terms->start_us ? NF_NOTE_SKIPPED : NF_NOTE_WAITING;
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

bool nf_judge_is_down(const nf_judge *judge, int lane)
{
    return judge->lanes[lane].down;
}

bool nf_judge_is_finished(const nf_judge *judge)
{
    return judge->lanes[most_pressing_lane(judge)].due_us == NF_FOREVER;
}
