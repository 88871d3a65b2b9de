#include "screens/versus/lead_graph.h"

// The first few notes swing an accuracy far more than any later, so they do not set the scale.
static float reach_of(const nf_lead_history *history)
{
    float reach = 0.1F;
    for (int point = NF_LEAD_POINTS / 5; point < NF_LEAD_POINTS; point++) {
        reach = fmaxf(reach, fabsf(history->margins[point]));
    }
    return reach;
}

// The left side's lead is above the line, and the right side's below.
static void draw_margins(const nf_lead_history *history, nf_ui *ui, nf_rect area, float shown)
{
    const float reach = reach_of(history);
    const float level = area.y + area.h / 2;
    const float width = area.w / NF_LEAD_POINTS;
    float last_y = level;
    for (int point = 0; point < (int)(shown * NF_LEAD_POINTS); point++) {
        const float margin = history->margins[point];
        const float x = area.x + width * (float)point;
        const float y = level - area.h / 2 * NF_CLAMP(margin / reach, -1, 1);
        const nf_color color = margin == 0 ? NF_TEXT_FAINT : nf_side_color(margin < 0);
        nf_canvas_fill(ui->canvas, (nf_rect){x, fminf(y, level), width, fabsf(y - level)},
                       nf_faded(color, 0.3F));
        nf_canvas_fill(ui->canvas, (nf_rect){x, y - 1, width, 2}, color);
        nf_canvas_fill(ui->canvas, (nf_rect){x - 1, fminf(y, last_y), 2, fabsf(y - last_y)}, color);
        last_y = y;
    }
    nf_canvas_fill(ui->canvas, (nf_rect){area.x, level - 0.5F, area.w, 1}, NF_TEXT_FAINT);
}

void nf_lead_graph_draw(const nf_lead_history *history, const nf_duel *duel, nf_ui *ui,
                        nf_rect card, float shown)
{
    const double rate = duel->sides[0].play.options.rate;
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 24, 10);
    const nf_rect times = nf_cut_bottom(&card, 20);
    nf_rect legend = nf_cut_left(&card, 150);
    nf_cut_right(&legend, 12);
    const nf_rect axis = {card.x, times.y, card.w, times.h};
    nf_canvas_text(ui->canvas, axis, NF_LABEL_TEXT, nf_describe_time(history->first_us, rate).text);
    nf_canvas_text(ui->canvas, axis, nf_aligned(NF_LABEL_TEXT, NF_CENTRE), "The lead in accuracy");
    nf_canvas_text(ui->canvas, axis, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                   nf_describe_time(history->last_us, rate).text);
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_style style = nf_with_color(NF_LABEL_TEXT, nf_side_color(side));
        nf_rect line = (side ? nf_cut_bottom : nf_cut_top)(&legend, 20);
        nf_cut_right(&line,
                     6 + nf_canvas_textf(ui->canvas, line, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                         "%.1f%%", reach_of(history)));
        nf_canvas_text(ui->canvas, line, style, duel->sides[side].name);
    }
    nf_canvas_text(ui->canvas, legend, nf_aligned(NF_LABEL_TEXT, NF_RIGHT), "Level");
    draw_margins(history, ui, card, shown);
}
