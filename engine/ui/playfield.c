#include "ui/playfield.h"

#include "core/grid.h"

enum { MAX_NOTES = 4096, MAX_LINES = 256, MAX_RECENT = 128 };
#define AFTERGLOW_US (130 * NF_MS)
#define LONGEST_HIT_US NF_SECOND
#define SAME_PLACE 3.0F
#define OVERHANG 80.0 // A note is in view while its centre is still this far outside.

nf_keymap nf_keymap_from_settings(const nf_settings *settings, const nf_chart *chart)
{
    const int layout = nf_layout_for(chart->keys, chart->scratch_lanes);
    nf_keymap keymap = {.lanes = chart->keys, .scratch_lanes = chart->scratch_lanes};
    for (int binding = 0; binding < NF_BINDINGS; binding++) {
        for (int lane = 0; lane < chart->keys; lane++) {
            nf_keymap_bind(&keymap, binding, lane,
                           settings->keys[layout].names[binding][lane].text);
        }
    }
    return keymap;
}

uint32_t nf_play_keys_down(const nf_play *play)
{
    uint32_t down = 0;
    for (int lane = 0; lane < play->chart->keys; lane++) {
        down |= (uint32_t)nf_judge_is_down(play->judge, lane) << lane;
    }
    return down;
}

nf_lanes nf_lanes_fit(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings)
{
    const nf_canvas *canvas = ui->canvas;
    // Past four lanes each is a little narrower, so that the eye can still take in the whole.
    float wanted =
        (float)settings->values[NF_SET_LANE_WIDTH] * powf(4.0F / (float)NF_MAX(keys, 4), 0.35F);
    float width = nf_canvas_snap(canvas, fminf(wanted, room.w / (float)keys));
    nf_rect area = nf_rect_centred(room, width * (float)keys, room.h);
    area.x = nf_canvas_snap(canvas, area.x);
    float dist = nf_canvas_snap(canvas, room.h * (float)settings->values[NF_SET_JUDGE_LINE] / 100);
    const bool rises = settings->values[NF_SET_UPSCROLL];
    return (nf_lanes){area,
                      width,
                      rises ? area.y + area.h - dist : area.y + dist,
                      rises ? -dist : dist,
                      keys,
                      ui->skin,
                      ui->is_calm};
}

float nf_lanes_x(const nf_lanes *lanes, int lane)
{
    return lanes->area.x + ((float)lane + 0.5F) * lanes->lane_width;
}

nf_lane_look nf_lanes_look(const nf_lanes *lanes, int lane, nf_pulse pulse)
{
    return (nf_lane_look){lanes->skin,
                          lanes->keys,
                          lane,
                          nf_lanes_x(lanes, lane),
                          lanes->lane_width,
                          lanes->dist < 0,
                          lanes->is_calm ? (nf_pulse){0, 0} : pulse};
}

bool nf_lanes_place(const nf_lanes *lanes, nf_piece piece, nf_rect *area)
{
    const nf_placement *placement = &nf_skin_look(lanes->skin, lanes->keys)->layout[piece];
    area->x += placement->x;
    area->y += placement->y;
    return !placement->is_hidden;
}

static nf_color lane_color(const nf_lanes *lanes, const nf_chart *chart, int lane)
{
    const nf_look *look = nf_skin_look(lanes->skin, lanes->keys);
    return look->lane_color_count
               ? NF_RGB(
                     look->lane_colors[nf_pattern_index(look->lane_color_count, lanes->keys, lane)])
               : nf_lane_color(chart, lane);
}

static nf_color note_color(const nf_lanes *lanes, const nf_chart *chart, const nf_note *note)
{
    const nf_look *look = nf_skin_look(lanes->skin, lanes->keys);
    if (!look->colors_by_snap) {
        return lane_color(lanes, chart, note->lane);
    }
    const int snap = nf_grid_snap_of(chart, note->start);
    return look->snap_color_count
               ? NF_RGB(look->snap_colors[NF_MIN(snap, look->snap_color_count - 1)])
               : nf_snap_color(snap);
}

static nf_view view_of(const nf_lanes *lanes, const nf_scene *scene)
{
    return (nf_view){scene->now_us,
                     scene->speed / scene->play->terms.rate,
                     lanes->judge_y,
                     lanes->dist,
                     lanes->area.y - OVERHANG,
                     lanes->area.y + lanes->area.h + OVERHANG};
}

size_t nf_playfield_notes(const nf_lanes *lanes, const nf_scene *scene, nf_sighting *out,
                          size_t capacity)
{
    nf_view view = view_of(lanes, scene);
    size_t found = nf_field_notes(scene->field, &view, out, capacity);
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

// The strip of a lane from the judge line, `length` towards where notes come from.
static nf_rect before_the_line(const nf_lanes *lanes, int lane, float length)
{
    float y = (float)lanes->judge_y - (lanes->dist > 0 ? length : 0);
    return (nf_rect){nf_lanes_x(lanes, lane) - lanes->lane_width / 2, y, lanes->lane_width, length};
}

void nf_lanes_draw(nf_canvas *canvas, const nf_lanes *lanes)
{
    const nf_rect area = lanes->area;
    const int keys = lanes->keys;
    nf_canvas_fill(canvas, area, NF_WELL);
    for (int edge = 0; edge <= keys; edge++) {
        nf_rect line = {area.x + (float)edge * lanes->lane_width - 0.5F, area.y, 1, area.h};
        nf_canvas_fill(canvas, line, edge % keys ? NF_RGB(0x11141F) : NF_RAISED);
    }
}

static void draw_ground(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    const nf_rect area = lanes->area;
    nf_lanes_draw(canvas, lanes);
    nf_sighting lines[MAX_LINES];
    nf_view view = view_of(lanes, scene);
    size_t count = nf_field_lines(scene->field, &view, lines, MAX_LINES);
    for (size_t i = 0; i < count; i++) {
        nf_canvas_rule(canvas, (nf_rect){area.x, (float)lines[i].y - 0.5F, area.w, 1},
                       nf_faded(NF_INK_DIM, lines[i].id ? 0.36F : 0.11F));
    }
}

// How brightly each lane is lit: fully while its key is down, and fading once it is up.
static void find_lights(const nf_scene *scene, float *light)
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

static void draw_key_name(nf_canvas *canvas, const nf_lanes *lanes, const nf_keymap *keymap,
                          int lane, float light)
{
    const nf_note_look note = {nf_lanes_look(lanes, lane, (nf_pulse){0, 0}), .type = NF_TAP};
    const float beyond = lanes->area.h - fabsf((float)lanes->dist);
    const float away =
        fmaxf(NF_CLAMP(beyond / 2 + 6, 26, 52), nf_head_outline(&note).area.h / 2 + 18);
    const bool cramped = keymap->controls[0][lane] == SDL_SCANCODE_SPACE && lanes->lane_width < 48;
    nf_rect area =
        nf_rect_around(note.lane.x, (float)lanes->judge_y + copysignf(away, (float)lanes->dist),
                       lanes->lane_width, 20);
    if (nf_lanes_place(lanes, NF_PIECE_KEY_NAMES, &area)) {
        nf_canvas_text(
            canvas, area,
            (nf_style){15, NF_MEDIUM, nf_mix(NF_INK_FAINT, NF_INK, light), NF_CENTRE, false},
            cramped ? "␣" : keymap->labels[0][lane].text);
    }
}

static void draw_receptors(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    const float judge_y = (float)lanes->judge_y;
    const nf_pulse pulse = nf_pulse_at(scene->play->chart, scene->now_us);
    float light[NF_MAX_KEYS] = {0};
    find_lights(scene, light);
    nf_canvas_rule(canvas, (nf_rect){lanes->area.x, judge_y - 1, lanes->area.w, 2},
                   nf_faded(NF_INK, 0.35F));
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_color color = lane_color(lanes, scene->play->chart, lane);
        const nf_lane_look look = nf_lanes_look(lanes, lane, pulse);
        nf_canvas_soft(canvas, lanes->dist > 0 ? NF_SHAPE_FADE_UP : NF_SHAPE_FADE_DOWN,
                       before_the_line(lanes, lane, 220),
                       nf_faded(color, lanes->is_calm ? 0 : 0.26F * light[lane]));
        nf_draw_receptor(canvas, &look, judge_y, color, light[lane]);
        draw_key_name(canvas, lanes, scene->keymap, lane, light[lane]);
    }
}

// A fake looks like a note that has gone by, since there is nothing to be done about either.
static nf_note_look look_of(const nf_lanes *lanes, const nf_scene *scene, const nf_sighting *seen,
                            bool fake, nf_pulse pulse)
{
    const nf_chart *chart = scene->play->chart;
    const nf_note *note = &(fake ? chart->fakes : chart->notes).items[seen->id];
    // A long note's far end may be astronomically far away.
    const double low = lanes->area.y - 2 * OVERHANG;
    const double high = lanes->area.y + lanes->area.h + 2 * OVERHANG;
    return (nf_note_look){
        .type = note->type,
        .state = fake ? NF_NOTE_PASSED : nf_judge_note_state(scene->play->judge, seen->id),
        .lane = nf_lanes_look(lanes, note->lane, pulse),
        .color = note_color(lanes, chart, note),
        .y = (float)NF_CLAMP(seen->y, low, high),
        .end_y = (float)NF_CLAMP(seen->end_y, low, high),
        .stripe_y = seen->end_y,
    };
}

// Furthest first, so that the next note to hit is on top.
static void draw_parts(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene, bool fakes,
                       void (*draw)(nf_canvas *canvas, const nf_note_look *look))
{
    const nf_notes *notes = fakes ? &scene->play->chart->fakes : &scene->play->chart->notes;
    const nf_view view = view_of(lanes, scene);
    const nf_pulse pulse = nf_pulse_at(scene->play->chart, scene->now_us);
    nf_sighting seen[MAX_NOTES];
    nf_note_look last[NF_MAX_KEYS] = {0};
    size_t count = fakes ? nf_field_fakes(scene->field, &view, seen, MAX_NOTES)
                         : nf_playfield_notes(lanes, scene, seen, MAX_NOTES);
    for (size_t i = count; i-- > 0;) {
        nf_note_look look = look_of(lanes, scene, &seen[i], fakes, pulse);
        nf_note_look *under = &last[notes->items[seen[i].id].lane];
        // Where the field stands still, thousands of notes can lie on one another.
        if (fabsf(look.y - under->y) + fabsf(look.end_y - under->end_y) > SAME_PLACE ||
            look.type != under->type || look.state != under->state || under->lane.width == 0) {
            draw(canvas, &look);
            *under = look;
        }
    }
}

static void draw_bursts(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    const nf_play *play = scene->play;
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    uint32_t drawn = 0;
    for (size_t back = 1; back <= NF_MIN(outcomes->count, MAX_RECENT); back++) {
        const nf_outcome *outcome = &outcomes->items[outcomes->count - back];
        int lane = play->chart->notes.items[outcome->note].lane;
        const int64_t age_us = scene->now_us - outcome->time_us;
        bool struck =
            outcome->grade != nf_ruleset_miss(&play->terms.rules) || outcome->kind == NF_EXPLODED;
        if (struck && age_us > -AFTERGLOW_US && age_us < LONGEST_HIT_US && !(drawn >> lane & 1)) {
            drawn |= 1U << lane;
            const nf_lane_look look = nf_lanes_look(lanes, lane, (nf_pulse){0, 0});
            nf_draw_hit(canvas, &look, (float)lanes->judge_y,
                        nf_grade_color(&play->terms.rules, outcome->grade),
                        nf_pulse_between(play->chart, outcome->time_us, scene->now_us));
        }
    }
}

void nf_playfield_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    draw_ground(canvas, lanes, scene);
    draw_receptors(canvas, lanes, scene);
    if (!lanes->is_calm) {
        draw_bursts(canvas, lanes, scene);
    }
    draw_parts(canvas, lanes, scene, true, nf_draw_body);
    draw_parts(canvas, lanes, scene, true, nf_draw_head);
    draw_parts(canvas, lanes, scene, false, nf_draw_body);
}

void nf_playfield_draw_heads(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene)
{
    draw_parts(canvas, lanes, scene, false, nf_draw_head);
}

void nf_playfield_warm(nf_canvas *canvas, const nf_lanes *lanes)
{
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_lane_look look = nf_lanes_look(lanes, lane, (nf_pulse){0, 0});
        nf_warm_lane(canvas, &look);
    }
    nf_canvas_soft(canvas, NF_SHAPE_FADE_UP, (nf_rect){0, 0, 1, 1}, NF_BACKDROP);
}
