#include "platform/text/fonts.h"

#include "base/text.h"
#include "os/file.h"
#include "platform/text/font_list.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum { MAX_FACES = 128 };

typedef struct face_entry {
    nf_font_file file;
    nf_mapped_file mapped;
    FT_Face outlines; // NULL if the file turned out to be unusable.
    hb_font_t *shaper;
} face_entry;

struct nf_fonts {
    nf_font_list *list;
    FT_Library library;
    face_entry faces[MAX_FACES];
    int face_count;
};

// The file is mapped here since the two libraries cannot open every path on Windows.
static void load(nf_fonts *fonts, face_entry *face)
{
    const int index = face->file.index;
    const nf_mapped_file mapped = face->mapped = nf_file_map(face->file.path);
    if (!mapped.bytes ||
        FT_New_Memory_Face(fonts->library, mapped.bytes, (FT_Long)mapped.size, index,
                           &face->outlines) != 0 ||
        !FT_IS_SCALABLE(face->outlines)) {
        face->outlines = NULL;
        return;
    }
    hb_blob_t *blob =
        hb_blob_create(mapped.bytes, (unsigned)mapped.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index & 0xFFFF);
    face->shaper = hb_font_create(tables);
    hb_font_set_scale(face->shaper, NF_FONT_EM, NF_FONT_EM);
    if (index >> 16) {
        hb_font_set_var_named_instance(face->shaper, (unsigned)(index >> 16) - 1);
    }
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
}

static bool is_same_file(nf_font_file a, nf_font_file b)
{
    return a.index == b.index && (a.path == b.path || strcmp(a.path, b.path) == 0);
}

// Opens the font on first use. -1 if it cannot be used.
static int face_for(nf_fonts *fonts, nf_font_file file)
{
    int face = 0;
    while (face < fonts->face_count && !is_same_file(fonts->faces[face].file, file)) {
        face++;
    }
    if (face == MAX_FACES) {
        return -1;
    }
    if (face == fonts->face_count) {
        fonts->faces[fonts->face_count++].file = file;
        load(fonts, &fonts->faces[face]);
    }
    return fonts->faces[face].outlines ? face : -1;
}

static int find_face(nf_fonts *fonts, nf_weight weight, uint32_t code)
{
    nf_font_file file;
    for (int rank = 0; nf_font_list_next(fonts->list, weight, code, &rank, &file);) {
        const int face = face_for(fonts, file);
        if (face >= 0 && FT_Get_Char_Index(fonts->faces[face].outlines, code) != 0) {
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
    fonts->list = nf_font_list_open();
    if (!fonts->list || FT_Init_FreeType(&fonts->library) != 0 ||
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
    FT_Done_FreeType(fonts->library); // With its faces.
    for (int i = 0; i < fonts->face_count; i++) {
        nf_file_unmap(fonts->faces[i].mapped);
    }
    nf_font_list_close(fonts->list);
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
