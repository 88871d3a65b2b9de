#include "ui/widgets.h"

#define MAX_PAGE_WIDTH 1560.0F

nf_rect nf_page(const nf_ui *ui)
{
    float width = fminf(ui->bounds.w - 2 * NF_MARGIN, MAX_PAGE_WIDTH);
    return nf_rect_centred(ui->bounds, width, ui->bounds.h);
}

nf_rect nf_page_body(const nf_ui *ui)
{
    nf_rect page = nf_page(ui);
    nf_cut_top(&page, 116);
    nf_cut_bottom(&page, 68);
    return page;
}

void nf_draw_selection(nf_ui *ui, nf_rect area)
{
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, nf_faded(ui->accent, 0.13F));
    nf_canvas_outline(ui->canvas, area, NF_SMALL_RADIUS + 2, 1.5F, nf_faded(ui->accent, 0.85F));
}

void nf_row(nf_ui *ui, nf_rect area, bool selected, int area_id, int index)
{
    bool hot = nf_ui_clickable(ui, area, area_id, index);
    if (selected) {
        nf_draw_selection(ui, area);
    } else if (hot) {
        nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, NF_HIGHLIGHT);
    }
}

static void draw_disc(nf_ui *ui, float x, float y, float diameter, nf_color color)
{
    nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_BOX, diameter, .stroke = 0},
                    nf_rect_around(x, y, diameter, diameter), color);
}

void nf_slider(nf_ui *ui, nf_rect area, float fraction, bool selected, int area_id, int index)
{
    bool hot = nf_ui_clickable(ui, area, area_id, index);
    nf_rect track = nf_rect_centred(area, area.w, 6);
    nf_canvas_panel(ui->canvas, track, 3, NF_TRACK);
    track.w *= NF_CLAMP(fraction, 0, 1);
    nf_canvas_panel(ui->canvas, track, 3, selected ? ui->accent : NF_TEXT_FAINT);
    draw_disc(ui, track.x + track.w, track.y + track.h / 2, hot ? 20 : 16,
              selected || hot ? NF_TEXT : NF_TEXT_DIM);
}

void nf_meter(nf_ui *ui, nf_rect area, float fraction, nf_color color)
{
    nf_canvas_panel(ui->canvas, area, area.h / 2, NF_TRACK);
    area.w = fraction > 0 ? NF_CLAMP(area.w * fraction, area.h, area.w) : 0;
    nf_canvas_panel(ui->canvas, area, area.h / 2, color);
}

void nf_switch(nf_ui *ui, nf_rect area, bool on)
{
    nf_rect track = nf_rect_centred(nf_cut_right(&area, 44), 44, 24);
    nf_canvas_panel(ui->canvas, track, 12, on ? ui->accent : NF_TRACK);
    draw_disc(ui, track.x + (on ? 32.0F : 12.0F), track.y + 12, 16, on ? NF_BACKDROP : NF_TEXT_DIM);
    nf_cut_right(&area, 12);
    nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_RIGHT), on ? "On" : "Off");
}

void nf_stepper(nf_ui *ui, nf_rect area, const char *value, bool selected, int area_id, int index)
{
    bool hot = nf_ui_clickable(ui, area, area_id, index);
    nf_color color = selected || hot ? ui->accent : NF_TEXT_FAINT;
    nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_LEFT, 0, .stroke = 2},
                    nf_rect_centred(nf_cut_left(&area, 16), 8, 14), color);
    nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_RIGHT, 0, .stroke = 2},
                    nf_rect_centred(nf_cut_right(&area, 16), 8, 14), color);
    nf_canvas_text(ui->canvas, nf_rect_inset(area, 6, 0),
                   nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_TEXT), NF_CENTRE), value);
}

void nf_draw_logo(nf_ui *ui, nf_rect square, float opacity)
{
    const nf_color colors[] = {NF_TEXT, NF_CYAN, NF_PINK};
    const float unit = square.w / 39;
    for (int i = 0; i < 3; i++) {
        const float step = 10 * unit * (float)i;
        nf_canvas_panel(ui->canvas,
                        (nf_rect){square.x + step, square.y + 6 * unit + step, 19 * unit, 7 * unit},
                        3 * unit, nf_color_mix(NF_BACKDROP, colors[i], opacity));
    }
}

void nf_draw_empty(nf_ui *ui, nf_rect area, const char *heading, const char *advice)
{
    nf_rect box = nf_rect_centred(area, 800, 170);
    nf_draw_logo(ui, nf_rect_centred(nf_cut_top(&box, 100), 96, 96), 0.3F);
    nf_canvas_text(ui->canvas, nf_cut_top(&box, 40), nf_aligned(NF_HEADING_TEXT, NF_CENTRE),
                   heading);
    nf_canvas_text(ui->canvas, box, nf_aligned(NF_NOTE_TEXT, NF_CENTRE), advice);
}

void nf_draw_wait(nf_ui *ui, const char *doing, const char *detail, float fraction)
{
    const nf_hint hints[] = {NF_HINT(BACK, "Cancel")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    nf_rect box = nf_rect_centred(ui->bounds, 440, 48);
    nf_rect words = nf_cut_top(&box, 36);
    nf_cut_left(&words, 16 + nf_canvas_text(ui->canvas, words, NF_HEADING_TEXT, doing));
    nf_canvas_text(ui->canvas, words, nf_tabular(NF_NOTE_TEXT, NF_RIGHT), detail);
    nf_meter(ui, nf_rect_centred(box, box.w, 8), fraction, ui->accent);
}

void nf_draw_help_text(nf_ui *ui, nf_rect area, nf_color color, const char *text)
{
    nf_canvas_fill(ui->canvas, nf_cut_top(&area, 1), NF_TRACK);
    nf_cut_top(&area, 12);
    nf_canvas_paragraph(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, color), text);
}

void nf_stat(nf_ui *ui, nf_rect area, const char *label, const char *value)
{
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 18), NF_LABEL_TEXT, label);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 28), NF_HEADING_TEXT, value);
}

void nf_list_draw(nf_ui *ui, nf_list list)
{
    const float scroll = fmaxf(0, nf_canvas_snap(ui->canvas, nf_tween_shown(list.scroll, ui)));
    const int end = (int)NF_MIN(list.rows, (size_t)((scroll + list.view.h) / list.row_height) + 1);
    nf_ui_clip(ui, &list.view);
    for (int i = (int)(scroll / list.row_height); i < end; i++) {
        const float y = list.view.y + (list.row_height * (float)i - scroll);
        list.draw_row(list.context, ui, (nf_rect){list.view.x, y, list.view.w, list.row_height - 4},
                      i);
    }
    nf_ui_clip(ui, NULL);
    nf_scrollbar(ui, list.view, scroll, list.row_height * (float)list.rows);
}

void nf_scrollbar(nf_ui *ui, nf_rect view, float offset, float content_height)
{
    if (content_height > view.h + 1) {
        float length = fmaxf(32, view.h * view.h / content_height);
        float y = view.y + (view.h - length) * NF_CLAMP(offset / (content_height - view.h), 0, 1);
        nf_canvas_panel(ui->canvas, (nf_rect){view.x + view.w + 8, y, 4, length}, 2, NF_TRACK);
    }
}

void nf_tabs(nf_ui *ui, nf_rect *line, const char *const *names, int chosen, int area_id)
{
    const float width = 134;
    int count = 0;
    while (names[count]) {
        count++;
    }
    nf_rect tabs = nf_cut_right(line, width * (float)count);
    for (int tab = 0; tab < count; tab++) {
        const nf_rect area = nf_rect_inset(nf_cut_left(&tabs, width), 3, 2);
        const nf_style style = nf_with_color(NF_BODY_TEXT, tab == chosen ? NF_TEXT : NF_TEXT_DIM);
        nf_row(ui, area, tab == chosen, area_id, tab);
        nf_canvas_text(ui->canvas, area, nf_aligned(style, NF_CENTRE), names[tab]);
    }
}

void nf_draw_lamp(nf_ui *ui, nf_rect area, nf_lamp lamp)
{
    nf_canvas_panel(ui->canvas, area, area.w / 2, lamp ? nf_lamp_color(lamp) : NF_HIGHLIGHT);
}
