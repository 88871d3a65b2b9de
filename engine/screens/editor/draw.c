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
    char rate[16];
    snprintf(rate, sizeof rate, "%g×", playback->rate);
    nf_chip(ui, nf_cut_right(&area, 132), (nf_hint)NF_HINT(EDITOR_SAVE, "Save"), !is_saved);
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
        nf_chip(ui, nf_cut_left(&area, width - (i ? 7.5F : -6.0F)), tools[tool],
                tool == editor->tool);
        nf_cut_left(&area, 5);
    }
}

static const char *back_label(const nf_editor *editor)
{
    if (editor->playback.clock.is_running) {
        return "Stop";
    }
    return editor->selection.count > 0 ? "Deselect" : "Leave";
}

static void draw_footer(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_hint typing[] = {NF_HINT(CONFIRM, "Done"), NF_HINT(NEXT, "Next"),
                              NF_HINT(BACK, "Cancel")};
    const nf_hint usual[] = {NF_HINT(EDITOR_HELP, "All keys"),
                             NF_HINT(EDITOR_TEST_PLAY, "Test play"), NF_HINT(EDITOR_UNDO, "Undo"),
                             NF_HINT(BACK, back_label(editor))};
    const bool is_typing = editor->property != NF_NO_PROPERTY;
    if (is_typing) {
        nf_cut_right(&area, 8 + nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                                               nf_properties[editor->property].help));
        nf_hints(ui, &area, typing, NF_COUNT(typing));
        return;
    }
    nf_canvas_text(ui->canvas, nf_cut_right(&area, 110), nf_tabular(NF_BODY_TEXT, NF_RIGHT),
                   nf_format_clock(editor->cursor.us).text);
    nf_canvas_textf(ui->canvas, nf_cut_right(&area, 130), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                    chart->tempo.count ? "Beat %.2f" : "No tempo",
                    nf_grid_beat(chart, editor->cursor));
    if (editor->selection.count > 0) {
        nf_cut_right(
            &area, 8 + nf_canvas_textf(ui->canvas, area,
                                       nf_tabular(nf_with_color(NF_NOTE_TEXT, NF_ACCENT), NF_RIGHT),
                                       "%zu selected", editor->selection.count));
    }
    nf_hints(ui, &area, usual, NF_COUNT(usual));
}

void nf_editor_draw(const void *state, nf_ui *ui)
{
    const nf_editor *editor = state;
    const nf_editor_layout layout = nf_editor_lay_out(editor);
    nf_editor_draw_timeline(editor, ui, &layout);
    draw_header(editor, ui, layout.header);
    draw_tools(editor, ui, layout.tools);
    nf_editor_draw_panel(editor, ui, layout.panel);
    draw_footer(editor, ui, layout.footer);
    nf_error_banner_draw(&editor->error_banner, ui);
    if (editor->help_since_us) {
        nf_editor_draw_help(ui, editor->help_since_us);
    }
    nf_dialog_draw(&editor->dialog, ui);
}
