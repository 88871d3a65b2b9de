// The canvas: 2D drawing of shapes and text. Screens work in units, of which there are always at
// least 960 by 720, and the canvas makes each shape and glyph at the real pixel size, so all is
// sharp at any size of window. Only the first use of a shape or glyph allocates.
#pragma once
#include "base/problems.h"
#include "geometry/rect.h"
#include "platform/gfx/shapes.h"
#include "platform/text/fonts.h"

typedef SDL_Color nf_color;
// From 0xRRGGBB.
#define NF_RGB(hex) ((nf_color){(hex) >> 16 & 255, (hex) >> 8 & 255, (hex)&255, 255})

static inline nf_color nf_faded(nf_color color, float opacity)
{
    color.a = (Uint8)lrintf((float)color.a * NF_CLAMP(opacity, 0, 1));
    return color;
}

nf_color nf_color_mix(nf_color from, nf_color to, float amount);

typedef struct nf_canvas nf_canvas;

nf_canvas *nf_canvas_create(SDL_Renderer *renderer, nf_problems *problems); // NULL on failure.
void nf_canvas_destroy(nf_canvas *canvas);                                  // Accepts NULL.
void nf_canvas_reset_textures(nf_canvas *canvas); // The renderer has lost its textures.

// The scale at which 960 by 720 units just fit the renderer. It is the usual one.
float nf_canvas_fitting_scale(const nf_canvas *canvas);
// Keeps the scale at or below `max_scale` from now on, or with 0 lifts that. Returns the new
// bounds.
nf_rect nf_canvas_limit_scale(nf_canvas *canvas, float max_scale);

// Starts a frame at the renderer's present size, and returns its bounds in units.
nf_rect nf_canvas_begin(nf_canvas *canvas, nf_color background);
void nf_canvas_present(nf_canvas *canvas);
float nf_canvas_scale(const nf_canvas *canvas);             // Pixels in a unit.
float nf_canvas_snap(const nf_canvas *canvas, float units); // To the nearest pixel.
void nf_canvas_shift(nf_canvas *canvas,
                     float down); // Moves what is drawn next, until it is 0 again.
void nf_canvas_clip(nf_canvas *canvas, const nf_rect *area); // NULL turns clipping off.
// Magnifies what is drawn next, about the origin. Give the result to nf_canvas_unzoom afterwards.
float nf_canvas_zoom(nf_canvas *canvas, float zoom);
void nf_canvas_unzoom(nf_canvas *canvas, float saved);

// Whether stretching a texture costs next to nothing.
bool nf_canvas_has_gpu(const nf_canvas *canvas);
void nf_canvas_set_has_gpu(nf_canvas *canvas, bool has_gpu);

// For a frame that will paint every pixel. A GPU still clears, which is quicker for it than not to.
void nf_canvas_skip_next_clear(nf_canvas *canvas);
SDL_Point nf_canvas_size_in_pixels(const nf_canvas *canvas, nf_rect area);

// These snap to whole pixels.
void nf_canvas_fill(nf_canvas *canvas, nf_rect area, nf_color color);
void nf_canvas_panel(nf_canvas *canvas, nf_rect area, float radius, nf_color color);
void nf_canvas_outline(nf_canvas *canvas, nf_rect area, float radius, float stroke, nf_color color);
// Opaque, from `color` at the top or the bottom, falling away quickly and then slowly to `ground`.
void nf_canvas_fade(nf_canvas *canvas, nf_rect area, bool from_top, nf_color color,
                    nf_color ground);
void nf_canvas_glow(nf_canvas *canvas, nf_rect area, nf_color color);

// These move up and down by fractions of a pixel.
void nf_canvas_shape(nf_canvas *canvas, nf_shape shape, nf_rect area, nf_color color);
void nf_canvas_hline(nf_canvas *canvas, nf_rect area, nf_color color); // A thin horizontal line.

// ---- Text

typedef enum nf_align { NF_LEFT, NF_CENTRE, NF_RIGHT } nf_align;

typedef struct nf_style {
    float size;
    nf_weight weight;
    nf_color color;
    nf_align align;
    bool tabular; // Digits of one width, so that a counter does not jiggle.
} nf_style;

// One line, centred in the box's height, ending in an ellipsis if need be. Returns its width.
float nf_canvas_text(nf_canvas *canvas, nf_rect box, nf_style style, const char *text);
float nf_canvas_textf(nf_canvas *canvas, nf_rect box, nf_style style, const char *format, ...)
    NF_PRINTF(4, 5);
float nf_canvas_text_width(nf_canvas *canvas, nf_style style, const char *text);
// Wraps to the box's width, for as many lines as it has height for. Returns the height used.
// With a clear colour it only measures.
float nf_canvas_paragraph(nf_canvas *canvas, nf_rect box, nf_style style, const char *text);
// While this is on, text has a dark outline.
void nf_canvas_outline_text(nf_canvas *canvas, bool is_on);
// Reports every visible line of text as it is drawn, so that tests can check a layout. `ink` is as
// high as a capital letter. A fill over the whole canvas is reported too, with NULL text.
typedef void nf_text_observer(void *context, const char *text, nf_rect ink, bool is_shortened);
void nf_canvas_observe_text(nf_canvas *canvas, nf_text_observer *observer, void *context);
// Rasterises the glyphs of `text` now, so that their first use does not delay a frame.
void nf_canvas_preload_text(nf_canvas *canvas, nf_style style, const char *text);
