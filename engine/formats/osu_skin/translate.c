#include "formats/osu_skin/translate.h"

#include "formats/osu_skin/stage.h"
#include "formats/skin/read.h"
#include "formats/text/json_writer.h"

#include <stdio.h>

#define FRAMES_PER_SECOND 60.0
enum {
    MAX_FRAMES = 64, // So that every lane of every layout fits within a skin's frames.
    DECIMALS = 4
};

static void write_size(nf_json_writer *out, const char *key, double value, double low, double high)
{
    if (value != 0) {
        nf_write_number(out, key, NF_CLAMP(value, low, high), DECIMALS);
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
    write_size(out, "seconds", fmax(s->seconds, (double)frames->count / FRAMES_PER_SECOND), 0.01,
               1000);
}

static void write_sprite(nf_json_writer *out, const char *key, nf_osu_sprite s)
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
    write_size(out, "width", s.width, 0.05, 8);
    write_size(out, "height", s.height, 0.01, 16);
    write_size(out, "y", s.y, -16, 16);
    write_size(out, "scale", s.scale, 0.01, 16);
    write_flag(out, "once", s.rows > 0);
    write_flag(out, "stretch", s.is_stretched);
    write_flag(out, "flip", s.is_flipped);
    write_flag(out, "upright", s.is_upright);
    write_flag(out, "glow", s.glows);
    nf_write_close(out);
}

static void write_stage(nf_json_writer *out, const nf_osu_stage *s)
{
    char keys[16];
    snprintf(keys, sizeof keys, "%d", s->keys);
    nf_write_object(out, keys, NF_LINE_EACH);
    for (const nf_osu_part *part = nf_osu_parts; part->key; part++) {
        nf_write_list(out, part->key, NF_LINE_EACH);
        for (int lane = 0; lane < s->keys; lane++) {
            write_sprite(out, NULL, part->of(s, lane));
        }
        nf_write_close(out);
    }
    write_flag(out, "round", nf_osu_stage_is_round(s));
    nf_write_close(out);
}

// osu! has grades for each number of keys, and we have one set: that of the most played.
static const char *grade_named(const nf_skin_ini *ini, const char *key)
{
    const char *named = nf_ini_value(&ini->mania[4], key);
    named = named ? named : nf_ini_value(&ini->mania[7], key);
    for (int keys = 1; !named && keys <= NF_MAX_KEYS; keys++) {
        named = nf_ini_value(&ini->mania[keys], key);
    }
    return named;
}

// A name alone will not do: "perfect" is the best grade of one ruleset and the second of another.
static void write_grades(nf_json_writer *out, nf_osu_textures *textures)
{
    static const struct {
        const char *key, *fallback, *names[5];
    } grades[] = {{"Hit300g", "mania-hit300g", {"1", "marvelous", "fantastic", "perfect"}},
                  {"Hit300", "mania-hit300", {"2", "excellent", "great"}},
                  {"Hit200", "mania-hit200", {"3", "good"}},
                  {"Hit100", "mania-hit100", {"4", "ok", "decent"}},
                  {"Hit50", "mania-hit50", {"5", "meh", "bad", "okay", "way off"}},
                  {"Hit0", "mania-hit0", {"miss"}}};
    nf_write_object(out, "grades", NF_LINE_EACH);
    for (size_t i = 0; i < NF_COUNT(grades); i++) {
        const nf_osu_texture *texture = nf_osu_textures_find(
            textures, grade_named(&textures->ini, grades[i].key), grades[i].fallback);
        for (size_t n = 0; texture && n < NF_COUNT(grades[i].names) && grades[i].names[n]; n++) {
            write_sprite(out, grades[i].names[n],
                         (nf_osu_sprite){texture, .scale = 720 / NF_OSU_PICTURE_SCREEN_HEIGHT /
                                                           texture->density});
        }
    }
    nf_write_close(out);
}

bool nf_osu_skin_translate(const nf_osu_skin_import *import, nf_text *json)
{
    nf_osu_textures textures = nf_osu_textures_open(import);
    const char *name = nf_ini_value(&textures.ini.general, "Name");
    const char *author = nf_ini_value(&textures.ini.general, "Author");
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SKIN_FORMAT);
    nf_write_text(&out, "name", name ? name : "");
    nf_write_text(&out, "author", author ? author : "");
    nf_write_object(&out, "keys", NF_LINE_EACH);
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        const nf_osu_stage s = nf_osu_stage_for(&textures, keys);
        write_stage(&out, &s);
    }
    nf_write_close(&out);
    write_grades(&out, &textures);
    nf_write_close(&out);
    *json = out.text;
    const bool ok = !nf_osu_textures_is_empty(&textures) ||
                    nf_fail(import->problems, import->name, "this osu! skin has no mania pictures");
    nf_osu_textures_close(&textures);
    return ok;
}
