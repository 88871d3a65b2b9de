#include "ui/playfield.h"

#include "chart/beat_grid.h"

enum { MAX_NOTES = 4096, MAX_LINES = 256, MAX_RECENT = 128 };
#define LIGHT_FADE_US (130 * NF_MS)
#define LONGEST_HIT_US NF_SECOND
#define MIN_NOTE_DISTANCE 3.0F
#define LIGHT_LENGTH 220.0F

static nf_color lane_color(const nf_lanes *lanes, const nf_chart *chart, int lane)
{
    const nf_skin_variant *variant = nf_skin_variant_for(lanes->skin, lanes->keys);
    return variant->lane_color_count ? NF_RGB(variant->lane_colors[nf_pattern_index(
                                           variant->lane_color_count, lanes->keys, lane)])
                                     : nf_lane_color(chart, lane);
}

static nf_color note_color(const nf_lanes *lanes, const nf_chart *chart, const nf_note *note)
{
    const nf_skin_variant *variant = nf_skin_variant_for(lanes->skin, lanes->keys);
    if (!variant->colors_by_snap) {
        return lane_color(lanes, chart, note->lane);
    }
    const int snap = nf_grid_snap_of(chart, note->start);
    return variant->snap_color_count
               ? NF_RGB(variant->snap_colors[NF_MIN(snap, variant->snap_color_count - 1)])
               : nf_snap_color(snap);
}

static nf_field_view view_of(const nf_lanes *lanes, const nf_playfield_state *scene)
{
    return nf_lanes_view(lanes, scene->now_us, scene->speed / scene->play->options.rate);
}

size_t nf_playfield_notes(const nf_lanes *lanes, const nf_playfield_state *scene,
                          nf_visible_note *out, size_t capacity)
{
    nf_field_view view = view_of(lanes, scene);
    size_t found = nf_note_field_notes(scene->field, &view, out, capacity);
    size_t kept = 0;
    for (size_t i = 0; i < found; i++) {
        const nf_note *note = &scene->play->chart->notes.items[out[i].id];
        nf_note_state state = nf_judge_note_state(scene->play->judge, out[i].id);
        bool held = state == NF_NOTE_HELD && scene->now_us >= note->start.us;
        if (state == NF_NOTE_DONE || state == NF_NOTE_SKIPPED ||
            (held && scene->now_us > note->end.us)) {
            continue;
        }
        out[kept] = out[i];
        out[kept++].y = held ? lanes->judge_y : out[i].y;
    }
    return kept;
}

static void draw_beat_lines(nf_canvas *canvas, const nf_lanes *lanes,
                            const nf_playfield_state *scene)
{
    const nf_rect area = lanes->area;
    nf_visible_note lines[MAX_LINES];
    nf_field_view view = view_of(lanes, scene);
    size_t count = nf_note_field_lines(scene->field, &view, lines, MAX_LINES);
    for (size_t i = 0; i < count; i++) {
        nf_canvas_hline(canvas, (nf_rect){area.x, (float)lines[i].y - 0.5F, area.w, 1},
                        nf_faded(NF_TEXT_DIM, lines[i].id ? 0.36F : 0.11F));
    }
}

// How brightly each lane is lit: fully while its key is down, and fading once it is up.
static void find_lights(const nf_playfield_state *scene, float *light)
{
    const nf_inputs *inputs = &scene->play->inputs;
    for (size_t i = inputs->count - NF_MIN(inputs->count, MAX_RECENT); i < inputs->count; i++) {
        int64_t age_us = scene->now_us - inputs->items[i].time_us;
        light[inputs->items[i].lane] =
            age_us < -LIGHT_FADE_US ? 0 : 1 - nf_ease(age_us, LIGHT_FADE_US);
    }
    for (int lane = 0; lane < scene->play->chart->keys; lane++) {
        light[lane] = scene->down >> lane & 1 ? 1 : light[lane];
    }
}

// Lane lights are opaque, so they stay between the dividers and are drawn first.
static void draw_lights(nf_canvas *canvas, const nf_lanes *lanes, const nf_chart *chart,
                        const float *light)
{
    const bool rises = lanes->dist < 0;
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_rect strip =
            nf_rect_around(nf_lanes_x(lanes, lane),
                           (float)lanes->judge_y + (rises ? LIGHT_LENGTH : -LIGHT_LENGTH) / 2,
                           lanes->lane_width - 1, LIGHT_LENGTH);
        nf_canvas_fade(canvas, strip, rises,
                       nf_color_mix(NF_INSET, lane_color(lanes, chart, lane), 0.26F * light[lane]),
                       NF_INSET);
    }
}

static void draw_key_name(nf_canvas *canvas, const nf_lanes *lanes, const nf_keymap *keymap,
                          int lane, float light)
{
    const nf_note_style note = {nf_lanes_style(lanes, lane, (nf_anim_time){0, 0}), .type = NF_TAP};
    const float beyond = lanes->area.h - fabsf((float)lanes->dist);
    const float away =
        fmaxf(NF_CLAMP(beyond / 2 + 6, 26, 52), nf_head_outline(&note).area.h / 2 + 18);
    const bool cramped =
        lanes->lane_width < 48 && strcmp(keymap->labels[0][lane].text, "Space") == 0;
    nf_rect area =
        nf_rect_around(note.lane.x, (float)lanes->judge_y + copysignf(away, (float)lanes->dist),
                       lanes->lane_width, 20);
    if (nf_lanes_place(lanes, NF_HUD_KEY_NAMES, &area)) {
        nf_canvas_text(canvas, area,
                       (nf_style){15, NF_MEDIUM, nf_color_mix(NF_TEXT_FAINT, NF_TEXT, light),
                                  NF_CENTRE, false},
                       cramped ? "␣" : keymap->labels[0][lane].text);
    }
}

static void draw_receptors(nf_canvas *canvas, const nf_lanes *lanes,
                           const nf_playfield_state *scene, const float *light)
{
    const float judge_y = (float)lanes->judge_y;
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    nf_canvas_hline(canvas, (nf_rect){lanes->area.x, judge_y - 1, lanes->area.w, 2},
                    nf_faded(NF_TEXT, 0.35F));
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_color color = lane_color(lanes, scene->play->chart, lane);
        const nf_lane_style style = nf_lanes_style(lanes, lane, anim_time);
        nf_draw_receptor(canvas, &style, judge_y, color, light[lane]);
    }
    for (int lane = 0; lane < lanes->keys; lane++) { // A second loop, to save texture switches.
        draw_key_name(canvas, lanes, scene->keymap, lane, light[lane]);
    }
}

// A fake is drawn like a missed note, since neither can be hit.
static nf_note_style style_of(const nf_lanes *lanes, const nf_playfield_state *scene,
                              const nf_visible_note *visible, bool fake, nf_anim_time anim_time)
{
    const nf_chart *chart = scene->play->chart;
    const nf_note *note = &(fake ? chart->fakes : chart->notes).items[visible->id];
    return (nf_note_style){
        .type = note->type,
        .state = fake ? NF_NOTE_PASSED : nf_judge_note_state(scene->play->judge, visible->id),
        .lane = nf_lanes_style(lanes, note->lane, anim_time),
        .color = note_color(lanes, chart, note),
        .y = nf_lanes_clamp_y(lanes, visible->y),
        .end_y = nf_lanes_clamp_y(lanes, visible->end_y),
        .stripe_y = visible->end_y,
    };
}

// Furthest first, so that the next note to hit is on top.
static void draw_parts(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                       bool fakes, void (*draw)(nf_canvas *canvas, const nf_note_style *style))
{
    const nf_notes *notes = fakes ? &scene->play->chart->fakes : &scene->play->chart->notes;
    const nf_field_view view = view_of(lanes, scene);
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    nf_visible_note visible[MAX_NOTES];
    nf_note_style last[NF_MAX_KEYS] = {0};
    size_t count = fakes ? nf_note_field_fakes(scene->field, &view, visible, MAX_NOTES)
                         : nf_playfield_notes(lanes, scene, visible, MAX_NOTES);
    for (size_t i = count; i-- > 0;) {
        nf_note_style style = style_of(lanes, scene, &visible[i], fakes, anim_time);
        nf_note_style *under = &last[notes->items[visible[i].id].lane];
        // Where scrolling stops, thousands of notes can lie on one another.
        if (fabsf(style.y - under->y) + fabsf(style.end_y - under->end_y) > MIN_NOTE_DISTANCE ||
            style.type != under->type || style.state != under->state || under->lane.width == 0) {
            draw(canvas, &style);
            *under = style;
        }
    }
}

static void draw_hit_effects(nf_canvas *canvas, const nf_lanes *lanes,
                             const nf_playfield_state *scene)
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
            nf_draw_hit(canvas, &style, (float)lanes->judge_y,
                        nf_grade_color(&play->options.rules, outcome->grade),
                        nf_anim_time_between(play->chart, outcome->time_us, scene->now_us));
        }
    }
}

void nf_playfield_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes,
                             const nf_playfield_state *scene)
{
    float light[NF_MAX_KEYS] = {0};
    find_lights(scene, light);
    nf_lanes_draw(canvas, lanes);
    if (!lanes->reduce_motion) {
        draw_lights(canvas, lanes, scene->play->chart, light);
    }
    draw_beat_lines(canvas, lanes, scene);
    draw_receptors(canvas, lanes, scene, light);
    if (!lanes->reduce_motion) {
        draw_hit_effects(canvas, lanes, scene);
    }
    draw_parts(canvas, lanes, scene, true, nf_draw_body);
    draw_parts(canvas, lanes, scene, true, nf_draw_head);
    draw_parts(canvas, lanes, scene, false, nf_draw_body);
}

void nf_playfield_draw_heads(nf_canvas *canvas, const nf_lanes *lanes,
                             const nf_playfield_state *scene)
{
    draw_parts(canvas, lanes, scene, false, nf_draw_head);
}

void nf_playfield_preload(nf_canvas *canvas, const nf_lanes *lanes)
{
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_lane_style style = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
        nf_preload_lane(canvas, &style);
    }
    // The software renderer sets up a stretch only when some of it is on screen.
    nf_canvas_glow(canvas, (nf_rect){0, 0, 1, 1}, NF_BACKDROP);
}
