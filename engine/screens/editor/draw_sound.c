// Draws the waveform or the spectrogram, and a beat line that is being dragged along it.
#include "screens/editor/editor.h"

#define MOVE_COLOR NF_GREEN // Neither the waveform nor the spectrogram has it.

enum { MAX_MOVED_LINES = 200 };

static void draw_waveform(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *l)
{
    const nf_rect area = l->waveform;
    const float row =
        ceilf(nf_canvas_scale(ui->canvas)) / nf_canvas_scale(ui->canvas); // Whole pixels.
    // Rows are aligned to song time and not to the screen, or the outline would shimmer as it
    // scrolls.
    const nf_time_span seen = nf_editor_in_view(editor, &l->lanes);
    const int64_t row_us = NF_MAX(nf_us(row / fabs(l->lanes.dist * editor->zoom)), 1);
    for (int layer = 0; layer < 2; layer++) {
        for (int64_t us = NF_MAX(seen.from_us, 0) / row_us * row_us; us < seen.until_us;
             us += row_us) {
            const nf_waveform_peak swing =
                nf_waveform_between(editor->playback.waveform, us, us + row_us + layer * 6 * NF_MS);
            const float y = (float)nf_editor_y(editor, &l->lanes, us + row_us / 2);
            const float width =
                (area.w - 8) * (layer ? fminf(swing.low, swing.whole) : swing.whole);
            nf_canvas_fill(ui->canvas, nf_rect_around(area.x + area.w / 2, y, width, row),
                           layer ? NF_RGB(0x6D63B8) : NF_RGB(0x2F6F94));
        }
    }
}

void nf_editor_draw_sound(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout)
{
    const nf_rect area = layout->waveform;
    if (area.w == 0) {
        return;
    }
    const bool hot = nf_ui_clickable(ui, area, NF_EDITOR_WAVEFORM, 0);
    if (editor->shows_spectrogram && editor->spectrogram.texture.w > 0) {
        nf_canvas_live_texture(ui->canvas, &editor->spectrogram.texture, area, (nf_rect){0});
    } else {
        nf_canvas_fill(ui->canvas, area, NF_INSET);
        if (editor->playback.waveform) {
            draw_waveform(editor, ui, layout);
        }
    }
    nf_moment beat;
    if (hot && !editor->gesture.kind && !editor->playback.clock.is_running &&
        nf_editor_beat_under_pointer(editor, &layout->lanes, &beat)) {
        const float y = (float)nf_editor_y(editor, &layout->lanes, beat.us);
        nf_canvas_hline(ui->canvas, (nf_rect){area.x, y - 1.5F, area.w, 3}, MOVE_COLOR);
        nf_canvas_panel(ui->canvas, nf_rect_around(area.x + area.w - 14, y, 24, 10), 5, MOVE_COLOR);
    }
}

static void draw_tag(nf_ui *ui, float x, float y, const char *text)
{
    const nf_style style = nf_tabular(nf_with_color(NF_LABEL_TEXT, NF_BACKDROP), NF_CENTRE);
    const nf_rect tag = {x, y - 11, nf_canvas_text_width(ui->canvas, style, text) + 16, 22};
    nf_canvas_panel(ui->canvas, tag, 6, MOVE_COLOR);
    nf_canvas_text(ui->canvas, tag, style, text);
}

void nf_editor_draw_moved_beat(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout)
{
    const nf_chart *moved = &editor->gesture.moved;
    const nf_edit *move = &editor->gesture.move;
    const nf_rect area = layout->waveform;
    if (moved->tempo.count == 0) {
        return;
    }
    const nf_time_span seen = nf_editor_in_view(editor, &layout->lanes);
    nf_moment line = nf_grid_step(moved, nf_moment_at(seen.from_us), 1, 1);
    for (int i = 0; i < MAX_MOVED_LINES && line.us < seen.until_us; i++) {
        const float y = (float)nf_editor_y(editor, &layout->lanes, line.us);
        const bool is_dragged = line.beat == move->at.beat;
        if (is_dragged || line.us != nf_chart_at_beat(nf_editor_chart(editor), line.beat).us) {
            nf_canvas_hline(ui->canvas,
                            (nf_rect){area.x, y - 0.5F, area.w + 40, is_dragged ? 2 : 1},
                            is_dragged ? NF_TEXT : MOVE_COLOR);
        }
        line = nf_grid_step(moved, line, 1, 1);
    }
    char text[80];
    snprintf(text, sizeof text, "%+.0f ms · %.2f BPM",
             1000 * (move->value - nf_seconds(move->at.us)),
             nf_chart_bpm_at(moved, move->at.beat - 1e-3));
    draw_tag(ui, area.x + area.w + 40,
             (float)nf_editor_y(editor, &layout->lanes, nf_us(move->value)), text);
}
