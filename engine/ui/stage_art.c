#include "ui/stage_art.h"

#include "base/hash.h"

#define DIVIDER NF_RGB(0x11141F)
#define WIDEST_BORDER 40.0F

nf_color nf_stage_art_color(const nf_lanes *lanes, nf_stage_color which, int count, int index,
                            nf_color usual)
{
    const nf_stage_colors *colors = &lanes->stage->colors[which];
    if (colors->count == 0) {
        return usual;
    }
    const uint32_t rgba = colors->items[nf_pattern_index(colors->count, count, index)];
    return (nf_color){rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255};
}

// ---- Backs and lines

static nf_color back_of(const nf_lanes *lanes, int lane)
{
    return nf_stage_art_color(lanes, NF_STAGE_LANE, lanes->keys, lane, NF_INSET);
}

nf_rect nf_stage_art_opaque_area(const nf_lanes *lanes)
{
    float covered = 0;
    for (int lane = 0; lane < lanes->keys; lane++) {
        covered += back_of(lanes, lane).a == 255 ? nf_lanes_area_of(lanes, lane).w : 0;
    }
    return covered > lanes->area.w - 0.01F ? lanes->area : (nf_rect){0};
}

static nf_color line_color(const nf_lanes *lanes, int edge)
{
    return nf_stage_art_color(lanes, NF_STAGE_LINE, lanes->keys + 1, edge,
                              edge > 0 && edge < lanes->keys ? DIVIDER : NF_RAISED);
}

static void draw_dividers(nf_canvas *canvas, const nf_lanes *lanes)
{
    const nf_rect area = lanes->area;
    for (int edge = 0; edge <= lanes->keys; edge++) {
        const float x = edge < lanes->keys ? lanes->columns[edge].x : area.w;
        nf_canvas_fill(canvas, (nf_rect){area.x + x - 0.5F, area.y, 1, area.h},
                       line_color(lanes, edge));
    }
}

// A skin's lines lie just inside each lane, and end at the judge line.
static void draw_skin_lines(nf_canvas *canvas, const nf_lanes *lanes)
{
    const nf_lane_sizes *lines = &lanes->stage->lines;
    const float top = (float)fmin(lanes->judge_y, lanes->judge_y - lanes->dist);
    const float pixel = 1 / nf_canvas_scale(canvas);
    for (int i = 0; i < 2 * lanes->keys; i++) {
        const nf_column column = lanes->columns[i / 2];
        const int edge = (i + 1) / 2;
        const float wanted = lines->items[nf_pattern_index(lines->count, lanes->keys + 1, edge)];
        const float w = fminf(fmaxf(nf_canvas_snap(canvas, wanted), pixel), column.w);
        const float x = lanes->area.x + column.x + (i % 2 ? column.w - w : 0);
        if (wanted > 0) {
            nf_canvas_fill(canvas, (nf_rect){x, top, w, (float)fabs(lanes->dist)},
                           line_color(lanes, edge));
        }
    }
}

void nf_stage_art_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes)
{
    if (lanes->stage->colors[NF_STAGE_LANE].count == 0) {
        nf_canvas_fill(canvas, lanes->area, NF_INSET);
    } else {
        for (int lane = 0; lane < lanes->keys; lane++) {
            nf_canvas_fill(canvas, nf_lanes_area_of(lanes, lane), back_of(lanes, lane));
        }
    }
    (lanes->stage->lines.count ? draw_skin_lines : draw_dividers)(canvas, lanes);
}

// ---- Pictures

static nf_rect area_of(const nf_lanes *lanes, nf_stage_picture which, nf_sprite_region region)
{
    const nf_sprite *sprite = &lanes->stage->pictures[which];
    const nf_rect all = lanes->area;
    if (which == NF_STAGE_LEFT || which == NF_STAGE_RIGHT) {
        const float w = (float)region.w * sprite->scale;
        return (nf_rect){which == NF_STAGE_LEFT ? all.x - w : all.x + all.w, all.y, w, all.h};
    }
    const float w = sprite->width > 0 ? sprite->width * lanes->lane_width : all.w;
    const float h = sprite->height > 0 ? sprite->height * lanes->lane_width
                                       : w * (float)region.h / (float)region.w;
    const float past = sprite->y * lanes->lane_width * nf_lanes_direction(lanes);
    return nf_rect_around(all.x + all.w / 2, (float)lanes->judge_y + past, w, h);
}

// Side art may be several screens wide, of which no more than one can ever show.
static void cut_far_side(nf_sprite_image *image, nf_stage_picture which, float pixels_in_view)
{
    int *far = which == NF_STAGE_LEFT ? &image->margins.left : &image->margins.right;
    *far = NF_MAX(*far, image->region.w - (int)pixels_in_view - 1);
}

static bool draw_frame(nf_canvas *canvas, const nf_lanes *lanes, nf_stage_picture which,
                       nf_sprite_image image, nf_rect within)
{
    const nf_sprite *sprite = &lanes->stage->pictures[which];
    nf_rect area = area_of(lanes, which, image.region);
    if (which == NF_STAGE_LEFT || which == NF_STAGE_RIGHT) {
        cut_far_side(&image, which, lanes->view.w / sprite->scale);
    } else {
        image.region.flips_y ^= lanes->dist < 0 && !sprite->is_upright;
    }
    const bool shows = nf_sprite_image_trim(&image, &area);
    if (shows) {
        area = which == NF_STAGE_OVER ? nf_stretch_lane_cover(area, lanes->view.h, lanes->dist < 0)
                                      : area;
        nf_canvas_sprite_within(canvas, image.sheet, image.region, area, NULL, within);
    }
    return shows;
}

// A stage picture can fill the window, so an animation too big to keep shows only some of its
// frames.
static nf_sprite_image kept_frame(const nf_canvas *canvas, const nf_lanes *lanes,
                                  nf_stage_picture which, int frame)
{
    enum { MAX_PIXELS = 16 << 20, MAX_SIDE = 4000 };
    const nf_sprite *sprite = &lanes->stage->pictures[which];
    const SDL_Point size = nf_canvas_size_in_pixels(
        canvas, area_of(lanes, which, nf_skin_image(lanes->skin, sprite, 0).region));
    const int64_t pixels = (int64_t)NF_MIN(size.x, MAX_SIDE) * NF_MIN(size.y, MAX_SIDE);
    const int step = 1 + (int)(NF_MAX(pixels, 0) * sprite->frames / MAX_PIXELS);
    return nf_skin_image(lanes->skin, sprite, frame - frame % step);
}

bool nf_stage_art_draw(nf_canvas *canvas, const nf_lanes *lanes, nf_stage_picture which,
                       nf_anim_time anim_time)
{
    const nf_sprite *sprite = &lanes->stage->pictures[which];
    const nf_anim_time time = lanes->reduce_motion ? (nf_anim_time){0, 0} : anim_time;
    return sprite->frames > 0 &&
           draw_frame(canvas, lanes, which,
                      kept_frame(canvas, lanes, which,
                                 nf_sprite_frame_index(sprite, nf_sprite_loops(sprite, time))),
                      lanes->view);
}

void nf_stage_art_draw_back(nf_canvas *canvas, const nf_lanes *lanes, nf_anim_time anim_time)
{
    nf_stage_art_draw(canvas, lanes, NF_STAGE_LEFT, anim_time);
    nf_stage_art_draw(canvas, lanes, NF_STAGE_RIGHT, anim_time);
    nf_stage_art_draw_lanes(canvas, lanes);
}

uint64_t nf_stage_art_back_key(const nf_lanes *lanes, nf_anim_time anim_time)
{
    const double places[] = {lanes->area.x, lanes->judge_y, lanes->dist, lanes->shift};
    uint64_t key = NF_HASH_START;
    for (size_t i = 0; i < NF_COUNT(places); i++) {
        key = nf_hash_integer(key, llround(places[i] * 100));
    }
    key = nf_hash_bytes(key, (const char *)lanes->columns, sizeof lanes->columns);
    key = nf_hash_bytes(key, (const char *)lanes->stage, sizeof *lanes->stage);
    for (nf_stage_picture which = NF_STAGE_LEFT; which <= NF_STAGE_RIGHT; which++) {
        const nf_sprite *sprite = &lanes->stage->pictures[which];
        if (sprite->frames > 1 && !lanes->reduce_motion) {
            key = nf_hash_integer(
                key, nf_sprite_frame_index(sprite, nf_sprite_loops(sprite, anim_time)));
        }
    }
    return key;
}

bool nf_stage_art_is_wide(const nf_lanes *lanes)
{
    for (nf_stage_picture which = NF_STAGE_LEFT; which <= NF_STAGE_RIGHT; which++) {
        if (lanes->stage->pictures[which].frames > 0) {
            nf_sprite_image image = nf_skin_image(lanes->skin, &lanes->stage->pictures[which], 0);
            nf_rect area = area_of(lanes, which, image.region);
            if (nf_sprite_image_trim(&image, &area) && area.w > WIDEST_BORDER) {
                return true;
            }
        }
    }
    return false;
}

void nf_stage_art_preload(nf_canvas *canvas, const nf_lanes *lanes)
{
    for (nf_stage_picture which = 0; which < NF_STAGE_PICTURES; which++) {
        const nf_sprite *sprite = &lanes->stage->pictures[which];
        for (int frame = 0; frame < sprite->frames; frame++) {
            draw_frame(canvas, lanes, which, kept_frame(canvas, lanes, which, frame), (nf_rect){0});
        }
    }
}
