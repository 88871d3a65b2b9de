// The picture by which a skin's author checks geometry/anchors.h by eye: each row of the sheet
// before and after its offsets, with every anchor marked. It needs no display.
#pragma once
#include "base/problems.h"
#include "geometry/anchors.h"

// There must be at least one row.
bool nf_anchor_preview_save(const nf_sprite_sheet *sheet, const nf_steady_rows *rows,
                            const char *png_path, nf_problems *problems);
