#include "formats/osu_skin/hud.h"

#define GRADE_ZOOM 0.7 // Where osu!'s animation of a grade settles.
#define LIFE_BAR_ZOOM 0.7
#define DEFAULT_GRADE_POSITION 300.0
#define DEFAULT_COMBO_POSITION 111.0
#define DEFAULT_FONT "score"
enum { DIGITS = 10, WIDEST_GLYPH = 4 }; // In its own heights.

// ---- Grades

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
void nf_osu_write_grades(nf_json_writer *out, nf_osu_textures *textures)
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
            nf_osu_write_sprite(out, grades[i].names[n], nf_osu_sprite_scaled(texture, GRADE_ZOOM));
        }
    }
    nf_write_close(out);
}

// ---- Fonts

static const char *prefix_of(const nf_osu_textures *textures, const char *key)
{
    const char *prefix = nf_ini_value(&textures->ini.general, key);
    return prefix ? prefix : DEFAULT_FONT;
}

static const nf_osu_texture *glyph_of(nf_osu_textures *textures, const char *prefix, int index)
{
    char *name = index < DIGITS
                     ? nf_string_printf("%s-%d", prefix, index)
                     : nf_string_printf("%s-%s", prefix, index == DIGITS ? "dot" : "percent");
    const nf_osu_texture *texture = nf_osu_textures_find_optional(textures, name);
    free(name);
    return texture;
}

static int count_digits(nf_osu_textures *textures, const char *prefix)
{
    int count = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
        count += glyph_of(textures, prefix, digit) != NULL;
    }
    return count;
}

static void write_font(nf_json_writer *out, const char *key, nf_osu_textures *textures,
                       const char *prefix, const char *overlap_key)
{
    if (count_digits(textures, prefix) < DIGITS) {
        return;
    }
    nf_write_object(out, key, NF_LINE_EACH);
    for (int i = 0; NF_NUMBER_CHARACTERS[i]; i++) {
        const nf_osu_texture *glyph = glyph_of(textures, prefix, i);
        nf_osu_sprite sprite = nf_osu_sprite_scaled(glyph, 1);
        sprite.is_still = true;
        // A percent sign as wide as the screen is a trick to move osu!'s accuracy elsewhere.
        if (i < DIGITS || (glyph && glyph->w <= WIDEST_GLYPH * glyph->h)) {
            nf_osu_write_sprite(out, (char[]){NF_NUMBER_CHARACTERS[i], '\0'}, sprite);
        }
    }
    nf_osu_write_number(
        out, "overlap",
        nf_ini_number(&textures->ini.general, overlap_key, 0, 0) * NF_OSU_PICTURE_SCALE, -100, 100);
    nf_write_close(out);
}

// osu! has nothing to stand in for a font of another name than its own two, so skins name one that
// does not exist to be rid of the combo.
static bool hides_combo(nf_osu_textures *textures)
{
    const char *prefix = prefix_of(textures, "ComboPrefix");
    return count_digits(textures, prefix) == 0 && !nf_equal_nocase(prefix, DEFAULT_FONT) &&
           !nf_equal_nocase(prefix, "default");
}

// ---- The life bar

static void write_life_bar(nf_json_writer *out, nf_osu_textures *textures)
{
    const nf_osu_texture *back = nf_osu_textures_find_optional(textures, "scorebar-bg");
    const nf_osu_texture *fill = nf_osu_textures_find_optional(textures, "scorebar-colour");
    if (!fill) {
        return;
    }
    const bool has_marker = nf_osu_textures_find_optional(textures, "scorebar-marker");
    const double scale = LIFE_BAR_ZOOM * NF_OSU_PICTURE_SCALE;
    nf_write_object(out, "life_bar", NF_LINE_EACH);
    if (back) {
        nf_osu_write_sprite(out, "back", nf_osu_sprite_scaled(back, LIFE_BAR_ZOOM));
    }
    nf_osu_write_sprite(out, "fill", nf_osu_sprite_scaled(fill, LIFE_BAR_ZOOM));
    nf_osu_write_number(out, "fill_x", (has_marker ? 12 : 4.8) * scale, 0, 100);
    nf_osu_write_number(out, "fill_y", (has_marker ? 12.5 : 16) * scale, 0, 100);
    nf_write_close(out);
}

// ---- Places

static void write_switch(nf_json_writer *out, const char *piece, const char *key, bool is_on)
{
    nf_write_object(out, piece, NF_ONE_LINE);
    nf_write_bool(out, key, is_on);
    nf_write_close(out);
}

// A place off the screen is how a skin hides a piece.
static void write_place(nf_json_writer *out, const char *piece, double position)
{
    nf_write_object(out, piece, NF_ONE_LINE);
    nf_osu_write_number(out, "down", 100 * position / NF_OSU_SCREEN_HEIGHT, 1, 100);
    if (position < 0 || position > NF_OSU_SCREEN_HEIGHT) {
        nf_write_bool(out, "show", false);
    }
    nf_write_close(out);
}

void nf_osu_write_layout(nf_json_writer *out, const nf_ini_section *mania)
{
    nf_write_object(out, "layout", NF_LINE_EACH);
    write_place(out, "grade", nf_ini_number(mania, "ScorePosition", 0, DEFAULT_GRADE_POSITION));
    write_place(out, "combo", nf_ini_number(mania, "ComboPosition", 0, DEFAULT_COMBO_POSITION));
    nf_write_close(out);
}

void nf_osu_write_hud(nf_json_writer *out, nf_osu_textures *textures)
{
    nf_write_object(out, "layout", NF_LINE_EACH);
    write_switch(out, "song", "at_edge", true);
    write_switch(out, "score", "at_edge", true);
    write_switch(out, "key_names", "show", false);
    write_switch(out, "combo", "show", !hides_combo(textures));
    nf_write_close(out);
    nf_write_object(out, "fonts", NF_LINE_EACH);
    write_font(out, "combo", textures, prefix_of(textures, "ComboPrefix"), "ComboOverlap");
    write_font(out, "score", textures, prefix_of(textures, "ScorePrefix"), "ScoreOverlap");
    nf_write_close(out);
    write_life_bar(out, textures);
}
