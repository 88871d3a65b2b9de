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

static void draw_stripes(nf_canvas *canvas, const nf_note_style *style, nf_rect body,
                         nf_color color)
{
    float first = body.y + (float)fmod(style->stripe_y - body.y, STRIPE_SPACING);
    for (int i = 0; i <= (int)(body.h / STRIPE_SPACING) + 1; i++) {
        float y = first + (float)i * STRIPE_SPACING;
        if (y > body.y + 8 && y < body.y + body.h - 8) {
            nf_canvas_shape(canvas, (nf_shape){NF_SHAPE_DOWN, 0, .stroke = 3.5F},
                            nf_rect_around(style->lane.x, y, body.w * 0.6F, 12), color);
        }
    }
}

static nf_color color_of(const nf_note_style *style)
{
    const nf_color own[] = {[NF_TAP] = style->color,
                            [NF_HOLD] = style->color,
                            [NF_ROLL] = NF_GREEN,
                            [NF_MINE] = NF_RED,
                            [NF_LIFT] = NF_VIOLET};
    return nf_color_mix(own[style->type], NF_PANEL, style->state == NF_NOTE_PASSED ? 0.68F : 0);
}

// The body snaps to whole pixels, and both of its ends are hidden under shapes that do not.
static nf_rect body_of(const nf_canvas *canvas, const nf_note_style *style)
{
    const float width = nf_canvas_snap(canvas, style->lane.width * 0.36F) * 2;
    return (nf_rect){nf_canvas_snap(canvas, style->lane.x - width / 2),
                     fminf(style->y, style->end_y), width, fabsf(style->end_y - style->y)};
}

void nf_fallback_body(nf_canvas *canvas, const nf_note_style *style)
{
    const nf_rect body = body_of(canvas, style);
    nf_canvas_fill(
        canvas, body,
        nf_color_mix(NF_INSET, color_of(style), style->state == NF_NOTE_HELD ? 0.62F : 0.38F));
    if (style->type == NF_ROLL) {
        draw_stripes(canvas, style, body, color_of(style));
    }
}

void nf_fallback_tail(nf_canvas *canvas, const nf_note_style *style)
{
    const nf_rect body = body_of(canvas, style);
    nf_canvas_shape(canvas, box(4, 0), nf_rect_around(body.x + body.w / 2, style->end_y, body.w, 8),
                    color_of(style));
}

nf_outline nf_fallback_outline(const nf_note_style *style)
{
    const float side = fminf(36, style->lane.width * 0.8F);
    return style->type == NF_MINE
               ? (nf_outline){nf_rect_around(style->lane.x, style->y, side, side), true}
               : (nf_outline){head_at(&style->lane, style->y), false};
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

void nf_fallback_head(nf_canvas *canvas, const nf_note_style *style)
{
    const nf_color color = color_of(style);
    const nf_rect head = nf_fallback_outline(style).area;
    if (style->type == NF_MINE) {
        draw_mine(canvas, head, color);
    } else if (style->type == NF_LIFT) {
        draw_lift(canvas, head, color);
    } else {
        // The dark rim separates it from its own body, from text behind it and from a note too
        // close.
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
    const float scale = 1.2F + 0.25F * progress;
    nf_canvas_glow(canvas, nf_rect_around(lane->x, y, lane->width * scale, 56 * scale),
                   nf_faded(color, 0.75F * (1 - progress)));
    nf_rect ring = nf_rect_inset(head_at(lane, y), -9 * progress, -13 * progress);
    nf_canvas_outline(canvas, ring, NOTE_RADIUS + 3, 2,
                      nf_faded(nf_color_mix(color, NF_TEXT, 0.4F), 1 - progress));
}
