// The editor's layout, and conversion between song time and y.
#include "screens/editor/editor.h"

#include "chart/note_position.h"

#define CURSOR_SHARE 0.78F // The fraction of the height that shows what comes after the cursor.

nf_editor_layout nf_editor_lay_out(const nf_editor *editor)
{
    const nf_ui *ui = editor->ui;
    nf_editor_layout l;
    nf_rect page = nf_rect_centred(ui->bounds, fminf(ui->bounds.w - 40, 1500), ui->bounds.h);
    l.header = nf_rect_inset(nf_cut_top(&page, 58), 0, 10);
    l.footer = nf_cut_bottom(&page, 48);
    l.panel = nf_cut_right(&page, NF_CLAMP(page.w * 0.28F, 290, 360));
    nf_cut_right(&page, 14);
    l.tools = nf_cut_top(&page, 46);
    nf_cut_top(&page, 10);
    l.overview = nf_cut_left(&page, 40);
    nf_cut_left(&page, 10);
    const float wave = NF_CLAMP(page.w * 0.2F, 110, 220);
    nf_rect room = page;
    nf_cut_left(&room, wave + 40);
    nf_cut_right(&room, 96);
    l.lanes = nf_lanes_fit_plain(ui, room, nf_editor_chart(editor)->keys, editor->settings);
    const nf_sprite *tap = nf_skin_part(ui->skin, NF_PART_TAP, l.lanes.keys, 0);
    // The editor colours notes by snap, which the player's skin may not allow.
    l.lanes.skin = tap && tap->is_tinted ? ui->skin : NULL;
    const nf_rect area = l.lanes.area;
    l.lanes.dist = copysign(nf_canvas_snap(ui->canvas, area.h * CURSOR_SHARE), l.lanes.dist);
    l.lanes.judge_y = (l.lanes.dist > 0 ? area.y : area.y + area.h) + l.lanes.dist;
    l.waveform = (nf_rect){area.x - 40 - wave, area.y, wave, area.h};
    l.marks = (nf_rect){area.x + area.w + 6, area.y, page.x + page.w - area.x - area.w - 6, area.h};
    return l;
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
