// Draws the arrange screen: the play screen, a frame round each piece, guides, and a panel.
#include "screens/arrange/arrange.h"

#include "chart/modifiers.h"
#include "geometry/collision.h"
#include "screens/arrange/guides.h"
#include "ui/life_bar.h"
#include "ui/widgets.h"

#define SMALLEST_TARGET 18.0F // For the mouse.
#define HANDLE_SIDE 10.0F
#define PANEL_WIDTH 212.0F
#define PANEL_PADDING 10.0F
#define TITLE_HEIGHT 30.0F
#define ROW_HEIGHT 21.0F
#define HINT_HEIGHT 27.0F
#define PREVIEW_LEAD 0.42

// ---- Pieces

// The text beside the lanes runs right to the edges of its area, and so needs a margin.
static nf_rect target_of(nf_piece piece, nf_hud_element element)
{
    const bool is_text =
        element == NF_HUD_SONG || element == NF_HUD_SCORE || element == NF_HUD_PACEMAKER;
    const nf_rect area = is_text ? nf_rect_inset(piece.area, -8, -4) : piece.area;
    return nf_rect_centred(area, fmaxf(area.w, SMALLEST_TARGET), fmaxf(area.h, SMALLEST_TARGET));
}

static nf_rect kept_within(nf_rect area, nf_rect bounds)
{
    area.x = fmaxf(fminf(area.x, bounds.w - area.w), 0);
    area.y = fmaxf(fminf(area.y, bounds.h - area.h), 0);
    return area;
}

static void draw_frame(nf_ui *ui, nf_piece piece, nf_hud_element element)
{
    const nf_rect area = target_of(piece, element);
    const bool hot = nf_ui_clickable(ui, area, NF_ARRANGE_PIECE, (int)element);
    const nf_color color = piece.is_shown ? NF_TEXT : NF_RED;
    nf_canvas_outline(ui->canvas, area, 4, 1, nf_faded(color, hot && !ui->dragging ? 0.75F : 0.3F));
}

// The largest first, so that a click finds a small piece that lies on a large one.
static void draw_frames(nf_ui *ui, const nf_stage_layout *layout)
{
    static const nf_hud_element order[NF_HUD_ELEMENTS] = {
        NF_HUD_LANES,     NF_HUD_DANCER, NF_HUD_SONG,      NF_HUD_SCORE,
        NF_HUD_PACEMAKER, NF_HUD_LIFE,   NF_HUD_KEY_NAMES, NF_HUD_JUDGE_LINE,
        NF_HUD_COMBO,     NF_HUD_GRADE,  NF_HUD_ERROR_BAR, NF_HUD_TIMING};
    for (size_t i = 0; i < NF_COUNT(order); i++) {
        if (layout->pieces[order[i]].area.w > 0) {
            draw_frame(ui, layout->pieces[order[i]], order[i]);
        }
    }
}

static void draw_handles(nf_ui *ui, nf_rect area, nf_hud_element element)
{
    if (element == NF_HUD_LANES) { // It has one half way up each side.
        area = nf_rect_centred(area, area.w, 0);
    }
    for (int corner = 0; corner < NF_CORNERS; corner++) {
        const nf_rect handle = kept_within(nf_rect_around(area.x + (corner & 1 ? area.w : 0),
                                                          area.y + (corner & 2 ? area.h : 0),
                                                          HANDLE_SIDE, HANDLE_SIDE),
                                           ui->bounds);
        const bool hot =
            nf_ui_clickable(ui, nf_rect_inset(handle, -2, -2), NF_ARRANGE_HANDLE, corner);
        nf_canvas_panel(ui->canvas, nf_rect_inset(handle, -1, -1), 4, NF_INSET);
        nf_canvas_panel(ui->canvas, handle, 3, hot ? NF_TEXT : NF_ACCENT);
    }
}

static void draw_selection(nf_ui *ui, nf_piece piece, nf_hud_element element)
{
    const nf_piece_spec *spec = nf_piece_describe(element);
    const nf_rect area = target_of(piece, element);
    nf_canvas_outline(ui->canvas, area, 4, 2, NF_ACCENT);
    if (spec->resizes) {
        draw_handles(ui, area, element);
    }
}

static void draw_guides(nf_ui *ui, const nf_stage_layout *layout, nf_hud_element element)
{
    const nf_piece_spec *spec = nf_piece_describe(element);
    for (nf_axis axis = !spec->moves_x; axis <= (nf_axis)spec->moves_y; axis++) {
        const nf_guides guides = nf_guides_for(layout, element, axis);
        for (int i = guides.count; i-- > 0;) {
            const nf_guide guide = guides.items[i];
            const nf_rect line = axis == NF_ACROSS
                                     ? (nf_rect){guide.line - 0.5F, 0, 1, ui->bounds.h}
                                     : (nf_rect){0, guide.line - 0.5F, ui->bounds.w, 1};
            if (nf_guide_is_met(guide)) {
                nf_canvas_fill(ui->canvas, line, guide.is_usual_place ? NF_GREEN : NF_PINK);
            }
        }
    }
}

// ---- The panel

static void draw_row(const nf_arrange *arrange, nf_ui *ui, nf_rect row, nf_piece piece,
                     nf_hud_element element)
{
    const bool is_selected = element == arrange->selected;
    const bool hot = nf_ui_clickable(ui, row, NF_ARRANGE_ROW, (int)element);
    if (is_selected || hot) {
        nf_canvas_panel(ui->canvas, row, 6, is_selected ? NF_BORDER : NF_RAISED);
    }
    row = nf_rect_inset(row, 8, 0);
    nf_canvas_text(ui->canvas, row,
                   nf_with_color(NF_LABEL_TEXT, is_selected ? NF_TEXT : NF_TEXT_DIM),
                   nf_piece_describe(element)->label);
    const nf_style state = nf_tabular(nf_with_color(NF_LABEL_TEXT, NF_ACCENT), NF_RIGHT);
    if (!piece.is_shown) {
        nf_canvas_text(ui->canvas, row, nf_with_color(state, NF_RED), "Hidden");
    } else if (piece.scale != 1) {
        nf_canvas_textf(ui->canvas, row, state, "%.0f%%", 100 * piece.scale);
    } else if (piece.moved_x != 0 || piece.moved_y != 0) {
        nf_canvas_text(ui->canvas, row, state, "Moved");
    }
}

// At the bottom left, unless it would cover the lanes or the selected piece and the right is free.
static nf_rect panel_area(const nf_ui *ui, const nf_stage_layout *layout, nf_rect selected,
                          float height)
{
    const nf_rect left = {12, ui->bounds.h - 12 - height, PANEL_WIDTH, height};
    const nf_rect right = nf_rect_moved(left, ui->bounds.w - 24 - PANEL_WIDTH, 0);
    const nf_rect lanes = layout->lanes.area;
    const int left_cost = 2 * nf_rects_overlap(left, selected) + nf_rects_overlap(left, lanes);
    const int right_cost = 2 * nf_rects_overlap(right, selected) + nf_rects_overlap(right, lanes);
    return right_cost < left_cost ? right : left;
}

static void draw_panel(const nf_arrange *arrange, nf_ui *ui, const nf_stage_layout *layout)
{
    const nf_piece selected = layout->pieces[arrange->selected];
    const nf_hint hints[] = {
        NF_HINT(NEXT, "Next piece"),
        NF_HINT_PAIR(LEFT, RIGHT, "Move, or drag"),
        NF_HINT_PAIR(ARRANGE_SMALLER, ARRANGE_LARGER, "Resize"),
        NF_HINT(ARRANGE_HIDE, selected.is_shown ? "Hide" : "Show"),
        NF_HINT(ARRANGE_SNAP, arrange->snaps ? "Snapping: on" : "Snapping: off"),
        NF_HINT(ARRANGE_RESET, "Reset"),
        NF_HINT(ARRANGE_RESET_ALL, "Reset all"),
        NF_HINT(ARRANGE_UNDO, "Undo"),
        NF_HINT(BACK, "Done")};
    const size_t hint_count = NF_COUNT(hints);
    float height = 2 * PANEL_PADDING + TITLE_HEIGHT + 6 + HINT_HEIGHT * (float)hint_count;
    for (nf_hud_element element = 0; element < NF_HUD_ELEMENTS; element++) {
        height += layout->pieces[element].area.w > 0 ? ROW_HEIGHT : 0;
    }
    nf_rect area = panel_area(ui, layout, selected.area, height);
    nf_ui_clickable(ui, area, NF_AREA_BLOCK, 0);
    nf_canvas_panel(ui->canvas, area, NF_RADIUS, NF_PANEL);
    nf_canvas_outline(ui->canvas, area, NF_RADIUS, 1, NF_BORDER);
    area = nf_rect_inset(area, PANEL_PADDING, PANEL_PADDING);
    nf_canvas_text(ui->canvas, nf_rect_inset(nf_cut_top(&area, TITLE_HEIGHT), 8, 0),
                   NF_HEADING_TEXT, "Arrange");
    for (nf_hud_element element = 0; element < NF_HUD_ELEMENTS; element++) {
        if (layout->pieces[element].area.w > 0) {
            draw_row(arrange, ui, nf_cut_top(&area, ROW_HEIGHT), layout->pieces[element], element);
        }
    }
    nf_cut_top(&area, 6);
    for (size_t i = 0; i < hint_count; i++) {
        nf_hint_draw(ui, nf_rect_inset(nf_cut_top(&area, HINT_HEIGHT), 6, 0), hints[i]);
    }
}

// The pieces that only some plays have.
static void draw_extras(nf_ui *ui, const nf_stage *stage, const nf_stage_layout *layout)
{
    nf_play can_fail = *stage->scene.play;
    can_fail.options.modifiers |= NF_LIFE_GAUGE;
    if (nf_life_bar_reach(&layout->lanes) == 0) { // A skin's own has been drawn already.
        nf_life_bar_draw(ui, &layout->lanes, &can_fail, stage->scene.now_us);
    }
    nf_stage_draw_pacemaker(ui, stage, layout, "your best", PREVIEW_LEAD);
}

void nf_arrange_draw(const void *state, nf_ui *ui)
{
    const nf_arrange *arrange = state;
    const nf_stage stage = nf_arrange_stage(arrange);
    const nf_stage_layout layout = nf_stage_lay_out(ui, &stage);
    ui->lanes = layout.lanes.area;
    nf_stage_draw(ui, &stage);
    draw_extras(ui, &stage, &layout);
    draw_frames(ui, &layout);
    if (arrange->snaps && (arrange->drag.has_moved || ui->now_us < arrange->guides_until_us)) {
        draw_guides(ui, &layout, arrange->selected);
    }
    draw_selection(ui, layout.pieces[arrange->selected], arrange->selected);
    if (!arrange->drag.has_moved) {
        draw_panel(arrange, ui, &layout);
    }
}
