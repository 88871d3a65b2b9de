#include "ui/number_font.h"

enum { DIGITS = 10 };
#define TIGHTEST 0.95F // Of a glyph's ink. However great the overlap, it advances this far.

static const nf_number_font *font_of(nf_number_style style)
{
    return &nf_skin_spec_of(style.skin)->fonts[style.use];
}

bool nf_number_font_exists(const nf_skin *skin, nf_font_use use)
{
    return nf_skin_spec_of(skin)->fonts[use].glyphs[0].frames > 0;
}

typedef struct glyph {
    nf_sprite_image image;
    nf_rect ink; // From the bottom centre of its picture.
    float advance;
} glyph;

// Zeroed if the font has no such glyph.
static glyph glyph_of(nf_number_style style, char character)
{
    const char *const characters = NF_NUMBER_CHARACTERS;
    const char *at = strchr(characters, character);
    const nf_sprite *sprite = at ? &font_of(style)->glyphs[at - characters] : NULL;
    if (!sprite || sprite->frames == 0) {
        return (glyph){0};
    }
    glyph g = {.image = nf_skin_image(style.skin, sprite, 0)};
    const float w = (float)g.image.region.w * sprite->scale * style.scale;
    const float h = (float)g.image.region.h * sprite->scale * style.scale;
    g.ink = (nf_rect){-w / 2, -h, w, h};
    nf_sprite_image_trim(&g.image, &g.ink);
    g.advance = fmaxf(w - font_of(style)->overlap * style.scale, TIGHTEST * g.ink.w);
    return g;
}

static float advance_of(nf_number_style style, char character)
{
    float advance = glyph_of(style, character).advance;
    for (int digit = 0; style.is_tabular && nf_is_digit(character) && digit < DIGITS; digit++) {
        advance = fmaxf(advance, glyph_of(style, (char)('0' + digit)).advance);
    }
    return advance;
}

float nf_number_height(nf_number_style style)
{
    return glyph_of(style, '0').ink.h;
}

float nf_number_width(nf_number_style style, const char *text)
{
    float width = 0;
    for (; *text; text++) {
        width += advance_of(style, *text);
    }
    return width;
}

void nf_number_draw(nf_canvas *canvas, nf_number_style style, float x, float y, const char *text,
                    float opacity)
{
    const nf_rect zero = glyph_of(style, '0').ink;
    const nf_color tint = nf_faded(NF_RGB(0xFFFFFF), opacity);
    for (; *text; text++) {
        const float advance = advance_of(style, *text);
        glyph g = glyph_of(style, *text);
        g.image.region.is_still = true;
        g.image.region.is_outlined = style.is_outlined;
        g.ink.x += x + advance / 2;
        g.ink.y += y - zero.y - zero.h / 2;
        if (g.ink.w > 0 && g.ink.h > 0) {
            nf_canvas_sprite(canvas, g.image.sheet, g.image.region, g.ink, &tint);
        } else if (*text == '.') { // Some skins blank it, and 100.00 would read as 10000.
            const float side = zero.h / 6;
            nf_canvas_fill(
                canvas, nf_rect_around(x + advance / 2, y + (zero.h - side) / 2, side, side), tint);
        }
        x += advance;
    }
}
