#include "ui/toasts.h"

#include "os/path.h"

#define LIFE_BAR_ROOM 48.0F
#define FADE_US (200 * NF_MS)
#define READING_US_PER_BYTE (40 * NF_MS)
#define EDGE_GAP 16.0F
#define MIN_WIDTH 220.0F // Beside the lanes.

static void describe(const nf_problem *problem, char *out, size_t size)
{
    const char *name = nf_path_name(problem->file);
    if (problem->line > 0) {
        snprintf(out, size, "%s, line %d: %s", name, problem->line, problem->message);
    } else if (strcmp(name, NF_NO_FILE) != 0) {
        snprintf(out, size, "%s: %s", name, problem->message);
    } else {
        snprintf(out, size, "%s", problem->message);
        out[0] = nf_upper(out[0]);
    }
}

// Draws from the top of `box`, and returns the height that it took.
static float draw_message(nf_ui *ui, nf_rect box, const char *text, nf_color color, float shown)
{
    const nf_rect text_area = {box.x + 26, box.y + 12, box.w - 40, 12 * 21};
    box.h = nf_canvas_paragraph(ui->canvas, text_area, nf_with_color(NF_NOTE_TEXT, (nf_color){0}),
                                text) +
            24;
    nf_canvas_panel(ui->canvas, box, NF_SMALL_RADIUS, nf_faded(NF_RAISED, shown));
    nf_canvas_panel(ui->canvas, (nf_rect){box.x + 10, box.y + 12, 4, box.h - 24}, 2,
                    nf_faded(color, shown));
    nf_canvas_paragraph(ui->canvas, text_area,
                        nf_with_color(NF_NOTE_TEXT, nf_faded(NF_TEXT, shown)), text);
    return box.h;
}

void nf_toasts_add(nf_toasts *toasts, const nf_problem *problem, nf_color color, int64_t now_us)
{
    nf_toast *toast = &(nf_toast){0};
    describe(problem, toast->text, sizeof toast->text);
    toast->color = color;
    toast->from_us = now_us;
    toast->until_us = now_us + 3 * NF_SECOND + (int64_t)strlen(toast->text) * READING_US_PER_BYTE;
    size_t replaced = 0; // Replaces the same message if it is showing, and else the oldest.
    while (replaced < NF_MAX_TOASTS - 1 && strcmp(toasts->items[replaced].text, toast->text) != 0) {
        replaced++;
    }
    memmove(toasts->items + 1, toasts->items, replaced * sizeof *toast);
    toasts->items[0] = *toast;
}

void nf_toasts_set_progress(nf_toasts *toasts, const char *text, int64_t now_us)
{
    size_t at = 0;
    while (at < NF_MAX_TOASTS && !toasts->items[at].is_progress) {
        at++;
    }
    if (at == NF_MAX_TOASTS && text) {
        memmove(toasts->items + 1, toasts->items, (NF_MAX_TOASTS - 1) * sizeof *toasts->items);
        toasts->items[0] = (nf_toast){.color = NF_ACCENT, .from_us = now_us, .is_progress = true};
        at = 0;
    }
    if (text) {
        snprintf(toasts->items[at].text, sizeof toasts->items[at].text, "%s", text);
        toasts->items[at].until_us = now_us + NF_SECOND;
    } else if (at < NF_MAX_TOASTS) {
        toasts->items[at] = (nf_toast){0};
    }
}

bool nf_toasts_showing(const nf_toasts *toasts, int64_t now_us)
{
    for (int i = 0; i < NF_MAX_TOASTS; i++) {
        if (now_us < toasts->items[i].until_us) {
            return true;
        }
    }
    return false;
}

// The wider of the strips beside the lanes, or the right one if that will do.
static nf_rect beside_lanes(const nf_ui *ui)
{
    const float edge = ui->lanes.x + ui->lanes.w;
    const nf_rect left = nf_rect_inset((nf_rect){0, 0, ui->lanes.x, 0}, EDGE_GAP, 0);
    const nf_rect right = nf_rect_inset((nf_rect){edge, 0, ui->bounds.w - edge, 0}, EDGE_GAP, 0);
    return right.w >= fminf(MIN_WIDTH, left.w) ? right : left;
}

bool nf_toasts_have_room(const nf_ui *ui)
{
    return ui->lanes.h <= 0 || beside_lanes(ui).w >= MIN_WIDTH;
}

void nf_toasts_hold(nf_toasts *toasts, int64_t now_us)
{
    for (nf_toast *toast = toasts->items; toast < toasts->items + NF_MAX_TOASTS; toast++) {
        if (toast->until_us > now_us && !toast->is_progress) {
            toast->until_us += now_us - toast->from_us;
            toast->from_us = now_us;
        }
    }
}

static nf_rect column_of(const nf_ui *ui, float margin)
{
    const float width = NF_CLAMP(ui->bounds.w / 2 - 220, 280, 420);
    if (ui->lanes.h <= 0 || !nf_toasts_have_room(ui)) {
        return (nf_rect){ui->bounds.w - margin - EDGE_GAP - width, 0, width, 0};
    }
    nf_rect strip = beside_lanes(ui);
    const float clear_of_life_bar = fmaxf(strip.w - LIFE_BAR_ROOM, MIN_WIDTH);
    return (strip.x < ui->lanes.x ? nf_cut_left : nf_cut_right)(&strip,
                                                                fminf(width, clear_of_life_bar));
}

void nf_toasts_draw(const nf_toasts *toasts, nf_ui *ui, float margin, bool at_top)
{
    const nf_rect column = column_of(ui, margin);
    const float slide = column.x < ui->lanes.x ? -24.0F : 24.0F; // In from the window's edge.
    float edge = at_top ? EDGE_GAP : ui->bounds.h - 92;          // Clear of the footer.
    for (const nf_toast *toast = toasts->items; toast < toasts->items + NF_MAX_TOASTS; toast++) {
        float shown = fminf(nf_ease(ui->now_us - toast->from_us, FADE_US),
                            nf_ease(toast->until_us - ui->now_us, FADE_US));
        if (shown <= 0) {
            continue;
        }
        nf_rect box = nf_rect_moved(column, ui->reduce_motion ? 0 : slide * (1 - shown), 0);
        const float height = draw_message(ui, box, toast->text, NF_TEXT, 0);
        box.y = at_top ? edge : edge - height;
        draw_message(ui, box, toast->text, toast->color, shown);
        edge += at_top ? height + 8 : -height - 8;
    }
}

nf_error_banner nf_error_banner_of(const nf_problem *problem)
{
    nf_error_banner banner = {.is_warning = problem->severity == NF_WARNING};
    describe(problem, banner.text, sizeof banner.text);
    return banner;
}

nf_error_banner nf_error_banner_of_all(const nf_problems *problems)
{
    const size_t count = problems->counts[NF_WARNING] + problems->counts[NF_ERROR];
    nf_error_banner banner =
        count > 0 ? nf_error_banner_of(nf_problems_worst(problems)) : (nf_error_banner){0};
    const size_t size = strlen(banner.text);
    if (count > 1) {
        snprintf(banner.text + size, sizeof banner.text - size, " (and %zu more)", count - 1);
    }
    return banner;
}

void nf_error_banner_draw(const nf_error_banner *banner, nf_ui *ui)
{
    if (*banner->text) {
        const nf_rect text_area = {NF_MARGIN, 5, ui->bounds.w - 2 * NF_MARGIN, 3 * 22};
        const float height = nf_canvas_paragraph(
            ui->canvas, text_area, nf_with_color(NF_NOTE_TEXT, (nf_color){0}), banner->text);
        nf_canvas_fill(ui->canvas, (nf_rect){0, 0, ui->bounds.w, height + 10},
                       banner->is_warning ? NF_GOLD : NF_RED);
        nf_canvas_paragraph(ui->canvas, text_area, nf_with_color(NF_NOTE_TEXT, NF_INSET),
                            banner->text);
    }
}
