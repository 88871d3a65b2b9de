#include "chart/note_field.h"

#include "chart/interval_tree.h"
#include "chart/note_position.h"
#include "chart/scroll.h"
#include "chart/summary.h"

// Gimmick tempos would ask for millions of lines.
enum { MAX_LINES = 400000 };
#define MIN_LINE_GAP_US (40 * NF_MS)

// At the slowest speed, a missed note takes this long to leave the screen. After that it stays
// hidden, even if scrolling stops or reverses.
#define MAX_VISIBLE_AFTER_END_US (10 * NF_SECOND)

typedef struct group_layout {
    const nf_scroll_group *group; // NULL without effects.
    nf_scroll scroll;
    nf_interval_tree notes, fakes;
} group_layout;

struct nf_note_field {
    NF_ARRAY(group_layout) layouts; // One for each group.
    nf_interval_tree lines;         // Beat lines, which scroll with the first group.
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
            double position = nf_scroll_at(&field->layouts.items[0].scroll, us);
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
        group_layout *layout =
            &field->layouts.items[note->group < field->layouts.count ? note->group : 0];
        nf_interval_tree_add(fakes ? &layout->fakes : &layout->notes,
                             nf_scroll_at(&layout->scroll, note->start.us),
                             nf_scroll_at(&layout->scroll, note->end.us), note->end.us,
                             (uint32_t)(note - notes->items));
    }
}

static nf_note_field *lay_out_notes(const nf_chart *chart, bool effects)
{
    nf_note_field *field = NF_NEW(nf_note_field);
    NF_PUSH(field->layouts, (group_layout){0});
    for (size_t i = 0; effects && i < chart->groups.count; i++) {
        const nf_scroll_group *group = &chart->groups.items[i];
        field->layouts.count = i;
        NF_PUSH(field->layouts,
                (group_layout){.group = group, .scroll = nf_scroll_build(chart, group)});
    }
    add_notes(field, &chart->notes, false);
    if (effects) { // Fakes are part of the effects, and only confuse without them.
        add_notes(field, &chart->fakes, true);
    }
    NF_EACH (group_layout, each, field->layouts) {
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
    NF_EACH (group_layout, each, field->layouts) {
        free(each->scroll.items);
        free(each->notes.items);
        free(each->fakes.items);
    }
    free(field->layouts.items);
    free(field->lines.items);
    free(field);
}

typedef struct visible_search {
    const nf_field_view *view;
    double speed, now; // For the group being searched: `a` times its zoom, and S(t).
    nf_visible_note *out;
    size_t count, capacity;
} visible_search;

static bool collect_visible(void *context, const nf_interval *interval)
{
    visible_search *search = context;
    if (search->count == search->capacity) {
        return false;
    }
    const nf_field_view *view = search->view;
    double low_y = nf_note_y(view->judge_y, view->dist, search->speed, interval->low, search->now);
    double high_y =
        nf_note_y(view->judge_y, view->dist, search->speed, interval->high, search->now);
    search->out[search->count++] = interval->reversed
                                       ? (nf_visible_note){interval->id, high_y, low_y}
                                       : (nf_visible_note){interval->id, low_y, high_y};
    return true;
}

static void find_visible(visible_search *search, const group_layout *layout,
                         const nf_interval_tree *tree)
{
    const nf_field_view *view = search->view;
    if (tree->count == 0) {
        return;
    }
    search->now = nf_scroll_at(&layout->scroll, view->now_us);
    search->speed = view->speed * (layout->group ? nf_zoom_at(layout->group, view->now_us) : 1);
    nf_interval_query query = {-INFINITY, INFINITY, view->now_us - MAX_VISIBLE_AFTER_END_US,
                               collect_visible, search};
    if (search->speed != 0) { // The position formula, solved for pt at each edge.
        double top = search->now + (view->judge_y - view->top) / (view->dist * search->speed);
        double bottom = search->now + (view->judge_y - view->bottom) / (view->dist * search->speed);
        query.low = fmin(top, bottom) - 1e-9;
        query.high = fmax(top, bottom) + 1e-9;
    }
    nf_interval_tree_find(tree, &query);
}

size_t nf_note_field_notes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    visible_search search = {.view = view, .out = out, .capacity = capacity};
    NF_EACH (const group_layout, each, field->layouts) {
        find_visible(&search, each, &each->notes);
    }
    return search.count;
}

size_t nf_note_field_fakes(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    visible_search search = {.view = view, .out = out, .capacity = capacity};
    NF_EACH (const group_layout, each, field->layouts) {
        find_visible(&search, each, &each->fakes);
    }
    return search.count;
}

size_t nf_note_field_lines(const nf_note_field *field, const nf_field_view *view,
                           nf_visible_note *out, size_t capacity)
{
    visible_search search = {.view = view, .out = out, .capacity = capacity};
    find_visible(&search, &field->layouts.items[0], &field->lines);
    return search.count;
}
