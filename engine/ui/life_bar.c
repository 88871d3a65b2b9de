#include "ui/life_bar.h"

#include "chart/modifiers.h"
#include "judge/gauge.h"

static const nf_life_bar_spec *spec_of(const nf_skin *skin)
{
    return &nf_skin_spec_of(skin)->life_bar;
}

static bool is_skinned(const nf_skin *skin)
{
    return spec_of(skin)->fill.frames > 0;
}

// ---- The skin's

// A frame, turned anticlockwise. Its areas are measured from the foot of the bar's left side.
typedef struct standing {
    nf_sprite_image image;
    nf_rect whole, ink;
} standing;

static standing stand(const nf_skin *skin, const nf_sprite *sprite, int frame)
{
    const nf_life_bar_spec *spec = spec_of(skin);
    if (sprite->frames == 0) {
        return (standing){0};
    }
    standing s = {.image = nf_skin_image(skin, sprite, frame)};
    const nf_rect lying = {
        sprite == &spec->fill ? spec->fill_x : 0, sprite == &spec->fill ? spec->fill_y : 0,
        (float)s.image.region.w * sprite->scale, (float)s.image.region.h * sprite->scale};
    nf_rect ink = lying;
    if (nf_sprite_image_trim(&s.image, &ink)) {
        s.whole = (nf_rect){lying.y, -lying.x - lying.w, lying.h, lying.w};
        s.ink = (nf_rect){ink.y, -ink.x - ink.w, ink.h, ink.w};
    }
    s.image.region.degrees = -90;
    return s;
}

static nf_rect extent_of(const nf_skin *skin)
{
    const nf_life_bar_spec *spec = spec_of(skin);
    return nf_rect_union(stand(skin, &spec->back, 0).ink, stand(skin, &spec->fill, 0).ink);
}

// Draws the lowest `share` of a frame, for a bar that fills `area`.
static void draw_frame(nf_ui *ui, const nf_sprite *sprite, int frame, nf_rect area, float share)
{
    const standing s = stand(ui->skin, sprite, frame);
    const nf_rect extent = extent_of(ui->skin);
    const nf_rect ink = nf_rect_moved(s.ink, area.x - extent.x, area.y - extent.y);
    nf_rect within = nf_rect_moved(s.whole, area.x - extent.x, area.y - extent.y);
    nf_cut_top(&within, within.h * (1 - share));
    if (ink.w > 0) {
        nf_canvas_sprite_within(ui->canvas, s.image.sheet, s.image.region,
                                nf_rect_centred(ink, ink.h, ink.w), NULL, within);
    }
}

static void draw_skinned(nf_ui *ui, nf_rect area, float life, nf_anim_time time)
{
    const nf_life_bar_spec *spec = spec_of(ui->skin);
    const nf_sprite *const layers[] = {&spec->back, &spec->fill};
    for (size_t i = 0; i < NF_COUNT(layers); i++) {
        const double loops =
            ui->reduce_motion || layers[i]->frames < 2 ? 0 : nf_sprite_loops(layers[i], time);
        draw_frame(ui, layers[i], nf_sprite_frame_index(layers[i], loops), area, i ? life : 1);
    }
}

// ---- The plain one

static nf_color life_color(const nf_gauge *gauge, double life)
{
    if (!gauge) {
        return life < 0.25 ? NF_RED : NF_GREEN;
    }
    if (gauge->clear > 0) {
        return nf_gauge_is_cleared(gauge, life) ? NF_GREEN : NF_EARLY;
    }
    return nf_gauge_kind_of(gauge) == NF_GAUGE_EX_HARD ? NF_GOLD : NF_RED;
}

static void draw_plain(nf_canvas *canvas, nf_rect bar, const nf_gauge *gauge, double life)
{
    nf_canvas_fill(canvas, bar, NF_RAISED);
    nf_canvas_fill(canvas, nf_cut_bottom(&bar, bar.h * (float)life), life_color(gauge, life));
}

// ---- Either

float nf_life_bar_reach(const nf_lanes *lanes)
{
    const nf_rect extent = extent_of(lanes->skin);
    return extent.x + extent.w;
}

nf_piece nf_life_bar_piece(const nf_lanes *lanes)
{
    const nf_rect all = lanes->area;
    nf_rect bar = is_skinned(lanes->skin) ? nf_rect_moved(extent_of(lanes->skin), 0, all.y + all.h)
                                          : (nf_rect){5, all.h * 0.42F, 7, all.h * 0.44F};
    const bool on_left = nf_piece_side(lanes, NF_HUD_LIFE) == NF_LEFT_SIDE;
    bar.x = on_left ? all.x - bar.x - bar.w : all.x + all.w + bar.x;
    return nf_piece_place(lanes, NF_HUD_LIFE, bar);
}

// A gauge has its figure, under the plain bar or over the skin's, and a mark where it is cleared.
static void draw_gauge(nf_ui *ui, const nf_lanes *lanes, nf_rect area, const nf_play *play)
{
    const nf_gauge *gauge = nf_play_gauge(play);
    const bool on_left = nf_piece_side(lanes, NF_HUD_LIFE) == NF_LEFT_SIDE;
    nf_rect bar = area;
    nf_rect label = {on_left ? area.x + area.w - 44 : area.x, area.y + area.h + 2, 44, 18};
    if (is_skinned(ui->skin)) {
        const nf_rect extent = extent_of(ui->skin);
        const standing fill = stand(ui->skin, &spec_of(ui->skin)->fill, 0);
        bar = nf_rect_moved((nf_rect){fill.ink.x, fill.whole.y, fill.ink.w, fill.whole.h},
                            area.x - extent.x, area.y - extent.y);
        label.y = area.y - 20;
    }
    if (gauge->clear > 0) {
        const float y = bar.y + bar.h * (1 - (float)gauge->clear);
        nf_canvas_fill(ui->canvas, nf_rect_around(bar.x + bar.w / 2, y, bar.w + 8, 2), NF_TEXT);
    }
    nf_canvas_outline_text(ui->canvas, true);
    nf_canvas_textf(ui->canvas, label,
                    nf_with_color(nf_tabular(NF_LABEL_TEXT, on_left ? NF_RIGHT : NF_LEFT), NF_TEXT),
                    "%d%%", nf_score_life_percent(&play->score, &play->options.rules));
    nf_canvas_outline_text(ui->canvas, false);
}

void nf_life_bar_draw(nf_ui *ui, const nf_lanes *lanes, const nf_play *play, int64_t now_us)
{
    const nf_piece piece = nf_life_bar_piece(lanes);
    const nf_gauge *gauge = nf_play_gauge(play);
    const double life = nf_score_life(&play->score, &play->options.rules);
    if (!piece.is_shown) {
        return;
    }
    const nf_piece_zoom zoom = nf_piece_begin(ui->canvas, piece);
    if (is_skinned(ui->skin)) {
        draw_skinned(ui, zoom.area, (float)life, nf_anim_time_at(play->chart, now_us));
    } else if (gauge || play->options.modifiers & NF_LIFE_GAUGE) {
        draw_plain(ui->canvas, zoom.area, gauge, life);
    }
    if (gauge) {
        draw_gauge(ui, lanes, zoom.area, play);
    }
    nf_piece_end(ui->canvas, zoom);
}

void nf_life_bar_preload(nf_ui *ui, const nf_lanes *lanes)
{
    const nf_life_bar_spec *spec = spec_of(ui->skin);
    const nf_piece_zoom zoom = nf_piece_begin(ui->canvas, nf_life_bar_piece(lanes));
    const nf_sprite *const layers[] = {&spec->back, &spec->fill};
    for (size_t i = 0; i < NF_COUNT(layers); i++) {
        for (int frame = 0; frame < layers[i]->frames; frame++) {
            draw_frame(ui, layers[i], frame, zoom.area, 0);
        }
    }
    nf_canvas_outline_text(ui->canvas, true);
    nf_canvas_preload_text(ui->canvas, nf_tabular(NF_LABEL_TEXT, NF_LEFT), "0123456789%");
    nf_canvas_outline_text(ui->canvas, false);
    nf_piece_end(ui->canvas, zoom);
}
