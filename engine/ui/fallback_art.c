#include "ui/fallback_art.h"

#define NOTE_HEIGHT 24.0F
#define NOTE_RADIUS 7.0F
#define RIM 2.0F
#define STRIPE_SPACING 26.0F

static nf_rect head_at(const nf_lane_style *lane, float y)
{
    return nf_rect_around(lane->x, y, lane->width * 0.92F, NOTE_HEIGHT);
}

static nf_shape box(float radius, float stroke)
{
    return (nf_shape){NF_SHAPE_BOX, radius, .stroke = stroke};
}

static void draw_stripes(nf_canvas *canvas, const nf_note_style *look, nf_rect body, nf_color color)
{
    float first = body.y + (float)fmod(look->stripe_y - body.y, STRIPE_SPACING);
    for (int i = 0; i <= (int)(body.h / STRIPE_SPACING) + 1; i++) {
        float y = first + (float)i * STRIPE_SPACING;
        if (y > body.y + 8 && y < body.y + body.h - 8) {
            nf_canvas_shape(canvas, (nf_shape){NF_SHAPE_DOWN, 0, .stroke = 3.5F},
                            nf_rect_around(look->lane.x, y, body.w * 0.6F, 12), color);
        }
    }
}

static nf_color color_of(const nf_note_style *look)
{
    const nf_color own[] = {[NF_TAP] = look->color,
                            [NF_HOLD] = look->color,
                            [NF_ROLL] = NF_GREEN,
                            [NF_MINE] = NF_RED,
                            [NF_LIFT] = NF_VIOLET};
    return nf_color_mix(own[look->type], NF_PANEL, look->state == NF_NOTE_PASSED ? 0.68F : 0);
}

// The body keeps to whole pixels, and both of its ends are hidden under shapes that do not.
static nf_rect body_of(const nf_canvas *canvas, const nf_note_style *look)
{
    const float width = nf_canvas_snap(canvas, look->lane.width * 0.36F) * 2;
    return (nf_rect){nf_canvas_snap(canvas, look->lane.x - width / 2), fminf(look->y, look->end_y),
                     width, fabsf(look->end_y - look->y)};
}

void nf_fallback_body(nf_canvas *canvas, const nf_note_style *look)
{
    const nf_rect body = body_of(canvas, look);
    nf_canvas_fill(
        canvas, body,
        nf_color_mix(NF_INSET, color_of(look), look->state == NF_NOTE_HELD ? 0.62F : 0.38F));
    if (look->type == NF_ROLL) {
        draw_stripes(canvas, look, body, color_of(look));
    }
}

void nf_fallback_tail(nf_canvas *canvas, const nf_note_style *look)
{
    const nf_rect body = body_of(canvas, look);
    nf_canvas_shape(canvas, box(4, 0), nf_rect_around(body.x + body.w / 2, look->end_y, body.w, 8),
                    color_of(look));
}

nf_outline nf_fallback_outline(const nf_note_style *look)
{
    const float side = fminf(36, look->lane.width * 0.8F);
    return look->type == NF_MINE
               ? (nf_outline){nf_rect_around(look->lane.x, look->y, side, side), true}
               : (nf_outline){head_at(&look->lane, look->y), false};
}

static void draw_mine(nf_canvas *canvas, nf_rect area, nf_color color)
{
    nf_canvas_shape(canvas, box(area.w, 0), area, nf_color_mix(NF_INSET, color, 0.22F));
    nf_canvas_shape(canvas, box(area.w, 2.5F), area, color);
    nf_canvas_shape(canvas, (nf_shape){NF_SHAPE_CROSS, 0, .stroke = 3.5F},
                    nf_rect_centred(area, area.w * 0.44F, area.w * 0.44F), color);
}

static void draw_lift(nf_canvas *canvas, nf_rect head, nf_color color)
{
    nf_canvas_shape(canvas, box(NOTE_RADIUS, 0), head, nf_color_mix(NF_INSET, color, 0.3F));
    nf_canvas_shape(canvas, box(NOTE_RADIUS, 2.5F), head, color);
    nf_canvas_shape(canvas, (nf_shape){NF_SHAPE_UP, 0, .stroke = 3.5F},
                    nf_rect_centred(head, 22, 12), color);
}

void nf_fallback_head(nf_canvas *canvas, const nf_note_style *look)
{
    const nf_color color = color_of(look);
    const nf_rect head = nf_fallback_outline(look).area;
    if (look->type == NF_MINE) {
        draw_mine(canvas, head, color);
    } else if (look->type == NF_LIFT) {
        draw_lift(canvas, head, color);
    } else {
        // The dark rim parts it from its own body, from text behind it and from a note too close.
        nf_canvas_shape(canvas, (nf_shape){NF_SHAPE_BOX, NOTE_RADIUS + RIM, .rim = RIM},
                        nf_rect_inset(head, -RIM, -RIM), color);
    }
}

void nf_fallback_receptor(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                          float lit)
{
    const nf_rect area = head_at(lane, y);
    // A plain fill is far cheaper than a shape, and its corners lie under the ring.
    nf_canvas_fill(canvas, nf_rect_inset(area, RIM - 0.5F, RIM),
                   nf_color_mix(NF_INSET, color, 0.06F + 0.4F * lit));
    nf_canvas_shape(canvas, box(NOTE_RADIUS, RIM), area,
                    nf_color_mix(NF_INSET, color, 0.45F + 0.55F * lit));
}

void nf_fallback_hit(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                     float progress)
{
    const float swell = 1.2F + 0.25F * progress;
    nf_canvas_glow(canvas, nf_rect_around(lane->x, y, lane->width * swell, 56 * swell),
                   nf_faded(color, 0.75F * (1 - progress)));
    nf_rect ring = nf_rect_inset(head_at(lane, y), -9 * progress, -13 * progress);
    nf_canvas_outline(canvas, ring, NOTE_RADIUS + 3, 2,
                      nf_faded(nf_color_mix(color, NF_TEXT, 0.4F), 1 - progress));
}
