#include "ui/lanes.h"

#define VIEW_MARGIN 80.0 // A note is in view while its centre is still this far outside.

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
                      ui->reduce_motion,
                      0};
}

float nf_lanes_x(const nf_lanes *lanes, int lane)
{
    return lanes->area.x +
           ((float)nf_lane_column(lane, lanes->keys, lanes->shift) + 0.5F) * lanes->lane_width;
}

nf_field_view nf_lanes_view(const nf_lanes *lanes, int64_t now_us, double speed)
{
    return (nf_field_view){.now_us = now_us,
                           .speed = speed,
                           .judge_y = lanes->judge_y,
                           .dist = lanes->dist,
                           .top = lanes->area.y - VIEW_MARGIN,
                           .bottom = lanes->area.y + lanes->area.h + VIEW_MARGIN};
}

float nf_lanes_clamp_y(const nf_lanes *lanes, double y)
{
    return (float)NF_CLAMP(y, lanes->area.y - 2 * VIEW_MARGIN,
                           lanes->area.y + lanes->area.h + 2 * VIEW_MARGIN);
}

nf_lane_style nf_lanes_style(const nf_lanes *lanes, int lane, nf_anim_time anim_time)
{
    return (nf_lane_style){lanes->skin,
                           lanes->keys,
                           lane,
                           nf_lanes_x(lanes, lane),
                           lanes->lane_width,
                           lanes->dist < 0,
                           lanes->reduce_motion ? (nf_anim_time){0, 0} : anim_time};
}

bool nf_lanes_place(const nf_lanes *lanes, nf_hud_element element, nf_rect *area)
{
    const nf_placement *placement = &nf_skin_variant_for(lanes->skin, lanes->keys)->layout[element];
    area->x += placement->x;
    area->y += placement->y;
    return !placement->is_hidden;
}

void nf_lanes_draw(nf_canvas *canvas, const nf_lanes *lanes)
{
    const nf_rect area = lanes->area;
    const int keys = lanes->keys;
    nf_canvas_fill(canvas, area, NF_INSET);
    for (int edge = 0; edge <= keys; edge++) {
        nf_rect line = {area.x + (float)edge * lanes->lane_width - 0.5F, area.y, 1, area.h};
        nf_canvas_fill(canvas, line, edge % keys ? NF_RGB(0x11141F) : NF_RAISED);
    }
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
