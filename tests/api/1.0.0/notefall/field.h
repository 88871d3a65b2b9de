// A field says which notes are on screen at a song time, and where. It keeps nothing from one
// question to the next, so times may come in any order. notefall.h has the general rules.
#ifndef NOTEFALL_FIELD_H
#define NOTEFALL_FIELD_H

#include "song.h"

#ifdef __cplusplus
extern "C" {
#endif

// y = judge_y - dist * speed * (note time - now), with the times in seconds.
//
// `judge_y` is the judge line, and `dist` the way down to it from where notes enter (negative when
// they rise from the bottom). Both are in your own unit, such as pixels, with y growing downwards.
// A note takes 1/`speed` seconds of song time to cover `dist`.
double notefall_note_y(double judge_y, double dist, double speed, int64_t note_us, int64_t now_us);

typedef struct notefall_field notefall_field;

// Borrows `chart`. With effects, the chart's stops and scroll changes move the notes as its author
// meant; without, each is where notefall_note_y puts it. NULL if `chart` is.
notefall_field *notefall_field_create(const notefall_chart *chart, bool with_effects);
void notefall_field_destroy(notefall_field *field); // Accepts NULL.

// The terms of notefall_note_y, and the stretch of y to look at. Every number must be finite.
typedef struct notefall_view {
    int64_t now_us;
    double speed; // Above 0. Divide it by the music's rate to keep the picture's pace.
    double judge_y;
    double dist;        // Not 0.
    double top, bottom; // In this order. Leave room for the height of a note.
} notefall_view;

typedef struct notefall_sighting {
    int note;        // Its index in the chart.
    double y, end_y; // They differ only for a hold or roll, and one may then be out of view.
} notefall_sighting;

// Fills `out` with the notes in view, judged or not, in no promised order. One that ended over ten
// seconds ago is never in view. Returns how many were written: if that is `capacity`, there may be
// more. Returns -1 for a view that breaks its rules, or a negative capacity. It allocates nothing.
int notefall_field_notes(notefall_field *field, const notefall_view *view, notefall_sighting *out,
                         int capacity);

#ifdef __cplusplus
}
#endif
#endif
