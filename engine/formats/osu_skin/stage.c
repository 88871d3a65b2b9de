#include "formats/osu_skin/stage.h"

#include <stdio.h>

#define SCREEN_HEIGHT 480.0
#define DEFAULT_COLUMN_WIDTH 30.0
#define DEFAULT_HIT_POSITION 402.0
#define MODERN_VERSION 2.5
enum {
    TALL_BODY = 12, // In its own widths. Such a body is made so tall that it never repeats.
    TALL_BODY_KEPT = 8
};

// ---- What skin.ini says of a lane

// osu!'s own pictures alternate inwards from the edges, round a special one in the middle.
static char default_kind(const nf_osu_stage *s, int lane)
{
    const double special = nf_ini_number(s->section, "SpecialStyle", 0, 0);
    const int keys = s->keys > 10 && s->keys % 2 == 0 ? s->keys / 2 : s->keys; // Two stages.
    lane %= keys;
    if (keys % 2 == 0 && keys > 4 && (special == 1 || special == 2)) {
        const int from_special = special == 1 ? lane : keys - 1 - lane;
        return "S12"[from_special == 0 ? 0 : 2 - from_special % 2];
    }
    return "S12"[2 * lane + 1 == keys ? 0 : 1 + NF_MIN(lane, keys - 1 - lane) % 2];
}

static const nf_osu_texture *lane_texture(const nf_osu_stage *s, const char *thing, int lane,
                                          const char *suffix)
{
    char key[40];
    char fallback[40];
    snprintf(key, sizeof key, "%sImage%d%s", thing, lane, suffix);
    snprintf(fallback, sizeof fallback, "mania-%s%c%s", thing, default_kind(s, lane), suffix);
    return nf_osu_textures_find(s->textures, nf_ini_value(s->section, key), fallback);
}

// A lane's own setting comes before the stage's.
static double option(const nf_osu_stage *s, const char *name, int lane, const char *suffix,
                     double fallback)
{
    char own[64];
    char shared[64];
    snprintf(own, sizeof own, "%s%d%s", name, lane, suffix);
    snprintf(shared, sizeof shared, "%s%s", name, suffix);
    return nf_ini_number(s->section, own, 0, nf_ini_number(s->section, shared, 0, fallback));
}

static double width_of(const nf_osu_stage *s, const char *key, int lane, double fallback)
{
    const double width = nf_ini_number(s->section, key, lane, 0);
    return width > 0 ? NF_CLAMP(width, 1, SCREEN_HEIGHT) : fallback;
}

static double to_stage_units(const nf_osu_texture *texture, int pixels)
{
    return pixels / texture->density * SCREEN_HEIGHT / NF_OSU_PICTURE_SCREEN_HEIGHT;
}

// ---- The parts

// Arrows and circles, unlike bars, keep one way up whichever way they travel.
static bool is_squarish(const nf_osu_texture *texture)
{
    return texture && texture->h * 4 >= texture->w * 3;
}

// The textures of an upscroll skin are stored upside down, unless it says otherwise.
static bool is_upscroll(const nf_osu_stage *s)
{
    return nf_ini_number(s->section, "UpsideDown", 0, 0) == 1;
}

static nf_osu_sprite note_from(const nf_osu_stage *s, const nf_osu_texture *texture, int lane,
                               const char *suffix)
{
    const bool flips = option(s, "NoteFlipWhenUpsideDown", lane, suffix,
                              option(s, "NoteFlipWhenUpsideDown", lane, "", 1)) != 0;
    return (nf_osu_sprite){
        texture, .height = texture ? s->note_width * texture->h / texture->w / s->lane_width : 0,
        .is_flipped = is_squarish(texture) && is_upscroll(s) && flips};
}

static nf_osu_sprite tap(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "");
    return note_from(s, nf_osu_texture_is_visible(texture) ? texture : NULL, lane, "");
}

static nf_osu_sprite hold_head(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "H");
    return texture ? note_from(s, texture, lane, "H") : tap(s, lane);
}

static nf_osu_sprite hold_tail(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "T");
    nf_osu_sprite tail = texture ? note_from(s, texture, lane, "T") : hold_head(s, lane);
    tail.is_flipped = s->is_modern && option(s, "NoteFlipWhenUpsideDown", lane, "T", 1) != 0;
    return tail;
}

static nf_osu_sprite hold_body(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "L");
    nf_osu_sprite body = {texture, .is_still = true};
    body.is_stretched = option(s, "NoteBodyStyle", lane, "", s->is_modern) == 0;
    if (texture && !body.is_stretched && texture->h > TALL_BODY * texture->w) {
        body.rows = TALL_BODY_KEPT * NF_MIN(texture->w, 4096);
    }
    return body;
}

// How far past a note's centre HitPosition is, in lanes.
static double half_a_note(const nf_osu_stage *s, int lane)
{
    return tap(s, lane).height / 2;
}

// A key is as wide as its column but keeps its own height, and stands on the screen's bottom edge.
static nf_osu_sprite key_from(const nf_osu_stage *s, const nf_osu_texture *texture, int lane,
                              const char *suffix)
{
    if (!texture) {
        return (nf_osu_sprite){0};
    }
    const double hit_position = nf_ini_number(s->section, "HitPosition", 0, DEFAULT_HIT_POSITION);
    const double floor_y = SCREEN_HEIGHT - NF_CLAMP(hit_position, SCREEN_HEIGHT / 2, SCREEN_HEIGHT);
    nf_osu_sprite key = {texture, .height = to_stage_units(texture, texture->h) / s->lane_width,
                         .is_still = true, .is_upright = is_squarish(tap(s, lane).texture)};
    key.y = floor_y / s->lane_width - key.height / 2 + half_a_note(s, lane);
    if (key.is_upright && is_upscroll(s)) {
        key.y = -key.y;
        key.is_flipped = option(s, "KeyFlipWhenUpsideDown", lane, suffix,
                                option(s, "KeyFlipWhenUpsideDown", lane, "", 1)) != 0;
    }
    return key;
}

static nf_osu_sprite receptor(const nf_osu_stage *s, int lane)
{
    return key_from(s, lane_texture(s, "key", lane, ""), lane, "");
}

static nf_osu_sprite receptor_down(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "key", lane, "D");
    return texture ? key_from(s, texture, lane, "D") : receptor(s, lane);
}

static nf_osu_sprite hit(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture =
        nf_osu_textures_find(s->textures, nf_ini_value(s->section, "LightingN"), "lightingN");
    const double zoom =
        s->is_modern ? width_of(s, "LightingNWidth", lane, s->lane_width) / DEFAULT_COLUMN_WIDTH
                     : 1;
    return (nf_osu_sprite){
        texture,
        .width = texture ? to_stage_units(texture, texture->w) * zoom / s->lane_width : 0,
        .y = half_a_note(s, lane),
        .seconds = 0.2,
        .is_upright = is_squarish(tap(s, lane).texture) && !is_upscroll(s),
        .glows = true};
}

const nf_osu_part nf_osu_parts[] = {
    {"tap", tap},
    {"hold_head", hold_head},
    {"hold_body", hold_body},
    {"hold_tail", hold_tail},
    {"receptor", receptor},
    {"receptor_down", receptor_down},
    {"hit", hit},
    {0},
};

// ---- The stage

static int by_size(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

nf_osu_stage nf_osu_stage_for(nf_osu_textures *textures, int keys)
{
    const nf_ini_section *general = &textures->ini.general;
    const char *version = nf_ini_value(general, "Version");
    nf_osu_stage s = {.textures = textures, .section = &textures->ini.mania[keys], .keys = keys};
    s.is_modern = !textures->import->bytes || (version && nf_equal_nocase(version, "latest")) ||
                  nf_ini_number(general, "Version", 0, 1) >= MODERN_VERSION;
    double widths[NF_MAX_KEYS] = {0};
    for (int lane = 0; lane < keys; lane++) {
        widths[lane] = width_of(&s, "ColumnWidth", lane, DEFAULT_COLUMN_WIDTH);
    }
    nf_sort(widths, (size_t)keys, sizeof *widths, by_size);
    s.lane_width = widths[keys / 2];
    s.note_width = width_of(&s, "WidthForNoteHeightScale", 0, widths[0]);
    return s;
}

bool nf_osu_stage_is_round(const nf_osu_stage *s)
{
    return is_squarish(tap(s, 0).texture);
}
