#include "platform/gfx/canvas_internal.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "platform/gfx/outline.h"

#define CAP_HEIGHT 0.727F // Inter's, in ems. Centring on capitals looks centred.
#define LINE_SPACING 1.4F
#define PHASED_BELOW_PX 30 // In larger text, nobody can see half a pixel of spacing.

enum { MAX_LINE_BYTES = NF_MAX_LINE_GLYPHS * NF_UTF8_MAX };

static const nf_line *typeset_line(nf_canvas *canvas, nf_style style, const char *text)
{
    static const nf_line empty = {0};
    return canvas->typesetter ? nf_typeset(canvas->typesetter, text, style.weight, style.tabular)
                              : &empty;
}

static int phases_for(float size_px)
{
    return size_px < PHASED_BELOW_PX ? NF_PHASES : 1;
}

// With a radius, it is the glyph's outline.
static const nf_tile *glyph_tile(nf_canvas *canvas, const nf_glyph *glyph, float size_px, int phase,
                                 int radius)
{
    int64_t identity =
        (int64_t)glyph->face << 48 | (int64_t)glyph->id << 32 | lroundf(size_px * 64) << 2 | phase;
    uint64_t key = nf_hash_byte(nf_hash_integer(NF_HASH_START, identity), (uint8_t)radius);
    const nf_tile *tile = nf_atlas_find(canvas->atlas, key);
    if (tile) {
        return tile;
    }
    nf_mask mask = nf_fonts_rasterize(canvas->fonts, glyph->face, glyph->id, size_px,
                                      (float)phase / NF_PHASES);
    uint8_t *grown = radius > 0 && mask.w > 0 ? nf_outline_mask(&mask, radius) : NULL;
    if (grown) {
        const int w = mask.w + 2 * radius;
        mask = (nf_mask){grown, w, mask.h + 2 * radius, w, mask.left - radius, mask.top - radius,
                         NULL};
    }
    tile = nf_atlas_add(canvas->atlas, key, &mask);
    free(grown);
    return tile;
}

// 0 for the text itself, and before it 1 for its outline.
static int first_layer(const nf_canvas *canvas)
{
    return canvas->outlines_text;
}

static void draw_glyph(nf_canvas *canvas, const nf_glyph *glyph, nf_style style, float x,
                       float baseline, int layer)
{
    const float size_px = style.size * canvas->scale;
    const float phases = (float)phases_for(size_px);
    const float steps = roundf((x * canvas->scale + glyph->x * size_px) * phases);
    const float x_px = floorf(steps / phases);
    const float y_px = roundf(baseline * canvas->scale) + roundf(glyph->y * size_px);
    const nf_tile *tile = glyph_tile(canvas, glyph, size_px, (int)(steps - x_px * phases),
                                     layer * nf_outline_radius(canvas->scale));
    nf_canvas_draw_tile(canvas, tile, x_px, y_px,
                        layer ? (nf_color){.a = style.color.a} : style.color);
}

// Draws the glyphs that lie between `from` and `to` ems along the line, whose left end is at `x`.
static void draw_glyphs(nf_canvas *canvas, const nf_line *line, nf_style style, float x,
                        float baseline, float from, float to)
{
    for (int layer = first_layer(canvas); layer >= 0; layer--) {
        for (const nf_glyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
            if (glyph->x >= from && glyph->right <= to) {
                draw_glyph(canvas, glyph, style, x, baseline, layer);
            }
        }
    }
}

// Cuts off the end of the line, which in right-to-left scripts is on the left.
static void draw_shortened(nf_canvas *canvas, nf_rect box, nf_style style, const char *text,
                           float baseline)
{
    const float dots = typeset_line(canvas, style, "…")->width;
    const float room = box.w / style.size - dots;
    const nf_line *line = typeset_line(canvas, style, text);
    float dots_at = 0;
    if (line->right_to_left) {
        draw_glyphs(canvas, line, style, box.x + box.w - line->width * style.size, baseline,
                    line->width - room, INFINITY);
    } else {
        draw_glyphs(canvas, line, style, box.x, baseline, -INFINITY, room);
        for (int i = 0; i < line->count && line->glyphs[i].right <= room; i++) {
            dots_at = line->glyphs[i].right;
        }
    }
    draw_glyphs(canvas, typeset_line(canvas, style, "…"), style, box.x + dots_at * style.size,
                baseline, -INFINITY, INFINITY);
}

void nf_canvas_outline_text(nf_canvas *canvas, bool is_on)
{
    canvas->outlines_text = is_on;
}

void nf_canvas_observe_text(nf_canvas *canvas, nf_text_observer *observer, void *context)
{
    canvas->observer = observer;
    canvas->observer_context = context;
}

static void notify_observer(const nf_canvas *canvas, nf_rect box, nf_style style, const char *text,
                            float width)
{
    nf_rect ink = nf_rect_centred(box, fminf(width, box.w), style.size * CAP_HEIGHT);
    ink.x = box.x + (box.w - ink.w) * (float)style.align / 2;
    const SDL_Rect pixels = nf_canvas_pixels(canvas, ink);
    SDL_Rect clip;
    SDL_RenderGetClipRect(canvas->renderer, &clip);
    const bool scrolled_out =
        clip.h > 0 && (pixels.y < clip.y || pixels.y + pixels.h > clip.y + clip.h);
    if (*text && style.color.a > 0 && !scrolled_out) {
        const float zoom = canvas->scale / canvas->unzoomed_scale;
        canvas->observer(canvas->observer_context, text,
                         (nf_rect){zoom * ink.x, zoom * ink.y, zoom * ink.w, zoom * ink.h},
                         width > box.w + 0.5F);
    }
}

float nf_canvas_text(nf_canvas *canvas, nf_rect box, nf_style style, const char *text)
{
    const float baseline = box.y + (box.h + style.size * CAP_HEIGHT) / 2;
    const nf_line *line = typeset_line(canvas, style, text);
    const float width = line->width * style.size;
    if (canvas->observer) {
        notify_observer(canvas, box, style, text, width);
    }
    if (width > box.w + 0.5F) {
        if (box.w > style.size) {
            draw_shortened(canvas, box, style, text, baseline);
        }
        return box.w;
    }
    float x = box.x + (box.w - width) * (float)style.align / 2;
    draw_glyphs(canvas, line, style, x, baseline, -INFINITY, INFINITY);
    return width;
}

float nf_canvas_textf(nf_canvas *canvas, nf_rect box, nf_style style, const char *format, ...)
{
    char text[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return nf_canvas_text(canvas, box, style, text);
}

float nf_canvas_text_width(nf_canvas *canvas, nf_style style, const char *text)
{
    return typeset_line(canvas, style, text)->width * style.size;
}

static const char *copy_prefix(char *line, const char *text, size_t length)
{
    line[length] = '\0';
    return memcpy(line, text, length);
}

// How many bytes of `text` go on a line: whole words if one fits, and at least one character.
static size_t line_length(nf_canvas *canvas, nf_style style, const char *text, float width)
{
    char line[MAX_LINE_BYTES];
    const size_t max = nf_utf8_fit(text, sizeof line - 1);
    size_t fits = 0;
    for (size_t too_long = max + 1; fits + 1 < too_long;) {
        size_t middle = fits + (too_long - fits) / 2;
        bool ok = nf_canvas_text_width(canvas, style,
                                       copy_prefix(line, text, nf_utf8_fit(text, middle))) <= width;
        *(ok ? &fits : &too_long) = middle;
    }
    fits = nf_utf8_fit(text, fits);
    for (size_t end = fits; end > 0 && text[fits]; end--) {
        if (text[end] == ' ') {
            return end;
        }
    }
    const char *next = text;
    nf_utf8_next(&next);
    return NF_MAX(fits, (size_t)(next - text));
}

float nf_canvas_paragraph(nf_canvas *canvas, nf_rect box, nf_style style, const char *text)
{
    const float spacing = style.size * LINE_SPACING;
    const float top = box.y;
    while (*text && box.h >= spacing) {
        char line[MAX_LINE_BYTES];
        nf_rect row = nf_cut_top(&box, spacing);
        bool last = box.h < spacing;
        size_t length =
            last ? nf_utf8_fit(text, sizeof line - 1) : line_length(canvas, style, text, box.w);
        nf_canvas_text(canvas, row, style, copy_prefix(line, text, length));
        text += length + strspn(text + length, " ");
    }
    return box.y - top;
}

void nf_canvas_preload_text(nf_canvas *canvas, nf_style style, const char *text)
{
    const float size_px = style.size * canvas->scale;
    const nf_line *line = typeset_line(canvas, style, text);
    for (int i = 0; i < line->count; i++) {
        for (int phase = 0; phase < phases_for(size_px); phase++) {
            for (int layer = first_layer(canvas); layer >= 0; layer--) {
                glyph_tile(canvas, &line->glyphs[i], size_px, phase,
                           layer * nf_outline_radius(canvas->scale));
            }
        }
    }
}
