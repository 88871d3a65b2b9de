#include "ui/hit_feedback.h"

enum { MIN_COMBO = 4, ERROR_TICKS = 40 };
#define GRADE_US (650 * NF_MS)
#define POP_US (110 * NF_MS)
#define TICK_US (4 * NF_SECOND)
#define ERROR_BAR_WIDTH 216.0F

#define COMBO_TEXT ((nf_style){52, NF_BOLD, NF_TEXT, NF_CENTRE, true})
#define GRADE_TEXT ((nf_style){26, NF_BOLD, NF_TEXT, NF_CENTRE, false})
#define TIMING_TEXT ((nf_style){15, NF_BOLD, NF_TEXT, NF_CENTRE, true})

static int64_t age_of(const nf_playfield_state *scene, const nf_outcome *outcome)
{
    return llround((double)(scene->now_us - outcome->time_us) / scene->play->options.rate);
}

// From 1 at the moment of a hit, quickly down to 0.
static float pop_of(const nf_ui *ui, const nf_playfield_state *scene, const nf_outcome *outcome)
{
    return ui->reduce_motion ? 0 : 1 - nf_ease(age_of(scene, outcome), POP_US);
}

// Looks the sprite up by the grade's rank, counted from "1", and then by its name.
static const nf_sprite *sprite_of(const nf_ui *ui, const nf_ruleset *rules, int grade)
{
    const char place[] = {(char)('1' + grade), '\0'};
    const nf_sprite *sprite =
        grade < nf_ruleset_miss(rules) ? nf_skin_grade(ui->skin, place) : NULL;
    return sprite ? sprite : nf_skin_grade(ui->skin, rules->grades[grade].name);
}

static void draw_label(nf_ui *ui, const nf_sprite *sprite, int frame, nf_rect at, nf_color tint)
{
    const nf_sprite_image image = nf_skin_image(ui->skin, sprite, frame);
    nf_canvas_sprite(ui->canvas, image.sheet, image.region,
                     nf_rect_centred(at, (float)image.region.w * sprite->scale,
                                     (float)image.region.h * sprite->scale),
                     &tint);
}

static void draw_grade(nf_ui *ui, const nf_playfield_state *scene, const nf_outcome *outcome,
                       nf_rect at)
{
    const nf_play_options *options = &scene->play->options;
    const nf_sprite *sprite = sprite_of(ui, &options->rules, outcome->grade);
    const int64_t age_us = age_of(scene, outcome);
    const float opacity = age_us < -GRADE_US ? 0 : nf_ease(GRADE_US - age_us, GRADE_US / 3);
    const float pop = pop_of(ui, scene, outcome);
    const nf_color color =
        nf_color_mix(NF_TEXT, nf_grade_color(&options->rules, outcome->grade), 1.5F - pop);
    const nf_rect label = nf_rect_around(at.x, at.y - 5 * pop, 300, 30);
    if (sprite) {
        const double loops = nf_sprite_loops(
            sprite, nf_anim_time_between(scene->play->chart, outcome->time_us, scene->now_us));
        draw_label(
            ui, sprite,
            nf_sprite_frame_index(sprite, ui->reduce_motion ? 0.999 : NF_CLAMP(loops, 0, 0.999)),
            label, nf_faded(sprite->is_tinted ? color : NF_RGB(0xFFFFFF), opacity));
    } else {
        nf_canvas_text(ui->canvas, label, nf_with_color(GRADE_TEXT, nf_faded(color, opacity)),
                       nf_grade_label(&options->rules, outcome->grade).text);
    }
    if (outcome->kind == NF_HIT && outcome->grade > 0) {
        bool late = outcome->error_us > 0;
        nf_canvas_textf(ui->canvas, nf_rect_around(at.x, at.y + 27, 300, 20),
                        nf_with_color(TIMING_TEXT, nf_faded(late ? NF_LATE : NF_EARLY, opacity)),
                        "%.0f ms %s", fabs(nf_outcome_error_ms(outcome, options)),
                        late ? "late" : "early");
    }
}

// Early is on the left, as in the histogram afterwards.
static void draw_error_bar(nf_canvas *canvas, const nf_playfield_state *scene, nf_rect at,
                           float width)
{
    const nf_play_options *options = &scene->play->options;
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    const float window_us = (float)nf_ruleset_max_error_us(&options->rules);
    for (int grade = nf_ruleset_miss(&options->rules) - 1; grade >= 0; grade--) {
        float share = (float)options->rules.grades[grade].window_us / window_us;
        nf_canvas_fill(canvas, nf_rect_centred(at, width * share, 3),
                       nf_color_mix(NF_INSET, nf_grade_color(&options->rules, grade), 0.34F));
    }
    for (size_t i = outcomes->count - NF_MIN(outcomes->count, ERROR_TICKS); i < outcomes->count;
         i++) {
        const nf_outcome *outcome = &outcomes->items[i];
        float opacity = 1 - nf_ease(age_of(scene, outcome), TICK_US);
        float along = (float)(nf_outcome_error_ms(outcome, options) * NF_MS) / window_us;
        if (outcome->kind == NF_HIT) {
            nf_canvas_fill(
                canvas, nf_rect_around(at.x + along * width / 2, at.y, 2, 13),
                nf_faded(nf_grade_color(&options->rules, outcome->grade), 0.9F * opacity));
        }
    }
    nf_canvas_fill(canvas, nf_rect_centred(at, 2, 17), nf_faded(NF_TEXT, 0.55F));
}

void nf_hit_feedback_draw(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    const float x = lanes->area.x + lanes->area.w / 2;
    const float y = (float)(lanes->judge_y - lanes->dist * 0.44);
    if (outcomes->count == 0) {
        return;
    }
    nf_rect at = nf_rect_around(x, y - 56, 400, 60);
    if (scene->play->score.combo >= MIN_COMBO && nf_lanes_place(lanes, NF_HUD_COMBO, &at)) {
        const float pop = pop_of(ui, scene, &NF_LAST(*outcomes));
        at.y -= 3 * pop;
        nf_canvas_textf(ui->canvas, at,
                        nf_with_color(COMBO_TEXT, nf_faded(NF_TEXT, 0.65F + 0.3F * pop)), "%d",
                        scene->play->score.combo);
    }
    at = (nf_rect){x, y, 0, 0};
    if (!scene->is_run_up && nf_lanes_place(lanes, NF_HUD_GRADE, &at)) {
        draw_grade(ui, scene, &NF_LAST(*outcomes), at);
    }
    at = (nf_rect){x, y + 54, 0, 0};
    if (nf_lanes_place(lanes, NF_HUD_ERROR_BAR, &at)) {
        draw_error_bar(ui->canvas, scene, at, NF_CLAMP(lanes->area.w - 32, 120, ERROR_BAR_WIDTH));
    }
}

void nf_hit_feedback_preload(nf_ui *ui, const nf_ruleset *rules)
{
    nf_canvas_preload_text(ui->canvas, COMBO_TEXT, "0123456789");
    nf_canvas_preload_text(ui->canvas, TIMING_TEXT, "0123456789 ms late early");
    for (int grade = 0; grade < rules->grade_count; grade++) {
        const nf_sprite *sprite = sprite_of(ui, rules, grade);
        nf_canvas_preload_text(ui->canvas, GRADE_TEXT, nf_grade_label(rules, grade).text);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            draw_label(ui, sprite, frame, ui->bounds, (nf_color){0});
        }
    }
}
