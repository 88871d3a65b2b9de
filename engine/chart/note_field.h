// The note field: a chart laid out along the scroll axis. For any song time it returns the notes
// and beat lines that are on screen, and their positions. Queries keep no state.
#pragma once
#include "chart/chart.h"

typedef struct nf_note_field nf_note_field;

// Borrows `chart`. Without `effects`, stops, scroll changes and zooms are ignored.
nf_note_field *nf_note_field_create(const nf_chart *chart, bool effects);
// With no effects and no beat lines, which is quick enough to do after every edit.
nf_note_field *nf_note_field_create_bare(const nf_chart *chart);
void nf_note_field_destroy(nf_note_field *field); // Accepts NULL.

// The arguments of nf_note_y, and the visible range of y.
typedef struct nf_field_view {
    int64_t now_us;
    double speed; // `a`, already divided by the music's rate.
    double judge_y, dist;
    double top, bottom;
} nf_field_view;

typedef struct nf_visible_note {
    uint32_t id; // An index into the notes or fakes; for a line, 1 if it starts a bar and else 0.
    double y, end_y;
} nf_visible_note;

// Each fills `out` with at most `capacity` visible items, and returns how many.
size_t nf_note_field_notes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity);
size_t nf_note_field_fakes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity);
size_t nf_note_field_lines(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity);
