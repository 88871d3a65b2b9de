// A play turns key events into judgements and a score. It reads no clock, and whatever falls due
// between two calls happens in the order of its own time, so the same events give the same result
// at any frame rate: the one that `notefall judge` gives. notefall.h has the general rules.
#ifndef NOTEFALL_PLAY_H
#define NOTEFALL_PLAY_H

#include "song.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct notefall_play notefall_play;

// Borrows `chart`. `ruleset` is "standard" (or NULL), "osu", "osu-od0" to "osu-od10", "etterna-j4"
// to "etterna-j9", "itg", "quaver", or the path of a ruleset file, ending in ".json".
// `rate` is how fast you play the music, from 0.5 to 2. Timing windows stay the same in real time.
// NULL on failure, which a NULL `chart` is too.
notefall_play *notefall_play_create(const notefall_chart *chart, const char *ruleset, double rate,
                                    notefall_error **error);
void notefall_play_destroy(notefall_play *play); // Accepts NULL.

// ---- Input

// Time only goes forwards: one earlier than the latest given to either function counts as that
// latest. To seek, create a new play. Both return false for a time or lane that is out of range.

// Give the time at which the key moved, and leave out the keyboard's repeats.
bool notefall_play_key(notefall_play *play, int64_t time_us, int lane, bool down);
// Settles whatever fell due before this time, such as misses. Call it each frame, after the keys.
// If keys come with timestamps of their own, stay a little behind the clock (Notefall stays 40 ms),
// so that one still on its way is not counted as later than it was.
// NOTEFALL_MAX_TIME_US settles all that is left.
bool notefall_play_advance(notefall_play *play, int64_t time_us);

// ---- Judgements

typedef enum notefall_outcome_kind {
    NOTEFALL_OUTCOME_HIT,     // A tap, a lift, or the head of a hold or roll was taken.
    NOTEFALL_OUTCOME_MISSED,  // One went by, or was pressed far too early.
    NOTEFALL_OUTCOME_TAIL,    // A hold or roll ended, well or badly.
    NOTEFALL_OUTCOME_SLIPPED, // One was let go, but can be grabbed again. It only breaks the combo.
    NOTEFALL_OUTCOME_EXPLODED // A mine went off.
} notefall_outcome_kind;

typedef struct notefall_outcome {
    int64_t time_us;  // When it was decided.
    int64_t error_us; // Of a hit, late positive; else 0. Divide it by the rate for real time.
    int note;         // Its index in the chart.
    int lane;         // The note's.
    int grade;        // One of the ruleset's; see notefall_play_grade_name.
    notefall_outcome_kind kind;
} notefall_outcome;

// Takes the oldest outcome not yet taken; false when there is none. They are there to be shown, and
// the score counts them whether or not they are taken.
bool notefall_play_poll(notefall_play *play, notefall_outcome *out);

typedef enum notefall_note_state {
    NOTEFALL_STATE_NO_SUCH_NOTE = -1,
    NOTEFALL_STATE_WAITING,
    NOTEFALL_STATE_HELD,  // A hold or roll under way.
    NOTEFALL_STATE_DONE,  // Hit and over, or a mine that went off: stop drawing it.
    NOTEFALL_STATE_PASSED // Missed, dropped, or a mine avoided: it scrolls on.
} notefall_note_state;

notefall_note_state notefall_play_note_state(const notefall_play *play, int note);
bool notefall_play_is_finished(const notefall_play *play); // No note is left to settle.

// ---- The score so far

// In percent, as the ruleset's home game gives it, which can be below 0. It starts at 100.
double notefall_play_accuracy(const notefall_play *play);
const char *notefall_play_letter(const notefall_play *play); // Such as "SS" or "AAA".
int notefall_play_combo(const notefall_play *play);
int notefall_play_max_combo(const notefall_play *play);

// The ruleset's grades go from the best to the miss. Tallies need not add up to the outcomes: some
// rulesets count a chord once, or keep tails and mines apart.
int notefall_play_grade_count(const notefall_play *play);
const char *notefall_play_grade_name(const notefall_play *play, int grade); // NULL if out of range.
int notefall_play_grade_tally(const notefall_play *play, int grade);        // -1 if out of range.

#ifdef __cplusplus
}
#endif
#endif
