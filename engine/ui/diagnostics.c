#include "ui/diagnostics.h"

#define LINE_HEIGHT 19.0F

void nf_diagnostics_record(nf_diagnostics *diagnostics, int64_t began_us, int64_t drawing_us,
                           bool is_moving)
{
    if (is_moving && diagnostics->last_us) {
        diagnostics->frames[diagnostics->count++ % NF_FRAMES_KEPT] =
            (struct nf_frame_time){(int32_t)NF_MIN(began_us - diagnostics->last_us, NF_SECOND),
                                   (int32_t)NF_MIN(drawing_us, NF_SECOND)};
    }
    diagnostics->last_us = is_moving ? began_us : 0;
}

typedef struct frame_stats {
    float median_us, worst_us;
} frame_stats;

// By counting, since sorting would allocate.
static frame_stats frame_stats_of(const nf_diagnostics *diagnostics, size_t count)
{
    frame_stats found = {INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        const int32_t us = diagnostics->frames[i].whole_us;
        size_t no_slower = 0;
        for (size_t other = 0; other < count; other++) {
            no_slower += diagnostics->frames[other].whole_us <= us;
        }
        found.median_us =
            2 * no_slower >= count ? fminf(found.median_us, (float)us) : found.median_us;
        found.worst_us = fmaxf(found.worst_us, (float)us);
    }
    return found;
}

static void draw_graph(const nf_diagnostics *diagnostics, nf_canvas *canvas, nf_rect area,
                       size_t count, float median_us)
{
    const float pitch = area.w / NF_FRAMES_KEPT;
    for (size_t i = 0; i < count; i++) {
        const struct nf_frame_time frame =
            diagnostics->frames[(diagnostics->count - count + i) % NF_FRAMES_KEPT];
        const float whole = area.h * fminf((float)frame.whole_us / (3 * median_us), 1);
        const float drawing = fminf(area.h * (float)frame.drawing_us / (3 * median_us), whole);
        const float x = area.x + pitch * (float)i;
        nf_canvas_fill(canvas, (nf_rect){x, area.y + area.h - whole, pitch, whole},
                       (float)frame.whole_us > 2 * median_us ? NF_RED : NF_BORDER);
        nf_canvas_fill(canvas, (nf_rect){x, area.y + area.h - drawing, pitch, drawing}, NF_ACCENT);
    }
}

void nf_diagnostics_draw(const nf_diagnostics *diagnostics, nf_ui *ui, nf_system_status status)
{
    const size_t count = NF_MIN(diagnostics->count, NF_FRAMES_KEPT);
    const frame_stats frames = frame_stats_of(diagnostics, count);
    const nf_style style = nf_tabular(nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), NF_LEFT);
    nf_rect box = {12, ui->bounds.h - 330, 264, 150};
    nf_canvas_panel(ui->canvas, box, NF_SMALL_RADIUS, NF_PANEL);
    nf_canvas_outline(ui->canvas, box, NF_SMALL_RADIUS, 1, NF_BORDER);
    box = nf_rect_inset(box, 12, 9);
    if (count == 0) {
        nf_canvas_text(ui->canvas, nf_cut_top(&box, LINE_HEIGHT), style,
                       "Frames are timed once things move");
    } else {
        nf_canvas_textf(ui->canvas, nf_cut_top(&box, LINE_HEIGHT), nf_with_color(style, NF_TEXT),
                        "%.0f fps · %.1f ms, worst %.1f", 1e6 / fmaxf(frames.median_us, 1),
                        frames.median_us / NF_MS, frames.worst_us / NF_MS);
    }
    draw_graph(diagnostics, ui->canvas, nf_rect_inset(nf_cut_top(&box, 56), 0, 5), count,
               fmaxf(frames.median_us, 1));
    nf_canvas_text(ui->canvas, nf_cut_top(&box, LINE_HEIGHT), style,
                   status.has_gpu ? "Drawn by the GPU" : "Drawn by the CPU");
    nf_canvas_textf(
        ui->canvas, nf_cut_top(&box, LINE_HEIGHT),
        nf_with_color(style, status.dropouts || !status.has_sound ? NF_GOLD : NF_TEXT_DIM),
        status.has_sound ? "Sound dropouts: %d, %s %d" : "No sound device", status.dropouts,
        status.is_low_latency ? "low latency" : "buffer", status.buffer_frames);
    nf_canvas_textf(ui->canvas, box, style, "Keys: %s",
                    status.key_method ? status.key_method : "press one to see");
}
