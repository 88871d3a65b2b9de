#include "notefall/field.h"

#include "api/internal.h"
#include "chart/note_field.h"
#include "chart/note_position.h"

struct notefall_field {
    nf_note_field *inner;
    nf_visible_note *seen; // With room for every note. Pages that are never touched cost nothing.
    size_t room;
};

double notefall_note_y(double judge_y, double dist, double speed, int64_t note_us, int64_t now_us)
{
    return nf_note_y(judge_y, dist, speed, nf_seconds(note_us), nf_seconds(now_us));
}

notefall_field *notefall_field_create(const notefall_chart *chart, bool with_effects)
{
    if (!chart) {
        return NULL;
    }
    notefall_field *field = NF_NEW(notefall_field);
    field->inner = nf_note_field_create(chart->inner, with_effects);
    field->room = chart->inner->notes.count;
    field->seen = nf_alloc(field->room, sizeof *field->seen);
    return field;
}

void notefall_field_destroy(notefall_field *field)
{
    if (field) {
        nf_note_field_destroy(field->inner);
        free(field->seen);
        free(field);
    }
}

static bool is_view(const notefall_view *view)
{
    return nf_api_is_time(view->now_us) && isfinite(view->speed) && view->speed > 0 &&
           isfinite(view->judge_y) && isfinite(view->dist) && view->dist != 0 &&
           isfinite(view->top) && isfinite(view->bottom) && view->top <= view->bottom;
}

int notefall_field_notes(notefall_field *field, const notefall_view *view, notefall_sighting *out,
                         int capacity)
{
    if (!is_view(view) || capacity < 0) {
        return -1;
    }
    const nf_field_view inner = {.now_us = view->now_us,
                                 .speed = view->speed,
                                 .judge_y = view->judge_y,
                                 .dist = view->dist,
                                 .top = view->top,
                                 .bottom = view->bottom};
    const size_t count = nf_note_field_notes(field->inner, &inner, field->seen,
                                             NF_MIN((size_t)capacity, field->room));
    for (size_t i = 0; i < count; i++) {
        const nf_visible_note *seen = &field->seen[i];
        out[i] = (notefall_sighting){(int)seen->id, seen->y, seen->end_y};
    }
    return (int)count;
}
