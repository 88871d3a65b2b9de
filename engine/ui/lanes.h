// Where the lanes are on screen, for play and the editor alike.
#pragma once
#include "chart/note_field.h"
#include "platform/input/keymap.h"
#include "store/settings/settings.h"
#include "ui/note_art.h"
#include "ui/ui.h"

// In canvas units.
typedef struct nf_lanes {
    nf_rect area;
    float lane_width;
    double judge_y, dist; // `dist` is negative when notes rise.
    int keys;
    const nf_skin *skin;
    bool reduce_motion;
    int shift; // See nf_lane_column.
} nf_lanes;

// Centres the lanes in `room`, narrower than the settings ask if they must be.
nf_lanes nf_lanes_fit(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings);
float nf_lanes_x(const nf_lanes *lanes, int lane); // Its centre.
// The note field query that finds every note that is even partly visible.
nf_field_view nf_lanes_view(const nf_lanes *lanes, int64_t now_us, double speed);
// The far end of a long note may be astronomically far away. This brings it to just out of view.
float nf_lanes_clamp_y(const nf_lanes *lanes, double y);

nf_lane_style nf_lanes_style(const nf_lanes *lanes, int lane, nf_anim_time anim_time);
// Moves a HUD element by the skin's offset. False if the skin hides it.
bool nf_lanes_place(const nf_lanes *lanes, nf_hud_element element, nf_rect *area);
void nf_lanes_draw(nf_canvas *canvas, const nf_lanes *lanes); // Only the background and dividers.

// With the scratch on the player's side.
nf_keymap nf_keymap_from_settings(const nf_settings *settings, const nf_chart *chart);
// With the scratch where the chart has it.
nf_keymap nf_keymap_as_charted(const nf_settings *settings, const nf_chart *chart);
