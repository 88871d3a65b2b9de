#include "ui/playfield.h"

#include "chart/beat_grid.h"
#include "ui/hit_feedback.h"
#include "ui/receptors.h"
#include "ui/stage_art.h"

enum { MAX_NOTES = 4096, MAX_LINES = 256 };
#define MIN_NOTE_DISTANCE 3.0F
#define COVER_CLEARANCE 18.0F // So that the receptors stay in view.

static nf_color note_color(const nf_lanes *lanes, const nf_chart *chart, const nf_note *note)
{
    const nf_skin_variant *variant = nf_skin_variant_for(lanes->skin, lanes->keys);
    if (!variant->colors_by_snap) {
        return nf_lane_tint(lanes, chart, note->lane);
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

static void draw_line(nf_canvas *canvas, const nf_lanes *lanes, double y, float width,
                      nf_color color)
{
    nf_canvas_hline(canvas, (nf_rect){lanes->area.x, (float)y - width / 2, lanes->area.w, width},
                    color);
}

static void draw_lines(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene)
{
    const nf_color bar =
        nf_stage_art_color(lanes, NF_STAGE_BAR_LINE, 1, 0, nf_faded(NF_TEXT_DIM, 0.36F));
    const nf_color beat =
        nf_stage_art_color(lanes, NF_STAGE_BEAT_LINE, 1, 0, nf_faded(NF_TEXT_DIM, 0.11F));
    const float bar_width = lanes->stage->bar_line_width > 0 ? lanes->stage->bar_line_width : 1;
    nf_visible_note lines[MAX_LINES];
    nf_field_view view = view_of(lanes, scene);
    size_t count = nf_note_field_lines(scene->field, &view, lines, MAX_LINES);
    for (size_t i = 0; i < count; i++) {
        draw_line(canvas, lanes, lines[i].y, lines[i].id ? bar_width : 1, lines[i].id ? bar : beat);
    }
    draw_line(canvas, lanes, lanes->judge_y,
              lanes->stage->colors[NF_STAGE_JUDGE_LINE].count ? 1 : 2,
              nf_stage_art_color(lanes, NF_STAGE_JUDGE_LINE, 1, 0, nf_faded(NF_TEXT, 0.35F)));
}

// A fake is drawn like a missed note, since neither can be hit.
static nf_note_style style_of(const nf_lanes *lanes, const nf_playfield_state *scene,
                              const nf_visible_note *visible, bool fake, nf_anim_time anim_time)
{
    const nf_chart *chart = scene->play->chart;
    const nf_note *note = &(fake ? chart->fakes : chart->notes).items[visible->id];
    nf_note_style style = {
        .type = note->type,
        .state = fake ? NF_NOTE_PASSED : nf_judge_note_state(scene->play->judge, visible->id),
        .lane = nf_lanes_style(lanes, note->lane, anim_time),
        .color = note_color(lanes, chart, note),
        .y = nf_lanes_clamp_y(lanes, visible->y),
        .end_y = nf_lanes_clamp_y(lanes, visible->end_y),
        .stripe_y = visible->end_y,
    };
    nf_note_centre(&style);
    return style;
}

// Furthest first, so that the next note to hit is on top. Returns a bit for each lane with a note
// that is being held.
static uint32_t draw_parts(nf_canvas *canvas, const nf_lanes *lanes,
                           const nf_playfield_state *scene, bool fakes,
                           void (*draw)(nf_canvas *canvas, const nf_note_style *style))
{
    const nf_notes *notes = fakes ? &scene->play->chart->fakes : &scene->play->chart->notes;
    const nf_field_view view = view_of(lanes, scene);
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    nf_visible_note visible[MAX_NOTES];
    nf_note_style last[NF_MAX_KEYS] = {0};
    uint32_t held = 0;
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
        held |= (uint32_t)(style.state == NF_NOTE_HELD) << style.lane.index;
    }
    return held;
}

static void draw_cover(nf_canvas *canvas, const nf_lanes *lanes, double from_y, double length)
{
    nf_canvas_fill(canvas,
                   (nf_rect){lanes->area.x, (float)fmin(from_y, from_y + length), lanes->area.w,
                             (float)fabs(length)},
                   NF_PANEL);
}

static void draw_covers(nf_canvas *canvas, const nf_lanes *lanes, nf_lane_covers covers)
{
    const nf_lane_style first = nf_lanes_style(lanes, 0, (nf_anim_time){0, 0});
    const double near_y =
        nf_receptor_y(&first, (float)lanes->judge_y) - COVER_CLEARANCE * nf_lanes_direction(lanes);
    draw_cover(canvas, lanes, lanes->judge_y - lanes->dist, lanes->dist * covers.far_share);
    draw_cover(canvas, lanes, near_y, -lanes->dist * covers.near_share);
}

static void draw_stage(nf_canvas *canvas, const nf_lanes *lanes, const nf_playfield_state *scene,
                       const nf_key_lights *lights)
{
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    if (!lanes->reduce_motion) {
        nf_key_lights_draw(canvas, lanes, scene, lights);
    }
    nf_stage_art_draw(canvas, lanes, NF_STAGE_UNDER, anim_time);
    draw_lines(canvas, lanes, scene);
}

// The game's own flashes go under the notes. A skin that has only its own lights has them on top.
void nf_playfield_draw(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene,
                       nf_lane_covers covers)
{
    nf_canvas *canvas = ui->canvas;
    const nf_stage_spec *stage = lanes->stage;
    const nf_key_lights lights = nf_key_lights_of(scene);
    draw_stage(canvas, lanes, scene, &lights);
    if (!stage->has_receptors_on_top) {
        nf_receptors_draw(canvas, lanes, scene, &lights);
    }
    if (!lanes->reduce_motion && !stage->lacks_effects) {
        nf_hits_draw(canvas, lanes, scene);
    }
    draw_parts(canvas, lanes, scene, true, nf_draw_body);
    draw_parts(canvas, lanes, scene, true, nf_draw_head);
    draw_parts(canvas, lanes, scene, false, nf_draw_body);
    nf_hit_feedback_draw_under(ui, lanes, scene);
    const uint32_t held = draw_parts(canvas, lanes, scene, false, nf_draw_head);
    if (stage->has_receptors_on_top) {
        nf_receptors_draw(canvas, lanes, scene, &lights);
    }
    if (!lanes->reduce_motion) {
        nf_hold_lights_draw(canvas, lanes, scene, held);
    }
    if (!lanes->reduce_motion && stage->lacks_effects) {
        nf_hits_draw(canvas, lanes, scene);
    }
    const nf_anim_time anim_time = nf_anim_time_at(scene->play->chart, scene->now_us);
    const bool has_foreground = nf_stage_art_draw(canvas, lanes, NF_STAGE_OVER, anim_time);
    draw_covers(canvas, lanes, covers);
    nf_hit_feedback_draw_over(ui, lanes, scene,
                              has_foreground || covers.far_share > 0 || covers.near_share > 0);
}

void nf_playfield_preload(nf_canvas *canvas, const nf_lanes *lanes)
{
    for (int lane = 0; lane < lanes->keys; lane++) {
        const nf_lane_style style = nf_lanes_style(lanes, lane, (nf_anim_time){0, 0});
        nf_preload_lane(canvas, &style);
    }
    nf_stage_art_preload(canvas, lanes);
    // The software renderer sets up a stretch only when some of it is on screen.
    nf_canvas_glow(canvas, (nf_rect){0, 0, 1, 1}, NF_BACKDROP);
}
