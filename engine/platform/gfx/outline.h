// Dark outlines, which keep text and pictures readable over anything.
#pragma once
#include "platform/gfx/atlas.h"

int nf_outline_radius(float scale); // In pixels, where a unit has `scale` of them.
// The coverage of `mask` grown by `radius` on every side. The caller frees it.
uint8_t *nf_outline_mask(const nf_mask *mask, int radius);
// Puts an outline behind pixels of 0xAARRGGBB, and grows `area` to hold it. Frees `argb`.
uint32_t *nf_outline_sprite(uint32_t *argb, SDL_Rect *area, int radius);
