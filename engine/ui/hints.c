#include "ui/hints.h"

#define CAP_HEIGHT 24.0F
#define CAP_GAP 4.0F
#define MIN_HINT_GAP 8.0F
#define MAX_HINT_GAP 26.0F

// ---- Key caps

static nf_style cap_style(nf_color ink)
{
    return (nf_style){13, NF_MEDIUM, ink, NF_CENTRE, false};
}

static float cap_width(nf_ui *ui, const char *text)
{
    return fmaxf(CAP_HEIGHT, nf_canvas_text_width(ui->canvas, cap_style(NF_TEXT), text) + 14);
}

float nf_caps_width(nf_ui *ui, const nf_caps *caps)
{
    float width = 0;
    for (int i = 0; i < caps->count; i++) {
        width += cap_width(ui, caps->text[i]) + CAP_GAP;
    }
    return width;
}

void nf_caps_draw(nf_ui *ui, nf_rect *area, const nf_caps *caps, nf_color ink)
{
    for (int i = 0; i < caps->count; i++) {
        const float width = cap_width(ui, caps->text[i]);
        const nf_rect cap = {area->x, area->y + (area->h - CAP_HEIGHT) / 2, width, CAP_HEIGHT};
        nf_canvas_panel(ui->canvas, cap, 6, nf_faded(ink, 0.14F));
        nf_canvas_text(ui->canvas, cap, cap_style(ink), caps->text[i]);
        nf_cut_left(area, width + CAP_GAP);
    }
}

static nf_caps caps_for(const nf_ui *ui, nf_hint hint, nf_caps_style style)
{
    const nf_key_label *keys[] = {&ui->keys.items[hint.action], &ui->keys.items[hint.second]};
    return nf_caps_of(keys, NF_COUNT(keys), style);
}

// The hint's caps in the widest style that fits in `room` beside its label.
static nf_caps fit_caps(nf_ui *ui, nf_hint hint, nf_style label_style, float room)
{
    room -= nf_canvas_text_width(ui->canvas, label_style, hint.label);
    for (nf_caps_style style = NF_CAPS_SEPARATE; style < NF_CAPS_HIDDEN; style++) {
        const nf_caps caps = caps_for(ui, hint, style);
        if (nf_caps_width(ui, &caps) <= room + 0.5F) {
            return caps;
        }
    }
    return (nf_caps){0};
}

// Returns whether the pointer is on it.
static bool make_clickable(nf_ui *ui, nf_rect area, nf_hint hint)
{
    if (hint.second) {
        return hint.clicks_second && nf_ui_clickable(ui, area, NF_AREA_ACTION, (int)hint.second);
    }
    return hint.action && nf_ui_clickable(ui, area, NF_AREA_ACTION, (int)hint.action);
}

// ---- Hints

static float styled_width(nf_ui *ui, nf_hint hint, nf_caps_style style)
{
    const nf_caps caps = caps_for(ui, hint, style);
    return nf_caps_width(ui, &caps) + CAP_GAP +
           nf_canvas_text_width(ui->canvas, NF_NOTE_TEXT, hint.label);
}

float nf_hint_width(nf_ui *ui, nf_hint hint)
{
    return styled_width(ui, hint, NF_CAPS_SEPARATE);
}

void nf_hint_draw(nf_ui *ui, nf_rect area, nf_hint hint)
{
    nf_hint_draw_faded(ui, area, hint, 1);
}

void nf_hint_draw_faded(nf_ui *ui, nf_rect area, nf_hint hint, float opacity)
{
    const bool hot = make_clickable(ui, area, hint);
    const nf_caps caps = fit_caps(ui, hint, NF_NOTE_TEXT, area.w - CAP_GAP);
    nf_caps_draw(ui, &area, &caps, nf_faded(hot ? ui->accent : NF_TEXT_DIM, opacity));
    nf_cut_left(&area, CAP_GAP);
    nf_canvas_text(ui->canvas, area,
                   nf_with_color(NF_NOTE_TEXT, nf_faded(hot ? NF_TEXT : NF_TEXT_DIM, opacity)),
                   hint.label);
}

static float narrowest_with_key(nf_ui *ui, nf_hint hint)
{
    return fminf(nf_hint_width(ui, hint), styled_width(ui, hint, NF_CAPS_JOINED));
}

// Fills in each hint's width, giving up the longest keys until all fit. Returns the room left over.
static float share_row(nf_ui *ui, float room, const nf_hint *hints, size_t count, float *widths)
{
    const float gaps = MIN_HINT_GAP * (float)(count - 1);
    for (size_t i = 0; i < count; i++) {
        widths[i] = nf_hint_width(ui, hints[i]);
        room -= widths[i];
    }
    const bool is_tight = room < gaps;
    for (size_t i = 0; i < count && is_tight; i++) {
        room += widths[i] - narrowest_with_key(ui, hints[i]);
        widths[i] = narrowest_with_key(ui, hints[i]);
    }
    for (size_t hidden = 0; hidden < count && room < gaps; hidden++) {
        size_t longest = 0;
        float most_saved = 0;
        for (size_t i = 0; i < count; i++) {
            const float saved = widths[i] - styled_width(ui, hints[i], NF_CAPS_HIDDEN);
            longest = saved > most_saved ? i : longest;
            most_saved = fmaxf(saved, most_saved);
        }
        widths[longest] -= most_saved;
        room += most_saved;
    }
    return room;
}

void nf_hints(nf_ui *ui, nf_rect *row, const nf_hint *hints, size_t count)
{
    enum { MAX_HINTS = 12 };
    float widths[MAX_HINTS];
    count = NF_MIN(count, MAX_HINTS);
    const float spare = share_row(ui, row->w, hints, count, widths);
    const float gap = NF_CLAMP(spare / (float)count, MIN_HINT_GAP, MAX_HINT_GAP);
    for (size_t i = 0; i < count; i++) {
        nf_hint_draw(ui, nf_cut_left(row, widths[i]), hints[i]);
        nf_cut_left(row, gap);
    }
}

// How many of the hints fit in `room` with their keys.
static size_t count_fitting(nf_ui *ui, float room, const nf_hint *hints, size_t count, float gap)
{
    for (size_t i = 0; i < count; i++) {
        room -= narrowest_with_key(ui, hints[i]);
        if (room < 0) {
            return i;
        }
        room -= gap;
    }
    return count;
}

void nf_footer(nf_ui *ui, nf_rect *page, const nf_hint *hints, size_t count)
{
    nf_rect footer = nf_cut_bottom(page, 68);
    if (count < 2 || count_fitting(ui, footer.w, hints, count, MIN_HINT_GAP) == count) {
        footer = nf_rect_inset(footer, 0, 14);
        nf_hints(ui, &footer, hints, count);
        return;
    }
    const size_t fitting = count_fitting(ui, footer.w, hints, count, MAX_HINT_GAP);
    const size_t first_line = NF_MAX(fitting, count / 2);
    footer = nf_rect_inset(footer, 0, 5);
    nf_rect top = nf_cut_top(&footer, footer.h / 2);
    nf_hints(ui, &top, hints, first_line);
    nf_hints(ui, &footer, hints + first_line, count - first_line);
}

// ---- Buttons

static nf_color button_color(const nf_ui *ui, bool is_lit, bool is_hot)
{
    return nf_color_mix(is_lit ? ui->accent : NF_HIGHLIGHT, NF_TEXT, is_hot ? 0.14F : 0);
}

static void draw_chip(nf_ui *ui, nf_rect area, nf_hint hint, bool on, bool shows_key)
{
    const bool hot = make_clickable(ui, area, hint);
    nf_style style = {15, NF_MEDIUM, on ? NF_BACKDROP : NF_TEXT, NF_CENTRE, false};
    const nf_caps caps = shows_key ? fit_caps(ui, hint, style, area.w - 8) : (nf_caps){0};
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS, button_color(ui, on, hot));
    if (caps.count > 0) {
        style.align = NF_LEFT;
        nf_cut_left(&area, 7);
        nf_caps_draw(ui, &area, &caps, on ? NF_BACKDROP : NF_TEXT_DIM);
        nf_cut_left(&area, 1);
    }
    nf_canvas_text(ui->canvas, area, style, hint.label);
}

void nf_chip(nf_ui *ui, nf_rect area, nf_hint hint, bool on)
{
    draw_chip(ui, area, hint, on, true);
}

void nf_plain_chip(nf_ui *ui, nf_rect area, nf_hint hint)
{
    draw_chip(ui, area, hint, false, false);
}

void nf_button(nf_ui *ui, nf_rect area, nf_hint hint, bool primary)
{
    const bool hot = make_clickable(ui, area, hint);
    const nf_style style = {17, NF_BOLD, primary ? NF_BACKDROP : NF_TEXT, NF_LEFT, false};
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS, button_color(ui, primary, hot));
    nf_rect inside = nf_rect_inset(area, 18, 0);
    const nf_caps caps = fit_caps(ui, hint, style, inside.w + CAP_GAP);
    if (caps.count > 0) {
        nf_rect right = nf_cut_right(&inside, nf_caps_width(ui, &caps) - CAP_GAP);
        nf_caps_draw(ui, &right, &caps, primary ? NF_BACKDROP : NF_TEXT_DIM);
    }
    nf_canvas_text(ui->canvas, inside, style, hint.label);
}
