// Draws the editor's header, toolbar and footer.
#include "screens/editor/editor.h"

#include "os/path.h"
#include "screens/editor/help.h"

static const char *save_status(const nf_document *document, bool is_saved)
{
    if (document->changed_on_disk) {
        return "Changed outside · ";
    }
    if (document->is_deleted) {
        return "Deleted outside · ";
    }
    return is_saved ? "" : "Unsaved · ";
}

static void draw_header(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_document *document = editor->document;
    const nf_playback *playback = &editor->playback;
    const bool is_saved = nf_document_is_saved(document);
    const bool is_wide = area.w > 1100;
    char rate[16];
    snprintf(rate, sizeof rate, "%g×", playback->rate);
    nf_chip(ui, nf_cut_right(&area, is_wide ? 138 : 72), (nf_hint)NF_HINT(EDITOR_EXPORT, "Export"),
            false);
    nf_cut_right(&area, 6);
    nf_chip(ui, nf_cut_right(&area, is_wide ? 122 : 62), (nf_hint)NF_HINT(EDITOR_SAVE, "Save"),
            !is_saved);
    nf_cut_right(&area, 18);
    nf_chip(ui, nf_cut_right(&area, 88), (nf_hint)NF_HINT(EDITOR_TICKS, "Ticks"),
            playback->has_ticks);
    nf_cut_right(&area, 6);
    nf_chip(ui, nf_cut_right(&area, 134), (nf_hint)NF_HINT(EDITOR_METRONOME, "Metronome"),
            playback->has_metronome);
    nf_cut_right(&area, 10);
    nf_stepper(ui, nf_cut_right(&area, 88), rate, playback->rate != 1, NF_EDITOR_RATE, 0);
    nf_cut_right(&area, 10);
    nf_chip(ui, nf_cut_right(&area, 116),
            (nf_hint)NF_HINT(EDITOR_PLAY, playback->clock.is_running ? "Stop" : "Play"),
            playback->clock.is_running);
    nf_cut_right(&area, 18);
    const nf_chart *chart = nf_editor_chart(editor);
    const char *title = nf_chart_text(chart, NF_TITLE);
    const char *name = nf_path_name(document->path);
    nf_rect line = nf_cut_top(&area, 22);
    nf_cut_left(&line,
                10 + nf_canvas_text(ui->canvas, line, NF_HEADING_TEXT, *title ? title : name));
    nf_canvas_text(ui->canvas, line, nf_with_color(NF_NOTE_TEXT, NF_ACCENT),
                   line.w > 40 ? nf_chart_text(chart, NF_DIFFICULTY) : "");
    nf_canvas_textf(
        ui->canvas, area,
        nf_with_color(NF_LABEL_TEXT, document->changed_on_disk ? NF_GOLD : NF_TEXT_FAINT),
        "%s%s · %zu note%s", save_status(document, is_saved), name, chart->notes.count,
        chart->notes.count == 1 ? "" : "s");
}

static void draw_tools(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    static const nf_hint tools[] = {
        NF_HINT(EDITOR_TOOL_TAP, "Tap"),   NF_HINT(EDITOR_TOOL_HOLD, "Hold"),
        NF_HINT(EDITOR_TOOL_ROLL, "Roll"), NF_HINT(EDITOR_TOOL_MINE, "Mine"),
        NF_HINT(EDITOR_TOOL_LIFT, "Lift"), NF_HINT(EDITOR_TOOL_SELECT, "Select")};
    char snap[16];
    snprintf(snap, sizeof snap, editor->snap ? "1/%d beat" : "%d beat", nf_snaps[editor->snap]);
    area = nf_rect_inset(area, 0, 4);
    nf_rect stepper = nf_cut_right(&area, 116);
    nf_stepper(ui, stepper, snap, true, NF_EDITOR_SNAP, 0);
    nf_canvas_panel(ui->canvas, nf_rect_centred(nf_cut_bottom(&stepper, 4), 36, 3), 1.5F,
                    nf_snap_color(editor->snap));
    const float width = fminf((area.w - 4) / 6, 108);
    for (int i = 0; i < (int)NF_COUNT(tools); i++) {
        const int tool = (i + NF_SELECT_TOOL) % (int)NF_COUNT(tools);
        nf_chip(ui, nf_cut_left(&area, width - (i ? 7.5F : -10.0F)), tools[tool],
                tool == editor->tool);
        nf_cut_left(&area, 5);
    }
}

static const char *back_label(const nf_editor *editor)
{
    if (editor->playback.clock.is_running) {
        return "Stop";
    }
    return editor->selection.count > 0 || nf_passage_has_length(editor->passage) ? "Deselect"
                                                                                 : "Leave";
}

static void draw_typing_footer(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const bool goes = editor->property == NF_PROPERTY_GO_TO;
    const char *confirm = editor->property == NF_PROPERTY_RATING ? "Draft" : "Done";
    const nf_hint hints[] = {NF_HINT(CONFIRM, goes ? "Go there" : confirm), NF_HINT(BACK, "Cancel"),
                             NF_HINT(NEXT, "Next")};
    if (goes) {
        nf_text_box_draw(&editor->box, ui, nf_rect_inset(nf_cut_right(&area, 200), 0, 9));
        nf_cut_right(&area, 14);
    }
    nf_cut_right(&area, 8 + nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                                           nf_properties[editor->property].help));
    nf_hints(ui, &area, hints, NF_COUNT(hints) - goes);
}

static void draw_selection_size(const nf_editor *editor, nf_ui *ui, nf_rect *area)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_style style = nf_tabular(nf_with_color(NF_NOTE_TEXT, NF_ACCENT), NF_RIGHT);
    const size_t count = editor->selection.count;
    if (count > 0) {
        nf_cut_right(area, 14 + nf_canvas_textf(ui->canvas, *area, style, "%zu selected", count));
    }
    if (nf_passage_has_length(editor->passage)) {
        const double beats =
            nf_grid_beat(chart, editor->passage.until) - nf_grid_beat(chart, editor->passage.from);
        nf_cut_right(area, 8 + nf_canvas_textf(ui->canvas, *area, style, "%.5g beat%s", beats,
                                               beats == 1 ? "" : "s"));
    }
}

static void draw_footer(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_hint hints[] = {NF_HINT(EDITOR_HELP, "All keys"),
                             NF_HINT(EDITOR_TEST_PLAY, "Test play"), NF_HINT(EDITOR_UNDO, "Undo"),
                             NF_HINT(BACK, back_label(editor)), NF_HINT(EDITOR_GO_TO, "Go to")};
    const nf_rect clock = nf_cut_right(&area, 100);
    const bool hot = nf_ui_clickable(ui, clock, NF_AREA_ACTION, NF_ACTION_EDITOR_GO_TO);
    nf_canvas_text(ui->canvas, clock,
                   nf_tabular(nf_with_color(NF_BODY_TEXT, hot ? NF_ACCENT : NF_TEXT), NF_RIGHT),
                   nf_format_clock(editor->cursor.us).text);
    nf_canvas_textf(ui->canvas, nf_cut_right(&area, 120), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                    chart->tempo.count ? "Beat %.2f" : "No tempo",
                    nf_grid_beat(chart, editor->cursor));
    draw_selection_size(editor, ui, &area);
    nf_hints(ui, &area, hints, NF_COUNT(hints) - (area.w < 640));
}

void nf_editor_draw(const void *state, nf_ui *ui)
{
    const nf_editor *editor = state;
    const nf_editor_layout layout = nf_editor_lay_out(editor);
    nf_editor_draw_timeline(editor, ui, &layout);
    draw_header(editor, ui, layout.header);
    draw_tools(editor, ui, layout.tools);
    nf_editor_draw_panel(editor, ui, layout.panel);
    (editor->property == NF_NO_PROPERTY ? draw_footer : draw_typing_footer)(editor, ui,
                                                                            layout.footer);
    nf_error_banner_draw(&editor->error_banner, ui);
    if (editor->help_since_us) {
        nf_editor_draw_help(ui, editor->help_page, editor->help_since_us);
    }
    nf_editor_draw_task(editor, ui);
    nf_editor_draw_report(editor, ui);
    nf_dialog_draw(&editor->dialog, ui);
}
