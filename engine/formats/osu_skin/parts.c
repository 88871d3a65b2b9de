#include "formats/osu_skin/parts.h"

#include <stdio.h>

#define DEFAULT_LIGHT_POSITION 413.0
#define HIT_SECONDS 0.2
#define HOLD_LIGHT_SECONDS 0.17
#define CAP_OVERLAP 0.015 // In lanes, so that rounding leaves no seam.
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
    return nf_osu_stage_texture(s, key, fallback);
}

bool nf_osu_has_notes(const nf_osu_stage *s)
{
    for (int lane = 0; lane < s->keys; lane++) {
        if (lane_texture(s, "note", lane, "")) {
            return true;
        }
    }
    return false;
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

// ---- Notes

// Arrows and circles, unlike bars and half-empty caps, keep one way up whichever way they travel.
static bool is_squarish(const nf_osu_texture *texture)
{
    return texture && texture->h * 4 >= texture->w * 3 &&
           abs(texture->margins.top - texture->margins.bottom) * 4 <= texture->h;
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
        .is_upright = is_squarish(texture),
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

static nf_osu_sprite hold_body(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "L");
    nf_osu_sprite body = {texture, .is_still = true};
    body.is_stretched = option(s, "NoteBodyStyle", lane, "", s->is_modern) == 0;
    if (texture && !body.is_stretched && texture->h > TALL_BODY * texture->w) {
        body.rows = NF_MIN(TALL_BODY_KEPT * NF_MIN(texture->w, 4096) + texture->margins.top,
                           NF_MIN(texture->h, 65536));
    }
    return body;
}

// A "percy" body opens with clear rows, to make the hold look shorter. This is how far the tail
// must move, in lanes, to stay on it. A cap meets it with its inner edge, and a head with its
// centre.
static double tail_shift(const nf_osu_stage *s, int lane, nf_osu_sprite tail, bool is_cap)
{
    const nf_osu_sprite body = hold_body(s, lane);
    if (body.rows == 0 || !nf_osu_texture_is_visible(tail.texture)) {
        return 0;
    }
    const nf_margins clear = tail.texture->margins;
    const double inner =
        0.5 - (double)(tail.is_flipped ? clear.top : clear.bottom) / tail.texture->h;
    const double gap =
        s->widths[lane] / s->lane_width * body.texture->margins.top / body.texture->w -
        (is_cap ? inner * tail.height : 0);
    return gap > 0 ? gap + CAP_OVERLAP : 0;
}

static nf_osu_sprite hold_tail(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = lane_texture(s, "note", lane, "T");
    nf_osu_sprite tail = texture ? note_from(s, texture, lane, "T") : hold_head(s, lane);
    tail.is_flipped = s->is_modern && option(s, "NoteFlipWhenUpsideDown", lane, "T", 1) != 0;
    tail.is_upright = false;
    tail.y = tail_shift(s, lane, tail, texture != NULL);
    return tail;
}

// ---- Keys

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
    const double floor_y = NF_OSU_SCREEN_HEIGHT - s->hit_position;
    nf_osu_sprite key = {texture, .height = nf_osu_stage_units(texture, texture->h) / s->lane_width,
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

// ---- Lights

static nf_osu_sprite lighting(const nf_osu_stage *s, int lane, const char *key,
                              const char *width_key, double seconds)
{
    const nf_osu_texture *texture = nf_osu_stage_texture(s, key, key);
    const double wanted = nf_osu_stage_width(s, width_key, lane, s->widths[lane]);
    const double zoom = s->is_modern ? wanted / NF_OSU_COLUMN_WIDTH : 1;
    if (!texture) {
        return (nf_osu_sprite){0};
    }
    return (nf_osu_sprite){texture,
                           .width =
                               nf_osu_stage_units(texture, texture->w) * zoom / s->widths[lane],
                           .y = half_a_note(s, lane),
                           .seconds = seconds,
                           .is_upright = is_squarish(tap(s, lane).texture) && !is_upscroll(s),
                           .glows = true};
}

static nf_osu_sprite hit(const nf_osu_stage *s, int lane)
{
    return lighting(s, lane, "LightingN", "LightingNWidth", HIT_SECONDS);
}

static nf_osu_sprite hold_light(const nf_osu_stage *s, int lane)
{
    return lighting(s, lane, "LightingL", "LightingLWidth", HOLD_LIGHT_SECONDS);
}

static nf_osu_sprite key_light(const nf_osu_stage *s, int lane)
{
    const nf_osu_texture *texture = nf_osu_stage_texture(s, "StageLight", "mania-stage-light");
    if (!texture) {
        return (nf_osu_sprite){0};
    }
    const double foot = nf_ini_number(s->section, "LightPosition", 0, DEFAULT_LIGHT_POSITION);
    const double height = nf_osu_stage_units(texture, texture->h) / s->lane_width;
    return (nf_osu_sprite){texture, .height = height,
                           .y = (foot - s->hit_position) / s->lane_width - height / 2 +
                                half_a_note(s, lane),
                           .fps = nf_ini_number(s->section, "LightFramePerSecond", 0, 0)};
}

// ---- Writing

typedef nf_osu_sprite part_of(const nf_osu_stage *s, int lane);

// Pictures and sizes are all that differ between the lanes of a light.
static bool is_same_light(nf_osu_sprite a, nf_osu_sprite b)
{
    return a.glows && a.texture == b.texture && a.width == b.width && a.y == b.y &&
           a.is_upright == b.is_upright;
}

// Lights have many frames, and so are written once where that will do.
static void write_part(nf_json_writer *out, const nf_osu_stage *s, const char *key, part_of *part)
{
    int count = 1;
    for (int lane = 1; lane < s->keys; lane++) {
        count = is_same_light(part(s, 0), part(s, lane)) ? count : s->keys;
    }
    nf_write_list(out, key, NF_LINE_EACH);
    for (int lane = 0; lane < count; lane++) {
        nf_osu_write_sprite(out, NULL, part(s, lane));
    }
    nf_write_close(out);
}

void nf_osu_write_parts(nf_json_writer *out, const nf_osu_stage *s)
{
    write_part(out, s, "tap", tap);
    write_part(out, s, "hold_head", hold_head);
    write_part(out, s, "hold_body", hold_body);
    write_part(out, s, "hold_tail", hold_tail);
    write_part(out, s, "receptor", receptor);
    write_part(out, s, "receptor_down", receptor_down);
    write_part(out, s, "hit", hit);
    write_part(out, s, "hold_light", hold_light);
    write_part(out, s, "key_light", key_light);
    nf_write_bool(out, "round", is_squarish(tap(s, 0).texture));
}
