// The field is a chart laid out along the scroll axis. Asked about any song time, it says which
// notes and beat lines are on screen and where. It keeps nothing from one question to the next.
#pragma once
#include "chart/chart.h"

typedef struct nf_field nf_field;

// Borrows `chart`. Without `effects`, stops, scroll changes and zooms leave the picture alone.
nf_field *nf_field_create(const nf_chart *chart, bool effects);
// With no effects and no beat lines, which is quick enough to do after every edit.
nf_field *nf_field_create_bare(const nf_chart *chart);
void nf_field_destroy(nf_field *field); // Accepts NULL.

// The terms of nf_note_y, and the stretch of y to look at.
typedef struct nf_view {
    int64_t now_us;
    double speed; // `a`, already divided by the music's rate.
    double judge_y, dist;
    double top, bottom;
} nf_view;

typedef struct nf_sighting {
    uint32_t id; // An index into the notes or fakes; for a line, 1 if it starts a bar and else 0.
    double y, end_y;
} nf_sighting;

// Each fills `out` with at most `capacity` sightings, and returns how many.
size_t nf_field_notes(const nf_field *field, const nf_view *view, nf_sighting *out,
                      size_t capacity);
size_t nf_field_fakes(const nf_field *field, const nf_view *view, nf_sighting *out,
                      size_t capacity);
size_t nf_field_lines(const nf_field *field, const nf_view *view, nf_sighting *out,
                      size_t capacity);
