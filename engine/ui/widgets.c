#include "ui/widgets.h"

#define CAP_HEIGHT 24.0F
#define CAP_GAP 4.0F
#define MAX_PAGE_WIDTH 1400.0F

nf_rect nf_page(const nf_ui *ui)
{
    float width = fminf(ui->bounds.w - 2 * NF_MARGIN, MAX_PAGE_WIDTH);
    return nf_rect_centred(ui->bounds, width, ui->bounds.h);
}

// Draws key caps from the left of `area`, and returns their width. A clear ink only measures.
static float key_caps(nf_ui *ui, nf_rect area, const char *keys, nf_color ink)
{
    const nf_style style = {13, NF_MEDIUM, ink, NF_CENTRE, false};
    float x = area.x;
    while (*keys) {
        char key[24];
        size_t length = strcspn(keys, " ");
        snprintf(key, sizeof key, "%.*s", (int)length, keys);
        keys += length + (keys[length] == ' ');
        float width = fmaxf(CAP_HEIGHT, nf_canvas_text_width(ui->canvas, style, key) + 14);
        nf_rect cap = {x, area.y + (area.h - CAP_HEIGHT) / 2, width, CAP_HEIGHT};
        nf_canvas_panel(ui->canvas, cap, 6, nf_faded(ink, 0.14F));
        nf_canvas_text(ui->canvas, cap, style, key);
        x += width + CAP_GAP;
    }
    return x - area.x;
}

static float caps_width(nf_ui *ui, const char *keys)
{
    return key_caps(ui, ui->bounds, keys, (nf_color){0});
}

float nf_hint_width(nf_ui *ui, nf_hint hint)
{
    return caps_width(ui, hint.keys) + CAP_GAP +
           nf_canvas_text_width(ui->canvas, NF_NOTE_TEXT, hint.label);
}

void nf_hint_draw(nf_ui *ui, nf_rect area, nf_hint hint)
{
    bool hot = hint.key && nf_ui_clickable(ui, area, NF_ACTION_KEY, hint.key);
    nf_cut_left(&area, key_caps(ui, area, hint.keys, hot ? NF_ACCENT : NF_TEXT_DIM) + CAP_GAP);
    nf_canvas_text(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, hot ? NF_TEXT : NF_TEXT_DIM),
                   hint.label);
}

void nf_hints(nf_ui *ui, nf_rect *row, const nf_hint *hints, size_t count)
{
    float spare = row->w;
    for (size_t i = 0; i < count; i++) {
        spare -= nf_hint_width(ui, hints[i]);
    }
    float gap = NF_CLAMP(spare / (float)count, 8, 26);
    for (size_t i = 0; i < count; i++) {
        nf_hint_draw(ui, nf_cut_left(row, nf_hint_width(ui, hints[i])), hints[i]);
        nf_cut_left(row, gap);
    }
}

void nf_footer(nf_ui *ui, nf_rect *page, const nf_hint *hints, size_t count)
{
    nf_rect row = nf_rect_inset(nf_cut_bottom(page, 68), 0, 14);
    nf_hints(ui, &row, hints, count);
}

void nf_chip(nf_ui *ui, nf_rect area, nf_hint hint, bool on)
{
    const bool hot = nf_ui_clickable(ui, area, NF_ACTION_KEY, hint.key);
    const nf_style style = {15, NF_MEDIUM, on ? NF_BACKDROP : NF_TEXT,
                            *hint.keys ? NF_LEFT : NF_CENTRE, false};
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS,
                    nf_color_mix(on ? NF_ACCENT : NF_RAISED, NF_TEXT, hot ? 0.14F : 0));
    if (*hint.keys) {
        nf_cut_left(&area, 7);
        nf_cut_left(&area, key_caps(ui, area, hint.keys, on ? NF_BACKDROP : NF_TEXT_DIM) + 1);
    }
    nf_canvas_text(ui->canvas, area, style, hint.label);
}

void nf_button(nf_ui *ui, nf_rect area, nf_hint hint, bool primary)
{
    bool hot = hint.key && nf_ui_clickable(ui, area, NF_ACTION_KEY, hint.key);
    nf_color ink = primary ? NF_BACKDROP : NF_TEXT;
    nf_color ground = nf_color_mix(primary ? NF_ACCENT : NF_RAISED, NF_TEXT, hot ? 0.14F : 0);
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS, ground);
    nf_rect inside = nf_rect_inset(area, 18, 0);
    key_caps(ui, nf_cut_right(&inside, caps_width(ui, hint.keys) - CAP_GAP), hint.keys,
             primary ? ink : NF_TEXT_DIM);
    nf_canvas_text(ui->canvas, inside, (nf_style){17, NF_BOLD, ink, NF_LEFT, false}, hint.label);
}

void nf_row(nf_ui *ui, nf_rect area, bool selected, int action, int index)
{
    bool hot = nf_ui_clickable(ui, area, action, index);
    if (selected) {
        nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, NF_RAISED);
        nf_canvas_outline(ui->canvas, area, NF_SMALL_RADIUS + 2, 1.5F, nf_faded(NF_ACCENT, 0.85F));
    } else if (hot) {
        nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, nf_faded(NF_RAISED, 0.6F));
    }
}

static void disc(nf_ui *ui, float x, float y, float diameter, nf_color color)
{
    nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_BOX, diameter, .stroke = 0},
                    nf_rect_around(x, y, diameter, diameter), color);
}

void nf_slider(nf_ui *ui, nf_rect area, float fraction, bool selected, int action, int index)
{
    bool hot = nf_ui_clickable(ui, area, action, index);
    nf_rect track = nf_rect_centred(area, area.w, 6);
    nf_canvas_panel(ui->canvas, track, 3, NF_BORDER);
    track.w *= NF_CLAMP(fraction, 0, 1);
    nf_canvas_panel(ui->canvas, track, 3, selected ? NF_ACCENT : NF_TEXT_FAINT);
    disc(ui, track.x + track.w, track.y + track.h / 2, hot ? 20 : 16,
         selected || hot ? NF_TEXT : NF_TEXT_DIM);
}

void nf_meter(nf_ui *ui, nf_rect area, float fraction, nf_color color)
{
    nf_canvas_panel(ui->canvas, area, area.h / 2, nf_faded(NF_BORDER, 0.6F));
    area.w = fraction > 0 ? NF_CLAMP(area.w * fraction, area.h, area.w) : 0;
    nf_canvas_panel(ui->canvas, area, area.h / 2, color);
}

void nf_switch(nf_ui *ui, nf_rect area, bool on)
{
    nf_rect track = nf_rect_centred(nf_cut_right(&area, 44), 44, 24);
    nf_canvas_panel(ui->canvas, track, 12, on ? NF_ACCENT : NF_BORDER);
    disc(ui, track.x + (on ? 32.0F : 12.0F), track.y + 12, 16, on ? NF_BACKDROP : NF_TEXT_DIM);
    nf_cut_right(&area, 12);
    nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_RIGHT), on ? "On" : "Off");
}

void nf_stepper(nf_ui *ui, nf_rect area, const char *value, bool selected, int action, int index)
{
    bool hot = nf_ui_clickable(ui, area, action, index);
    nf_color color = selected || hot ? NF_ACCENT : NF_TEXT_FAINT;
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
    const nf_hint hints[] = {{"Esc", "Cancel", SDLK_ESCAPE}};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    nf_rect box = nf_rect_centred(ui->bounds, 440, 48);
    nf_rect words = nf_cut_top(&box, 36);
    nf_cut_left(&words, 16 + nf_canvas_text(ui->canvas, words, NF_HEADING_TEXT, doing));
    nf_canvas_text(ui->canvas, words, nf_tabular(NF_NOTE_TEXT, NF_RIGHT), detail);
    nf_meter(ui, nf_rect_centred(box, box.w, 8), fraction, NF_ACCENT);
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
        nf_canvas_panel(ui->canvas, (nf_rect){view.x + view.w + 8, y, 4, length}, 2, NF_BORDER);
    }
}
