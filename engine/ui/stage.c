#include "ui/stage.h"

#include "base/hash.h"
#include "chart/modifiers.h"
#include "platform/gfx/still_layer.h"
#include "ui/background.h"
#include "ui/dancer.h"
#include "ui/hit_feedback.h"
#include "ui/hud.h"
#include "ui/life_bar.h"
#include "ui/receptors.h"
#include "ui/stage_art.h"

#define SIDE_ROOM 172.0F // Kept clear on each side of the lanes.
#define SIDE_WIDTH 260.0F
#define UNDER_SONG 210.0F
#define UNDER_SCORE 230.0F
#define HALF_EDGE 14.0F // Between a half's score and the middle of the window.
#define HALF_GAP 22.0F
#define GAUGE_ROOM 46.0F
#define NARROWEST_HALF_SCORE 0.78F // Of its usual size.
#define JUDGE_LINE_HEIGHT 16.0F    // Enough to take hold of.
// The HUD's faintest text can be read over white that is dimmed to this.
#define READABLE_BRIGHTNESS 0.15F
#define PLAIN_BRIGHTNESS 0.25F // Up to this, a background needs no backing.

// ---- Places

nf_lanes nf_stage_lanes(const nf_ui *ui, const nf_chart *chart, const nf_settings *settings)
{
    const nf_rect room = nf_rect_inset(ui->bounds, SIDE_ROOM, 0);
    nf_lanes lanes = nf_lanes_fit_chart(ui, room, chart, settings);
    const float spare = fmaxf(lanes.area.x - room.x, 0);
    const float home = NF_CLAMP(nf_piece_placement(&lanes, NF_HUD_LANES)->x, -spare, spare);
    lanes.moved_x = NF_CLAMP(nf_skin_arrangement(ui->skin)->pieces[NF_HUD_LANES].x, -spare - home,
                             spare - home);
    lanes.area.x += nf_canvas_snap(ui->canvas, home + lanes.moved_x);
    lanes.view = ui->bounds;
    return lanes;
}

static float room_on(const nf_lanes *lanes, nf_side side)
{
    return side == NF_LEFT_SIDE ? lanes->area.x : lanes->view.w - lanes->area.x - lanes->area.w;
}

static float margin_on(const nf_lanes *lanes, nf_side side)
{
    return NF_CLAMP((room_on(lanes, side) - 130) / 3, 8, 40);
}

nf_rect nf_stage_side(const nf_ui *ui, const nf_lanes *lanes, nf_side side)
{
    const float room = room_on(lanes, side) - margin_on(lanes, side);
    const float past_life =
        nf_piece_side(lanes, NF_HUD_LIFE) == side ? nf_life_bar_reach(lanes) + 20 : 0;
    const float gap = fmaxf(margin_on(lanes, side), fminf(past_life, room - NF_SCORE_WIDTH));
    const float width = fminf(room - gap, SIDE_WIDTH);
    return (nf_rect){side == NF_LEFT_SIDE ? lanes->area.x - gap - width
                                          : lanes->area.x + lanes->area.w + gap,
                     NF_MARGIN, width, ui->bounds.h - NF_MARGIN - 24};
}

// The column that an element starts at the top of.
static nf_rect column_of(const nf_ui *ui, const nf_lanes *lanes, nf_hud_element element,
                         float widest)
{
    const nf_side side = nf_piece_side(lanes, element);
    nf_rect column = nf_stage_side(ui, lanes, side);
    column.w = fminf(column.w, widest);
    if (nf_piece_placement(lanes, element)->is_at_edge) {
        const float margin = fminf(margin_on(lanes, side), NF_MARGIN);
        column.x = side == NF_LEFT_SIDE ? margin : ui->bounds.w - margin - column.w;
    }
    return column;
}

// How far down the score starts: under the song, if a skin puts both on one side.
static float score_top(const nf_lanes *lanes)
{
    const bool is_under = nf_piece_side(lanes, NF_HUD_SONG) == nf_piece_side(lanes, NF_HUD_SCORE) &&
                          !nf_piece_placement(lanes, NF_HUD_SONG)->is_hidden;
    return is_under ? UNDER_SONG : 0;
}

// Below `top` and above the key hints, which are taller on the left.
static nf_rect dancer_area(const nf_ui *ui, const nf_lanes *lanes, const nf_stage *stage, float top)
{
    const nf_side side = nf_piece_side(lanes, NF_HUD_DANCER);
    nf_rect room = column_of(ui, lanes, NF_HUD_DANCER, SIDE_WIDTH);
    nf_cut_top(&room, side == nf_piece_side(lanes, NF_HUD_SCORE) ? top : UNDER_SCORE + 20);
    nf_cut_bottom(&room, side == NF_LEFT_SIDE ? 132 : 50);
    const bool has_dancer = stage->settings->values[NF_SET_DANCER] && !stage->is_crowded;
    return has_dancer ? nf_dancer_area(ui, room) : (nf_rect){0};
}

static void lay_out_sides(const nf_ui *ui, const nf_stage *stage, const nf_lanes *lanes,
                          nf_piece *pieces)
{
    nf_rect song = column_of(ui, lanes, NF_HUD_SONG, SIDE_WIDTH);
    nf_rect score =
        nf_rect_moved(column_of(ui, lanes, NF_HUD_SCORE, NF_SCORE_WIDTH), 0, score_top(lanes));
    song.h = nf_hud_song_height(ui->canvas, stage, song.w);
    score.h = nf_hud_score_height(ui->skin, stage);
    const float under = fmaxf(UNDER_SCORE, score.h + 28);
    pieces[NF_HUD_SONG] = nf_piece_place(lanes, NF_HUD_SONG, song);
    pieces[NF_HUD_SCORE] = nf_piece_place(lanes, NF_HUD_SCORE, score);
    pieces[NF_HUD_PACEMAKER] = nf_piece_place(
        lanes, NF_HUD_PACEMAKER, (nf_rect){score.x, score.y + under, score.w, NF_PACEMAKER_HEIGHT});
    pieces[NF_HUD_DANCER] = nf_piece_place(
        lanes, NF_HUD_DANCER, dancer_area(ui, lanes, stage, 0.8F * score_top(lanes) + under + 20));
}

// ---- Places in half of the window

static float half_score_scale(const nf_ui *ui)
{
    return NF_CLAMP(ui->bounds.w / 1280, NARROWEST_HALF_SCORE, 1);
}

// Between the lanes and what is next to them.
static float half_gap(const nf_lanes *lanes, const nf_play *play, nf_side side)
{
    if (nf_piece_side(lanes, NF_HUD_LIFE) != side) {
        return HALF_GAP;
    }
    return fmaxf(nf_life_bar_reach(lanes) + 10, nf_play_gauge(play) ? GAUGE_ROOM : HALF_GAP);
}

// In the middle of the half, or as near to it as leaves room for the score.
static nf_lanes half_lanes(const nf_ui *ui, const nf_stage *stage)
{
    const nf_play *play = stage->scene.play;
    const bool is_left = stage->half == NF_LEFT_SIDE;
    const float middle = nf_canvas_snap(ui->canvas, ui->bounds.w / 2);
    const nf_rect half = {is_left ? 0 : middle, 0, middle, ui->bounds.h};
    const nf_lanes unplaced = {.skin = ui->skin, .keys = play->chart->keys};
    nf_rect room = half;
    (is_left ? nf_cut_right : nf_cut_left)(&room,
                                           NF_SCORE_WIDTH * half_score_scale(ui) + HALF_EDGE);
    nf_cut_left(&room, fminf(half_gap(&unplaced, play, NF_LEFT_SIDE), room.w / 4));
    nf_cut_right(&room, fminf(half_gap(&unplaced, play, NF_RIGHT_SIDE), room.w / 4));
    nf_lanes lanes = nf_lanes_fit_chart(ui, room, play->chart, stage->settings);
    const float centred = half.x + (half.w - lanes.area.w) / 2;
    lanes.area.x =
        nf_canvas_snap(ui->canvas, fmaxf(fminf(centred, room.x + room.w - lanes.area.w), room.x));
    lanes.view = half;
    return lanes;
}

// The two scores stand next to each other, to be compared at a glance.
static nf_piece half_score(const nf_ui *ui, const nf_stage *stage)
{
    const float scale = half_score_scale(ui);
    const float w = NF_SCORE_WIDTH * scale;
    const float x = ui->bounds.w / 2 + (stage->half == NF_LEFT_SIDE ? -HALF_EDGE - w : HALF_EDGE);
    return (nf_piece){
        {x, NF_MARGIN + NF_HALF_HEADING, w, nf_hud_score_height(ui->skin, stage) * scale},
        scale,
        .is_shown = true};
}

nf_stage_layout nf_stage_lay_out(const nf_ui *ui, const nf_stage *stage)
{
    nf_stage_layout layout = {
        .lanes = stage->half ? half_lanes(ui, stage)
                             : nf_stage_lanes(ui, stage->scene.play->chart, stage->settings)};
    const nf_lanes *lanes = &layout.lanes;
    const nf_rect line = {lanes->area.x, (float)lanes->judge_y - JUDGE_LINE_HEIGHT / 2,
                          lanes->area.w, JUDGE_LINE_HEIGHT};
    const float zoom = nf_adjustment_scale(nf_skin_arrangement(ui->skin)->pieces[NF_HUD_LANES]);
    layout.pieces[NF_HUD_LANES] = (nf_piece){lanes->area, zoom, true, lanes->moved_x, 0};
    layout.pieces[NF_HUD_JUDGE_LINE] =
        (nf_piece){line, 1, true, 0, lanes->moved_dist * nf_lanes_direction(lanes)};
    layout.pieces[NF_HUD_KEY_NAMES] = nf_key_names_piece(lanes);
    layout.pieces[NF_HUD_LIFE] = nf_life_bar_piece(lanes);
    nf_hit_feedback_lay_out(lanes, &stage->scene.play->options.rules, layout.pieces);
    if (stage->half) {
        layout.pieces[NF_HUD_SCORE] = half_score(ui, stage);
    } else {
        lay_out_sides(ui, stage, lanes, layout.pieces);
    }
    return layout;
}

// ---- Drawing

// How bright the picture behind the HUD could be, from 0 to 1.
static float brightest_behind(const nf_stage *stage, const nf_lanes *lanes)
{
    if (nf_stage_art_is_wide(lanes)) {
        return 1;
    }
    return stage->background ? 1 - (float)stage->settings->values[NF_SET_BACKGROUND_DIM] / 100 : 0;
}

void nf_stage_draw_backing(nf_ui *ui, const nf_stage *stage, const nf_lanes *lanes, nf_rect area,
                           float opacity)
{
    const float brightness = brightest_behind(stage, lanes);
    if (brightness > PLAIN_BRIGHTNESS) {
        nf_canvas_panel(ui->canvas, nf_rect_inset(area, -10, -8), NF_SMALL_RADIUS,
                        nf_faded(NF_BACKDROP, opacity * (1 - READABLE_BRIGHTNESS / brightness)));
    }
}

static void draw_panel(nf_ui *ui, const nf_stage *stage, const nf_stage_layout *layout,
                       nf_hud_element element,
                       void (*draw)(nf_ui *ui, nf_rect area, const nf_stage *stage))
{
    const nf_piece piece = layout->pieces[element];
    if (piece.is_shown) {
        nf_rect backed = piece.area;
        nf_cut_top(&backed, stage->half ? -NF_HALF_HEADING : 0);
        nf_stage_draw_backing(ui, stage, &layout->lanes, backed, 1);
        const nf_piece_zoom zoom = nf_piece_begin(ui->canvas, piece);
        draw(ui, zoom.area, stage);
        nf_piece_end(ui->canvas, zoom);
    }
}

void nf_stage_draw_pacemaker(nf_ui *ui, const nf_stage *stage, const nf_stage_layout *layout,
                             const char *rival, double lead)
{
    const nf_piece piece = layout->pieces[NF_HUD_PACEMAKER];
    if (piece.is_shown) {
        nf_stage_draw_backing(ui, stage, &layout->lanes, piece.area, 1);
        const nf_piece_zoom zoom = nf_piece_begin(ui->canvas, piece);
        nf_hud_draw_pacemaker(ui, zoom.area, rival, lead);
        nf_piece_end(ui->canvas, zoom);
    }
}

static nf_lane_covers covers_of(const nf_stage *stage)
{
    const unsigned modifiers = stage->scene.play->options.modifiers;
    const double *values = stage->settings->values;
    return (nf_lane_covers){modifiers & NF_FAR_COVER ? values[NF_SET_FAR_COVER] / 100 : 0,
                            modifiers & NF_NEAR_COVER ? values[NF_SET_NEAR_COVER] / 100 : 0};
}

// She faces the lanes from wherever she has been put.
static nf_side dancer_side(const nf_stage_layout *layout)
{
    const nf_rect area = layout->pieces[NF_HUD_DANCER].area;
    const nf_rect lanes = layout->lanes.area;
    return area.x + area.w / 2 < lanes.x + lanes.w / 2 ? NF_LEFT_SIDE : NF_RIGHT_SIDE;
}

// One stage, or two halves.
typedef struct backs {
    const nf_stage *stages;
    const nf_stage_layout *layouts;
    int count;
    nf_rect bounds;
} backs;

static nf_anim_time anim_time_of(const nf_stage *stage)
{
    return nf_anim_time_at(stage->scene.play->chart, stage->scene.now_us);
}

static void paint_backs(nf_canvas *canvas, const void *context)
{
    const backs *b = context;
    nf_background_draw(canvas, b->stages, b->bounds, nf_stage_art_opaque_area(&b->layouts->lanes));
    for (int i = 0; i < b->count; i++) {
        nf_stage_art_draw_back(canvas, &b->layouts[i].lanes, anim_time_of(&b->stages[i]));
    }
}

// The background and the lanes' backs. They are worth keeping only if a skin blends much over them.
static void draw_backs(nf_canvas *canvas, backs b)
{
    const nf_stage *first = b.stages;
    const int64_t dim =
        first->background ? llround(first->settings->values[NF_SET_BACKGROUND_DIM]) : -1;
    uint64_t key = nf_hash_integer(NF_HASH_START, dim);
    bool blends = false;
    for (int i = 0; i < b.count; i++) {
        const nf_lanes *lanes = &b.layouts[i].lanes;
        blends = blends || nf_stage_art_is_wide(lanes) || nf_stage_art_opaque_area(lanes).w <= 0;
    }
    if (!blends) {
        paint_backs(canvas, &b);
        return;
    }
    for (int i = 0; i < b.count; i++) {
        key = nf_hash_integer(
            key, (int64_t)nf_stage_art_back_key(&b.layouts[i].lanes, anim_time_of(&b.stages[i])));
    }
    nf_canvas_still_layer(canvas, key, NF_BACKDROP, paint_backs, &b);
}

static void draw_front(nf_ui *ui, const nf_stage *stage, const nf_stage_layout *layout)
{
    const nf_playfield_state *scene = &stage->scene;
    nf_playfield_draw(ui, &layout->lanes, scene, covers_of(stage));
    nf_life_bar_draw(ui, &layout->lanes, scene->play, scene->now_us);
    if (layout->pieces[NF_HUD_DANCER].is_shown) {
        const nf_piece_zoom zoom = nf_piece_begin(ui->canvas, layout->pieces[NF_HUD_DANCER]);
        nf_dancer_draw(ui, zoom.area, dancer_side(layout), scene->play, scene->now_us);
        nf_piece_end(ui->canvas, zoom);
    }
    draw_panel(ui, stage, layout, NF_HUD_SONG, nf_hud_draw_song);
    draw_panel(ui, stage, layout, NF_HUD_SCORE, nf_hud_draw_score);
}

void nf_stage_draw(nf_ui *ui, const nf_stage *stage)
{
    const nf_stage_layout layout = nf_stage_lay_out(ui, stage);
    draw_backs(ui->canvas, (backs){stage, &layout, 1, ui->bounds});
    nf_background_draw_bga(ui, stage);
    draw_front(ui, stage, &layout);
}

void nf_stage_draw_halves(nf_ui *ui, const nf_stage stages[2])
{
    const nf_stage_layout layouts[] = {nf_stage_lay_out(ui, &stages[0]),
                                       nf_stage_lay_out(ui, &stages[1])};
    draw_backs(ui->canvas, (backs){stages, layouts, 2, ui->bounds});
    draw_front(ui, &stages[0], &layouts[0]);
    draw_front(ui, &stages[1], &layouts[1]);
}

void nf_stage_preload(nf_ui *ui, const nf_stage *stage)
{
    const nf_stage_layout layout = nf_stage_lay_out(ui, stage);
    nf_hit_feedback_preload(ui, &layout.lanes, &stage->scene.play->options.rules);
    nf_playfield_preload(ui->canvas, &layout.lanes);
    nf_life_bar_preload(ui, &layout.lanes);
    nf_piece_zoom zoom = nf_piece_begin(ui->canvas, layout.pieces[NF_HUD_SCORE]);
    nf_hud_preload_score(ui, zoom.area.w);
    nf_piece_end(ui->canvas, zoom);
    if (stage->half) {
        return;
    }
    zoom = nf_piece_begin(ui->canvas, layout.pieces[NF_HUD_SONG]);
    nf_hud_preload_song(ui);
    nf_piece_end(ui->canvas, zoom);
    zoom = nf_piece_begin(ui->canvas, layout.pieces[NF_HUD_DANCER]);
    nf_dancer_preload(ui, zoom.area, dancer_side(&layout));
    nf_piece_end(ui->canvas, zoom);
}
