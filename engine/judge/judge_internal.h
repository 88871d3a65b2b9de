// The judge's private state. judge.c decides outcomes, and note_choice.c picks the note that a key
// event hits.
#pragma once
#include "judge/judge.h"

// One lane's notes of one kind, in time order.
typedef struct nf_note_queue {
    NF_ARRAY(const nf_note *) notes;
    size_t first; // Everything before this has been judged.
} nf_note_queue;

typedef struct nf_judge_lane {
    nf_note_queue heads, lifts, mines;
    const nf_note *held;         // The hold or roll whose tail is still to be judged.
    bool hold_pressed;           // The key is down on it.
    bool hold_broken;            // It was released early, or its head was missed.
    int64_t head_error_us;       // Of the press that began it.
    const nf_note *last_pressed; // The last tap or head that a press used up.
    bool down;
    int64_t pressed_us, released_us;
    int64_t due_us; // The lane's next deadline. It takes effect once time is past it.
} nf_judge_lane;

struct nf_judge {
    const nf_chart *chart;
    nf_ruleset rules; // In song time.
    int64_t now_us;
    nf_judge_lane lanes[NF_MAX_KEYS];
    uint8_t *states; // An nf_note_state for each note.
    nf_outcomes outcomes;
};

static inline uint8_t *nf_judge_state_of(const nf_judge *judge, const nf_note *note)
{
    return &judge->states[note - judge->chart->notes.items];
}

// Truncates a time to whole milliseconds, if the ruleset asks for that.
static inline int64_t nf_judge_quantize(const nf_judge *judge, int64_t us)
{
    return judge->rules.whole_ms ? us - (us % NF_MS + NF_MS) % NF_MS : us;
}

// How late it now is for something due at `due_us`, after nf_judge_quantize.
static inline int64_t nf_judge_lateness(const nf_judge *judge, int64_t due_us)
{
    return nf_judge_quantize(judge, judge->now_us) - nf_judge_quantize(judge, due_us);
}

// How much wider every window is for this note.
static inline int64_t nf_judge_leeway(const nf_judge *judge, const nf_note *note)
{
    return judge->chart->scratch_lanes >> note->lane & 1 ? judge->rules.scratch_us : 0;
}

// What is left of an error for the windows to grade, after the note's leeway.
static inline int64_t nf_judge_past_leeway(const nf_judge *judge, const nf_note *note,
                                           int64_t error_us)
{
    const int64_t leeway_us = nf_judge_leeway(judge, note);
    return error_us - NF_CLAMP(error_us, -leeway_us, leeway_us);
}

// The same for a press on the note now.
static inline int64_t nf_judge_press_error(const nf_judge *judge, const nf_note *note)
{
    return nf_judge_past_leeway(judge, note, nf_judge_lateness(judge, note->start.us));
}

static inline bool nf_press_can_choose_mine(const nf_judge *judge)
{
    return judge->rules.choice >= NF_CHOOSE_NEAREST;
}

// The note that a press or a release would hit now, which may be a mine. NULL for none.
const nf_note *nf_choose_for_press(const nf_judge *judge, const nf_judge_lane *lane);
const nf_note *nf_choose_for_release(const nf_judge *judge, const nf_judge_lane *lane);

// For rules with `strict_release`: the grade of a release, and that of a hold graded as one, which
// is never a miss.
int nf_strict_release_grade(const nf_ruleset *rules, int64_t error_us);
int nf_whole_hold_grade(const nf_ruleset *rules, int64_t head_error_us, int64_t release_error_us);
