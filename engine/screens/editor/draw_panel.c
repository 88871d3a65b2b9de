// Draws the side panel: the song's properties, or its lint warnings.
#include "screens/editor/editor.h"

#define TABS_HEIGHT 46.0F
#define ROW_HEIGHT 29.0F
#define PADDING 14.0F

static void draw_detail(const nf_editor *editor, nf_ui *ui, nf_rect row, nf_property property)
{
    nf_short_text buffer;
    const char *value = nf_editor_property(editor, property, &buffer);
    const bool hot = nf_ui_clickable(ui, row, NF_EDITOR_PROPERTY, (int)property);
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 92), NF_NOTE_TEXT, nf_properties[property].label);
    row = nf_rect_inset(row, 0, 1.5F);
    if (editor->property == (int)property) {
        nf_text_box_draw(&editor->box, ui, row);
        return;
    }
    nf_canvas_panel(ui->canvas, row, 6, hot ? NF_RAISED : nf_faded(NF_INSET, 0.55F));
    nf_canvas_textf(ui->canvas, nf_rect_inset(row, 8, 0),
                    nf_with_color(NF_NOTE_TEXT, *value ? NF_TEXT : NF_TEXT_FAINT), "%.200s%s",
                    *value ? value : "–", *value ? nf_properties[property].unit : "");
}

static void draw_heading(const nf_editor *editor, nf_ui *ui, nf_rect *area, nf_property property)
{
    const nf_style style = nf_with_color(NF_LABEL_TEXT, NF_ACCENT);
    if (property == NF_PROPERTY_TEMPO) {
        nf_canvas_text(ui->canvas, nf_rect_inset(nf_cut_top(area, 34), 0, 2), style,
                       "From the cursor on");
    } else if (property == NF_PROPERTY_NAME) {
        char place[32];
        nf_rect row = nf_cut_top(area, 36);
        snprintf(place, sizeof place, "%d of %zu", editor->chart + 1,
                 editor->document->buffer.song.count);
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 92), style, "Difficulty");
        nf_stepper(ui, row, place, true, NF_EDITOR_CHART, 0);
    }
}

static void draw_details(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_hint buttons[] = {NF_HINT(EDITOR_NEW_CHART, "New"),
                               NF_HINT(EDITOR_DUPLICATE_CHART, "Duplicate"),
                               NF_HINT(EDITOR_REMOVE_CHART, "Remove")};
    for (nf_property property = 0; property < NF_PROPERTIES; property++) {
        draw_heading(editor, ui, &area, property);
        draw_detail(editor, ui, nf_cut_top(&area, ROW_HEIGHT), property);
    }
    nf_cut_top(&area, 8);
    nf_rect row = nf_cut_top(&area, 30);
    const float width = (row.w - 12) / 3;
    for (size_t i = 0; i < NF_COUNT(buttons); i++) {
        nf_plain_chip(ui, nf_cut_left(&row, width), buttons[i]);
        nf_cut_left(&row, 6);
    }
}

static void draw_warning(const void *context, nf_ui *ui, nf_rect row, int index)
{
    const nf_editor *editor = context;
    const nf_lint_warning *warning = &editor->warnings.items[index];
    nf_text words = {0};
    nf_lint_describe(warning, &words);
    words.items[0] = nf_upper(words.items[0]);
    nf_row(ui, row, index == editor->warning, NF_EDITOR_WARNING, index);
    row = nf_rect_inset(row, 10, 6);
    nf_canvas_textf(ui->canvas, nf_cut_top(&row, 22), nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                    "%s, lane %d", nf_format_clock(warning->time_us).text, warning->lane);
    nf_canvas_paragraph(ui->canvas, row, nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), words.items);
    free(words.items);
}

nf_rect nf_editor_warnings_view(nf_rect panel)
{
    nf_cut_top(&panel, TABS_HEIGHT);
    return nf_rect_inset(panel, PADDING, 8);
}

static void draw_warnings(const nf_editor *editor, nf_ui *ui, nf_rect view)
{
    if (*editor->playback.error.text) {
        nf_cut_top(&view,
                   12 + nf_canvas_paragraph(ui->canvas, view, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                                            editor->playback.error.text));
    } else if (editor->warnings.count == 0) {
        nf_canvas_paragraph(ui->canvas, view, NF_NOTE_TEXT,
                            "Nothing is wrong. Notes that are too close to hit, holds too short to "
                            "see and notes outside the music would be listed here.");
    }
    nf_list_draw(ui, (nf_list){view, &editor->warnings_scroll, editor->warnings.count,
                               NF_WARNING_ROW_HEIGHT, draw_warning, editor});
}

static void draw_tab(nf_ui *ui, nf_rect area, const char *label, nf_color color, int index,
                     bool is_open)
{
    const bool hot = nf_ui_clickable(ui, area, NF_EDITOR_TAB, index);
    nf_canvas_text(
        ui->canvas, area,
        nf_aligned(nf_with_color(NF_BODY_TEXT, nf_faded(color, is_open || hot ? 1 : 0.65F)),
                   NF_CENTRE),
        label);
    nf_canvas_fill(ui->canvas, nf_cut_bottom(&area, 2), is_open ? NF_ACCENT : NF_RAISED);
}

void nf_editor_draw_panel(const nf_editor *editor, nf_ui *ui, nf_rect panel)
{
    const size_t found = editor->warnings.count + (*editor->playback.error.text != '\0');
    char label[40];
    snprintf(label, sizeof label, found ? "Warnings · %zu" : "Warnings", found);
    nf_canvas_panel(ui->canvas, panel, NF_RADIUS, NF_PANEL);
    nf_rect tabs = nf_rect_inset((nf_rect){panel.x, panel.y, panel.w, TABS_HEIGHT}, PADDING, 2);
    draw_tab(ui, nf_cut_left(&tabs, tabs.w * 0.42F), "Song", NF_TEXT, 0, !editor->shows_warnings);
    draw_tab(ui, tabs, label, found ? NF_GOLD : NF_TEXT, 1, editor->shows_warnings);
    (editor->shows_warnings ? draw_warnings : draw_details)(editor, ui,
                                                            nf_editor_warnings_view(panel));
}
