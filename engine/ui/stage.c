#include "ui/stage.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "judge/figures.h"
#include "judge/gauge.h"
#include "ui/background.h"
#include "ui/dancer.h"
#include "ui/hit_feedback.h"
#include "ui/widgets.h"

#define SIDE_ROOM 172.0F // Kept clear on each side of the lanes.
#define SIDE_WIDTH 260.0F
#define SCORE_ROW 24.0F
#define FIGURES_GAP 12.0F

#define ACCURACY_TEXT ((nf_style){30, NF_BOLD, NF_TEXT, NF_LEFT, true})
#define COUNT_TEXT nf_tabular(NF_NOTE_TEXT, NF_RIGHT)

nf_lanes nf_stage_lanes(const nf_ui *ui, const nf_chart *chart, const nf_settings *settings)
{
    const int keys = chart->keys;
    const nf_rect room = nf_rect_inset(ui->bounds, SIDE_ROOM, 0);
    nf_lanes lanes = nf_lanes_fit(ui, room, keys, settings);
    lanes.shift = nf_settings_lane_shift(settings, keys, chart->scratch_lanes);
    const float spare = fmaxf(lanes.area.x - room.x, 0);
    const float wanted = nf_skin_variant_for(ui->skin, keys)->layout[NF_HUD_LANES].x;
    lanes.area.x += nf_canvas_snap(ui->canvas, NF_CLAMP(wanted, -spare, spare));
    return lanes;
}

static const char *title_of(const nf_stage *stage)
{
    return nf_chart_text(stage->scene.play->chart, NF_TITLE);
}

static void draw_progress(nf_canvas *canvas, nf_rect *side, const nf_stage *stage)
{
    const int64_t length_us = NF_MAX(stage->summary->last_us, 1);
    const int64_t done_us = NF_CLAMP(stage->scene.now_us, 0, length_us);
    const double rate = stage->scene.play->options.rate;
    nf_rect bar = nf_cut_top(side, 4);
    nf_canvas_fill(canvas, bar, NF_RAISED);
    bar.w *= (float)done_us / (float)length_us;
    nf_canvas_fill(canvas, bar, nf_song_color(title_of(stage)));
    nf_rect times = nf_cut_top(side, 32);
    nf_canvas_text(canvas, times, nf_tabular(NF_LABEL_TEXT, NF_LEFT),
                   nf_describe_time(done_us, rate).text);
    nf_canvas_text(canvas, times, nf_tabular(NF_LABEL_TEXT, NF_RIGHT),
                   nf_describe_time(length_us, rate).text);
}

static void draw_song(nf_canvas *canvas, nf_rect side, const nf_stage *stage)
{
    const nf_play *play = stage->scene.play;
    const char *difficulty = nf_chart_text(play->chart, NF_DIFFICULTY);
    nf_canvas_text(canvas, nf_cut_top(&side, 30), NF_HEADING_TEXT, title_of(stage));
    nf_canvas_text(canvas, nf_cut_top(&side, 22), NF_NOTE_TEXT,
                   nf_chart_text(play->chart, NF_ARTIST));
    nf_cut_top(&side, 16);
    draw_progress(canvas, &side, stage);
    if (*difficulty) {
        nf_canvas_text(canvas, nf_cut_top(&side, 24),
                       nf_with_color(NF_NOTE_TEXT, nf_song_color(title_of(stage))), difficulty);
    }
    if (stage->player) {
        nf_canvas_text(canvas, nf_cut_top(&side, 24), nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                       stage->player);
    }
    nf_canvas_paragraph(canvas, nf_cut_top(&side, 110), NF_NOTE_TEXT,
                        nf_describe_play_options(play->options.rules.name, play->options.rate,
                                                 play->options.modifiers)
                            .text);
}

static nf_figures figures_shown(const nf_stage *stage)
{
    return stage->is_crowded ? (nf_figures){0} : nf_play_figures(stage->scene.play);
}

float nf_stage_figures_height(const nf_stage *stage)
{
    const int count = figures_shown(stage).count;
    return count ? FIGURES_GAP + SCORE_ROW * (float)count : 0;
}

static void draw_figures(nf_canvas *canvas, nf_rect side, const nf_stage *stage)
{
    const nf_figures figures = figures_shown(stage);
    nf_cut_top(&side, FIGURES_GAP);
    for (int i = 0; i < figures.count; i++) {
        const nf_rect row = nf_cut_top(&side, SCORE_ROW);
        nf_canvas_text(canvas, row, NF_NOTE_TEXT, figures.items[i].label);
        nf_canvas_text(canvas, row, nf_with_color(COUNT_TEXT, NF_TEXT),
                       figures.items[i].shown.text);
    }
}

static void draw_score(nf_canvas *canvas, nf_rect side, const nf_stage *stage)
{
    const nf_play *play = stage->scene.play;
    const nf_ruleset *rules = &play->options.rules;
    side.w = fminf(side.w, 156);
    nf_canvas_text(canvas, nf_cut_top(&side, 34), ACCURACY_TEXT,
                   nf_format_accuracy(nf_play_accuracy(play)).text);
    nf_cut_top(&side, 14);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_rect row = nf_cut_top(&side, SCORE_ROW);
        int count = play->score.counts[grade];
        nf_color color =
            count ? nf_color_mix(nf_grade_color(rules, grade), NF_TEXT_DIM, 0.3F) : NF_TEXT_FAINT;
        nf_canvas_text(canvas, row, nf_with_color(NF_NOTE_TEXT, color),
                       nf_grade_label(rules, grade).text);
        nf_canvas_textf(canvas, row, nf_with_color(COUNT_TEXT, count ? NF_TEXT : NF_TEXT_FAINT),
                        "%d", count);
    }
    if (rules->empty_press.early_us > 0) {
        const nf_rect row = nf_cut_top(&side, 24);
        const int count = play->score.empty_presses;
        nf_canvas_text(canvas, row,
                       nf_with_color(NF_NOTE_TEXT, count ? NF_TEXT_DIM : NF_TEXT_FAINT),
                       "Empty poor");
        nf_canvas_textf(canvas, row, nf_with_color(COUNT_TEXT, count ? NF_TEXT : NF_TEXT_FAINT),
                        "%d", count);
    }
    draw_figures(canvas, side, stage);
}

static void draw_covers(nf_canvas *canvas, const nf_lanes *lanes, const nf_stage *stage)
{
    const unsigned modifiers = stage->scene.play->options.modifiers;
    const double *values = stage->settings->values;
    const double clear = copysign(18, lanes->dist); // The receptors stay in view.
    const double far_y = lanes->judge_y - lanes->dist;
    const double ends[][2] = {
        {far_y, far_y + lanes->dist * values[NF_SET_FAR_COVER] / 100},
        {lanes->judge_y - clear,
         lanes->judge_y - clear - lanes->dist * values[NF_SET_NEAR_COVER] / 100}};
    for (int i = 0; i < 2; i++) {
        if (modifiers & (i ? NF_NEAR_COVER : NF_FAR_COVER)) {
            nf_rect cover = {lanes->area.x, (float)fmin(ends[i][0], ends[i][1]), lanes->area.w,
                             (float)fabs(ends[i][1] - ends[i][0])};
            nf_canvas_fill(canvas, cover, NF_PANEL);
        }
    }
}

nf_side nf_stage_side_of(const nf_lanes *lanes, nf_hud_element element)
{
    const nf_side side = nf_skin_variant_for(lanes->skin, lanes->keys)->layout[element].side;
    if (side != NF_USUAL_SIDE) {
        return side;
    }
    return element == NF_HUD_SONG ? NF_LEFT_SIDE : NF_RIGHT_SIDE;
}

static nf_color life_color(const nf_gauge *gauge, double life)
{
    if (!gauge) {
        return life < 0.25 ? NF_RED : NF_GREEN;
    }
    if (gauge->clear > 0) {
        return nf_gauge_is_cleared(gauge, life) ? NF_GREEN : NF_EARLY;
    }
    return nf_gauge_kind_of(gauge) == NF_GAUGE_EX_HARD ? NF_GOLD : NF_RED;
}

static void draw_life(nf_canvas *canvas, const nf_lanes *lanes, const nf_play *play)
{
    const nf_gauge *gauge = nf_play_gauge(play);
    const double life = nf_score_life(&play->score, &play->options.rules);
    const bool on_left = nf_stage_side_of(lanes, NF_HUD_LIFE) == NF_LEFT_SIDE;
    nf_rect bar = {lanes->area.x + (on_left ? -12 : lanes->area.w + 5), lanes->area.h * 0.42F, 7,
                   lanes->area.h * 0.44F};
    if (!nf_lanes_place(lanes, NF_HUD_LIFE, &bar)) {
        return;
    }
    const float bottom = bar.y + bar.h;
    nf_canvas_fill(canvas, bar, NF_RAISED);
    nf_canvas_fill(canvas,
                   (nf_rect){bar.x, bottom - bar.h * (float)life, bar.w, bar.h * (float)life},
                   life_color(gauge, life));
    if (gauge && gauge->clear > 0) {
        nf_canvas_fill(
            canvas, nf_rect_around(bar.x + bar.w / 2, bottom - bar.h * (float)gauge->clear, 15, 2),
            NF_TEXT);
    }
    if (gauge) {
        nf_canvas_textf(
            canvas, (nf_rect){on_left ? bar.x + bar.w - 44 : bar.x, bottom + 2, 44, 18},
            nf_with_color(nf_tabular(NF_LABEL_TEXT, on_left ? NF_RIGHT : NF_LEFT), NF_TEXT), "%d%%",
            nf_score_life_percent(&play->score, &play->options.rules));
    }
}

nf_rect nf_stage_side(const nf_ui *ui, const nf_lanes *lanes, nf_side side)
{
    const float right = lanes->area.x + lanes->area.w;
    const float room = side == NF_LEFT_SIDE ? lanes->area.x : ui->bounds.w - right;
    const float gap = NF_CLAMP((room - 130) / 3, 8, 40);
    const float width = fminf(room - 2 * gap, SIDE_WIDTH);
    return (nf_rect){side == NF_LEFT_SIDE ? lanes->area.x - gap - width : right + gap, NF_MARGIN,
                     width, ui->bounds.h - NF_MARGIN - 24};
}

// How far down the score starts: under the song, if a skin puts both on one side.
static float score_top(const nf_lanes *lanes)
{
    const bool is_under =
        nf_stage_side_of(lanes, NF_HUD_SONG) == nf_stage_side_of(lanes, NF_HUD_SCORE) &&
        nf_lanes_place(lanes, NF_HUD_SONG, &(nf_rect){0});
    return is_under ? 210 : 0;
}

// Below the score and above the key hints, which are taller on the left. Empty if the dancer is
// off.
static nf_rect dancer_area(const nf_ui *ui, const nf_lanes *lanes, const nf_stage *stage)
{
    const nf_side side = nf_stage_side_of(lanes, NF_HUD_DANCER);
    nf_rect area = nf_stage_side(ui, lanes, side);
    nf_cut_top(&area, 250 + (side == nf_stage_side_of(lanes, NF_HUD_SCORE)
                                 ? 0.8F * score_top(lanes) + nf_stage_figures_height(stage)
                                 : 0));
    nf_cut_bottom(&area, side == NF_LEFT_SIDE ? 132 : 50);
    const bool has_dancer = stage->settings->values[NF_SET_DANCER] && !stage->is_crowded;
    return has_dancer && nf_lanes_place(lanes, NF_HUD_DANCER, &area) ? area : (nf_rect){0};
}

static void draw_sides(nf_ui *ui, const nf_lanes *lanes, const nf_stage *stage)
{
    nf_rect song = nf_stage_side(ui, lanes, nf_stage_side_of(lanes, NF_HUD_SONG));
    nf_rect score = nf_stage_side(ui, lanes, nf_stage_side_of(lanes, NF_HUD_SCORE));
    nf_dancer_draw(ui, dancer_area(ui, lanes, stage), nf_stage_side_of(lanes, NF_HUD_DANCER),
                   stage->scene.play, stage->scene.now_us);
    if (nf_lanes_place(lanes, NF_HUD_SONG, &song)) {
        draw_song(ui->canvas, song, stage);
    }
    nf_cut_top(&score, score_top(lanes));
    if (nf_lanes_place(lanes, NF_HUD_SCORE, &score)) {
        draw_score(ui->canvas, score, stage);
    }
}

void nf_stage_draw(nf_ui *ui, const nf_stage *stage)
{
    nf_lanes lanes = nf_stage_lanes(ui, stage->scene.play->chart, stage->settings);
    nf_background_draw(ui, stage, &lanes, lanes.area);
    nf_playfield_draw_lanes(ui->canvas, &lanes, &stage->scene);
    nf_hit_feedback_draw(ui, &lanes, &stage->scene);
    nf_playfield_draw_heads(ui->canvas, &lanes, &stage->scene);
    if (stage->scene.play->options.modifiers & (NF_FAR_COVER | NF_NEAR_COVER)) {
        draw_covers(ui->canvas, &lanes, stage);
        // Drawn again, since a lane cover may have hidden it.
        nf_hit_feedback_draw(ui, &lanes, &stage->scene);
    }
    if (stage->scene.play->options.modifiers & NF_LIFE_GAUGE || nf_play_gauge(stage->scene.play)) {
        draw_life(ui->canvas, &lanes, stage->scene.play);
    }
    draw_sides(ui, &lanes, stage);
}

void nf_stage_preload(nf_ui *ui, const nf_stage *stage)
{
    const nf_style counters[] = {ACCURACY_TEXT, COUNT_TEXT, nf_tabular(NF_LABEL_TEXT, NF_LEFT)};
    for (size_t i = 0; i < NF_COUNT(counters); i++) {
        nf_canvas_preload_text(ui->canvas, counters[i], "0123456789:00.0%-1");
    }
    nf_canvas_preload_text(ui->canvas, COUNT_TEXT, NF_FIGURE_CHARACTERS);
    nf_hit_feedback_preload(ui, &stage->scene.play->options.rules);
    nf_lanes lanes = nf_stage_lanes(ui, stage->scene.play->chart, stage->settings);
    nf_playfield_preload(ui->canvas, &lanes);
    nf_dancer_preload(ui, dancer_area(ui, &lanes, stage), nf_stage_side_of(&lanes, NF_HUD_DANCER));
}
