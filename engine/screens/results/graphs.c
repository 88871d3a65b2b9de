#include "screens/results/graphs.h"

#include "chart/summary.h"
#include "ui/widgets.h"

// An odd number of cells from -reach to +reach, so that an error of 0 is in the middle of one.
static int cell_of(const nf_graphs *graphs, double error_ms, int cells)
{
    long cell = lround((error_ms / graphs->reach_ms + 1) / 2 * (cells - 1));
    return (int)NF_CLAMP(cell, 0, cells - 1);
}

static nf_color color_of(const nf_graphs *graphs, int cell, int cells)
{
    const nf_ruleset *rules = &graphs->play->options.rules;
    double error_us = fabs(2.0 * cell / (cells - 1) - 1) * graphs->reach_ms * NF_MS;
    int grade = 0;
    while (grade < nf_ruleset_miss(rules) - 1 &&
           error_us > (double)rules->grades[grade].window_us + 1) {
        grade++;
    }
    return nf_grade_color(rules, grade);
}

void nf_graphs_prepare(nf_graphs *graphs, const nf_play *finished, const nf_settings *settings)
{
    const nf_chart *chart = finished->chart;
    const nf_summary summary = nf_summarize(chart);
    graphs->play = finished;
    graphs->analysis = nf_analyze_play(finished);
    graphs->lane_shift = nf_settings_lane_shift(settings, chart->keys, chart->scratch_lanes);
    nf_play_analysis_set_hands(&graphs->analysis, chart->keys, graphs->lane_shift);
    graphs->reach_ms = (double)nf_ruleset_max_error_us(&finished->options.rules) / NF_MS;
    graphs->first_us = NF_MAX(summary.first_us, finished->options.start_us);
    graphs->last_us = NF_MAX(summary.last_us, graphs->first_us + 1);
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(finished->judge)) {
        int64_t at_us =
            NF_CLAMP(outcome->time_us, graphs->first_us, graphs->last_us) - graphs->first_us;
        int64_t column = at_us * (NF_TIMELINE_COLUMNS - 1) / (graphs->last_us - graphs->first_us);
        double error_ms = nf_outcome_error_ms(outcome, &finished->options);
        if (outcome->kind == NF_HIT) {
            int count = ++graphs->bins[cell_of(graphs, error_ms, NF_HISTOGRAM_BINS)];
            graphs->tallest_bin = NF_MAX(graphs->tallest_bin, count);
            graphs->hits[column][cell_of(graphs, error_ms, NF_TIMELINE_ROWS)] = true;
        }
        graphs->misses[column] |= outcome->grade == nf_ruleset_miss(&finished->options.rules);
    }
}

// Draws the card and its words, and returns the room left for the graph.
static nf_rect open_card(nf_ui *ui, nf_rect card, const char *title, nf_hint remark)
{
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 24, 12);
    nf_rect words = nf_cut_top(&card, 42);
    nf_cut_left(&words, nf_canvas_text(ui->canvas, words, NF_BODY_TEXT, title) + 8);
    nf_hint_draw(ui, nf_cut_right(&words, fminf(nf_hint_width(ui, remark), words.w)), remark);
    return card;
}

void nf_draw_lanes(const nf_graphs *graphs, nf_ui *ui, nf_rect card)
{
    const nf_play_analysis *analysis = &graphs->analysis;
    const nf_chart *chart = graphs->play->chart;
    char hands[96];
    snprintf(hands, sizeof hands, "Left hand %+.0f ms, right %+.0f ms",
             round(analysis->hands[0].mean_ms) + 0.0, round(analysis->hands[1].mean_ms) + 0.0);
    nf_rect row =
        open_card(ui, card, "By lane",
                  (nf_hint){.label = chart->keys > 1 && graphs->play->score.hits ? hands : ""});
    const float width = row.w / (float)chart->keys;
    for (int column = 0; column < chart->keys; column++) {
        const int lane = nf_lane_column(column, chart->keys, -graphs->lane_shift);
        const nf_timing_bias *bias = &analysis->lanes[lane];
        const nf_color side = bias->mean_ms > 0 ? NF_LATE : NF_EARLY;
        const nf_color color = fabs(bias->mean_ms) < 3 ? NF_TEXT : side;
        nf_rect cell = nf_cut_left(&row, width);
        nf_canvas_panel(ui->canvas, nf_rect_inset(nf_cut_top(&cell, 5), 3, 0), 2,
                        nf_lane_color(chart, lane));
        nf_canvas_textf(
            ui->canvas, cell,
            nf_aligned(nf_with_color(width > 50 ? NF_BODY_TEXT : NF_LABEL_TEXT, color), NF_CENTRE),
            bias->hits ? "%+.0f%s" : "–", round(bias->mean_ms) + 0.0, width > 80 ? " ms" : "");
    }
}

void nf_draw_histogram(const nf_graphs *graphs, nf_ui *ui, nf_rect card, float shown,
                       double suggested_ms)
{
    char title[64];
    char offer[64];
    snprintf(title, sizeof title, "%d early, %d late", graphs->analysis.all.early,
             graphs->analysis.all.late);
    snprintf(offer, sizeof offer, "Offset this song by %+.0f ms", suggested_ms);
    nf_rect plot =
        open_card(ui, card, title,
                  suggested_ms ? (nf_hint)NF_HINT(RESULTS_OFFSET, offer) : (nf_hint){.label = ""});
    nf_rect axis = nf_cut_bottom(&plot, 30);
    nf_canvas_textf(ui->canvas, axis, nf_with_color(NF_LABEL_TEXT, NF_EARLY), "%.0f ms early",
                    graphs->reach_ms);
    nf_canvas_text(ui->canvas, axis, nf_aligned(NF_LABEL_TEXT, NF_CENTRE), "0");
    nf_canvas_textf(ui->canvas, axis, nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_LATE), NF_RIGHT),
                    "%.0f ms late", graphs->reach_ms);
    nf_canvas_fill(ui->canvas, nf_rect_centred(plot, 1, plot.h), NF_TRACK);
    const float pitch = plot.w / NF_HISTOGRAM_BINS;
    for (int bin = 0; bin < NF_HISTOGRAM_BINS; bin++) {
        int count = graphs->bins[bin];
        float height =
            count ? 4 + (plot.h - 8) * shown * (float)count / (float)graphs->tallest_bin : 2;
        nf_rect bar = {plot.x + (float)bin * pitch + 1, plot.y + plot.h - height, pitch - 2,
                       height};
        nf_canvas_panel(ui->canvas, bar, 2,
                        nf_faded(color_of(graphs, bin, NF_HISTOGRAM_BINS), count ? 1 : 0.3F));
    }
}

static void draw_timeline_axes(const nf_graphs *graphs, nf_ui *ui, nf_rect *plot)
{
    const nf_play_options *options = &graphs->play->options;
    nf_rect times = nf_cut_bottom(plot, 30);
    nf_rect sides = nf_cut_left(plot, 44);
    nf_cut_left(&times, sides.w);
    nf_canvas_text(ui->canvas, nf_cut_top(&sides, 20), nf_with_color(NF_LABEL_TEXT, NF_EARLY),
                   "Early");
    nf_canvas_text(ui->canvas, nf_cut_bottom(&sides, 20), nf_with_color(NF_LABEL_TEXT, NF_LATE),
                   "Late");
    nf_canvas_text(ui->canvas, sides, NF_LABEL_TEXT, "0");
    for (nf_align align = NF_LEFT; align <= NF_RIGHT; align++) {
        int64_t us = graphs->first_us + (graphs->last_us - graphs->first_us) * align / 2;
        nf_canvas_text(ui->canvas, times, nf_aligned(NF_LABEL_TEXT, align),
                       nf_describe_time(us, options->rate).text);
    }
    nf_canvas_panel(ui->canvas, *plot, 6, NF_CARD);
    *plot = nf_rect_inset(*plot, 6, 4);
    float best = (float)((double)options->rules.grades[0].window_us / NF_MS / graphs->reach_ms);
    nf_canvas_fill(ui->canvas, nf_rect_centred(*plot, plot->w + 12, plot->h * best),
                   nf_faded(ui->accent, 0.07F));
    nf_canvas_fill(ui->canvas, nf_rect_centred(*plot, plot->w + 12, 1), NF_TRACK);
}

void nf_draw_timeline(const nf_graphs *graphs, nf_ui *ui, nf_rect card, float shown)
{
    const nf_play_analysis *analysis = &graphs->analysis;
    const float span_us = (float)(graphs->last_us - graphs->first_us);
    nf_rect plot = open_card(ui, card, "Through the song",
                             analysis->worst_count
                                 ? (nf_hint)NF_HINT(RESULTS_PRACTISE, "Practise the worst passage")
                                 : (nf_hint){.label = "Flawless"});
    draw_timeline_axes(graphs, ui, &plot);
    nf_ui_clickable(ui, plot, 0, 0);
    for (int i = 0; i < analysis->worst_count; i++) {
        float from = fmaxf(0, (float)(analysis->worst[i].from_us - graphs->first_us) / span_us);
        float until = fminf(1, (float)(analysis->worst[i].until_us - graphs->first_us) / span_us);
        nf_canvas_fill(ui->canvas,
                       (nf_rect){plot.x + plot.w * from, plot.y, plot.w * (until - from), plot.h},
                       nf_faded(NF_GOLD, i == 0 ? 0.2F : 0.07F));
    }
    for (int column = 0; column < (int)(NF_TIMELINE_COLUMNS * shown); column++) {
        float x = plot.x + plot.w * (float)column / (NF_TIMELINE_COLUMNS - 1);
        if (graphs->misses[column]) {
            nf_canvas_fill(ui->canvas, (nf_rect){x - 0.5F, plot.y, 1, plot.h},
                           nf_faded(NF_RED, 0.5F));
        }
        for (int row = 0; row < NF_TIMELINE_ROWS; row++) {
            if (graphs->hits[column][row]) {
                nf_rect dot =
                    nf_rect_around(x, plot.y + plot.h * (float)row / (NF_TIMELINE_ROWS - 1), 4, 4);
                nf_canvas_shape(ui->canvas, (nf_shape){NF_SHAPE_BOX, 2, .stroke = 0}, dot,
                                nf_faded(color_of(graphs, row, NF_TIMELINE_ROWS), 0.85F));
            }
        }
    }
}

nf_passage nf_timeline_passage(const nf_graphs *graphs, float along)
{
    const int64_t length_us = NF_PASSAGE_SECONDS * NF_SECOND;
    const int64_t span_us = graphs->last_us + 1 - graphs->first_us;
    const int64_t wanted_us = llround((double)span_us * along) - length_us / 2;
    const int64_t from_us = graphs->first_us + NF_MAX(NF_MIN(wanted_us, span_us - length_us), 0);
    return (nf_passage){from_us, from_us + length_us};
}
