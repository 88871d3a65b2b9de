#include "ui/receptors.h"

#include "ui/stage_art.h"

enum { MAX_RECENT = 128 };
#define LIGHT_FADE_US (130 * NF_MS)
#define LONGEST_HIT_US NF_SECOND
#define LIGHT_LENGTH 220.0F
#define NAME_HEIGHT 20.0F

nf_color nf_lane_tint(const nf_lanes *lanes, const nf_chart *chart, int lane)
{
    const nf_skin_variant *variant = nf_skin_variant_for(lanes->skin, lanes->keys);
    return variant->lane_color_count ? NF_RGB(variant->lane_colors[nf_pattern_index(
                                           variant->lane_color_count, lanes->keys, lane)])
                                     : nf_lane_color(chart, lane);
}

nf_key_lights nf_key_lights_of(const nf_playfield_state *scene)
{
    nf_key_lights lights = {0};
    const nf_inputs *inputs = &scene->play->inputs;
    for (size_t i = inputs->count - NF_MIN(inputs->count, MAX_RECENT); i < inputs->count; i++) {
        int64_t age_us = scene->now_us - inputs->items[i].time_us;
        lights.lanes[inputs->items[i].lane] =
            age_us < -LIGHT_FADE_US ? 0 : 1 - nf_ease(age_us, LIGHT_FADE_US);
    }
    for (int lane = 0; lane < scene->play->chart->keys; lane++) {
        lights.lanes[lane] = scene->down >> lane & 1 ? 1 : lights.lanes[lane];
    }
    return lights;
}

static float receptor_y(const nf_lanes *lanes, const nf_lane_style *style)
{
    return nf_receptor_y(style, (float)lanes->judge_y);
}

// It is opaque, so it stays between the dividers and is drawn first.
static void draw_own_light(nf_canvas *canvas, const nf_lanes *lanes, int lane, nf_color color,
                           float lit)
{
    const nf_color back = nf_stage_art_color(lanes, NF_STAGE_LANE, lanes->keys, lane, NF_INSET);
    const nf_rect strip =
        nf_rect_around(nf_lanes_x(lanes, lane),
                       (float)lanes->judge_y - nf_lanes_direction(lanes) * LIGHT_LENGTH / 2,
                       nf_lanes_area_of(lanes, lane).w - 1, LIGHT_LENGTH);
    nf_canvas_fade(canvas, strip, lanes->dist < 0, nf_color_mix(back, color, 0.26F * lit), back);
}

void nf_key_lights_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                        const nf_key_lights *lights)
{
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_lane_style style = nf_lanes_style(lanes, lane, anim_time);
        const nf_color color = nf_stage_art_color(lanes, NF_STAGE_LIGHT, lanes->keys, lane,
                                                  nf_lane_tint(lanes, scene->play->chart, lane));
        if (!nf_draw_light(canvas, &style, NF_PART_KEY_LIGHT, receptor_y(lanes, &style),
                           nf_faded(color, lights->lanes[lane])) &&
            !lanes->stage->lacks_effects) {
            draw_own_light(canvas, lanes, lane, color, lights->lanes[lane]);
        }
    }
}

nf_piece nf_key_names_piece(const nf_lanes *lanes)
{
    const nf_note_style note = {nf_lanes_style(lanes, 0, (nf_anim_time){0, 0}), .type = NF_TAP};
    const float beyond = lanes->area.h - fabsf((float)lanes->dist);
    const float away =
        fmaxf(NF_CLAMP(beyond / 2 + 6, 26, 52), nf_head_outline(&note).area.h / 2 + 18);
    const float y = receptor_y(lanes, &note.lane) + away * nf_lanes_direction(lanes);
    const float top =
        NF_CLAMP(y - NAME_HEIGHT / 2, lanes->area.y, lanes->area.y + lanes->area.h - NAME_HEIGHT);
    return nf_piece_place(lanes, NF_HUD_KEY_NAMES,
                          (nf_rect){lanes->area.x, top, lanes->area.w, NAME_HEIGHT});
}

static void draw_key_names(nf_canvas *canvas, const nf_lanes *lanes, const nf_keymap *keymap,
                           const nf_key_lights *lights)
{
    const nf_piece piece = nf_key_names_piece(lanes);
    for (int lane = 0; piece.is_shown && lane < lanes->keys; lane++) {
        const nf_rect column = nf_lanes_area_of(lanes, lane);
        const nf_rect area = {column.x + piece.area.x - lanes->area.x, piece.area.y, column.w,
                              piece.area.h};
        const char *name = keymap->labels[0][lane].text;
        const bool cramped = column.w < 48 * piece.scale && strcmp(name, "Space") == 0;
        const nf_color color = nf_color_mix(NF_TEXT_FAINT, NF_TEXT, lights->lanes[lane]);
        nf_canvas_text(canvas, area,
                       (nf_style){15 * piece.scale, NF_MEDIUM, color, NF_CENTRE, false},
                       cramped ? "␣" : name);
    }
}

void nf_receptors_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                       const nf_key_lights *lights)
{
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_lane_style style = nf_lanes_style(lanes, lane, anim_time);
        nf_draw_receptor(canvas, &style, receptor_y(lanes, &style),
                         nf_lane_tint(lanes, scene->play->chart, lane), lights->lanes[lane]);
    }
    draw_key_names(canvas, lanes, scene->keymap, lights); // Afterwards, to save texture switches.
}

void nf_hits_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene)
{
    const nf_play *play = scene->play;
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    uint32_t drawn = 0;
    for (size_t back = 1; back <= NF_MIN(outcomes->count, MAX_RECENT); back++) {
        const nf_outcome *outcome = &outcomes->items[outcomes->count - back];
        int lane = play->chart->notes.items[outcome->note].lane;
        const int64_t age_us = scene->now_us - outcome->time_us;
        bool was_hit =
            outcome->grade != nf_ruleset_miss(&play->options.rules) || outcome->kind == NF_EXPLODED;
        if (was_hit && age_us > -LIGHT_FADE_US && age_us < LONGEST_HIT_US && !(drawn >> lane & 1)) {
            drawn |= 1U << lane;
            const nf_lane_style style = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
            nf_draw_hit(canvas, &style, receptor_y(lanes, &style),
                        nf_grade_color(&play->options.rules, outcome->grade),
                        nf_anim_time_between(play->chart, outcome->time_us, scene->now_us));
        }
    }
}

void nf_hold_lights_draw(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                         uint32_t held)
{
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    for (int lane = 0; lane < lanes->keys; lane++) {
        if (held >> lane & 1) {
            const nf_lane_style style = nf_lanes_style(lanes, lane, anim_time);
            nf_draw_light(canvas, &style, NF_PART_HOLD_LIGHT, receptor_y(lanes, &style),
                          NF_RGB(0xFFFFFF));
        }
    }
}
