// Draws what lies to the right of the lanes: the graph of scroll speed, and a label for each
// change.
#include "screens/editor/editor.h"

#define MARK_HEIGHT 18.0F
#define ZOOM_COLOR NF_VIOLET

// ---- The graph

// The usual speed is half way across, and the edge is never reached.
static float share_of(double factor)
{
    return (float)(fabs(factor) / (1 + fabs(factor)));
}

void nf_editor_draw_graph(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout)
{
    const nf_rect area = layout->graph;
    const nf_scroll_group *group = &nf_editor_chart(editor)->groups.items[0];
    const float row = ceilf(nf_canvas_scale(ui->canvas)) / nf_canvas_scale(ui->canvas);
    if (area.w == 0) {
        return;
    }
    nf_canvas_fill(ui->canvas, area, NF_INSET);
    for (int i = 0; i < (int)(area.h / row) + 1; i++) {
        const float y = nf_canvas_snap(ui->canvas, area.y) + row * (float)i;
        const int64_t us = nf_editor_time_at(editor, &layout->lanes, y);
        const int64_t next_us = nf_editor_time_at(editor, &layout->lanes, y + row);
        const double factor =
            (nf_scroll_at(&editor->scroll, next_us) - nf_scroll_at(&editor->scroll, us)) /
            nf_seconds(next_us == us ? 1 : next_us - us);
        const nf_color color = factor < 0 ? NF_RED : NF_GREEN;
        const float width = area.w * share_of(factor);
        nf_canvas_fill(ui->canvas, (nf_rect){area.x, y, width, row},
                       nf_color_mix(NF_INSET, color, 0.3F));
        nf_canvas_fill(ui->canvas, (nf_rect){area.x + fmaxf(width - 2, 0), y, 2, row}, color);
        if (nf_zoom_at(group, us) != 1) {
            nf_canvas_fill(
                ui->canvas,
                (nf_rect){area.x + (area.w - 2) * share_of(nf_zoom_at(group, us)), y, 2, row},
                ZOOM_COLOR);
        }
    }
    nf_canvas_fill(ui->canvas, (nf_rect){area.x + area.w / 2 - 1, area.y, 1, area.h}, NF_TRACK);
}

// ---- Labels

typedef struct marker {
    const nf_editor *editor;
    nf_ui *ui;
    const nf_editor_layout *layout;
    nf_time_span seen;
    float taken[64]; // The areas that labels already cover.
    size_t count;
} marker;

// A label that would overlap another moves to the next column, or is left out if there is no room.
static void mark(marker *m, int64_t us, const char *text, nf_color color)
{
    if (us < m->seen.from_us || us > m->seen.until_us || m->count == NF_COUNT(m->taken)) {
        return;
    }
    const nf_rect area = m->layout->marks;
    const float line = (float)nf_editor_y(m->editor, &m->layout->lanes, us);
    float y = line;
    for (size_t i = 0; i < m->count; i++) {
        y = fabsf(m->taken[i] - y) < MARK_HEIGHT - 1 ? m->taken[i] + MARK_HEIGHT : y;
    }
    nf_canvas_hline(m->ui->canvas, (nf_rect){area.x - 6, line - 1, 10, 2}, color);
    if (y - line < 3 * MARK_HEIGHT) {
        m->taken[m->count++] = y;
        nf_canvas_text(m->ui->canvas,
                       (nf_rect){area.x + 8, y - MARK_HEIGHT / 2, area.w - 8, MARK_HEIGHT},
                       nf_with_color(NF_LABEL_TEXT, color), text);
    }
}

static void mark_value(marker *m, int64_t us, double value, const char *unit, nf_color color)
{
    char text[64];
    if (us >= m->seen.from_us && us <= m->seen.until_us) {
        snprintf(text, sizeof text, "%.*g%s", fabs(value) < 10 ? 3 : 5, value, unit);
        mark(m, us, text, color);
    }
}

// Whether its neighbours are as far from it as each other, in time and in speed.
static bool is_inside_ramp(const nf_scroll_group *group, const nf_scroll_change *change)
{
    return change > group->scroll.items && change < &NF_LAST(group->scroll) &&
           change[-1].speed != change[1].speed &&
           fabs(change[-1].speed + change[1].speed - 2 * change->speed) < 1e-3 &&
           llabs(change[-1].at.us + change[1].at.us - 2 * change->at.us) < NF_MS;
}

static void mark_effects(marker *m, const nf_chart *chart)
{
    const nf_scroll_group *group = &chart->groups.items[0];
    NF_EACH (const nf_scroll_change, change, group->scroll) {
        if (!is_inside_ramp(group, change)) {
            const bool starts_ramp =
                change < &NF_LAST(group->scroll) && is_inside_ramp(group, change + 1);
            mark_value(m, change->at.us, change->speed, starts_ramp ? "× ramp" : "× scroll",
                       NF_GREEN);
        }
    }
    NF_EACH (const nf_zoom_change, change, group->zoom) {
        mark_value(m, change->from.us, change->factor, "× zoom", ZOOM_COLOR);
    }
    NF_EACH (const nf_kiai, kiai, chart->kiai) {
        mark(m, kiai->from.us, "Kiai", NF_KIAI_COLOR);
        mark(m, kiai->until.us, "Kiai ends", NF_KIAI_COLOR);
    }
}

static void mark_changes(marker *m, const nf_beat_values *changes, const char *unit, nf_color color)
{
    const nf_chart *chart = nf_editor_chart(m->editor);
    const double first = nf_grid_beat(chart, nf_moment_at(m->seen.from_us)) - 1;
    const double last = nf_grid_beat(chart, nf_moment_at(m->seen.until_us)) + 1;
    NF_EACH (const nf_beat_value, change, *changes) {
        if (change->beat >= first && change->beat <= last) {
            mark_value(m, nf_grid_moment(chart, change->beat).us, change->value, unit, color);
        }
    }
}

void nf_editor_draw_marks(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout)
{
    const nf_chart *chart = nf_editor_chart(editor);
    marker m = {editor, ui, layout, nf_editor_in_view(editor, &layout->lanes), {0}, 0};
    mark_changes(&m, &chart->timing.bpms, " BPM", NF_PINK);
    mark_changes(&m, &chart->timing.stops, " s stop", NF_ORANGE);
    mark_changes(&m, &chart->timing.delays, " s delay", NF_ORANGE);
    mark_changes(&m, &chart->timing.warps, " warp", NF_VIOLET);
    mark_changes(&m, &chart->timing.meters, " a bar", NF_TEXT_DIM);
    NF_EACH (const nf_moment, bookmark, chart->bookmarks) {
        mark(&m, bookmark->us, "Bookmark", NF_BOOKMARK_COLOR);
    }
    if (chart->preview_us >= 0) {
        mark(&m, chart->preview_us, "Preview", NF_GOLD);
    }
    mark_effects(&m, chart);
}
