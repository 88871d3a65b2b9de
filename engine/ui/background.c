#include "ui/background.h"

void nf_background_draw(nf_ui *ui, const nf_stage *stage, const nf_lanes *lanes, nf_rect opaque)
{
    (void)lanes;
    (void)opaque;
    const float brightness = 1 - (float)stage->settings->values[NF_SET_BACKGROUND_DIM] / 100;
    if (stage->background && brightness > 0) {
        nf_canvas_image(ui->canvas, stage->background, ui->bounds, NF_BACKDROP, brightness);
    }
}
