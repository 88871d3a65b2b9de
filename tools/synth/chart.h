// A chart is made in two steps. rows.c decides when keys go down and how many, choosing only among
// the attacks of the score's tracks. lanes.c then decides which keys.
#pragma once
#include "score.h"

#define ARTIST "Notefall Synth"
#define FIRST_NOTE_SECONDS 2.0
#define JACK_SECONDS 0.15     // No finger is asked to press twice within this.
#define RECOVERY_SECONDS 0.16 // A finger rests this long after letting go of a hold.
#define MINE_SECONDS 0.2      // The least distance from a mine to a note in its lane.

typedef enum kind { KIND_TAP, KIND_HOLD, KIND_ROLL, KIND_LIFT, KIND_MINE } kind;

typedef unsigned lane_set; // Bit 0 is the leftmost lane.

// The notes that begin on one tick. Only the `lead` is of the row's kind; any others are taps.
// A row of mines is all mines.
typedef struct row {
    int tick, end; // Equal, except for holds and rolls.
    double seconds, end_seconds;
    kind kind;
    int size;
    const track *track; // Whose attack this is.
    int pitch;
    lane_set lanes, lead;
} row;

typedef struct chart {
    const recipe *recipe;
    row *rows; // In time order.
    int count;
} chart;
