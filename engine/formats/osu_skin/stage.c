#include "formats/osu_skin/stage.h"

#include <stdio.h>

#define DEFAULT_HIT_POSITION 402.0
#define DEFAULT_LINE_WIDTH 2.0
#define DEFAULT_BAR_LINE_HEIGHT 1.2
#define MODERN_VERSION 2.5
// These two are lazer's, which chose them to look as stable does.
#define LINE_ZOOM 0.74
#define HINT_ZOOM (0.9 * 1.6025)

const nf_osu_texture *nf_osu_stage_texture(const nf_osu_stage *s, const char *key,
                                           const char *fallback)
{
    return nf_osu_textures_find(s->textures, nf_ini_value(s->section, key), fallback);
}

double nf_osu_stage_width(const nf_osu_stage *s, const char *key, int lane, double fallback)
{
    const double width = nf_ini_number(s->section, key, lane, 0);
    return width > 0 ? NF_CLAMP(width, 1, NF_OSU_SCREEN_HEIGHT) : fallback;
}

double nf_osu_stage_units(const nf_osu_texture *texture, int pixels)
{
    return pixels / texture->density * NF_OSU_PICTURE_SCALE / NF_OSU_STAGE_SCALE;
}

nf_osu_stage nf_osu_stage_for(nf_osu_textures *textures, int keys)
{
    const nf_ini_section *general = &textures->ini.general;
    const char *version = nf_ini_value(general, "Version");
    nf_osu_stage s = {.textures = textures, .section = &textures->ini.mania[keys], .keys = keys};
    s.is_modern = !textures->import->bytes || (version && nf_equal_nocase(version, "latest")) ||
                  nf_ini_number(general, "Version", 0, 1) >= MODERN_VERSION;
    double narrowest = INFINITY;
    for (int lane = 0; lane < keys; lane++) {
        s.widths[lane] = nf_osu_stage_width(&s, "ColumnWidth", lane, NF_OSU_COLUMN_WIDTH);
        s.lane_width += s.widths[lane] / keys;
        narrowest = fmin(narrowest, s.widths[lane]);
    }
    s.note_width = nf_osu_stage_width(&s, "WidthForNoteHeightScale", 0, narrowest);
    const double hit_position = nf_ini_number(s.section, "HitPosition", 0, DEFAULT_HIT_POSITION);
    s.hit_position = NF_CLAMP(hit_position, NF_OSU_SCREEN_HEIGHT / 2, NF_OSU_SCREEN_HEIGHT);
    return s;
}

// ---- Sizes

static void write_list(nf_json_writer *out, const char *key, const double *sizes, int count,
                       double scale)
{
    nf_write_list(out, key, NF_ONE_LINE);
    for (int i = 0; i < count; i++) {
        nf_osu_write_number(out, NULL, sizes[i] * scale, 0, 720);
    }
    nf_write_close(out);
}

static void write_sizes(nf_json_writer *out, const nf_osu_stage *s)
{
    double gaps[NF_MAX_KEYS + 1] = {0};
    double lines[NF_MAX_KEYS + 1] = {0};
    for (int i = 0; i <= s->keys; i++) {
        gaps[i] = nf_ini_number(s->section, "ColumnSpacing", i, 0);
        lines[i] = nf_ini_number(s->section, "ColumnLineWidth", i, DEFAULT_LINE_WIDTH);
    }
    write_list(out, "widths", s->widths, s->keys, NF_OSU_STAGE_SCALE);
    write_list(out, "gaps", gaps, NF_MAX(s->keys - 1, 1), NF_OSU_STAGE_SCALE);
    write_list(out, "lines", lines, s->keys + 1, LINE_ZOOM * NF_OSU_PICTURE_SCALE);
    nf_osu_write_number(out, "judge_line", 100 * s->hit_position / NF_OSU_SCREEN_HEIGHT, 50, 100);
}

// ---- Colours

typedef struct color {
    double channels[4]; // Red, green, blue and alpha, up to 255.
} color;

static color color_of(const nf_osu_stage *s, const char *key, double usual_grey)
{
    color c;
    for (int i = 0; i < 4; i++) {
        const double given = nf_ini_number(s->section, key, i, i < 3 ? usual_grey : 255);
        c.channels[i] = NF_CLAMP(given, 0, 255);
    }
    return c;
}

static color with_opacity(color c, double opacity)
{
    c.channels[3] = 255 * opacity;
    return c;
}

// osu! applies the alpha of a column, and of its lines, twice.
static color twice_faded(color c)
{
    return with_opacity(c, pow(c.channels[3] / 255, 2));
}

// To osu!, a light or a judge line with an alpha of 0 is opaque.
static color never_clear(color c)
{
    return c.channels[3] > 0 ? c : with_opacity(c, 1);
}

static void write_color(nf_json_writer *out, const char *key, color c)
{
    char text[16] = "#";
    for (size_t i = 0; i < 4; i++) {
        snprintf(text + 1 + 2 * i, 3, "%02X", (unsigned char)lround(c.channels[i]));
    }
    nf_write_text(out, key, text);
}

static void write_lane_colors(nf_json_writer *out, const nf_osu_stage *s, const char *key,
                              const char *stem, double usual_grey, color (*adjust)(color c))
{
    nf_write_list(out, key, NF_ONE_LINE);
    for (int lane = 0; lane < s->keys; lane++) {
        char name[32];
        snprintf(name, sizeof name, "%s%d", stem, lane + 1);
        write_color(out, NULL, adjust(color_of(s, name, usual_grey)));
    }
    nf_write_close(out);
}

static void write_colors(nf_json_writer *out, const nf_osu_stage *s)
{
    const color none = {{0}};
    const bool has_judge_line = nf_ini_number(s->section, "JudgementLine", 0, 1) == 1;
    const double bar = nf_ini_number(s->section, "BarlineHeight", 0, DEFAULT_BAR_LINE_HEIGHT);
    write_lane_colors(out, s, "lane_color", "Colour", 0, twice_faded);
    write_lane_colors(out, s, "light_color", "ColourLight", 255, never_clear);
    write_color(out, "line_color", twice_faded(color_of(s, "ColourColumnLine", 255)));
    write_color(out, "judge_line_color",
                has_judge_line ? never_clear(color_of(s, "ColourJudgementLine", 255)) : none);
    write_color(out, "bar_line_color", bar > 0 ? color_of(s, "ColourBarline", 255) : none);
    write_color(out, "beat_line_color", none);
    nf_osu_write_number(out, "bar_line_width", bar * NF_OSU_PICTURE_SCALE, 0.1, 32);
}

// ---- Pictures

static nf_osu_sprite side(const nf_osu_stage *s, const char *key, const char *fallback)
{
    nf_osu_sprite sprite = nf_osu_sprite_scaled(nf_osu_stage_texture(s, key, fallback), 1);
    sprite.is_still = true;
    return sprite;
}

static nf_osu_sprite hint(const nf_osu_stage *s)
{
    const nf_osu_texture *texture = nf_osu_stage_texture(s, "StageHint", "mania-stage-hint");
    return (nf_osu_sprite){texture, .is_still = true,
                           .height = texture ? nf_osu_stage_units(texture, texture->h) * HINT_ZOOM /
                                                   s->lane_width
                                             : 0};
}

// It stands on the screen's bottom edge, and unlike other pictures is drawn in stage units.
static nf_osu_sprite bottom(const nf_osu_stage *s)
{
    const nf_osu_texture *texture = nf_osu_stage_texture(s, "StageBottom", "mania-stage-bottom");
    if (!texture) {
        return (nf_osu_sprite){0};
    }
    const double height = texture->h / texture->density / s->lane_width;
    return (nf_osu_sprite){
        texture, .width = texture->w / texture->density / s->lane_width, .height = height,
        .y = (NF_OSU_SCREEN_HEIGHT - s->hit_position) / s->lane_width - height / 2};
}

void nf_osu_write_stage(nf_json_writer *out, const nf_osu_stage *s)
{
    nf_write_object(out, "stage", NF_LINE_EACH);
    write_sizes(out, s);
    write_colors(out, s);
    nf_osu_write_sprite(out, "left", side(s, "StageLeft", "mania-stage-left"));
    nf_osu_write_sprite(out, "right", side(s, "StageRight", "mania-stage-right"));
    nf_osu_write_sprite(out, "under", hint(s));
    nf_osu_write_sprite(out, "over", bottom(s));
    nf_write_text(out, "anchor", "edge");
    nf_write_bool(out, "receptors_on_top", nf_ini_number(s->section, "KeysUnderNotes", 0, 0) != 1);
    nf_write_bool(out, "effects", false);
    nf_write_close(out);
}
