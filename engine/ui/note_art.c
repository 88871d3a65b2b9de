#include "ui/note_art.h"

#include "ui/fallback_art.h"

#define UNTINTED NF_RGB(0xFFFFFF)
#define FALLBACK_HIT_SECONDS 0.22
#define OFFSCREEN_Y (-5000.0F)
#define LARGE_SPRITE 3       // In lane widths.
#define BODY_BRIGHTNESS 0.8F // Until it is held.

static const nf_sprite *sprite_for(const nf_lane_style *lane, nf_part part)
{
    return nf_skin_part(lane->skin, part, lane->keys, lane->index);
}

static bool has_effects(const nf_lane_style *lane)
{
    return !lane->stage || !lane->stage->lacks_effects;
}

static bool is_on_edge(const nf_lane_style *lane)
{
    return lane->stage && lane->stage->has_notes_on_edge;
}

// A note that is on time at its edge has a front, which must lead.
static bool flips_heads(const nf_lane_style *lane)
{
    return is_on_edge(lane) && lane->rises;
}

static nf_part head_part(nf_note_type type)
{
    static const nf_part parts[] = {NF_PART_TAP, NF_PART_HOLD_HEAD, NF_PART_ROLL_HEAD, NF_PART_MINE,
                                    NF_PART_LIFT};
    return parts[type];
}

static const nf_sprite *tail_of(const nf_note_style *style)
{
    return sprite_for(&style->lane, style->type == NF_HOLD ? NF_PART_HOLD_TAIL : NF_PART_ROLL_TAIL);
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
    const float w = sprite->width * (lane->width + lane->widening);
    const float h =
        sprite->height > 0 ? sprite->height * lane->width : w * (float)region.h / (float)region.w;
    const float direction = lane->rises && !sprite->is_upright ? -1.0F : 1.0F;
    return nf_rect_around(lane->x, y + sprite->y * lane->width * direction, w, h);
}

// Sprites are drawn for downscroll. In upscroll they are flipped, unless rotated or marked upright.
static nf_sprite_image oriented(const nf_lane_style *lane, const nf_sprite *sprite, double loops,
                                bool is_flipped)
{
    nf_sprite_image image = image_of(lane, sprite, loops);
    image.region.flips_y ^= is_flipped && !sprite->is_turned && !sprite->is_upright;
    return image;
}

static void draw_sprite(nf_canvas *canvas, const nf_lane_style *lane, const nf_sprite *sprite,
                        double loops, float y, bool is_flipped, nf_color tint)
{
    const nf_sprite_image image = oriented(lane, sprite, loops, is_flipped);
    nf_canvas_sprite(canvas, image.sheet, image.region, area_of(lane, sprite, image.region, y),
                     &tint);
}

nf_rect nf_stretch_lane_cover(nf_rect area, float view_height, bool rises)
{
    const float gap = rises ? view_height - area.y - area.h : area.y;
    if (gap > 0 && gap < view_height / 5 && area.h > view_height * 2 / 3) {
        area.y -= rises ? 0 : gap;
        area.h += gap;
    }
    return area;
}

// For what stays at the judge line. It can be far larger than a note, and mostly clear.
static void draw_still(nf_canvas *canvas, const nf_lane_style *lane, const nf_sprite *sprite,
                       double loops, float y, nf_color tint)
{
    nf_sprite_image image = oriented(lane, sprite, loops, lane->rises);
    nf_rect area = area_of(lane, sprite, image.region, y);
    const bool is_trimmed =
        image.region.degrees == 0 && fmaxf(area.w, area.h) > LARGE_SPRITE * lane->width;
    image.region.is_still = true;
    if (!is_trimmed || nf_sprite_image_trim(&image, &area)) {
        area = sprite->glows ? area : nf_stretch_lane_cover(area, lane->view_height, lane->rises);
        nf_canvas_sprite(canvas, image.sheet, image.region, area, &tint);
    }
}

static nf_color tint_of(const nf_note_style *style, const nf_sprite *sprite, float usual)
{
    float brightness = has_effects(&style->lane) ? usual : 1;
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

// How far a note's centre is from its leading edge, signed as the notes travel.
static float half_of(const nf_lane_style *lane, const nf_sprite *sprite)
{
    const nf_rect area = sprite ? area_of(lane, sprite, image_of(lane, sprite, 0).region, 0)
                                : nf_fallback_outline(&(nf_note_style){*lane, .type = NF_TAP}).area;
    return (lane->rises ? -area.h : area.h) / 2;
}

float nf_receptor_y(const nf_lane_style *lane, float judge_y)
{
    return is_on_edge(lane) ? judge_y - half_of(lane, sprite_for(lane, NF_PART_TAP)) : judge_y;
}

void nf_note_centre(nf_note_style *style)
{
    const nf_lane_style *lane = &style->lane;
    if (!is_on_edge(lane)) {
        return;
    }
    const nf_sprite *head = sprite_for(lane, head_part(style->type));
    const float way = style->end_y > style->y ? 1.0F : -1.0F; // From the head to the end.
    const float half_tail = half_of(lane, tail_of(style));
    style->y = head ? style->y - half_of(lane, head) : nf_receptor_y(lane, style->y);
    style->stripe_y -= half_tail;
    // A small tail must not pass a large head, which would turn the hold over.
    style->end_y = style->y + way * fmaxf(way * (style->end_y - half_tail - style->y), 0.01F);
}

void nf_draw_head(nf_canvas *canvas, const nf_note_style *style)
{
    const nf_lane_style *lane = &style->lane;
    const nf_sprite *sprite = sprite_for(lane, head_part(style->type));
    if (sprite) {
        draw_sprite(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), style->y,
                    flips_heads(lane), tint_of(style, sprite, 1));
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
    // Such a skin's caps may begin just where the body ends, and their soft edges would leave a
    // seam.
    area = nf_rect_inset(area, 0, is_on_edge(&style->lane) ? -1 / nf_canvas_scale(canvas) : 0);
    nf_canvas_tiled_sprite(canvas, image.sheet, image.region, area, pitch, style->stripe_y,
                           tint_of(style, sprite, BODY_BRIGHTNESS));
}

// In a skin whose tail can come past the head, it is cut off at the head's centre.
static void draw_tail(nf_canvas *canvas, const nf_note_style *style, const nf_sprite *sprite)
{
    const nf_lane_style *lane = &style->lane;
    const bool is_below = style->end_y > style->y;
    const nf_sprite_image image =
        oriented(lane, sprite, nf_sprite_loops(sprite, lane->anim_time), is_below);
    const nf_color tint = tint_of(style, sprite, BODY_BRIGHTNESS);
    nf_rect within = NF_EVERYWHERE;
    float y = style->end_y;
    if (is_on_edge(lane)) {
        within.y = is_below ? style->y : style->y - within.h;
        y = (float)NF_CLAMP(style->stripe_y, OFFSCREEN_Y, -OFFSCREEN_Y); // `end_y` is kept nearer.
    }
    nf_canvas_sprite_within(canvas, image.sheet, image.region,
                            area_of(lane, sprite, image.region, y), &tint, within);
}

void nf_draw_body(nf_canvas *canvas, const nf_note_style *style)
{
    if (style->type != NF_HOLD && style->type != NF_ROLL) {
        return;
    }
    const nf_lane_style *lane = &style->lane;
    const nf_sprite *body =
        sprite_for(lane, style->type == NF_HOLD ? NF_PART_HOLD_BODY : NF_PART_ROLL_BODY);
    const nf_sprite *tail = tail_of(style);
    if (body) {
        draw_tiled_body(canvas, style, body,
                        nf_sprite_frame_index(body, nf_sprite_loops(body, lane->anim_time)));
    } else {
        nf_fallback_body(canvas, style);
    }
    if (tail) {
        draw_tail(canvas, style, tail);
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
        draw_still(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), y,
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
        draw_still(canvas, lane, sprite, loops, y,
                   nf_faded(sprite->is_tinted ? color : UNTINTED, left));
    } else if (loops < 0.999 && has_effects(lane)) {
        nf_fallback_hit(canvas, lane, y, color, nf_ease(nf_us(loops), NF_SECOND));
    }
}

bool nf_draw_light(nf_canvas *canvas, const nf_lane_style *lane, nf_part part, float y,
                   nf_color color)
{
    const nf_sprite *sprite = sprite_for(lane, part);
    if (sprite && color.a > 0) {
        draw_still(canvas, lane, sprite, nf_sprite_loops(sprite, lane->anim_time), y, color);
    }
    return sprite != NULL;
}

static void preload_frame(nf_canvas *canvas, const nf_note_style *style, nf_part part,
                          const nf_sprite *sprite, int frame)
{
    const nf_lane_style *lane = &style->lane;
    const double loops = (frame + 0.5) / sprite->frames;
    const bool is_tail = part == NF_PART_HOLD_TAIL || part == NF_PART_ROLL_TAIL;
    if (part == NF_PART_HOLD_BODY || part == NF_PART_ROLL_BODY) {
        draw_tiled_body(canvas, style, sprite, frame);
    } else if (part >= NF_PART_RECEPTOR) {
        draw_still(canvas, lane, sprite, loops, OFFSCREEN_Y, NF_TEXT);
    } else {
        draw_sprite(canvas, lane, sprite, loops, OFFSCREEN_Y,
                    is_tail ? lane->rises : flips_heads(lane), NF_TEXT);
    }
}

void nf_preload_lane(nf_canvas *canvas, const nf_lane_style *lane)
{
    nf_note_style style = {*lane, .color = NF_TEXT, .y = OFFSCREEN_Y,
                           .end_y = OFFSCREEN_Y + (lane->rises ? 100.0F : -100.0F),
                           .stripe_y = OFFSCREEN_Y};
    for (style.type = NF_TAP; style.type <= NF_LIFT; style.type++) {
        nf_draw_body(canvas, &style);
        nf_draw_head(canvas, &style);
    }
    nf_draw_hit(canvas, lane, OFFSCREEN_Y, NF_TEXT, (nf_anim_time){0, 0});
    for (nf_part part = 0; part < NF_PARTS; part++) {
        const nf_sprite *sprite = sprite_for(lane, part);
        for (int frame = 0; sprite && frame < sprite->frames; frame++) {
            preload_frame(canvas, &style, part, sprite, frame);
        }
    }
}
