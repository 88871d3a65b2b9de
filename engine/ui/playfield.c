#include "ui/playfield.h"

#include "chart/beat_grid.h"

enum { MAX_NOTES = 4096, MAX_LINES = 256, MAX_RECENT = 128 };
#define AFTERGLOW_US (130 * NF_MS)
#define LONGEST_HIT_US NF_SECOND
#define SAME_PLACE 3.0F
#define LIGHT_LENGTH 220.0F

static nf_color lane_color(const nf_lanes *lanes, const nf_chart *chart, int lane)
{
    const nf_skin_variant *look = nf_skin_variant_for(lanes->skin, lanes->keys);
    return look->lane_color_count
               ? NF_RGB(
                     look->lane_colors[nf_pattern_index(look->lane_color_count, lanes->keys, lane)])
               : nf_lane_color(chart, lane);
}

static nf_color note_color(const nf_lanes *lanes, const nf_chart *chart, const nf_note *note)
{
    const nf_skin_variant *look = nf_skin_variant_for(lanes->skin, lanes->keys);
    if (!look->colors_by_snap) {
        return lane_color(lanes, chart, note->lane);
    }
    const int snap = nf_grid_snap_of(chart, note->start);
    return look->snap_color_count
               ? NF_RGB(look->snap_colors[NF_MIN(snap, look->snap_color_count - 1)])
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
            age_us < -AFTERGLOW_US ? 0 : 1 - nf_ease(age_us, AFTERGLOW_US);
    }
    for (int lane = 0; lane < scene->play->chart->keys; lane++) {
        light[lane] = scene->down >> lane & 1 ? 1 : light[lane];
    }
}

// They are opaque, so they keep between the lanes' edges and come before all else.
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
    const bool cramped = keymap->controls[0][lane] == SDL_SCANCODE_SPACE && lanes->lane_width < 48;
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
        const nf_lane_style look = nf_lanes_style(lanes, lane, anim_time);
        nf_draw_receptor(canvas, &look, judge_y, color, light[lane]);
    }
    for (int lane = 0; lane < lanes->keys; lane++) { // Apart, since each change of texture costs.
        draw_key_name(canvas, lanes, scene->keymap, lane, light[lane]);
    }
}

// A fake looks like a note that has gone by, since there is nothing to be done about either.
static nf_note_style look_of(const nf_lanes *lanes, const nf_playfield_state *scene,
                             const nf_visible_note *seen, bool fake, nf_anim_time anim_time)
{
    const nf_chart *chart = scene->play->chart;
    const nf_note *note = &(fake ? chart->fakes : chart->notes).items[seen->id];
    return (nf_note_style){
        .type = note->type,
        .state = fake ? NF_NOTE_PASSED : nf_judge_note_state(scene->play->judge, seen->id),
        .lane = nf_lanes_style(lanes, note->lane, anim_time),
        .color = note_color(lanes, chart, note),
        .y = nf_lanes_clamp_y(lanes, seen->y),
        .end_y = nf_lanes_clamp_y(lanes, seen->end_y),
        .stripe_y = seen->end_y,
    };
}

// Furthest first, so that the next note to hit is on top.
static void draw_parts(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                       bool fakes, void (*draw)(nf_canvas *canvas, const nf_note_style *look))
{
    const nf_notes *notes = fakes ? &scene->play->chart->fakes : &scene->play->chart->notes;
    const nf_field_view view = view_of(lanes, scene);
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    nf_visible_note seen[MAX_NOTES];
    nf_note_style last[NF_MAX_KEYS] = {0};
    size_t count = fakes ? nf_note_field_fakes(scene->field, &view, seen, MAX_NOTES)
                         : nf_playfield_notes(lanes, scene, seen, MAX_NOTES);
    for (size_t i = count; i-- > 0;) {
        nf_note_style look = look_of(lanes, scene, &seen[i], fakes, anim_time);
        nf_note_style *under = &last[notes->items[seen[i].id].lane];
        // Where the field stands still, thousands of notes can lie on one another.
        if (fabsf(look.y - under->y) + fabsf(look.end_y - under->end_y) > SAME_PLACE ||
            look.type != under->type || look.state != under->state || under->lane.width == 0) {
            draw(canvas, &look);
            *under = look;
        }
    }
}

static void draw_bursts(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene)
{
    const nf_play *play = scene->play;
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    uint32_t drawn = 0;
    for (size_t back = 1; back <= NF_MIN(outcomes->count, MAX_RECENT); back++) {
        const nf_outcome *outcome = &outcomes->items[outcomes->count - back];
        int lane = play->chart->notes.items[outcome->note].lane;
        const int64_t age_us = scene->now_us - outcome->time_us;
        bool struck =
            outcome->grade != nf_ruleset_miss(&play->options.rules) || outcome->kind == NF_EXPLODED;
        if (struck && age_us > -AFTERGLOW_US && age_us < LONGEST_HIT_US && !(drawn >> lane & 1)) {
            drawn |= 1U << lane;
            const nf_lane_style look = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
            nf_draw_hit(canvas, &look, (float)lanes->judge_y,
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
        draw_bursts(canvas, lanes, scene);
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
        const nf_lane_style look = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
        nf_preload_lane(canvas, &look);
    }
    // The software renderer sets up a stretch only when some of it is in sight.
    nf_canvas_glow(canvas, (nf_rect){0, 0, 1, 1}, NF_BACKDROP);
}
