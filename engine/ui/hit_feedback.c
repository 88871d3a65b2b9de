#include "ui/hit_feedback.h"

#include "ui/number_font.h"

enum { MIN_COMBO = 4, ERROR_TICKS = 40 };
#define GRADE_US (650 * NF_MS)
#define POP_US (110 * NF_MS)
#define TICK_US (4 * NF_SECOND)
#define ERROR_BAR_WIDTH 216.0F
#define ERROR_BAR_HEIGHT 18.0F
#define TIMING_HEIGHT 20.0F
#define SPACING 8.0F
#define OVER_OPACITY 0.62F
#define COVERED_OPACITY 0.8F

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

static float opacity_of(const nf_playfield_state *scene, const nf_outcome *outcome)
{
    const int64_t age_us = age_of(scene, outcome);
    return age_us < -GRADE_US || scene->is_run_up ? 0 : nf_ease(GRADE_US - age_us, GRADE_US / 3);
}

// Looks the sprite up by the grade's rank, counted from "1", and then by its name.
static const nf_sprite *sprite_of(const nf_skin *skin, const nf_ruleset *rules, int grade)
{
    const char place[] = {(char)('1' + grade), '\0'};
    const nf_sprite *sprite = grade < nf_ruleset_miss(rules) ? nf_skin_grade(skin, place) : NULL;
    return sprite ? sprite : nf_skin_grade(skin, rules->grades[grade].name);
}

// Sets `ink` from the centre of the frame. It is empty if the frame is blank.
static nf_sprite_image grade_image(const nf_skin *skin, const nf_sprite *sprite, int frame,
                                   nf_rect *ink)
{
    nf_sprite_image image = nf_skin_image(skin, sprite, frame);
    *ink = nf_rect_around(0, 0, (float)image.region.w * sprite->scale,
                          (float)image.region.h * sprite->scale);
    image.region.is_still = true;
    image.region.is_outlined = !sprite->glows;
    if (!nf_sprite_image_trim(&image, ink)) {
        *ink = (nf_rect){0};
    }
    return image;
}

static nf_number_style combo_font(const nf_skin *skin)
{
    return (nf_number_style){skin, NF_COMBO_FONT, 1, .is_outlined = true};
}

// ---- Places

// The box, from its centre, round every frame of every grade.
static nf_rect grade_extent(const nf_skin *skin, const nf_ruleset *rules)
{
    nf_rect extent = nf_rect_around(0, 0, 130, 30);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        const nf_sprite *sprite = sprite_of(skin, rules, grade);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            nf_rect ink;
            grade_image(skin, sprite, frame, &ink);
            extent = nf_rect_union(extent, ink);
        }
    }
    return extent;
}

static nf_rect combo_extent(const nf_skin *skin)
{
    const nf_number_style font = combo_font(skin);
    if (!nf_number_font_exists(skin, NF_COMBO_FONT)) {
        return nf_rect_around(0, 0, 110, 50);
    }
    return nf_rect_around(0, 0, fmaxf(nf_number_width(font, "888"), 40),
                          fmaxf(nf_number_height(font) + 6, 20));
}

static float height_of(const nf_lanes *lanes, nf_hud_element element, float usual)
{
    const float share = nf_piece_placement(lanes, element)->down_percent / 100;
    const float down = lanes->dist < 0 ? 1 - share : share;
    return share > 0 ? lanes->area.y + lanes->area.h * down : usual;
}

// Moves the combo out of the rows from `top` to `bottom`, by the shorter way that stays in view.
static float clear_of(const nf_lanes *lanes, nf_rect combo, float top, float bottom)
{
    const float above = top - SPACING - combo.h;
    const float below = bottom + SPACING;
    if (combo.y <= above || combo.y >= below) {
        return combo.y;
    }
    const bool is_nearer_above = combo.y - above < below - combo.y;
    const bool fits_below = below + combo.h <= lanes->area.y + lanes->area.h;
    return (is_nearer_above && above >= lanes->area.y) || !fits_below ? above : below;
}

static float scale_of(const nf_lanes *lanes, nf_hud_element element)
{
    return nf_adjustment_scale(nf_skin_arrangement(lanes->skin)->pieces[element]);
}

// Early or late goes wherever the grade does, and a skin that hides the grade hides it too.
static nf_piece timing_piece(const nf_lanes *lanes, nf_rect grade)
{
    const float y = grade.y + grade.h + 2 + TIMING_HEIGHT / 2 * scale_of(lanes, NF_HUD_TIMING);
    nf_piece piece = nf_piece_place(lanes, NF_HUD_TIMING,
                                    nf_rect_around(grade.x + grade.w / 2, y, 110, TIMING_HEIGHT));
    piece.is_shown &=
        !nf_piece_placement(lanes, NF_HUD_GRADE)->is_hidden ||
        nf_skin_arrangement(lanes->skin)->pieces[NF_HUD_TIMING].visibility == NF_SHOWN;
    return piece;
}

// They are stacked by their real sizes, so that none overlaps another in any skin.
void nf_hit_feedback_lay_out(const nf_lanes *lanes, const nf_ruleset *rules, nf_piece *pieces)
{
    const float x = lanes->area.x + lanes->area.w / 2;
    const float y = height_of(lanes, NF_HUD_GRADE, (float)(lanes->judge_y - lanes->dist * 0.44));
    nf_rect grade = nf_rect_moved(grade_extent(lanes->skin, rules), x, y);
    const float growth = grade.h * (scale_of(lanes, NF_HUD_GRADE) - 1) / 2;
    const float under =
        growth + TIMING_HEIGHT * scale_of(lanes, NF_HUD_TIMING) + 10 + ERROR_BAR_HEIGHT;
    grade.y = fmaxf(fminf(grade.y, lanes->area.y + lanes->area.h - under - grade.h), lanes->area.y);
    const float top = grade.y - growth;
    const float bottom = grade.y + grade.h + under;
    const float bar_width = NF_CLAMP(lanes->area.w - 32, 120, ERROR_BAR_WIDTH);
    nf_rect combo = combo_extent(lanes->skin);
    const float combo_growth = combo.h * (scale_of(lanes, NF_HUD_COMBO) - 1) / 2;
    combo = nf_rect_moved(combo, x, height_of(lanes, NF_HUD_COMBO, top - 16 - combo.h / 2));
    combo.y = clear_of(lanes, combo, top - combo_growth, bottom + combo_growth);
    pieces[NF_HUD_COMBO] = nf_piece_place(lanes, NF_HUD_COMBO, combo);
    pieces[NF_HUD_GRADE] = nf_piece_place(lanes, NF_HUD_GRADE, grade);
    pieces[NF_HUD_TIMING] = timing_piece(lanes, pieces[NF_HUD_GRADE].area);
    pieces[NF_HUD_ERROR_BAR] = nf_piece_place(
        lanes, NF_HUD_ERROR_BAR,
        (nf_rect){x - bar_width / 2, bottom - ERROR_BAR_HEIGHT, bar_width, ERROR_BAR_HEIGHT});
}

// ---- Drawing. Each function fills `area`, with the latest outcome.

typedef struct feedback {
    nf_ui *ui;
    const nf_playfield_state *scene;
    const nf_outcome *outcome;
    float opacity; // Of the grade's picture.
} feedback;

static void draw_combo(const feedback *f, nf_rect area)
{
    const int combo = f->scene->play->score.combo;
    const float pop = pop_of(f->ui, f->scene, f->outcome);
    const nf_number_style font = combo_font(f->ui->skin);
    char text[16];
    snprintf(text, sizeof text, "%d", combo);
    if (combo < MIN_COMBO) {
        return;
    }
    area.y -= 3 * pop;
    if (nf_number_font_exists(font.skin, font.use)) {
        nf_number_draw(f->ui->canvas, font, area.x + (area.w - nf_number_width(font, text)) / 2,
                       area.y + area.h / 2, text, 1);
    } else {
        nf_canvas_text(
            f->ui->canvas, nf_rect_centred(area, 400, area.h),
            nf_with_color(COMBO_TEXT, nf_color_mix(NF_INSET, NF_TEXT, 0.65F + 0.3F * pop)), text);
    }
}

static nf_color grade_color(const feedback *f)
{
    const nf_color own = nf_grade_color(&f->scene->play->options.rules, f->outcome->grade);
    return nf_color_mix(NF_TEXT, own, 1.5F - pop_of(f->ui, f->scene, f->outcome));
}

// The point that the grade is centred on, as a rectangle with no size.
static nf_rect grade_centre(const feedback *f, nf_rect area)
{
    const nf_rect extent = grade_extent(f->ui->skin, &f->scene->play->options.rules);
    return (nf_rect){area.x - extent.x, area.y - extent.y - 5 * pop_of(f->ui, f->scene, f->outcome),
                     0, 0};
}

static void draw_frame(nf_ui *ui, const nf_sprite *sprite, int frame, nf_rect at, nf_color tint)
{
    nf_rect ink;
    const nf_sprite_image image = grade_image(ui->skin, sprite, frame, &ink);
    if (ink.w > 0) {
        nf_canvas_sprite(ui->canvas, image.sheet, image.region, nf_rect_moved(ink, at.x, at.y),
                         &tint);
    }
}

static void draw_grade_picture(const feedback *f, nf_rect area)
{
    const nf_play *play = f->scene->play;
    const nf_sprite *sprite = sprite_of(f->ui->skin, &play->options.rules, f->outcome->grade);
    if (!sprite) {
        return;
    }
    const double loops = nf_sprite_loops(
        sprite, nf_anim_time_between(play->chart, f->outcome->time_us, f->scene->now_us));
    draw_frame(
        f->ui, sprite,
        nf_sprite_frame_index(sprite, f->ui->reduce_motion ? 0.999 : NF_CLAMP(loops, 0, 0.999)),
        grade_centre(f, area),
        nf_faded(sprite->is_tinted ? grade_color(f) : NF_RGB(0xFFFFFF),
                 f->opacity * opacity_of(f->scene, f->outcome)));
}

static void draw_grade_text(const feedback *f, nf_rect area)
{
    const nf_ruleset *rules = &f->scene->play->options.rules;
    if (!sprite_of(f->ui->skin, rules, f->outcome->grade)) {
        const nf_color color = nf_faded(grade_color(f), opacity_of(f->scene, f->outcome));
        nf_canvas_text(f->ui->canvas, nf_rect_centred(grade_centre(f, area), 300, 30),
                       nf_with_color(GRADE_TEXT, color),
                       nf_grade_label(rules, f->outcome->grade).text);
    }
}

static void draw_timing(const feedback *f, nf_rect area)
{
    const nf_outcome *outcome = f->outcome;
    if (outcome->kind == NF_HIT && outcome->grade > 0) {
        const bool late = outcome->error_us > 0;
        const nf_color color = nf_faded(late ? NF_LATE : NF_EARLY, opacity_of(f->scene, outcome));
        nf_canvas_textf(f->ui->canvas, nf_rect_centred(area, 300, area.h),
                        nf_with_color(TIMING_TEXT, color), "%.0f ms %s",
                        fabs(nf_outcome_error_ms(outcome, &f->scene->play->options)),
                        late ? "late" : "early");
    }
}

// Early is on the left, as in the histogram afterwards.
static void draw_error_bar(const feedback *f, nf_rect area)
{
    nf_canvas *canvas = f->ui->canvas;
    const nf_playfield_state *scene = f->scene;
    const nf_rect at = nf_rect_centred(area, 0, 0);
    const float width = area.w;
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

static void draw_piece(const feedback *f, nf_piece piece,
                       void (*draw)(const feedback *f, nf_rect area))
{
    if (piece.is_shown) {
        const nf_piece_zoom zoom = nf_piece_begin(f->ui->canvas, piece);
        nf_canvas_outline_text(f->ui->canvas, true);
        draw(f, zoom.area);
        nf_canvas_outline_text(f->ui->canvas, false);
        nf_piece_end(f->ui->canvas, zoom);
    }
}

// NULL before the first.
static const nf_outcome *latest(const nf_playfield_state *scene)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    return outcomes->count ? &NF_LAST(*outcomes) : NULL;
}

void nf_hit_feedback_draw_under(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene)
{
    const feedback f = {ui, scene, latest(scene), 1};
    nf_piece pieces[NF_HUD_ELEMENTS];
    if (f.outcome) {
        nf_hit_feedback_lay_out(lanes, &scene->play->options.rules, pieces);
        draw_piece(&f, pieces[NF_HUD_COMBO], draw_combo);
        draw_piece(&f, pieces[NF_HUD_GRADE], draw_grade_picture);
        draw_piece(&f, pieces[NF_HUD_ERROR_BAR], draw_error_bar);
    }
}

void nf_hit_feedback_draw_over(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene,
                               bool is_covered)
{
    const feedback f = {ui, scene, latest(scene), is_covered ? COVERED_OPACITY : OVER_OPACITY};
    nf_piece pieces[NF_HUD_ELEMENTS];
    if (!f.outcome) {
        return;
    }
    nf_hit_feedback_lay_out(lanes, &scene->play->options.rules, pieces);
    if (is_covered) {
        draw_piece(&f, pieces[NF_HUD_COMBO], draw_combo);
        draw_piece(&f, pieces[NF_HUD_ERROR_BAR], draw_error_bar);
    }
    draw_piece(&f, pieces[NF_HUD_GRADE], draw_grade_picture);
    draw_piece(&f, pieces[NF_HUD_GRADE], draw_grade_text);
    draw_piece(&f, pieces[NF_HUD_TIMING], draw_timing);
}

void nf_hit_feedback_preload(nf_ui *ui, const nf_lanes *lanes, const nf_ruleset *rules)
{
    nf_canvas *canvas = ui->canvas;
    nf_piece pieces[NF_HUD_ELEMENTS];
    nf_hit_feedback_lay_out(lanes, rules, pieces);
    nf_canvas_outline_text(canvas, true);
    nf_piece_zoom zoom = nf_piece_begin(canvas, pieces[NF_HUD_COMBO]);
    nf_canvas_preload_text(canvas, COMBO_TEXT, "0123456789");
    nf_number_draw(canvas, combo_font(ui->skin), 0, 0, "0123456789", 0);
    nf_piece_end(canvas, zoom);
    zoom = nf_piece_begin(canvas, pieces[NF_HUD_TIMING]);
    nf_canvas_preload_text(canvas, TIMING_TEXT, "0123456789 ms late early");
    nf_piece_end(canvas, zoom);
    zoom = nf_piece_begin(canvas, pieces[NF_HUD_GRADE]);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        const nf_sprite *sprite = sprite_of(ui->skin, rules, grade);
        nf_canvas_preload_text(canvas, GRADE_TEXT, nf_grade_label(rules, grade).text);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            draw_frame(ui, sprite, frame, ui->bounds, (nf_color){0});
        }
    }
    nf_piece_end(canvas, zoom);
    nf_canvas_outline_text(canvas, false);
}
