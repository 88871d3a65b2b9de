// osu! measures its stage on a screen 480 high, and its pictures on one 768 high. A note there is
// on time when its bottom edge is at HitPosition, and here when its centre is on the judge line, so
// everything else is placed from where that centre would be.
#include "formats/osu_skin/translate.h"

#include "formats/json/write.h"
#include "formats/osu_skin/art.h"
#include "formats/skin/read.h"

#include <stdio.h>

#define SCREEN_HEIGHT 480.0
#define PICTURE_SCREEN_HEIGHT 768.0
#define USUAL_COLUMN_WIDTH 30.0
#define USUAL_HIT_POSITION 402.0
#define FRAMES_A_SECOND 60.0
#define MODERN_VERSION 2.5

enum {
    MOST_FRAMES = 64, // So that every lane of every layout fits within a skin's frames.
    TALL_BODY = 12,   // In its own widths. Such a body is drawn never to be seen repeating.
    TALL_BODY_KEPT = 8,
    DECIMALS = 4
};

typedef struct stage {
    nf_osu_gallery *gallery;
    const nf_ini_section *section;
    int keys;
    bool is_modern;
    double lane_width; // Our lanes are all alike, and stand for the median column.
    double note_width; // What a note's height is in proportion to.
} stage;

// With no art, the lane has none of this part. A size of 0 is left unsaid.
typedef struct sprite {
    const nf_osu_art *art;
    double width, height, y, scale, seconds;
    int rows; // To keep only the top of the picture.
    bool is_still, is_flipped, is_upright, is_stretched, glows;
} sprite;

// ---- What skin.ini says of a lane

// osu!'s own pictures alternate inwards from the edges, round a special one in the middle.
static char usual_kind(const stage *s, int lane)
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

static const nf_osu_art *art_of(const stage *s, const char *thing, int lane, const char *suffix)
{
    char key[40];
    char usual[40];
    snprintf(key, sizeof key, "%sImage%d%s", thing, lane, suffix);
    snprintf(usual, sizeof usual, "mania-%s%c%s", thing, usual_kind(s, lane), suffix);
    return nf_osu_gallery_find(s->gallery, nf_ini_value(s->section, key), usual);
}

// A lane's own setting comes before the stage's.
static double option(const stage *s, const char *name, int lane, const char *suffix, double usual)
{
    char own[64];
    char shared[64];
    snprintf(own, sizeof own, "%s%d%s", name, lane, suffix);
    snprintf(shared, sizeof shared, "%s%s", name, suffix);
    return nf_ini_number(s->section, own, 0, nf_ini_number(s->section, shared, 0, usual));
}

static double width_of(const stage *s, const char *key, int lane, double usual)
{
    const double width = nf_ini_number(s->section, key, lane, 0);
    return width > 0 ? NF_CLAMP(width, 1, SCREEN_HEIGHT) : usual;
}

static double on_stage(const nf_osu_art *art, int pixels)
{
    return pixels / art->density * SCREEN_HEIGHT / PICTURE_SCREEN_HEIGHT;
}

// ---- The parts

// Arrows and circles, unlike bars, keep one way up whichever way they travel.
static bool is_squarish(const nf_osu_art *art)
{
    return art && art->h * 4 >= art->w * 3;
}

// The art of a skin for rising notes is stored upside down, unless it says otherwise.
static bool is_for_rising(const stage *s)
{
    return nf_ini_number(s->section, "UpsideDown", 0, 0) == 1;
}

static sprite note_from(const stage *s, const nf_osu_art *art, int lane, const char *suffix)
{
    const bool flips = option(s, "NoteFlipWhenUpsideDown", lane, suffix,
                              option(s, "NoteFlipWhenUpsideDown", lane, "", 1)) != 0;
    return (sprite){art, .height = art ? s->note_width * art->h / art->w / s->lane_width : 0,
                    .is_flipped = is_squarish(art) && is_for_rising(s) && flips};
}

static sprite tap(const stage *s, int lane)
{
    const nf_osu_art *art = art_of(s, "note", lane, "");
    return note_from(s, nf_osu_art_shows(art) ? art : NULL, lane, "");
}

static sprite hold_head(const stage *s, int lane)
{
    const nf_osu_art *art = art_of(s, "note", lane, "H");
    return art ? note_from(s, art, lane, "H") : tap(s, lane);
}

static sprite hold_tail(const stage *s, int lane)
{
    const nf_osu_art *art = art_of(s, "note", lane, "T");
    sprite tail = art ? note_from(s, art, lane, "T") : hold_head(s, lane);
    tail.is_flipped = s->is_modern && option(s, "NoteFlipWhenUpsideDown", lane, "T", 1) != 0;
    return tail;
}

static sprite hold_body(const stage *s, int lane)
{
    const nf_osu_art *art = art_of(s, "note", lane, "L");
    sprite body = {art, .is_still = true};
    body.is_stretched = option(s, "NoteBodyStyle", lane, "", s->is_modern) == 0;
    if (art && !body.is_stretched && art->h > TALL_BODY * art->w) {
        body.rows = TALL_BODY_KEPT * NF_MIN(art->w, 4096);
    }
    return body;
}

// How far past a note's centre HitPosition is, in lanes.
static double half_a_note(const stage *s, int lane)
{
    return tap(s, lane).height / 2;
}

// A key is as wide as its column but keeps its own height, and stands on the screen's bottom edge.
static sprite key_from(const stage *s, const nf_osu_art *art, int lane, const char *suffix)
{
    if (!art) {
        return (sprite){0};
    }
    const double hit_position = nf_ini_number(s->section, "HitPosition", 0, USUAL_HIT_POSITION);
    const double floor_y = SCREEN_HEIGHT - NF_CLAMP(hit_position, SCREEN_HEIGHT / 2, SCREEN_HEIGHT);
    sprite key = {art, .height = on_stage(art, art->h) / s->lane_width, .is_still = true,
                  .is_upright = is_squarish(tap(s, lane).art)};
    key.y = floor_y / s->lane_width - key.height / 2 + half_a_note(s, lane);
    if (key.is_upright && is_for_rising(s)) {
        key.y = -key.y;
        key.is_flipped = option(s, "KeyFlipWhenUpsideDown", lane, suffix,
                                option(s, "KeyFlipWhenUpsideDown", lane, "", 1)) != 0;
    }
    return key;
}

static sprite receptor(const stage *s, int lane)
{
    return key_from(s, art_of(s, "key", lane, ""), lane, "");
}

static sprite receptor_down(const stage *s, int lane)
{
    const nf_osu_art *art = art_of(s, "key", lane, "D");
    return art ? key_from(s, art, lane, "D") : receptor(s, lane);
}

static sprite hit(const stage *s, int lane)
{
    const nf_osu_art *art =
        nf_osu_gallery_find(s->gallery, nf_ini_value(s->section, "LightingN"), "lightingN");
    const double zoom =
        s->is_modern ? width_of(s, "LightingNWidth", lane, s->lane_width) / USUAL_COLUMN_WIDTH : 1;
    return (sprite){art,
                    .width = art ? on_stage(art, art->w) * zoom / s->lane_width : 0,
                    .y = half_a_note(s, lane),
                    .seconds = 0.2,
                    .is_upright = is_squarish(tap(s, lane).art) && !is_for_rising(s),
                    .glows = true};
}

// ---- Writing

static void write_size(nf_writer *out, const char *key, double value, double low, double high)
{
    if (value != 0) {
        nf_write_number(out, key, NF_CLAMP(value, low, high), DECIMALS);
    }
}

static void write_switch(nf_writer *out, const char *key, bool is_on)
{
    if (is_on) {
        nf_write_bool(out, key, true);
    }
}

static void write_frames(nf_writer *out, const sprite *s)
{
    const nf_strings *frames = &s->art->frames;
    if (s->is_still || frames->count == 1) {
        nf_write_text(out, "image", frames->items[0]);
        write_size(out, "seconds", s->seconds, 0.01, 1000);
        return;
    }
    const size_t kept = NF_MIN(frames->count, MOST_FRAMES);
    nf_write_list(out, "image", NF_ONE_LINE);
    for (size_t i = 0; i < kept; i++) {
        nf_write_text(out, NULL, frames->items[i * frames->count / kept]);
    }
    nf_write_close(out);
    write_size(out, "seconds", fmax(s->seconds, (double)frames->count / FRAMES_A_SECOND), 0.01,
               1000);
}

static void write_sprite(nf_writer *out, const char *key, sprite s)
{
    if (!s.art) {
        nf_write_null(out, key);
        return;
    }
    nf_write_object(out, key, NF_ONE_LINE);
    write_frames(out, &s);
    if (s.rows > 0) {
        nf_write_list(out, "cell", NF_ONE_LINE);
        nf_write_integer(out, NULL, s.art->w);
        nf_write_integer(out, NULL, s.rows);
        nf_write_close(out);
    }
    write_size(out, "width", s.width, 0.05, 8);
    write_size(out, "height", s.height, 0.01, 16);
    write_size(out, "y", s.y, -16, 16);
    write_size(out, "scale", s.scale, 0.01, 16);
    write_switch(out, "once", s.rows > 0);
    write_switch(out, "stretch", s.is_stretched);
    write_switch(out, "flip", s.is_flipped);
    write_switch(out, "upright", s.is_upright);
    write_switch(out, "glow", s.glows);
    nf_write_close(out);
}

static int by_size(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

static stage stage_for(nf_osu_gallery *gallery, int keys)
{
    const nf_ini_section *general = &gallery->ini.general;
    const char *version = nf_ini_value(general, "Version");
    stage s = {.gallery = gallery, .section = &gallery->ini.mania[keys], .keys = keys};
    s.is_modern = !gallery->import->bytes || (version && nf_same_word(version, "latest")) ||
                  nf_ini_number(general, "Version", 0, 1) >= MODERN_VERSION;
    double widths[NF_MAX_KEYS] = {0};
    for (int lane = 0; lane < keys; lane++) {
        widths[lane] = width_of(&s, "ColumnWidth", lane, USUAL_COLUMN_WIDTH);
    }
    nf_sort(widths, (size_t)keys, sizeof *widths, by_size);
    s.lane_width = widths[keys / 2];
    s.note_width = width_of(&s, "WidthForNoteHeightScale", 0, widths[0]);
    return s;
}

static void write_stage(nf_writer *out, const stage *s)
{
    static const struct {
        const char *key;
        sprite (*of)(const stage *s, int lane);
    } parts[] = {{"tap", tap},
                 {"hold_head", hold_head},
                 {"hold_body", hold_body},
                 {"hold_tail", hold_tail},
                 {"receptor", receptor},
                 {"receptor_down", receptor_down},
                 {"hit", hit}};
    char keys[16];
    snprintf(keys, sizeof keys, "%d", s->keys);
    nf_write_object(out, keys, NF_LINE_EACH);
    for (size_t part = 0; part < NF_COUNT(parts); part++) {
        nf_write_list(out, parts[part].key, NF_LINE_EACH);
        for (int lane = 0; lane < s->keys; lane++) {
            write_sprite(out, NULL, parts[part].of(s, lane));
        }
        nf_write_close(out);
    }
    write_switch(out, "round", is_squarish(tap(s, 0).art));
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
static void write_grades(nf_writer *out, nf_osu_gallery *gallery)
{
    static const struct {
        const char *key, *usual, *names[5];
    } grades[] = {{"Hit300g", "mania-hit300g", {"1", "marvelous", "fantastic", "perfect"}},
                  {"Hit300", "mania-hit300", {"2", "excellent", "great"}},
                  {"Hit200", "mania-hit200", {"3", "good"}},
                  {"Hit100", "mania-hit100", {"4", "ok", "decent"}},
                  {"Hit50", "mania-hit50", {"5", "meh", "bad", "okay", "way off"}},
                  {"Hit0", "mania-hit0", {"miss"}}};
    nf_write_object(out, "grades", NF_LINE_EACH);
    for (size_t i = 0; i < NF_COUNT(grades); i++) {
        const nf_osu_art *art = nf_osu_gallery_find(
            gallery, grade_named(&gallery->ini, grades[i].key), grades[i].usual);
        for (size_t n = 0; art && n < NF_COUNT(grades[i].names) && grades[i].names[n]; n++) {
            write_sprite(out, grades[i].names[n],
                         (sprite){art, .scale = 720 / PICTURE_SCREEN_HEIGHT / art->density});
        }
    }
    nf_write_close(out);
}

bool nf_osu_skin_translate(const nf_osu_skin_import *import, nf_text *json)
{
    nf_osu_gallery gallery = nf_osu_gallery_open(import);
    const char *name = nf_ini_value(&gallery.ini.general, "Name");
    const char *author = nf_ini_value(&gallery.ini.general, "Author");
    nf_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SKIN_FORMAT);
    nf_write_text(&out, "name", name ? name : "");
    nf_write_text(&out, "author", author ? author : "");
    nf_write_object(&out, "keys", NF_LINE_EACH);
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        const stage s = stage_for(&gallery, keys);
        write_stage(&out, &s);
    }
    nf_write_close(&out);
    write_grades(&out, &gallery);
    nf_write_close(&out);
    *json = out.text;
    const bool ok = !nf_osu_gallery_is_bare(&gallery) ||
                    nf_fail(import->problems, import->name, "this osu! skin has no mania pictures");
    nf_osu_gallery_close(&gallery);
    return ok;
}
