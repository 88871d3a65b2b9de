#include "chart/note_field.h"

#include "chart/interval_tree.h"
#include "chart/note_position.h"
#include "chart/scroll.h"
#include "chart/summary.h"

// Gimmick tempos would ask for millions of lines.
enum { MAX_LINES = 400000 };
#define MIN_LINE_GAP_US (40 * NF_MS)

// At the slowest speed, a missed note takes this long to leave the screen. After that it stays
// away even if the field stands still or comes back.
#define LINGER_US (10 * NF_SECOND)

typedef struct track {
    const nf_scroll_group *group; // NULL without effects.
    nf_scroll scroll;
    nf_interval_tree notes, fakes;
} track;

struct nf_note_field {
    NF_ARRAY(track) tracks; // One for each group.
    nf_interval_tree lines; // They move with the first.
};

static void add_lines(nf_note_field *field, const nf_chart *chart)
{
    const nf_beat_values *meters = &chart->timing.meters;
    const int64_t last_us = nf_summarize(chart).last_us;
    int64_t previous_us = -NF_FOREVER;
    size_t next_meter = 0;
    double meter = 4;
    double bar = 0;
    double beat = 0;
    for (int tried = 0; tried < MAX_LINES; tried++) {
        while (next_meter < meters->count && meters->items[next_meter].beat <= beat + 1e-6) {
            meter = meters->items[next_meter++].value;
            bar = beat;
        }
        int64_t us = nf_chart_at_beat(chart, beat).us;
        if (us > last_us) {
            break;
        }
        if (us - previous_us >= MIN_LINE_GAP_US) {
            double position = nf_scroll_at(&field->tracks.items[0].scroll, us);
            nf_interval_tree_add(&field->lines, position, position, us, beat == bar);
            previous_us = us;
        }
        double change = next_meter < meters->count ? meters->items[next_meter].beat : INFINITY;
        double next_bar = fmin(bar + meter, change);
        beat += 1;
        if (beat >= next_bar - 1e-6) {
            beat = bar = next_bar;
        }
    }
    nf_interval_tree_index(&field->lines);
}

static void add_notes(nf_note_field *field, const nf_notes *notes, bool fakes)
{
    NF_EACH (const nf_note, note, *notes) {
        track *own = &field->tracks.items[note->group < field->tracks.count ? note->group : 0];
        nf_interval_tree_add(fakes ? &own->fakes : &own->notes,
                             nf_scroll_at(&own->scroll, note->start.us),
                             nf_scroll_at(&own->scroll, note->end.us), note->end.us,
                             (uint32_t)(note - notes->items));
    }
}

static nf_note_field *lay_out_notes(const nf_chart *chart, bool effects)
{
    nf_note_field *field = NF_NEW(nf_note_field);
    NF_PUSH(field->tracks, (track){0});
    for (size_t i = 0; effects && i < chart->groups.count; i++) {
        const nf_scroll_group *group = &chart->groups.items[i];
        field->tracks.count = i;
        NF_PUSH(field->tracks, (track){.group = group, .scroll = nf_scroll_build(chart, group)});
    }
    add_notes(field, &chart->notes, false);
    if (effects) { // Fakes are there for the show, and would only confuse a plain field.
        add_notes(field, &chart->fakes, true);
    }
    NF_EACH (track, each, field->tracks) {
        nf_interval_tree_index(&each->notes);
        nf_interval_tree_index(&each->fakes);
    }
    return field;
}

nf_note_field *nf_note_field_create(const nf_chart *chart, bool effects)
{
    nf_note_field *field = lay_out_notes(chart, effects);
    if (chart->tempo.count > 0) {
        add_lines(field, chart);
    }
    return field;
}

nf_note_field *nf_note_field_create_bare(const nf_chart *chart)
{
    return lay_out_notes(chart, false);
}

void nf_note_field_destroy(nf_note_field *field)
{
    if (!field) {
        return;
    }
    NF_EACH (track, each, field->tracks) {
        free(each->scroll.items);
        free(each->notes.items);
        free(each->fakes.items);
    }
    free(field->tracks.items);
    free(field->lines.items);
    free(field);
}

typedef struct lookout {
    const nf_field_view *view;
    double speed, now; // Of the track being searched: `a` with its zoom, and S(t).
    nf_visible_note *out;
    size_t count, capacity;
} lookout;

static bool sight(void *context, const nf_interval *span)
{
    lookout *look = context;
    if (look->count == look->capacity) {
        return false;
    }
    const nf_field_view *view = look->view;
    double low_y = nf_note_y(view->judge_y, view->dist, look->speed, span->low, look->now);
    double high_y = nf_note_y(view->judge_y, view->dist, look->speed, span->high, look->now);
    look->out[look->count++] = span->reversed ? (nf_visible_note){span->id, high_y, low_y}
                                              : (nf_visible_note){span->id, low_y, high_y};
    return true;
}

static void look_along(lookout *look, const track *along, const nf_interval_tree *spans)
{
    const nf_field_view *view = look->view;
    if (spans->count == 0) {
        return;
    }
    look->now = nf_scroll_at(&along->scroll, view->now_us);
    look->speed = view->speed * (along->group ? nf_zoom_at(along->group, view->now_us) : 1);
    nf_interval_query query = {-INFINITY, INFINITY, view->now_us - LINGER_US, sight, look};
    if (look->speed != 0) { // The position formula, solved for pt at each edge.
        double top = look->now + (view->judge_y - view->top) / (view->dist * look->speed);
        double bottom = look->now + (view->judge_y - view->bottom) / (view->dist * look->speed);
        query.low = fmin(top, bottom) - 1e-9;
        query.high = fmax(top, bottom) + 1e-9;
    }
    nf_interval_tree_find(spans, &query);
}

size_t nf_note_field_notes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    lookout look = {.view = view, .out = out, .capacity = capacity};
    NF_EACH (const track, each, field->tracks) {
        look_along(&look, each, &each->notes);
    }
    return look.count;
}

size_t nf_note_field_fakes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    lookout look = {.view = view, .out = out, .capacity = capacity};
    NF_EACH (const track, each, field->tracks) {
        look_along(&look, each, &each->fakes);
    }
    return look.count;
}

size_t nf_note_field_lines(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    lookout look = {.view = view, .out = out, .capacity = capacity};
    look_along(&look, &field->tracks.items[0], &field->lines);
    return look.count;
}
