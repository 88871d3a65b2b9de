#include "platform/text/fonts.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum { MAX_FACES = 128 };

typedef struct face_entry {
    const FcPattern *pattern;
    FT_Face outlines; // NULL if the file turned out to be unusable.
    hb_font_t *shaper;
} face_entry;

struct nf_fonts {
    FcConfig *config;
    FT_Library library;
    FcFontSet *ranked[NF_WEIGHTS]; // Best first, each adding some characters to those before it.
    face_entry faces[MAX_FACES];
    int face_count;
};

static FcFontSet *rank_fonts(FcConfig *config, nf_weight weight)
{
    static const int weights[] = {FC_WEIGHT_REGULAR, FC_WEIGHT_MEDIUM, FC_WEIGHT_BOLD};
    static const char *const families[] = {"Inter", "BIZ UDPGothic", "sans-serif"};
    FcPattern *pattern = FcPatternCreate();
    for (size_t i = 0; i < NF_COUNT(families); i++) {
        FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)families[i]);
    }
    FcPatternAddInteger(pattern, FC_WEIGHT, weights[weight]);
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcPatternAddBool(pattern, FC_COLOR, FcFalse);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *set = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return set ? set : FcFontSetCreate();
}

static void load(nf_fonts *fonts, face_entry *face)
{
    FcChar8 *path;
    int index = 0; // The face within a collection, and above that the instance of a variable font.
    FcPatternGetInteger(face->pattern, FC_INDEX, 0, &index);
    if (FcPatternGetString(face->pattern, FC_FILE, 0, &path) != FcResultMatch ||
        FT_New_Face(fonts->library, (const char *)path, index, &face->outlines) != 0 ||
        !FT_IS_SCALABLE(face->outlines)) {
        face->outlines = NULL;
        return;
    }
    hb_blob_t *blob = hb_blob_create_from_file((const char *)path);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index & 0xFFFF);
    face->shaper = hb_font_create(tables);
    hb_font_set_scale(face->shaper, NF_FONT_EM, NF_FONT_EM);
    if (index >> 16) {
        hb_font_set_var_named_instance(face->shaper, (unsigned)(index >> 16) - 1);
    }
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
}

// Opens the font on first use. -1 if it cannot be used.
static int face_for(nf_fonts *fonts, const FcPattern *pattern)
{
    int face = 0;
    while (face < fonts->face_count && fonts->faces[face].pattern != pattern) {
        face++;
    }
    if (face == MAX_FACES) {
        return -1;
    }
    if (face == fonts->face_count) {
        fonts->faces[fonts->face_count++].pattern = pattern;
        load(fonts, &fonts->faces[face]);
    }
    return fonts->faces[face].outlines ? face : -1;
}

static int find_face(nf_fonts *fonts, nf_weight weight, uint32_t code)
{
    if (!fonts->ranked[weight]) {
        fonts->ranked[weight] = rank_fonts(fonts->config, weight);
    }
    const FcFontSet *set = fonts->ranked[weight];
    for (int i = 0; i < set->nfont; i++) {
        FcCharSet *characters;
        bool has =
            FcPatternGetCharSet(set->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code);
        int face = has ? face_for(fonts, set->fonts[i]) : -1;
        if (face >= 0) {
            return face;
        }
    }
    return -1;
}

int nf_fonts_choose(nf_fonts *fonts, nf_weight weight, uint32_t code)
{
    int face = find_face(fonts, weight, code);
    return face >= 0 ? face : find_face(fonts, NF_REGULAR, 'A');
}

nf_fonts *nf_fonts_open(void)
{
    nf_fonts *fonts = NF_NEW(nf_fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    if (!fonts->config || FT_Init_FreeType(&fonts->library) != 0 ||
        find_face(fonts, NF_REGULAR, 'A') < 0) {
        nf_fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

void nf_fonts_close(nf_fonts *fonts)
{
    for (int i = 0; i < fonts->face_count; i++) {
        hb_font_destroy(fonts->faces[i].shaper);
    }
    for (int i = 0; i < NF_WEIGHTS; i++) {
        if (fonts->ranked[i]) {
            FcFontSetDestroy(fonts->ranked[i]);
        }
    }
    FT_Done_FreeType(fonts->library); // With its faces.
    if (fonts->config) {
        FcConfigDestroy(fonts->config);
    }
    free(fonts);
}

hb_font_t *nf_fonts_shaper(const nf_fonts *fonts, int face)
{
    return fonts->faces[face].shaper;
}

nf_mask nf_fonts_rasterize(nf_fonts *fonts, int face, uint32_t glyph, float size_px, float shift)
{
    FT_Face outlines = fonts->faces[face].outlines;
    // Light hinting sharpens horizontal edges only, and so leaves the spacing as it was shaped.
    if (FT_Set_Char_Size(outlines, 0, lroundf(size_px * 64), 72, 72) != 0 ||
        FT_Load_Glyph(outlines, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return (nf_mask){0};
    }
    FT_GlyphSlot slot = outlines->glyph;
    FT_Outline_Translate(&slot->outline, lroundf(shift * 64), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return (nf_mask){0};
    }
    return (nf_mask){slot->bitmap.buffer,
                     (int)slot->bitmap.width,
                     (int)slot->bitmap.rows,
                     slot->bitmap.pitch,
                     slot->bitmap_left,
                     -slot->bitmap_top,
                     NULL};
}
