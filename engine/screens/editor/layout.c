// The editor's layout, and conversion between song time and y.
#include "screens/editor/editor.h"

#include "chart/note_position.h"

#define CURSOR_SHARE 0.78F // The fraction of the height that shows what comes after the cursor.

#define NUMBERS_WIDTH 40.0F
#define GRAPH_WIDTH 46.0F
#define MARKS_WIDTH 96.0F
#define ROOM_FOR_ALL 720.0F // With less, the waveform and the playfield take turns.

static bool shows_graph(const nf_editor *editor)
{
    const nf_scroll_group *group = &nf_editor_chart(editor)->groups.items[0];
    return editor->tab == NF_EFFECTS_TAB || group->scroll.count + group->zoom.count > 0;
}

nf_editor_layout nf_editor_lay_out(const nf_editor *editor)
{
    const nf_ui *ui = editor->ui;
    nf_editor_layout l = {0};
    nf_rect page = nf_rect_centred(ui->bounds, fminf(ui->bounds.w - 40, 1560), ui->bounds.h);
    l.header = nf_rect_inset(nf_cut_top(&page, 58), 0, 10);
    l.footer = nf_cut_bottom(&page, 48);
    l.panel = nf_cut_right(&page, NF_CLAMP(page.w * 0.28F, 306, 360));
    nf_cut_right(&page, 14);
    l.tools = nf_cut_top(&page, 46);
    nf_cut_top(&page, 10);
    l.overview = nf_cut_left(&page, 40);
    nf_cut_left(&page, 10);
    const bool is_narrow = page.w < ROOM_FOR_ALL;
    if (editor->shows_playfield && (!is_narrow || editor->tab == NF_EFFECTS_TAB)) {
        l.playfield = nf_cut_right(&page, NF_CLAMP(page.w * 0.22F, 140, 260));
        nf_cut_right(&page, 6);
    }
    const float share = editor->shows_spectrogram ? 0.26F : 0.2F;
    const float wave = is_narrow && l.playfield.w > 0 ? 0 : NF_CLAMP(page.w * share, 110, 260);
    const float graph = shows_graph(editor) ? GRAPH_WIDTH : 0;
    nf_rect room = page;
    nf_cut_left(&room, wave + NUMBERS_WIDTH);
    nf_cut_right(&room, graph + MARKS_WIDTH);
    l.lanes = nf_lanes_fit_plain(ui, room, nf_editor_chart(editor)->keys, editor->settings);
    const nf_sprite *tap = nf_skin_part(ui->skin, NF_PART_TAP, l.lanes.keys, 0);
    // The editor colours notes by snap, which the player's skin may not allow.
    l.lanes.skin = tap && tap->is_tinted ? ui->skin : NULL;
    const nf_rect area = l.lanes.area;
    l.lanes.dist = copysign(nf_canvas_snap(ui->canvas, area.h * CURSOR_SHARE), l.lanes.dist);
    l.lanes.judge_y = (l.lanes.dist > 0 ? area.y : area.y + area.h) + l.lanes.dist;
    l.waveform = (nf_rect){area.x - NUMBERS_WIDTH - wave, area.y, wave, area.h};
    nf_cut_left(&page, area.x + area.w + 6 - page.x);
    l.graph = nf_cut_left(&page, graph);
    nf_cut_right(&l.graph, fminf(graph, 6));
    l.marks = page;
    return l;
}

nf_time_span nf_editor_in_view(const nf_editor *editor, const nf_lanes *lanes)
{
    const int64_t top_us = nf_editor_time_at(editor, lanes, lanes->area.y - 12);
    const int64_t bottom_us = nf_editor_time_at(editor, lanes, lanes->area.y + lanes->area.h + 12);
    return (nf_time_span){NF_MIN(top_us, bottom_us), NF_MAX(top_us, bottom_us)};
}

double nf_editor_y(const nf_editor *editor, const nf_lanes *lanes, int64_t us)
{
    return nf_note_y(lanes->judge_y, lanes->dist, editor->zoom, nf_seconds(us),
                     nf_seconds(editor->now_us));
}

int64_t nf_editor_time_at(const nf_editor *editor, const nf_lanes *lanes, double y)
{
    return editor->now_us + nf_us((lanes->judge_y - y) / (lanes->dist * editor->zoom));
}

nf_note_style nf_editor_note_style(const nf_editor *editor, const nf_lanes *lanes,
                                   const nf_note *note)
{
    const double y = nf_editor_y(editor, lanes, note->start.us);
    const double end_y = nf_editor_y(editor, lanes, note->end.us);
    return (nf_note_style){.type = note->type,
                           .color =
                               nf_snap_color(nf_grid_snap_of(nf_editor_chart(editor), note->start)),
                           .lane = nf_lanes_style(lanes, note->lane, (nf_anim_time){0, 0}),
                           .y = nf_lanes_clamp_y(lanes, y),
                           .end_y = nf_lanes_clamp_y(lanes, end_y),
                           .stripe_y = end_y};
}

size_t nf_editor_visible_notes(const nf_editor *editor, const nf_lanes *lanes, nf_visible_note *out,
                               size_t capacity)
{
    const nf_field_view view = nf_lanes_view(lanes, editor->now_us, editor->zoom);
    return nf_note_field_notes(editor->field, &view, out, capacity);
}
