#include "ui/lanes.h"

#define MIN_VIEW_MARGIN 80.0
#define EARLIEST_JUDGE_LINE 0.3F // Of the height.

typedef struct request {
    nf_rect room;
    int keys, shift;
    const nf_stage_spec *stage;
    const nf_arrangement *arrangement;
    float zoom;
} request;

static float size_at(const nf_lane_sizes *sizes, int count, int index)
{
    return sizes->count ? sizes->items[nf_pattern_index(sizes->count, count, index)] : 0;
}

static void set_own_columns(const nf_canvas *canvas, const request *r, float wanted,
                            nf_lanes *lanes)
{
    // Past four lanes each is a little narrower, so that the eye can still take in the whole.
    wanted *= powf(4.0F / (float)NF_MAX(r->keys, 4), 0.35F);
    lanes->lane_width = nf_canvas_snap(canvas, fminf(wanted, r->room.w / (float)r->keys));
    for (int column = 0; column < r->keys; column++) {
        lanes->columns[column] = (nf_column){lanes->lane_width * (float)column, lanes->lane_width};
    }
}

// Edges are snapped, not widths, so that rounding does not add up from lane to lane.
static void set_skin_columns(const nf_canvas *canvas, const request *r, float zoom, nf_lanes *lanes)
{
    float x = 0;
    float filled = 0;
    for (int column = 0; column < r->keys; column++) {
        x += column > 0 ? size_at(&r->stage->gaps, r->keys - 1, column - 1) : 0;
        const float w =
            size_at(&r->stage->widths, r->keys, nf_lane_column(column, r->keys, -r->shift));
        lanes->columns[column] = (nf_column){x, w};
        x += w;
        filled += w;
    }
    zoom = fminf(zoom, r->room.w / x);
    lanes->lane_width = zoom * filled / (float)r->keys;
    for (nf_column *each = lanes->columns; each < lanes->columns + r->keys; each++) {
        const float left = nf_canvas_snap(canvas, zoom * each->x);
        *each = (nf_column){left, nf_canvas_snap(canvas, zoom * (each->x + each->w)) - left};
    }
}

static void set_judge_line(const nf_canvas *canvas, const request *r, const nf_settings *settings,
                           nf_lanes *lanes)
{
    const nf_rect room = r->room;
    const bool is_own = settings->values[NF_SET_OWN_LANES] || r->stage->judge_percent == 0;
    const float percent =
        is_own ? (float)settings->values[NF_SET_JUDGE_LINE] : r->stage->judge_percent;
    const float usual = room.h * percent / 100;
    lanes->moved_dist = NF_CLAMP(r->arrangement->pieces[NF_HUD_JUDGE_LINE].y,
                                 room.h * EARLIEST_JUDGE_LINE - usual, room.h - usual);
    const float travel = nf_canvas_snap(canvas, usual + lanes->moved_dist);
    const bool rises = settings->values[NF_SET_UPSCROLL];
    lanes->judge_y = rises ? room.y + room.h - travel : room.y + travel;
    lanes->dist = rises ? -travel : travel;
}

static nf_lanes lay_out(const nf_ui *ui, request r, const nf_settings *settings)
{
    nf_lanes lanes = {.view = r.room,
                      .keys = r.keys,
                      .skin = ui->skin,
                      .stage = r.stage,
                      .reduce_motion = ui->reduce_motion,
                      .shift = r.shift};
    const float zoom = r.zoom * nf_adjustment_scale(r.arrangement->pieces[NF_HUD_LANES]);
    if (settings->values[NF_SET_OWN_LANES] || r.stage->widths.count == 0) {
        set_own_columns(ui->canvas, &r, zoom * (float)settings->values[NF_SET_LANE_WIDTH], &lanes);
    } else {
        set_skin_columns(ui->canvas, &r, zoom, &lanes);
    }
    const nf_column last = lanes.columns[r.keys - 1];
    lanes.area = nf_rect_centred(r.room, last.x + last.w, r.room.h);
    lanes.area.x = nf_canvas_snap(ui->canvas, lanes.area.x);
    set_judge_line(ui->canvas, &r, settings, &lanes);
    return lanes;
}

static request skinned(const nf_ui *ui, nf_rect room, int keys, int shift)
{
    return (request){room,
                     keys,
                     shift,
                     &nf_skin_variant_for(ui->skin, keys)->stage,
                     nf_skin_arrangement(ui->skin),
                     1};
}

nf_lanes nf_lanes_fit(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings)
{
    request r = skinned(ui, room, keys, 0);
    // In a menu too, they are as many pixels wide as in play.
    r.zoom = nf_canvas_fitting_scale(ui->canvas) / nf_canvas_scale(ui->canvas);
    return lay_out(ui, r, settings);
}

nf_lanes nf_lanes_fit_chart(const nf_ui *ui, nf_rect room, const nf_chart *chart,
                            const nf_settings *settings)
{
    const int shift = nf_settings_lane_shift(settings, chart->keys, chart->scratch_lanes);
    return lay_out(ui, skinned(ui, room, chart->keys, shift), settings);
}

nf_lanes nf_lanes_fit_plain(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings)
{
    return lay_out(ui, skinned(&(nf_ui){0}, room, keys, 0), settings);
}

nf_rect nf_lanes_area_of(const nf_lanes *lanes, int lane)
{
    const nf_column column = lanes->columns[nf_lane_column(lane, lanes->keys, lanes->shift)];
    return (nf_rect){lanes->area.x + column.x, lanes->area.y, column.w, lanes->area.h};
}

float nf_lanes_x(const nf_lanes *lanes, int lane)
{
    const nf_rect area = nf_lanes_area_of(lanes, lane);
    return area.x + area.w / 2;
}

int nf_lanes_nearest(const nf_lanes *lanes, float x)
{
    int column = 0;
    for (const nf_column *each = lanes->columns; column + 1 < lanes->keys; each++, column++) {
        if (x - lanes->area.x < (each->x + each->w + each[1].x) / 2) {
            break;
        }
    }
    return nf_lane_column(column, lanes->keys, -lanes->shift);
}

// A note is in view while its place is still this far outside.
static double view_margin(const nf_lanes *lanes)
{
    return fmax(MIN_VIEW_MARGIN, 1.25 * lanes->lane_width);
}

nf_field_view nf_lanes_view(const nf_lanes *lanes, int64_t now_us, double speed)
{
    return (nf_field_view){.now_us = now_us,
                           .speed = speed,
                           .judge_y = lanes->judge_y,
                           .dist = lanes->dist,
                           .top = lanes->area.y - view_margin(lanes),
                           .bottom = lanes->area.y + lanes->area.h + view_margin(lanes)};
}

float nf_lanes_clamp_y(const nf_lanes *lanes, double y)
{
    return (float)NF_CLAMP(y, lanes->area.y - 2 * view_margin(lanes),
                           lanes->area.y + lanes->area.h + 2 * view_margin(lanes));
}

nf_lane_style nf_lanes_style(const nf_lanes *lanes, int lane, nf_anim_time anim_time)
{
    return (nf_lane_style){lanes->skin,
                           lanes->keys,
                           lane,
                           nf_lanes_x(lanes, lane),
                           lanes->lane_width,
                           lanes->dist < 0,
                           lanes->reduce_motion ? (nf_anim_time){0, 0} : anim_time,
                           nf_lanes_area_of(lanes, lane).w - lanes->lane_width,
                           lanes->stage,
                           lanes->view.h};
}

static nf_keymap keymap_of(const nf_lane_keys *keys, const nf_chart *chart, int shift)
{
    nf_keymap keymap = {.lanes = chart->keys, .scratch_lanes = chart->scratch_lanes};
    for (int binding = 0; binding < NF_BINDINGS; binding++) {
        for (int lane = 0; lane < chart->keys; lane++) {
            nf_keymap_bind(&keymap, binding, lane,
                           keys->names[binding][nf_lane_column(lane, chart->keys, shift)].text);
        }
    }
    return keymap;
}

nf_keymap nf_keymap_from_settings(const nf_settings *settings, const nf_chart *chart)
{
    const int layout = nf_settings_key_layout(settings, chart->keys, chart->scratch_lanes);
    return keymap_of(&settings->keys[layout], chart,
                     nf_settings_lane_shift(settings, chart->keys, chart->scratch_lanes));
}

nf_keymap nf_keymap_as_charted(const nf_settings *settings, const nf_chart *chart)
{
    return keymap_of(&settings->keys[nf_key_layout_for(chart->keys, chart->scratch_lanes)], chart,
                     0);
}

static bool plays_a_lane(const nf_settings *settings, nf_control control)
{
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        for (int binding = 0; binding < NF_BINDINGS; binding++) {
            for (int lane = 0; lane < nf_key_layout_describe(layout)->lanes; lane++) {
                if (nf_control_named(settings->keys[layout].names[binding][lane].text) == control) {
                    return true;
                }
            }
        }
    }
    return nf_control_number_row_index(control) >= 0; // The editor's.
}

static bool either_plays_a_lane(const nf_settings *settings, nf_control left, nf_control right)
{
    return plays_a_lane(settings, left) || plays_a_lane(settings, right);
}

// A pad is left out: nearly all of its buttons play, and it has no others to answer with.
bool nf_is_lane_key(const nf_settings *settings, const nf_event *event)
{
    return event->control && !nf_control_pad(event->control) &&
           plays_a_lane(settings, event->control) &&
           (!event->ctrl ||
            either_plays_a_lane(settings, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL)) &&
           (!event->alt || either_plays_a_lane(settings, SDL_SCANCODE_LALT, SDL_SCANCODE_RALT));
}
