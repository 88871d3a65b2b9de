// The frame round the timeline: header, tools, footer and help.
#include "screens/editor/editor.h"

#include "os/path.h"

#define HELP_ROW 31.0F

static void draw_header(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_document *document = editor->document;
    const nf_playback *playback = &editor->playback;
    const bool is_saved = nf_document_is_saved(document);
    char rate[16];
    snprintf(rate, sizeof rate, "%g×", playback->rate);
    nf_chip(ui, nf_cut_right(&area, 132), (nf_hint){"Ctrl S", "Save", NF_WITH_CTRL | SDLK_s},
            !is_saved);
    nf_cut_right(&area, 18);
    nf_chip(ui, nf_cut_right(&area, 88), (nf_hint){"F8", "Ticks", SDLK_F8}, playback->has_ticks);
    nf_cut_right(&area, 6);
    nf_chip(ui, nf_cut_right(&area, 134), (nf_hint){"F7", "Metronome", SDLK_F7},
            playback->has_metronome);
    nf_cut_right(&area, 10);
    nf_stepper(ui, nf_cut_right(&area, 88), rate, playback->rate != 1, NF_EDITOR_RATE, 0);
    nf_cut_right(&area, 10);
    nf_chip(ui, nf_cut_right(&area, 116),
            (nf_hint){"Enter", playback->clock.is_running ? "Stop" : "Play", SDLK_RETURN},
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
        "%s%s · %zu note%s",
        document->changed_on_disk ? "Changed outside · "
        : document->is_deleted    ? "Deleted outside · "
        : is_saved                ? ""
                                  : "Unsaved · ",
        name, chart->notes.count, chart->notes.count == 1 ? "" : "s");
}

static void draw_tools(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    static const nf_hint tools[] = {{"W", "Tap", SDLK_w},  {"E", "Hold", SDLK_e},
                                    {"R", "Roll", SDLK_r}, {"T", "Mine", SDLK_t},
                                    {"Y", "Lift", SDLK_y}, {"Q", "Select", SDLK_q}};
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

static void draw_footer(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_hint typing[] = {
        {"Enter", "Done", SDLK_RETURN}, {"Tab", "Next", 0}, {"Esc", "Cancel", SDLK_ESCAPE}};
    const nf_hint usual[] = {{"F1", "All keys", SDLK_F1},
                             {"F5", "Test play", SDLK_F5},
                             {"Ctrl Z", "Undo", NF_WITH_CTRL | SDLK_z},
                             {"Esc",
                              editor->playback.clock.is_running ? "Stop"
                              : editor->selection.count         ? "Deselect"
                                                                : "Leave",
                              SDLK_ESCAPE}};
    const bool is_typing = editor->property != NF_NO_PROPERTY;
    nf_hints(ui, &area, is_typing ? typing : usual, is_typing ? NF_COUNT(typing) : NF_COUNT(usual));
    if (is_typing) {
        nf_canvas_text(ui->canvas, area, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                       nf_properties[editor->property].help);
        return;
    }
    nf_canvas_text(ui->canvas, nf_cut_right(&area, 110), nf_tabular(NF_BODY_TEXT, NF_RIGHT),
                   nf_format_clock(editor->cursor.us).text);
    nf_canvas_textf(ui->canvas, nf_cut_right(&area, 130), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                    chart->tempo.count ? "Beat %.2f" : "No tempo",
                    nf_grid_beat(chart, editor->cursor));
    if (editor->selection.count > 0) {
        nf_canvas_textf(ui->canvas, area,
                        nf_tabular(nf_with_color(NF_NOTE_TEXT, NF_ACCENT), NF_RIGHT),
                        "%zu selected", editor->selection.count);
    }
}

// Two sections to a column.
static void draw_help(const nf_editor *editor, nf_ui *ui)
{
    nf_rect card = nf_draw_overlay(ui, 936, 600, editor->help_since_us);
    nf_ui_clickable(ui, ui->bounds, NF_ACTION_KEY, SDLK_F1);
    nf_rect top = nf_cut_top(&card, 36);
    nf_canvas_text(ui->canvas, top, NF_TITLE_TEXT, "Keys");
    nf_canvas_text(ui->canvas, top, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   "While the music plays, the lane keys tap notes in. Any key closes this.");
    const float width = card.w / 3;
    nf_rect column = {0};
    int sections = 0;
    for (const nf_editor_command *command = nf_editor_commands;
         command < nf_editor_commands + nf_editor_command_count; command++) {
        if (command->section) {
            column = sections++ % 2 ? column : nf_cut_left(&card, width);
            nf_cut_top(&column, 12);
            nf_canvas_text(ui->canvas, nf_cut_top(&column, 26),
                           nf_with_color(NF_LABEL_TEXT, NF_ACCENT), command->section);
        }
        if (command->label) {
            nf_hint_draw(ui, nf_cut_top(&column, HELP_ROW),
                         (nf_hint){command->keys, command->label, 0});
        }
    }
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
        draw_help(editor, ui);
    }
    nf_dialog_draw(&editor->dialog, ui);
}
