// A row of a short list of settings: a label, and a switch or a stepper.
#pragma once
#include "store/settings/settings.h"
#include "ui/ui.h"

// Draws the row and its label. Returns the area left for the control, which is this wide.
nf_rect nf_labelled_row(nf_ui *ui, nf_rect row, const char *label, float control_width,
                        bool selected, int area_id, int index);
void nf_setting_control_draw(nf_ui *ui, nf_rect area, const nf_settings *settings,
                             nf_setting setting, bool selected, int area_id, int index);
