// Draws the timeline: the overview, the grid and the notes, with the sound and the marks beside
// them.
#include "screens/editor/editor.h"
#include "ui/stage_art.h"

#define MIN_LINE_GAP 7.0

static float overview_y(const nf_editor *editor, const nf_editor_layout *l, int64_t us)
{
    const double along = NF_CLAMP(
        (double)(us - editor->first_us) / (double)(editor->last_us - editor->first_us + 1), 0, 1);
    return l->overview.y + l->overview.h * (float)(l->lanes.dist > 0 ? 1 - along : along);
}

static nf_rect overview_band(const nf_editor *editor, const nf_editor_layout *l, int64_t from_us,
                             int64_t until_us)
{
    const float a = overview_y(editor, l, from_us);
    const float b = overview_y(editor, l, until_us);
    return (nf_rect){l->overview.x, fminf(a, b), l->overview.w, fmaxf(fabsf(a - b), 1)};
}

// There may be thousands, so those that would overlap are left out.
static void mark_on_overview(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l,
                             const nf_beat_values *changes, nf_color color)
{
    const nf_rect area = l->overview;
    float last_y = -INFINITY;
    NF_EACH (const nf_beat_value, change, *changes) {
        const int64_t us = nf_grid_moment(nf_editor_chart(editor), change->beat).us;
        const float y = overview_y(editor, l, us);
        if (us >= editor->first_us && us <= editor->last_us && fabsf(y - last_y) >= 2) {
            nf_canvas_fill(ui->canvas, (nf_rect){area.x + area.w / 2, y - 1, area.w / 2, 2}, color);
            last_y = y;
        }
    }
}

static void draw_overview_marks(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_rect area = l->overview;
    NF_EACH (const nf_kiai, kiai, chart->kiai) {
        nf_rect band = overview_band(editor, l, kiai->from.us, kiai->until.us);
        nf_canvas_fill(ui->canvas, band, nf_faded(NF_KIAI_COLOR, 0.22F));
        nf_canvas_fill(ui->canvas, nf_cut_left(&band, 3), NF_KIAI_COLOR);
    }
    if (nf_passage_has_length(editor->passage)) {
        nf_canvas_fill(ui->canvas,
                       overview_band(editor, l, editor->passage.from.us, editor->passage.until.us),
                       nf_faded(NF_ACCENT, 0.3F));
    }
    if (editor->tab == NF_TIMING_TAB) {
        mark_on_overview(editor, ui, l, &chart->timing.bpms, NF_PINK);
        mark_on_overview(editor, ui, l, &chart->timing.stops, NF_ORANGE);
    }
    NF_EACH (const nf_moment, bookmark, chart->bookmarks) {
        nf_canvas_fill(ui->canvas,
                       (nf_rect){area.x, overview_y(editor, l, bookmark->us) - 1, area.w, 2},
                       NF_BOOKMARK_COLOR);
    }
}

static void draw_overview(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_rect area = l->overview;
    const float pitch = area.h / NF_OVERVIEW_BINS;
    int tallest = 4;
    nf_canvas_fill(ui->canvas, area,
                   nf_ui_clickable(ui, area, NF_EDITOR_OVERVIEW, 0) ? NF_PANEL : NF_INSET);
    for (int bin = 0; bin < NF_OVERVIEW_BINS; bin++) {
        tallest = NF_MAX(tallest, editor->density[bin]);
    }
    for (int bin = 0; bin < NF_OVERVIEW_BINS; bin++) {
        const float share = (float)editor->density[bin] / (float)tallest;
        const float y =
            area.y + pitch * (float)(l->lanes.dist > 0 ? NF_OVERVIEW_BINS - 1 - bin : bin);
        nf_canvas_fill(ui->canvas, (nf_rect){area.x, y, (area.w - 6) * share, pitch},
                       nf_color_mix(NF_BORDER, NF_ACCENT, share * 0.6F));
    }
    draw_overview_marks(editor, ui, l);
    float marked = -1;
    NF_EACH (const nf_lint_warning, warning, editor->warnings) {
        const float y = roundf(overview_y(editor, l, warning->time_us));
        if (y != marked) {
            nf_canvas_fill(ui->canvas, (nf_rect){area.x + area.w - 5, y - 1, 5, 2}, NF_GOLD);
        }
        marked = y;
    }
    const nf_time_span seen = nf_editor_in_view(editor, &l->lanes);
    const nf_rect window =
        nf_rect_inset(overview_band(editor, l, seen.from_us, seen.until_us), 0, -1.5F);
    nf_canvas_fill(ui->canvas, window, nf_faded(NF_TEXT, 0.16F));
    nf_canvas_outline(ui->canvas, window, 1, 1, NF_TEXT);
}

static void draw_line(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l, nf_moment at)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = nf_grid_beat(chart, at);
    const nf_bar bar = nf_grid_bar(chart, beat);
    const bool starts_bar = fabs(bar.first_beat - beat) < 1e-5;
    const int snap = nf_grid_snap_of(chart, at);
    const float y = (float)nf_editor_y(editor, &l->lanes, at.us);
    const nf_rect lanes = l->lanes.area;
    nf_canvas_hline(ui->canvas, (nf_rect){lanes.x, y - 0.5F, lanes.w, starts_bar ? 2 : 1},
                    snap ? nf_faded(nf_snap_color(snap), 0.2F)
                         : nf_faded(NF_TEXT, starts_bar ? 0.55F : 0.3F));
    if (snap == 0) {
        nf_canvas_hline(ui->canvas, (nf_rect){l->waveform.x, y - 0.5F, l->waveform.w, 1},
                        nf_faded(NF_TEXT, starts_bar ? 0.6F : 0.3F));
    }
    if (snap == 0 && editor->shows_spectrogram &&
        l->waveform.w > 0) { // It is too bright for a thin line.
        nf_canvas_hline(ui->canvas, (nf_rect){l->waveform.x, y - 1, 14, 2}, NF_TEXT);
        nf_canvas_hline(ui->canvas, (nf_rect){l->waveform.x + l->waveform.w - 14, y - 1, 14, 2},
                        NF_TEXT);
    }
    if (starts_bar) {
        nf_canvas_textf(ui->canvas, (nf_rect){lanes.x - 40, y - 10, 38, 20},
                        nf_tabular(nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), NF_CENTRE), "%lld",
                        (long long)bar.number);
    }
}

// Where grid lines would be too close, a coarser snap is drawn.
static void draw_grid(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_time_span seen = nf_editor_in_view(editor, &l->lanes);
    const double first = nf_grid_beat(chart, nf_moment_at(seen.from_us));
    const double last = nf_grid_beat(chart, nf_moment_at(seen.until_us));
    double step = 1.0 / nf_snaps[editor->snap];
    while ((last - first) / step > l->lanes.area.h / MIN_LINE_GAP) {
        step = fabs(step - 1.0 / 3) < 1e-9 ? 1 : step * 2;
    }
    for (int i = 0; i <= (int)((last - first) / step) + 1; i++) {
        draw_line(editor, ui, l, nf_grid_moment(chart, (floor(first / step) + i) * step));
    }
}

static void draw_note(nf_ui *ui, const nf_note_style *look, bool is_selected)
{
    nf_draw_body(ui->canvas, look);
    nf_draw_head(ui->canvas, look);
    if (is_selected) {
        const nf_outline head = nf_head_outline(look);
        nf_rect ring = nf_rect_inset(head.area, -3, -3);
        ring.y += fminf(look->end_y - look->y, 0);
        ring.h += fabsf(look->end_y - look->y);
        nf_canvas_outline(ui->canvas, ring, head.is_round ? ring.w / 2 : 9, 2.5F, NF_TEXT);
    }
}

static void draw_ghost(const nf_editor *editor, nf_ui *ui, const nf_lanes *lanes,
                       const nf_note *note, bool is_faint)
{
    nf_note_style look = nf_editor_note_style(editor, lanes, note);
    look.state = is_faint ? NF_NOTE_PASSED : NF_NOTE_WAITING;
    draw_note(ui, &look, !is_faint);
}

static int latest_first(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_visible_note *)b)->id, ((const nf_visible_note *)a)->id);
}

static void draw_notes(const nf_editor *editor, nf_ui *ui, const nf_lanes *lanes)
{
    const nf_gesture *gesture = &editor->gesture;
    const nf_notes *leaving = gesture->kind == NF_DRAWING ? &gesture->before : &editor->selection;
    nf_visible_note seen[NF_MAX_VISIBLE_NOTES];
    const size_t count = nf_editor_visible_notes(editor, lanes, seen, NF_MAX_VISIBLE_NOTES);
    nf_sort(seen, count, sizeof *seen, latest_first);
    for (size_t i = 0; i < count; i++) {
        const nf_note *note = &nf_editor_chart(editor)->notes.items[seen[i].id];
        const bool is_leaving = gesture->ghosts.count > 0 && nf_notes_find(leaving, note);
        nf_note_style look = nf_editor_note_style(editor, lanes, note);
        look.state = is_leaving ? NF_NOTE_PASSED : NF_NOTE_WAITING;
        draw_note(ui, &look, !is_leaving && nf_notes_find(&editor->selection, note));
    }
}

// Notes that are not in the chart yet.
static void draw_ghosts(const nf_editor *editor, nf_ui *ui, const nf_lanes *lanes)
{
    const nf_time_span seen = nf_editor_in_view(editor, lanes);
    nf_note note;
    NF_EACH (const nf_note, ghost, editor->gesture.ghosts) {
        if (ghost->end.us >= seen.from_us && ghost->start.us <= seen.until_us) {
            draw_ghost(editor, ui, lanes, ghost, false);
        }
    }
    for (int lane = 0; lane < editor->keymap.lanes; lane++) {
        if (editor->entries[lane].is_down) {
            note = nf_editor_entry_note(editor, lane, ui->now_us);
            draw_ghost(editor, ui, lanes, &note, false);
        }
    }
    if (nf_editor_hover(editor, lanes, &note)) {
        draw_ghost(editor, ui, lanes, &note, true);
    }
    if (editor->gesture.kind == NF_BOXING) {
        nf_rect box = nf_editor_box(editor, lanes);
        const float top = fmaxf(box.y, lanes->area.y - 4);
        box = (nf_rect){box.x, top, box.w,
                        fminf(box.y + box.h, lanes->area.y + lanes->area.h + 4) - top};
        nf_canvas_fill(ui->canvas, box, nf_faded(NF_ACCENT, 0.14F));
        nf_canvas_outline(ui->canvas, box, 1, 1, NF_ACCENT);
    }
}

// What there is in view of a stretch of time, as wide as `column`.
static nf_rect band_of(const nf_editor *editor, const nf_lanes *lanes, nf_rect column,
                       int64_t from_us, int64_t until_us)
{
    const float a = nf_lanes_clamp_y(lanes, nf_editor_y(editor, lanes, from_us));
    const float b = nf_lanes_clamp_y(lanes, nf_editor_y(editor, lanes, until_us));
    return (nf_rect){column.x, fminf(a, b), column.w, fabsf(a - b)};
}

static void draw_bands(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_rect lanes = l->lanes.area;
    const nf_rect numbers = {lanes.x - 40, lanes.y, 40, lanes.h};
    NF_EACH (const nf_kiai, kiai, nf_editor_chart(editor)->kiai) {
        nf_rect band = band_of(editor, &l->lanes, numbers, kiai->from.us, kiai->until.us);
        nf_canvas_fill(ui->canvas, band, nf_faded(NF_KIAI_COLOR, 0.16F));
        nf_canvas_fill(ui->canvas, nf_cut_right(&band, 3), NF_KIAI_COLOR);
    }
    if (nf_passage_has_length(editor->passage)) {
        const nf_rect whole = {l->waveform.x, lanes.y, lanes.x + lanes.w - l->waveform.x, lanes.h};
        nf_rect band =
            band_of(editor, &l->lanes, whole, editor->passage.from.us, editor->passage.until.us);
        nf_canvas_fill(ui->canvas, band, nf_faded(NF_ACCENT, 0.1F));
        nf_canvas_outline(ui->canvas, band, 1, 1, nf_faded(NF_ACCENT, 0.6F));
    }
}

static void draw_cursor(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_lanes *lanes = &l->lanes;
    const float y = (float)lanes->judge_y;
    nf_canvas_hline(ui->canvas, (nf_rect){l->waveform.x, y - 1, l->waveform.w, 2}, NF_ACCENT);
    nf_canvas_hline(ui->canvas, (nf_rect){lanes->area.x, y - 1, lanes->area.w, 2}, NF_ACCENT);
    for (int lane = 0; lane < editor->keymap.lanes; lane++) {
        const nf_lane_style look = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
        nf_draw_receptor(ui->canvas, &look, y, NF_ACCENT, 0);
        const char *label = editor->keymap.labels[0][lane].text;
        const nf_rect box = nf_rect_around(nf_lanes_x(lanes, lane), y, lanes->lane_width - 2, 20);
        nf_style style = nf_aligned(NF_LABEL_TEXT, NF_CENTRE);
        const float fit = (box.w - 4) / fmaxf(nf_canvas_text_width(ui->canvas, style, label), 1);
        style.size = NF_CLAMP(floorf(style.size * fit), 8, style.size);
        nf_canvas_text(ui->canvas, box, style, label);
    }
}

void nf_editor_draw_timeline(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout)
{
    const nf_rect lanes = layout->lanes.area;
    const float left = layout->waveform.x;
    const nf_rect whole = {left, lanes.y, layout->marks.x + layout->marks.w - left, lanes.h};
    draw_overview(editor, ui, layout);
    nf_ui_clip(ui, &whole);
    nf_ui_clickable_any_button(ui, whole, NF_EDITOR_LANES);
    nf_editor_draw_sound(editor, ui, layout);
    nf_stage_art_draw_lanes(ui->canvas, &layout->lanes);
    draw_bands(editor, ui, layout);
    draw_grid(editor, ui, layout);
    draw_cursor(editor, ui, layout);
    draw_notes(editor, ui, &layout->lanes);
    draw_ghosts(editor, ui, &layout->lanes);
    nf_editor_draw_graph(editor, ui, layout);
    nf_editor_draw_marks(editor, ui, layout);
    nf_editor_draw_moved_beat(editor, ui, layout);
    nf_ui_clip(ui, NULL);
    if (layout->playfield.w > 0) {
        nf_playfield_pane_draw(&editor->pane, ui, layout->playfield, editor->settings,
                               &editor->keymap);
    }
}
