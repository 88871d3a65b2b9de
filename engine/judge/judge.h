// The judge turns key events into hits and misses. It reads no clock, and whatever falls due
// between two calls happens in the order of its own exact time, so the same events give the same
// outcomes at any frame rate, live or from a replay. After creation it allocates nothing.
#pragma once
#include "chart/chart.h"
#include "judge/ruleset.h"

typedef struct nf_judge nf_judge;

#define NF_MIN_RATE 0.5
#define NF_MAX_RATE 2.0

// The conditions of one play.
typedef struct nf_play_options {
    nf_ruleset rules;
    double rate;
    unsigned modifiers; // Of chart/modifiers.h. The chart has had them applied already.
    uint64_t seed;      // For the chart's random branches and the lane shuffle.
    int64_t start_us;   // Notes before this are skipped; -NF_FOREVER for the whole chart.
    int64_t end_us;     // So are notes from this on; NF_FOREVER for none.
} nf_play_options;

nf_play_options nf_play_options_default(void);

// Settles all that the rules leave to the chart and the modifiers: the windows at its judge rank,
// its total, and the one gauge. Resolved options stay as they are, on any chart.
nf_play_options nf_play_options_resolve(const nf_play_options *options, const nf_chart *chart);

static inline bool nf_play_options_include(const nf_play_options *options, const nf_note *note)
{
    return note->start.us >= options->start_us && note->start.us < options->end_us;
}

typedef enum nf_outcome_kind {
    NF_HIT,      // A tap, head or lift was hit; the only kind with an error.
    NF_MISSED,   // One passed unhit, or was pressed far too early.
    NF_TAIL,     // A hold or roll ended. Unless releases are timed, it is the best grade or a miss.
    NF_SLIPPED,  // A hold was released early but can be regrabbed. Only breaks the combo.
    NF_EXPLODED, // A mine went off.
} nf_outcome_kind;

typedef struct nf_outcome {
    int64_t time_us;  // The song time at which it was decided.
    int32_t error_us; // In song time; late is positive.
    uint32_t note;
    uint8_t kind; // An nf_outcome_kind.
    uint8_t grade;
    bool was_never_held; // Of a tail that is missed along with its head.
    bool awaits_tail;    // Of a head that scores nothing itself: the tail has the hold's grade.
} nf_outcome;

typedef NF_ARRAY(nf_outcome) nf_outcomes;

typedef enum nf_note_state {
    NF_NOTE_WAITING,
    NF_NOTE_HELD,   // A hold or roll under way.
    NF_NOTE_DONE,   // Hit and over, or a mine that went off.
    NF_NOTE_PASSED, // Missed, dropped, or a mine avoided: it scrolls on.
    NF_NOTE_SKIPPED,
} nf_note_state;

// Borrows `chart`, which must outlive the judge. `options` must be resolved.
nf_judge *nf_judge_create(const nf_chart *chart, const nf_play_options *options);
void nf_judge_destroy(nf_judge *judge); // Accepts NULL.

// A time earlier than one already seen counts as that one; to seek, make a new judge.
// Returns the time used, which is what a replay records.
int64_t nf_judge_key(nf_judge *judge, int64_t song_us, int lane, bool down);
void nf_judge_advance(nf_judge *judge, int64_t song_us); // Judges all that is overdue.

const nf_outcomes *nf_judge_outcomes(const nf_judge *judge); // All so far, oldest first.
nf_note_state nf_judge_note_state(const nf_judge *judge, size_t note);
int64_t nf_judge_time(const nf_judge *judge); // The latest that it has seen.
bool nf_judge_is_down(const nf_judge *judge, int lane);
// Whether a press that hits nothing now is an empty press. See nf_empty_press_rules.
bool nf_judge_is_near_note(const nf_judge *judge, int lane);
// The hold or roll that is under way in a lane, or NULL.
const nf_note *nf_judge_long_note(const nf_judge *judge, int lane);
int64_t nf_judge_next_deadline(const nf_judge *judge); // The next time-out, such as a miss.
bool nf_judge_is_finished(const nf_judge *judge);      // Every note has been judged.
