// The rules and modifiers of the next play. It lies over the song list, so the chosen chart's
// figures stay in view as they follow the rate.
#pragma once
#include "store/settings/settings.h"
#include "ui/ui.h"

// Zeroed is closed.
typedef struct nf_modifier_panel {
    bool is_open;
    int row;
    nf_tween scroll;
} nf_modifier_panel;

// `area` is where it is drawn, and `area_id` is for its click areas, which take that and the next.
void nf_modifier_panel_event(nf_modifier_panel *panel, nf_settings *settings, const nf_event *event,
                             nf_rect area, int area_id);
void nf_modifier_panel_draw(const nf_modifier_panel *panel, const nf_settings *settings, nf_ui *ui,
                            nf_rect area, int area_id);
