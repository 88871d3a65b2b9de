// Where the lanes are on screen, for play and the editor alike.
#pragma once
#include "chart/note_field.h"
#include "platform/input/keymap.h"
#include "store/settings/settings.h"
#include "ui/note_art.h"
#include "ui/ui.h"

typedef struct nf_column {
    float x, w; // From the left edge of the lanes.
} nf_column;

// In canvas units.
typedef struct nf_lanes {
    nf_rect area;
    nf_rect view; // What the lanes' art and pieces must stay within.
    nf_column columns[NF_MAX_KEYS];
    float lane_width;          // The columns' mean.
    double judge_y, dist;      // `dist` is negative when notes rise.
    float moved_x, moved_dist; // By the player, as far as there was room.
    int keys;
    const nf_skin *skin;
    const nf_stage_spec *stage;
    bool reduce_motion;
    int shift; // See nf_lane_column.
} nf_lanes;

// Each centres the lanes in `room`, narrower than is asked if they must be. These have the skin's
// stage, as the player has arranged it.
nf_lanes nf_lanes_fit(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings);
nf_lanes nf_lanes_fit_chart(const nf_ui *ui, nf_rect room, const nf_chart *chart,
                            const nf_settings *settings);
// These are the game's own, and all of one width, whatever the skin.
nf_lanes nf_lanes_fit_plain(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings);

nf_rect nf_lanes_area_of(const nf_lanes *lanes, int lane);
float nf_lanes_x(const nf_lanes *lanes, int lane); // Its centre.
int nf_lanes_nearest(const nf_lanes *lanes, float x);
// 1 when notes fall, and -1 when they rise.
static inline float nf_lanes_direction(const nf_lanes *lanes)
{
    return lanes->dist < 0 ? -1.0F : 1.0F;
}

// The note field query that finds every note that is even partly visible.
nf_field_view nf_lanes_view(const nf_lanes *lanes, int64_t now_us, double speed);
// The far end of a long note may be astronomically far away. This brings it to just out of view.
float nf_lanes_clamp_y(const nf_lanes *lanes, double y);

nf_lane_style nf_lanes_style(const nf_lanes *lanes, int lane, nf_anim_time anim_time);

// With the scratch on the player's side.
nf_keymap nf_keymap_from_settings(const nf_settings *settings, const nf_chart *chart);
// With the scratch where the chart has it.
nf_keymap nf_keymap_as_charted(const nf_settings *settings, const nf_chart *chart);
// Whether playing or entering notes could make this press of a key, with any number of lanes: the
// key is a lane key, and so are Ctrl and Alt if they are held.
bool nf_is_lane_key(const nf_settings *settings, const nf_event *event);
