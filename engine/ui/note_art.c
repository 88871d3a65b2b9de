#include "ui/note_art.h"

#include "ui/fallback_art.h"

#define UNTINTED NF_RGB(0xFFFFFF)
#define FALLBACK_HIT_SECONDS 0.22
#define OFFSCREEN_Y (-5000.0F)

static const nf_sprite *sprite_for(const nf_lane_style *lane, nf_part part)
{
    return nf_skin_part(lane->skin, part, lane->keys, lane->index);
}

static nf_part head_part(nf_note_type type)
{
    static const nf_part parts[] = {NF_PART_TAP, NF_PART_HOLD_HEAD, NF_PART_ROLL_HEAD, NF_PART_MINE,
                                    NF_PART_LIFT};
    return parts[type];
}

static nf_sprite_image image_of(const nf_lane_style *lane, const nf_sprite *sprite, double loops)
{
    const nf_skin_variant *variant = nf_skin_variant_for(lane->skin, lane->keys);
    nf_sprite_image image = nf_skin_image(lane->skin, sprite, nf_sprite_frame_index(sprite, loops));
    if (sprite->is_turned && variant->turn_count > 0) {
        image.region.degrees = variant->turns[lane->index % variant->turn_count];
    }
    return image;
}

static nf_rect area_of(const nf_lane_style *lane, const nf_sprite *sprite, nf_sprite_region region,
                       float y)
{
    const float w = sprite->width * lane->width;
    const float h =
        sprite->height > 0 ? sprite->height * lane->width : w * (float)region.h / (float)region.w;
    const float direction = lane->rises && !sprite->is_upright ? -1.0F : 1.0F;
    return nf_rect_around(lane->x, y + sprite->y * lane->width * direction, w, h);
}

// Sprites are drawn for downscroll. In upscroll they are flipped, unless rotated or marked upright.
static void draw_sprite(nf_canvas *canvas, const nf_lane_style *lane, const nf_sprite *sprite,
                        double loops, float y, bool is_flipped, nf_color tint)
{
    nf_sprite_image image = image_of(lane, sprite, loops);
    image.region.flips_y ^= is_flipped && !sprite->is_turned && !sprite->is_upright;
    nf_canvas_sprite(canvas, image.sheet, image.region, area_of(lane, sprite, image.region, y),
                     &tint);
}

static nf_color tint_of(const nf_note_style *style, const nf_sprite *sprite, float usual)
{
    float brightness = usual;
    if (style->state == NF_NOTE_PASSED) {
        brightness = 0.36F;
    } else if (style->state == NF_NOTE_HELD) {
        brightness = 1;
    }
    return nf_color_mix(NF_INSET, sprite->is_tinted ? style->color : UNTINTED, brightness);
}

nf_outline nf_head_outline(const nf_note_style *style)
{
    const nf_lane_style *lane = &style->lane;
    const nf_sprite *sprite = sprite_for(lane, head_part(style->type));
    if (!sprite) {
        return nf_fallback_outline(style);
    }
    return (nf_outline){area_of(lane, sprite, image_of(lane, sprite, 0).region, style->y),
                        nf_skin_variant_for(lane->skin, lane->keys)->is_round};
}

void nf_draw_head(nf_canvas *canvas, const nf_note_style *style)
{
    const nf_lane_style *lane = &style->lane;
    const nf_sprite *sprite = sprite_for(lane, head_part(style->type));
    if (sprite) {
        draw_sprite(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), style->y, false,
                    tint_of(style, sprite, 1));
    } else {
        nf_fallback_head(canvas, style);
    }
}

static void draw_tiled_body(nf_canvas *canvas, const nf_note_style *style, const nf_sprite *sprite,
                            int frame)
{
    nf_sprite_image image = nf_skin_image(style->lane.skin, sprite, frame);
    nf_rect area = area_of(&style->lane, sprite, image.region, 0);
    const float pitch = sprite->is_stretched ? 0 : area.h;
    image.region.flips_y = style->end_y > style->y;
    image.region.is_once = sprite->is_once;
    area.y = fminf(style->y, style->end_y);
    area.h = fabsf(style->end_y - style->y);
    nf_canvas_tiled_sprite(canvas, image.sheet, image.region, area, pitch, style->stripe_y,
                           tint_of(style, sprite, 0.8F));
}

void nf_draw_body(nf_canvas *canvas, const nf_note_style *style)
{
    if (style->type != NF_HOLD && style->type != NF_ROLL) {
        return;
    }
    const nf_lane_style *lane = &style->lane;
    const nf_sprite *body =
        sprite_for(lane, style->type == NF_HOLD ? NF_PART_HOLD_BODY : NF_PART_ROLL_BODY);
    const nf_sprite *tail =
        sprite_for(lane, style->type == NF_HOLD ? NF_PART_HOLD_TAIL : NF_PART_ROLL_TAIL);
    if (body) {
        draw_tiled_body(canvas, style, body,
                        nf_sprite_frame_index(body, nf_sprite_loops(body, lane->anim_time)));
    } else {
        nf_fallback_body(canvas, style);
    }
    if (tail) {
        draw_sprite(canvas, lane, tail, nf_sprite_loops(tail, lane->anim_time), style->end_y,
                    style->end_y > style->y, tint_of(style, tail, 0.8F));
    } else {
        nf_fallback_tail(canvas, style);
    }
}

void nf_draw_receptor(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                      float lit)
{
    const nf_sprite *sprite =
        sprite_for(lane, lit < 0.5F ? NF_PART_RECEPTOR : NF_PART_RECEPTOR_DOWN);
    if (sprite) {
        draw_sprite(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), y, lane->rises,
                    sprite->is_tinted ? color : UNTINTED);
    } else {
        nf_fallback_receptor(canvas, lane, y, color, lit);
    }
}

void nf_draw_hit(nf_canvas *canvas, const nf_lane_style *lane, float y, nf_color color,
                 nf_anim_time since)
{
    const nf_sprite *sprite = sprite_for(lane, NF_PART_HIT);
    const double loops =
        fmax(sprite ? nf_sprite_loops(sprite, since) : since.seconds / FALLBACK_HIT_SECONDS, 0);
    if (loops < 0.999 && sprite) {
        const float left = sprite->glows ? 1 - (float)(loops * loops) : 1;
        draw_sprite(canvas, lane, sprite, loops, y, lane->rises,
                    nf_faded(sprite->is_tinted ? color : UNTINTED, left));
    } else if (loops < 0.999) {
        nf_fallback_hit(canvas, lane, y, color, nf_ease(nf_us(loops), NF_SECOND));
    }
}

void nf_preload_lane(nf_canvas *canvas, const nf_lane_style *lane)
{
    nf_note_style style = {*lane, .color = NF_TEXT, .y = OFFSCREEN_Y,
                           .end_y = OFFSCREEN_Y + (lane->rises ? 100.0F : -100.0F)};
    for (style.type = NF_TAP; style.type <= NF_LIFT; style.type++) {
        nf_draw_body(canvas, &style);
        nf_draw_head(canvas, &style);
    }
    nf_draw_hit(canvas, lane, OFFSCREEN_Y, NF_TEXT, (nf_anim_time){0, 0});
    for (nf_part part = 0; part < NF_PARTS; part++) {
        const nf_sprite *sprite = sprite_for(lane, part);
        const bool is_flipped =
            lane->rises &&
            (part == NF_PART_HOLD_TAIL || part == NF_PART_ROLL_TAIL || part >= NF_PART_RECEPTOR);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            if (part == NF_PART_HOLD_BODY || part == NF_PART_ROLL_BODY) {
                draw_tiled_body(canvas, &style, sprite, frame);
            } else {
                draw_sprite(canvas, lane, sprite, (frame + 0.5) / sprite->frames, OFFSCREEN_Y,
                            is_flipped, NF_TEXT);
            }
        }
    }
}
