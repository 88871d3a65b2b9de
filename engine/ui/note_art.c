#include "ui/note_art.h"

#include "ui/fallback_art.h"

#define UNTINTED NF_RGB(0xFFFFFF)
#define PLAIN_HIT_SECONDS 0.22
#define OUT_OF_SIGHT (-5000.0F)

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

static nf_sprite_image still_of(const nf_lane_style *lane, const nf_sprite *sprite, double rounds)
{
    const nf_skin_variant *look = nf_skin_variant_for(lane->skin, lane->keys);
    nf_sprite_image still =
        nf_skin_image(lane->skin, sprite, nf_sprite_frame_index(sprite, rounds));
    if (sprite->is_turned && look->turn_count > 0) {
        still.cut.degrees = look->turns[lane->index % look->turn_count];
    }
    return still;
}

static nf_rect place_of(const nf_lane_style *lane, const nf_sprite *sprite, nf_sprite_region cut,
                        float y)
{
    const float w = sprite->width * lane->width;
    const float h =
        sprite->height > 0 ? sprite->height * lane->width : w * (float)cut.h / (float)cut.w;
    const float onwards = lane->rises && !sprite->is_upright ? -1.0F : 1.0F;
    return nf_rect_around(lane->x, y + sprite->y * lane->width * onwards, w, h);
}

// Art is drawn for falling notes. When they rise it is upside down, unless it points some way.
static void draw_sprite(nf_canvas *canvas, const nf_lane_style *lane, const nf_sprite *sprite,
                        double rounds, float y, bool is_upended, nf_color tint)
{
    nf_sprite_image still = still_of(lane, sprite, rounds);
    still.cut.flips_y ^= is_upended && !sprite->is_turned && !sprite->is_upright;
    nf_canvas_sprite(canvas, still.sheet, still.cut, place_of(lane, sprite, still.cut, y), &tint);
}

static nf_color tint_of(const nf_note_style *look, const nf_sprite *sprite, float usual)
{
    const float brightness = look->state == NF_NOTE_PASSED ? 0.36F
                             : look->state == NF_NOTE_HELD ? 1
                                                           : usual;
    return nf_color_mix(NF_INSET, sprite->is_tinted ? look->color : UNTINTED, brightness);
}

nf_outline nf_head_outline(const nf_note_style *look)
{
    const nf_lane_style *lane = &look->lane;
    const nf_sprite *sprite = sprite_for(lane, head_part(look->type));
    if (!sprite) {
        return nf_fallback_outline(look);
    }
    return (nf_outline){place_of(lane, sprite, still_of(lane, sprite, 0).cut, look->y),
                        nf_skin_variant_for(lane->skin, lane->keys)->is_round};
}

void nf_draw_head(nf_canvas *canvas, const nf_note_style *look)
{
    const nf_lane_style *lane = &look->lane;
    const nf_sprite *sprite = sprite_for(lane, head_part(look->type));
    if (sprite) {
        draw_sprite(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), look->y, false,
                    tint_of(look, sprite, 1));
    } else {
        nf_fallback_head(canvas, look);
    }
}

static void draw_ribbon(nf_canvas *canvas, const nf_note_style *look, const nf_sprite *sprite,
                        int frame)
{
    nf_sprite_image still = nf_skin_image(look->lane.skin, sprite, frame);
    nf_rect area = place_of(&look->lane, sprite, still.cut, 0);
    const float pitch = sprite->is_stretched ? 0 : area.h;
    still.cut.flips_y = look->end_y > look->y;
    still.cut.is_once = sprite->is_once;
    area.y = fminf(look->y, look->end_y);
    area.h = fabsf(look->end_y - look->y);
    nf_canvas_tiled_sprite(canvas, still.sheet, still.cut, area, pitch, look->stripe_y,
                           tint_of(look, sprite, 0.8F));
}

void nf_draw_body(nf_canvas *canvas, const nf_note_style *look)
{
    if (look->type != NF_HOLD && look->type != NF_ROLL) {
        return;
    }
    const nf_lane_style *lane = &look->lane;
    const nf_sprite *body =
        sprite_for(lane, look->type == NF_HOLD ? NF_PART_HOLD_BODY : NF_PART_ROLL_BODY);
    const nf_sprite *tail =
        sprite_for(lane, look->type == NF_HOLD ? NF_PART_HOLD_TAIL : NF_PART_ROLL_TAIL);
    if (body) {
        draw_ribbon(canvas, look, body,
                    nf_sprite_frame_index(body, nf_sprite_loops(body, lane->anim_time)));
    } else {
        nf_fallback_body(canvas, look);
    }
    if (tail) {
        draw_sprite(canvas, lane, tail, nf_sprite_loops(tail, lane->anim_time), look->end_y,
                    look->end_y > look->y, tint_of(look, tail, 0.8F));
    } else {
        nf_fallback_tail(canvas, look);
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
    const double rounds =
        fmax(sprite ? nf_sprite_loops(sprite, since) : since.seconds / PLAIN_HIT_SECONDS, 0);
    if (rounds < 0.999 && sprite) {
        const float left = sprite->glows ? 1 - (float)(rounds * rounds) : 1;
        draw_sprite(canvas, lane, sprite, rounds, y, lane->rises,
                    nf_faded(sprite->is_tinted ? color : UNTINTED, left));
    } else if (rounds < 0.999) {
        nf_fallback_hit(canvas, lane, y, color, nf_ease(nf_us(rounds), NF_SECOND));
    }
}

void nf_preload_lane(nf_canvas *canvas, const nf_lane_style *lane)
{
    nf_note_style look = {*lane, .color = NF_TEXT, .y = OUT_OF_SIGHT,
                          .end_y = OUT_OF_SIGHT + (lane->rises ? 100.0F : -100.0F)};
    for (look.type = NF_TAP; look.type <= NF_LIFT; look.type++) {
        nf_draw_body(canvas, &look);
        nf_draw_head(canvas, &look);
    }
    nf_draw_hit(canvas, lane, OUT_OF_SIGHT, NF_TEXT, (nf_anim_time){0, 0});
    for (nf_part part = 0; part < NF_PARTS; part++) {
        const nf_sprite *sprite = sprite_for(lane, part);
        const bool is_upended =
            lane->rises &&
            (part == NF_PART_HOLD_TAIL || part == NF_PART_ROLL_TAIL || part >= NF_PART_RECEPTOR);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            if (part == NF_PART_HOLD_BODY || part == NF_PART_ROLL_BODY) {
                draw_ribbon(canvas, &look, sprite, frame);
            } else {
                draw_sprite(canvas, lane, sprite, (frame + 0.5) / sprite->frames, OUT_OF_SIGHT,
                            is_upended, NF_TEXT);
            }
        }
    }
}
