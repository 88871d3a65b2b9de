#include "ui/stage.h"

#include "base/number.h"
#include "core/modifiers.h"
#include "ui/widgets.h"

enum { MIN_COMBO = 4, ERROR_TICKS = 40 };
#define SIDE_ROOM 172.0F // Kept clear on each side of the lanes.
#define SIDE_WIDTH 260.0F
#define GRADE_US (650 * NF_MS)
#define POP_US (110 * NF_MS)
#define TICK_US (4 * NF_SECOND)
#define ERROR_BAR_WIDTH 216.0F

#define COMBO_TEXT ((nf_style){52, NF_BOLD, NF_INK, NF_CENTRE, true})
#define GRADE_TEXT ((nf_style){26, NF_BOLD, NF_INK, NF_CENTRE, false})
#define TIMING_TEXT ((nf_style){15, NF_BOLD, NF_INK, NF_CENTRE, true})
#define ACCURACY_TEXT ((nf_style){30, NF_BOLD, NF_INK, NF_LEFT, true})
#define COUNT_TEXT nf_figures(NF_NOTE_TEXT, NF_RIGHT)

nf_lanes nf_stage_lanes(const nf_ui *ui, int keys, const nf_settings *settings)
{
    return nf_lanes_fit(ui->canvas, nf_rect_inset(ui->bounds, SIDE_ROOM, 0), keys, settings);
}

static const char *title_of(const nf_stage *stage)
{
    return nf_chart_text(stage->scene.play->chart, NF_TITLE);
}

static int64_t age_of(const nf_scene *scene, const nf_outcome *outcome)
{
    return llround((double)(scene->now_us - outcome->time_us) / scene->play->terms.rate);
}

// ---- Over the lanes

static void draw_grade(nf_canvas *canvas, const nf_scene *scene, const nf_outcome *outcome, float x,
                       float y)
{
    const nf_terms *terms = &scene->play->terms;
    int64_t age_us = age_of(scene, outcome);
    float shown = age_us < -GRADE_US ? 0 : nf_ease(GRADE_US - age_us, GRADE_US / 3);
    nf_color color = nf_mix(NF_INK, nf_grade_color(&terms->rules, outcome->grade),
                            0.5F + nf_ease(age_us, POP_US));
    nf_canvas_text(canvas, nf_rect_around(x, y - 5 * (1 - nf_ease(age_us, POP_US)), 300, 30),
                   nf_in(GRADE_TEXT, nf_faded(color, shown)),
                   nf_grade_label(&terms->rules, outcome->grade).text);
    if (outcome->kind == NF_HIT && outcome->grade > 0) {
        bool late = outcome->error_us > 0;
        nf_canvas_textf(canvas, nf_rect_around(x, y + 27, 300, 20),
                        nf_in(TIMING_TEXT, nf_faded(late ? NF_LATE : NF_EARLY, shown)),
                        "%.0f ms %s", fabs(nf_outcome_error_ms(outcome, terms)),
                        late ? "late" : "early");
    }
}

// Early is on the left, as in the histogram afterwards.
static void draw_error_bar(nf_canvas *canvas, const nf_scene *scene, float x, float y, float width)
{
    const nf_terms *terms = &scene->play->terms;
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    const float reach_us = (float)nf_ruleset_reach_us(&terms->rules);
    for (int grade = nf_ruleset_miss(&terms->rules) - 1; grade >= 0; grade--) {
        float share = (float)terms->rules.grades[grade].window_us / reach_us;
        nf_canvas_fill(canvas, nf_rect_around(x, y, width * share, 3),
                       nf_mix(NF_WELL, nf_grade_color(&terms->rules, grade), 0.34F));
    }
    for (size_t i = outcomes->count - NF_MIN(outcomes->count, ERROR_TICKS); i < outcomes->count;
         i++) {
        const nf_outcome *outcome = &outcomes->items[i];
        float fresh = 1 - nf_ease(age_of(scene, outcome), TICK_US);
        float along = (float)(nf_outcome_error_ms(outcome, terms) * NF_MS) / reach_us;
        if (outcome->kind == NF_HIT) {
            nf_canvas_fill(canvas, nf_rect_around(x + along * width / 2, y, 2, 13),
                           nf_faded(nf_grade_color(&terms->rules, outcome->grade), 0.9F * fresh));
        }
    }
    nf_canvas_fill(canvas, nf_rect_around(x, y, 2, 17), nf_faded(NF_INK, 0.55F));
}

static void draw_feedback(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    const float x = lanes->area.x + lanes->area.w / 2;
    const float y = (float)(lanes->judge_y - lanes->dist * 0.44);
    if (outcomes->count == 0) {
        return;
    }
    if (scene->play->score.combo >= MIN_COMBO) {
        float pop = 1 - nf_ease(age_of(scene, &NF_LAST(*outcomes)), POP_US);
        nf_canvas_textf(canvas, nf_rect_around(x, y - 56 - 3 * pop, 400, 60),
                        nf_in(COMBO_TEXT, nf_faded(NF_INK, 0.5F + 0.3F * pop)), "%d",
                        scene->play->score.combo);
    }
    draw_grade(canvas, scene, &NF_LAST(*outcomes), x, y);
    draw_error_bar(canvas, scene, x, y + 54, NF_CLAMP(lanes->area.w - 32, 120, ERROR_BAR_WIDTH));
}

// ---- Beside them

static void draw_progress(nf_canvas *canvas, nf_rect *side, const nf_stage *stage)
{
    const int64_t length_us = NF_MAX(stage->summary->last_us, 1);
    const int64_t done_us = NF_CLAMP(stage->scene.now_us, 0, length_us);
    const double rate = stage->scene.play->terms.rate;
    nf_rect bar = nf_cut_top(side, 4);
    nf_canvas_fill(canvas, bar, NF_RAISED);
    bar.w *= (float)done_us / (float)length_us;
    nf_canvas_fill(canvas, bar, nf_song_color(title_of(stage)));
    nf_rect times = nf_cut_top(side, 32);
    nf_canvas_text(canvas, times, nf_figures(NF_LABEL_TEXT, NF_LEFT),
                   nf_format_duration(llround((double)done_us / rate)).text);
    nf_canvas_text(canvas, times, nf_figures(NF_LABEL_TEXT, NF_RIGHT),
                   nf_format_duration(llround((double)length_us / rate)).text);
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
                       nf_in(NF_NOTE_TEXT, nf_song_color(title_of(stage))), difficulty);
    }
    if (stage->player) {
        nf_canvas_text(canvas, nf_cut_top(&side, 24), nf_in(NF_NOTE_TEXT, NF_GOLD), stage->player);
    }
    nf_canvas_paragraph(
        canvas, nf_cut_top(&side, 110), NF_NOTE_TEXT,
        nf_describe_terms(play->terms.rules.name, play->terms.rate, play->terms.modifiers).text);
}

static void draw_score(nf_canvas *canvas, nf_rect side, const nf_play *play)
{
    const nf_ruleset *rules = &play->terms.rules;
    side.w = fminf(side.w, 156);
    nf_canvas_text(canvas, nf_cut_top(&side, 34), ACCURACY_TEXT,
                   nf_format_accuracy(nf_play_accuracy(play)).text);
    nf_cut_top(&side, 14);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_rect row = nf_cut_top(&side, 24);
        int count = play->score.counts[grade];
        nf_color color =
            count ? nf_mix(nf_grade_color(rules, grade), NF_INK_DIM, 0.3F) : NF_INK_FAINT;
        nf_canvas_text(canvas, row, nf_in(NF_NOTE_TEXT, color), nf_grade_label(rules, grade).text);
        nf_canvas_textf(canvas, row, nf_in(COUNT_TEXT, count ? NF_INK : NF_INK_FAINT), "%d", count);
    }
}

static void draw_covers(nf_canvas *canvas, const nf_lanes *lanes, const nf_stage *stage)
{
    const unsigned modifiers = stage->scene.play->terms.modifiers;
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

static void draw_life(nf_canvas *canvas, const nf_lanes *lanes, const nf_play *play)
{
    const float life = (float)nf_score_life(&play->score, &play->terms.rules);
    nf_rect gauge = {lanes->area.x + lanes->area.w + 5, lanes->area.h * 0.42F, 7,
                     lanes->area.h * 0.44F};
    nf_canvas_fill(canvas, gauge, NF_RAISED);
    nf_canvas_fill(canvas, nf_cut_bottom(&gauge, gauge.h * life), life < 0.25F ? NF_RED : NF_GREEN);
}

nf_rect nf_stage_side(const nf_ui *ui, const nf_lanes *lanes, nf_align which)
{
    const float gap = NF_CLAMP((lanes->area.x - 130) / 3, 8, 40);
    const float width = fminf(lanes->area.x - 2 * gap, SIDE_WIDTH);
    const float x =
        which == NF_LEFT ? lanes->area.x - gap - width : lanes->area.x + lanes->area.w + gap;
    return (nf_rect){x, NF_MARGIN, width, ui->bounds.h - NF_MARGIN - 24};
}

void nf_stage_draw(nf_ui *ui, const nf_stage *stage)
{
    nf_lanes lanes = nf_stage_lanes(ui, stage->scene.play->chart->keys, stage->settings);
    const float brightness = 1 - (float)stage->settings->values[NF_SET_BACKGROUND_DIM] / 100;
    if (stage->background && brightness > 0) {
        nf_canvas_image(ui->canvas, stage->background, ui->bounds, NF_BACKDROP, brightness);
    }
    nf_playfield_draw_lanes(ui->canvas, &lanes, &stage->scene);
    draw_feedback(ui->canvas, &lanes, &stage->scene);
    nf_playfield_draw_heads(ui->canvas, &lanes, &stage->scene);
    if (stage->scene.play->terms.modifiers & (NF_FAR_COVER | NF_NEAR_COVER)) {
        draw_covers(ui->canvas, &lanes, stage);
        draw_feedback(ui->canvas, &lanes, &stage->scene); // A cover may have hidden it.
    }
    if (stage->scene.play->terms.modifiers & NF_LIFE_GAUGE) {
        draw_life(ui->canvas, &lanes, stage->scene.play);
    }
    draw_song(ui->canvas, nf_stage_side(ui, &lanes, NF_LEFT), stage);
    draw_score(ui->canvas, nf_stage_side(ui, &lanes, NF_RIGHT), stage->scene.play);
}

void nf_stage_warm(nf_ui *ui, const nf_stage *stage)
{
    const nf_ruleset *rules = &stage->scene.play->terms.rules;
    const nf_style counters[] = {COMBO_TEXT, TIMING_TEXT, ACCURACY_TEXT, COUNT_TEXT,
                                 nf_figures(NF_LABEL_TEXT, NF_LEFT)};
    for (size_t i = 0; i < NF_COUNT(counters); i++) {
        nf_canvas_warm(ui->canvas, counters[i], "0123456789:00.0%-1");
    }
    nf_canvas_warm(ui->canvas, TIMING_TEXT, "0 ms late early");
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_canvas_warm(ui->canvas, GRADE_TEXT, nf_grade_label(rules, grade).text);
    }
    nf_lanes lanes = nf_stage_lanes(ui, stage->scene.play->chart->keys, stage->settings);
    nf_playfield_warm(ui->canvas, &lanes);
}
