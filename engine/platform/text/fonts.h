// The system's fonts: which has a character, and what its glyph looks like. Inter comes first and
// BIZ UDPGothic second; past those, whatever the system has (font_list.h).
#pragma once
#include "platform/gfx/atlas.h"

#include <hb.h>

typedef enum nf_weight { NF_REGULAR, NF_MEDIUM, NF_BOLD, NF_WEIGHTS } nf_weight;

typedef struct nf_fonts nf_fonts;

nf_fonts *nf_fonts_open(void); // NULL if the system has no font at all.
void nf_fonts_close(nf_fonts *fonts);

// A face's number. For a character that no font has, it is the main face, which shows a box.
int nf_fonts_choose(nf_fonts *fonts, nf_weight weight, uint32_t code);
hb_font_t *nf_fonts_shaper(const nf_fonts *fonts, int face); // Scaled to NF_FONT_EM.
enum { NF_FONT_EM = 2048 };

// A glyph moved right by `shift` (0 to 1) of a pixel. The mask is valid until the next call.
nf_mask nf_fonts_rasterize(nf_fonts *fonts, int face, uint32_t glyph, float size_px, float shift);
