#include "formats/osu_skin/sprite.h"

#define USUAL_FPS 60.0
enum {
    MAX_FRAMES = 48, // So that every lane of every layout fits within a skin's frames.
    DECIMALS = 4
};

nf_osu_sprite nf_osu_sprite_scaled(const nf_osu_texture *texture, double zoom)
{
    return (nf_osu_sprite){texture,
                           .scale = texture ? zoom * NF_OSU_PICTURE_SCALE / texture->density : 0};
}

void nf_osu_write_number(nf_json_writer *out, const char *key, double value, double low,
                         double high)
{
    nf_write_number(out, key, NF_CLAMP(value, low, high), DECIMALS);
}

static void write_size(nf_json_writer *out, const char *key, double value, double low, double high)
{
    if (value != 0) {
        nf_osu_write_number(out, key, value, low, high);
    }
}

static void write_flag(nf_json_writer *out, const char *key, bool is_on)
{
    if (is_on) {
        nf_write_bool(out, key, true);
    }
}

static void write_frames(nf_json_writer *out, const nf_osu_sprite *s)
{
    const nf_strings *frames = &s->texture->frames;
    if (s->is_still || frames->count == 1) {
        nf_write_text(out, "image", frames->items[0]);
        write_size(out, "seconds", s->seconds, 0.01, 1000);
        return;
    }
    const size_t kept = NF_MIN(frames->count, MAX_FRAMES);
    nf_write_list(out, "image", NF_ONE_LINE);
    for (size_t i = 0; i < kept; i++) {
        nf_write_text(out, NULL, frames->items[i * frames->count / kept]);
    }
    nf_write_close(out);
    write_size(out, "seconds",
               fmax(s->seconds, (double)frames->count / (s->fps > 0 ? s->fps : USUAL_FPS)), 0.01,
               1000);
}

void nf_osu_write_sprite(nf_json_writer *out, const char *key, nf_osu_sprite s)
{
    if (!s.texture) {
        nf_write_null(out, key);
        return;
    }
    nf_write_object(out, key, NF_ONE_LINE);
    write_frames(out, &s);
    if (s.rows > 0) {
        nf_write_list(out, "cell", NF_ONE_LINE);
        nf_write_integer(out, NULL, s.texture->w);
        nf_write_integer(out, NULL, s.rows);
        nf_write_close(out);
    }
    write_size(out, "width", s.width, 0.05, 32);
    write_size(out, "height", s.height, 0.01, 64);
    write_size(out, "y", s.y, -64, 64);
    write_size(out, "scale", s.scale, 0.01, 16);
    write_flag(out, "once", s.rows > 0);
    write_flag(out, "stretch", s.is_stretched);
    write_flag(out, "flip", s.is_flipped);
    write_flag(out, "upright", s.is_upright);
    write_flag(out, "glow", s.glows);
    nf_write_close(out);
}
