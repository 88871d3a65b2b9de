#include "screens/shortcuts/shortcuts_list.h"

#define MAX_WIDTH 1040.0F
#define LINE_HEIGHT 42.0F
#define LABEL_WIDTH 290.0F
#define CELL_GAP 6.0F
#define MIN_CELL_WIDTH 44.0F

typedef struct layout {
    nf_rect header, list, help, footer;
} layout;

static layout lay_out(const nf_ui *ui)
{
    layout l;
    nf_rect page = nf_page(ui);
    page = nf_rect_centred(page, fminf(page.w, MAX_WIDTH), page.h);
    nf_cut_top(&page, 24);
    l.header = nf_cut_top(&page, 60);
    l.footer = nf_cut_bottom(&page, 68);
    l.help = nf_cut_bottom(&page, 78);
    l.list = page;
    return l;
}

nf_shortcuts_list nf_shortcuts_list_make(const nf_bindings *bindings)
{
    nf_shortcuts_list list = {.bindings = bindings, .row = 1};
    for (int row = 1; row <= NF_RESET_ALL_ROW; row++) {
        if (row == NF_RESET_ALL_ROW || nf_action_describe(row)->section) {
            list.lines[list.line_count++] = -row;
        }
        list.lines[list.line_count++] = row;
    }
    return list;
}

int nf_shortcuts_list_last_slot(const nf_shortcuts_list *list, int row)
{
    return row == NF_RESET_ALL_ROW
               ? 0
               : NF_MIN(nf_bindings_count(list->bindings, row), NF_MAX_COMBOS - 1);
}

static int selected_line(const nf_shortcuts_list *list)
{
    int line = 0;
    while (list->lines[line] != list->row) {
        line++;
    }
    return line;
}

static void scroll_to(nf_shortcuts_list *list, const nf_ui *ui, float wanted, int64_t wall_us)
{
    const float max = LINE_HEIGHT * (float)list->line_count - lay_out(ui).list.h;
    nf_tween_to(&list->scroll, fmaxf(0, fminf(wanted, max)), wall_us);
}

void nf_shortcuts_list_scroll_to_row(nf_shortcuts_list *list, const nf_ui *ui, int64_t wall_us)
{
    nf_tween_to_row(&list->scroll, selected_line(list), list->line_count, LINE_HEIGHT,
                    lay_out(ui).list.h, wall_us);
}

void nf_shortcuts_list_scroll_to_heading(nf_shortcuts_list *list, const nf_ui *ui, int64_t wall_us)
{
    scroll_to(list, ui, LINE_HEIGHT * (float)(selected_line(list) - 1), wall_us);
}

void nf_shortcuts_list_scroll_by(nf_shortcuts_list *list, const nf_ui *ui, int lines,
                                 int64_t wall_us)
{
    scroll_to(list, ui, list->scroll.to + LINE_HEIGHT * (float)lines, wall_us);
}

// ---- Rows

typedef struct cell {
    nf_short_text text;
    float width;
} cell;

static nf_style cell_style(nf_color color)
{
    return (nf_style){14, NF_MEDIUM, color, NF_CENTRE, false};
}

static cell cell_at(const nf_shortcuts_list *list, nf_ui *ui, nf_action action, int slot)
{
    const nf_key_combo combo = list->bindings->combos[action][slot];
    const bool is_selected = list->row == (int)action && list->slot == slot;
    cell c = {.text = nf_key_combo_label(combo)};
    if (is_selected && list->is_waiting) {
        c.text = (nf_short_text){"Press a key…"};
    } else if (!combo) {
        c.text = slot == 0 ? (nf_short_text){"No key"} : (nf_short_text){"+"};
    }
    c.width = fmaxf(MIN_CELL_WIDTH,
                    nf_canvas_text_width(ui->canvas, cell_style(NF_TEXT), c.text.text) + 24);
    return c;
}

static void draw_cell(const nf_shortcuts_list *list, nf_ui *ui, nf_rect box, nf_action action,
                      int slot, const char *text)
{
    const nf_key_combo combo = list->bindings->combos[action][slot];
    const bool hot = nf_ui_clickable(ui, box, slot, (int)action);
    nf_color ink = combo & NF_PAD ? NF_TEXT_DIM : NF_TEXT;
    if (list->row == (int)action && list->slot == slot) {
        nf_canvas_panel(ui->canvas, box, 7, list->is_waiting ? NF_GOLD : ui->accent);
        ink = NF_BACKDROP;
    } else if (combo || hot) {
        nf_canvas_panel(ui->canvas, box, 7, nf_faded(NF_TRACK, hot ? 1 : 0.6F));
    } else {
        nf_canvas_outline(ui->canvas, box, 7, 1, nf_faded(NF_TRACK, 0.8F));
        ink = slot == 0 ? NF_ORANGE : NF_TEXT_FAINT;
    }
    nf_canvas_text(ui->canvas, box, cell_style(ink), text);
}

// If there are too many to fit, those nearest the selected one are shown.
static void draw_cells(const nf_shortcuts_list *list, nf_ui *ui, nf_rect area, nf_action action)
{
    const int last = nf_shortcuts_list_last_slot(list, (int)action);
    const nf_rect more = nf_cut_right(&area, 16);
    cell cells[NF_MAX_COMBOS] = {0};
    for (int slot = 0; slot <= last; slot++) {
        cells[slot] = cell_at(list, ui, action, slot);
    }
    int first = list->row == (int)action ? list->slot : 0;
    float used = cells[first].width;
    while (first > 0 && used + CELL_GAP + cells[first - 1].width <= area.w) {
        used += CELL_GAP + cells[--first].width;
    }
    int slot = first;
    for (; slot <= last && cells[slot].width <= area.w; slot++) {
        draw_cell(list, ui, nf_cut_left(&area, cells[slot].width), action, slot,
                  cells[slot].text.text);
        nf_cut_left(&area, CELL_GAP);
    }
    if (first > 0 || slot <= last) {
        nf_canvas_text(ui->canvas, more, nf_aligned(NF_NOTE_TEXT, NF_RIGHT), "…");
    }
}

static void draw_line(const void *context, nf_ui *ui, nf_rect area, int line)
{
    const nf_shortcuts_list *list = context;
    const int row = abs(list->lines[line]);
    const bool is_reset_all = row == NF_RESET_ALL_ROW;
    if (list->lines[line] < 0) {
        nf_canvas_text(ui->canvas, nf_rect_inset(nf_cut_bottom(&area, 26), 18, 0),
                       nf_with_color(NF_LABEL_TEXT, ui->accent),
                       is_reset_all ? "Defaults" : nf_action_section(row));
        return;
    }
    nf_row(ui, area, row == list->row, NF_SHORTCUTS_ROW, row);
    area = nf_rect_inset(area, 18, 5);
    if (is_reset_all) {
        nf_canvas_text(ui->canvas, area, NF_BODY_TEXT, "Reset all shortcuts…");
        return;
    }
    nf_canvas_text(ui->canvas, nf_cut_left(&area, LABEL_WIDTH), NF_BODY_TEXT,
                   nf_action_describe(row)->label);
    nf_canvas_text(ui->canvas, nf_cut_right(&area, 64),
                   nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_GOLD), NF_RIGHT),
                   nf_bindings_is_default(list->bindings, row) ? "" : "Changed");
    draw_cells(list, ui, area, row);
}

// ---- The page

static void format_advice(const nf_shortcuts_list *list, char *out, size_t size)
{
    if (list->row == NF_RESET_ALL_ROW) {
        snprintf(out, size, "Puts every shortcut back to its default. Lane keys stay as they are.");
        return;
    }
    const nf_action_spec *spec = nf_action_describe(list->row);
    if (list->is_waiting) {
        snprintf(out, size,
                 "Press the key or the pad's button for \"%s\". Hold Ctrl, Shift or Alt "
                 "with a key if you like.",
                 spec->label);
        return;
    }
    size_t length = (size_t)snprintf(out, size, "%s: %s. By default:", nf_action_section(list->row),
                                     spec->label);
    for (int slot = 0; slot < NF_MAX_COMBOS && spec->defaults[slot] && length < size; slot++) {
        length += (size_t)snprintf(out + length, size - length, "%s %s", slot ? "," : "",
                                   nf_key_combo_label(spec->defaults[slot]).text);
    }
}

static void draw_help(const nf_shortcuts_list *list, nf_ui *ui, nf_rect area)
{
    if (list->message.count > 0) {
        nf_draw_help_text(ui, area, list->is_warning ? NF_GOLD : NF_GREEN, list->message.items);
        return;
    }
    char advice[256];
    format_advice(list, advice, sizeof advice);
    nf_draw_help_text(ui, area, list->is_waiting ? NF_TEXT : NF_TEXT_DIM, advice);
}

static void draw_footer(const nf_shortcuts_list *list, nf_ui *ui, nf_rect area)
{
    static const nf_hint waiting[] = {NF_HINT(CANCEL_BINDING, "Cancel")};
    static const nf_hint on_reset_all[] = {NF_HINT(BACK, "Back"), NF_HINT(CONFIRM, "Reset all")};
    if (list->is_waiting) {
        // Any key would be bound now, so this is for the mouse, which has no other way to pick one.
        if (list->bindings->combos[list->row][list->slot]) {
            nf_plain_chip(ui, nf_rect_inset(nf_cut_right(&area, 140), 0, 18),
                          (nf_hint)NF_HINT(SHORTCUTS_CLEAR, "Clear this key"));
        }
        nf_footer(ui, &area, waiting, NF_COUNT(waiting));
    } else if (list->row == NF_RESET_ALL_ROW) {
        nf_footer(ui, &area, on_reset_all, NF_COUNT(on_reset_all));
    } else {
        const bool adds = !list->bindings->combos[list->row][list->slot];
        const nf_hint hints[] = {NF_HINT(BACK, "Back"),
                                 NF_HINT(CONFIRM, adds ? "Add" : "Change"),
                                 NF_HINT_PAIR(LEFT, RIGHT, "Key"),
                                 NF_HINT(NEXT, "Section"),
                                 NF_HINT(SHORTCUTS_CLEAR, "Clear"),
                                 NF_HINT(SHORTCUTS_RESET, "Reset"),
                                 NF_HINT(SHORTCUTS_RESET_ALL, "Reset all")};
        nf_footer(ui, &area, hints, NF_COUNT(hints));
    }
}

void nf_shortcuts_list_draw(const nf_shortcuts_list *list, nf_ui *ui)
{
    const layout l = lay_out(ui);
    nf_canvas_text(ui->canvas, l.header, NF_TITLE_TEXT, "Shortcuts");
    nf_canvas_text(ui->canvas, l.header, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                   "Changes are saved as you make them");
    nf_list_draw(ui, (nf_list){l.list, &list->scroll, (size_t)list->line_count, LINE_HEIGHT,
                               draw_line, list});
    draw_help(list, ui, l.help);
    draw_footer(list, ui, l.footer);
    nf_dialog_draw(&list->dialog, ui);
}
