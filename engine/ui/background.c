#include "ui/background.h"

#include "platform/gfx/live_texture.h"
#include "video/layer_stream.h"

#define MISS_US (500 * NF_MS) // How long the miss picture shows.
#define BGA_BOTTOM 160.0F     // Room for the key hints.
#define BGA_MARGIN 16.0F
#define BGA_TOP 200.0F
#define BGA_SWITCH_GAIN 1.25F // It leaves the song's side only to be this much larger.

struct nf_background {
    nf_layer_stream *streams[NF_VIDEO_LAYERS]; // NULL for a layer that the song does not use.
    nf_live_texture textures[NF_VIDEO_LAYERS];
    nf_rect bga_area;
};

nf_background *nf_background_create(const nf_background_media *media, bool is_exact)
{
    if (!media->still && media->video.changes.count == 0) {
        return NULL;
    }
    nf_background *background = NF_NEW(nf_background);
    for (nf_video_layer layer = 0; layer < NF_VIDEO_LAYERS; layer++) {
        if (nf_video_has_layer(&media->video, layer) ||
            (layer == NF_LAYER_BACKGROUND && media->still)) {
            background->streams[layer] = nf_layer_stream_create(media, layer, is_exact);
        }
    }
    return background;
}

void nf_background_destroy(nf_background *background)
{
    for (int layer = 0; background && layer < NF_VIDEO_LAYERS; layer++) {
        nf_layer_stream_destroy(background->streams[layer]);
        nf_live_texture_free(&background->textures[layer]);
    }
    free(background);
}

static float brightness_of(const nf_stage *stage)
{
    return 1 - (float)stage->settings->values[NF_SET_BACKGROUND_DIM] / 100;
}

// Beside the lanes, and below any text that is at the top of that side.
static nf_rect room_for_bga(const nf_ui *ui, const nf_stage_layout *layout, nf_side side)
{
    static const nf_hud_element texts[] = {NF_HUD_SONG, NF_HUD_SCORE, NF_HUD_PACEMAKER};
    const nf_rect lanes = layout->lanes.area;
    const bool is_left = side == NF_LEFT_SIDE;
    float top = BGA_TOP;
    for (size_t i = 0; i < NF_COUNT(texts); i++) {
        const nf_piece text = layout->pieces[texts[i]];
        if (text.is_shown && (text.area.x < lanes.x) == is_left && text.area.y < ui->bounds.h / 2) {
            top = fmaxf(top, text.area.y + text.area.h + BGA_MARGIN);
        }
    }
    const float h = ui->bounds.h - top - BGA_BOTTOM;
    const float room = is_left ? lanes.x : ui->bounds.w - lanes.x - lanes.w;
    const float w = fminf(room - 2 * BGA_MARGIN, h * 16 / 9);
    return (nf_rect){is_left ? lanes.x - BGA_MARGIN - w : lanes.x + lanes.w + BGA_MARGIN, top, w,
                     h};
}

static nf_rect place_bga(const nf_ui *ui, const nf_stage *stage)
{
    const nf_stage_layout layout = nf_stage_lay_out(ui, stage);
    const nf_side side = nf_piece_side(&layout.lanes, NF_HUD_SONG);
    const nf_rect usual = room_for_bga(ui, &layout, side);
    const nf_rect other =
        room_for_bga(ui, &layout, side == NF_LEFT_SIDE ? NF_RIGHT_SIDE : NF_LEFT_SIDE);
    return fminf(other.w, other.h) > BGA_SWITCH_GAIN * fminf(usual.w, usual.h) ? other : usual;
}

static nf_layer_target target_of(const nf_ui *ui, const nf_stage *stage, nf_video_layer layer)
{
    if (layer == NF_LAYER_BACKGROUND) {
        const SDL_Point all = nf_canvas_size_in_pixels(ui->canvas, ui->bounds);
        return (nf_layer_target){
            {all.x, all.y, true, nf_canvas_has_gpu(ui->canvas)}, NF_BACKDROP, brightness_of(stage)};
    }
    const SDL_Point box = nf_canvas_size_in_pixels(ui->canvas, stage->background->bga_area);
    return (nf_layer_target){.fit = {.w = box.x, .h = box.y}, .brightness = 1};
}

static void update_layer(nf_ui *ui, const nf_stage *stage, nf_video_layer layer,
                         nf_problems *problems)
{
    nf_layer_stream *stream = stage->background->streams[layer];
    nf_live_texture *texture = &stage->background->textures[layer];
    const nf_layer_target target = target_of(ui, stage, layer);
    if (nf_live_texture_free_if_lost(texture, ui->canvas)) {
        nf_layer_stream_restart(stream);
    }
    if (target.fit.w <= 0 || target.fit.h <= 0 || target.brightness <= 0) {
        nf_live_texture_free(texture);
        nf_layer_stream_restart(stream);
        return;
    }
    const nf_bitmap *picture = nf_layer_stream_next(stream, stage->scene.now_us, target, problems);
    if (picture) {
        nf_live_texture_set(texture, ui->canvas, picture->pixels.items, picture->w, picture->h,
                            picture->stride, layer == NF_LAYER_OVERLAY);
    }
}

void nf_background_update(nf_ui *ui, const nf_stage *stage, nf_problems *problems)
{
    nf_background *background = stage->background;
    if (!background) {
        return;
    }
    const bool has_bga = background->streams[NF_LAYER_BGA] ||
                         background->streams[NF_LAYER_OVERLAY] ||
                         background->streams[NF_LAYER_MISS];
    if (has_bga && !stage->half) {
        background->bga_area = place_bga(ui, stage);
    }
    for (nf_video_layer layer = 0; layer < NF_VIDEO_LAYERS; layer++) {
        if (background->streams[layer]) {
            update_layer(ui, stage, layer, problems);
        }
    }
}

void nf_background_skip_clear(nf_ui *ui, const nf_background *background)
{
    if (background && background->textures[NF_LAYER_BACKGROUND].texture) {
        nf_canvas_skip_next_clear(ui->canvas);
    }
}

static bool has_just_missed(const nf_playfield_state *scene)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(scene->play->judge);
    const int64_t since_us = scene->now_us - llround(MISS_US * scene->play->options.rate);
    for (size_t i = outcomes->count; i-- > 0 && outcomes->items[i].time_us > since_us;) {
        if (outcomes->items[i].kind == NF_MISSED) {
            return !scene->is_run_up;
        }
    }
    return false;
}

void nf_background_draw(nf_canvas *canvas, const nf_stage *stage, nf_rect bounds, nf_rect opaque)
{
    if (stage->background) {
        nf_canvas_live_texture(canvas, &stage->background->textures[NF_LAYER_BACKGROUND], bounds,
                               opaque);
    }
}

nf_rect nf_background_bga_area(const nf_background *background)
{
    return background ? background->bga_area : (nf_rect){0};
}

void nf_background_draw_bga(nf_ui *ui, const nf_stage *stage)
{
    if (!stage->background) {
        return;
    }
    const nf_live_texture *textures = stage->background->textures;
    const nf_rect bga = stage->background->bga_area;
    if (textures[NF_LAYER_MISS].texture && has_just_missed(&stage->scene)) {
        nf_canvas_live_texture_centred(ui->canvas, &textures[NF_LAYER_MISS], bga);
    } else {
        nf_canvas_live_texture_centred(ui->canvas, &textures[NF_LAYER_BGA], bga);
        nf_canvas_live_texture_centred(ui->canvas, &textures[NF_LAYER_OVERLAY], bga);
    }
}
