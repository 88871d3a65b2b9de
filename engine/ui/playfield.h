// The lanes and all that moves in them, for play, the config preview and `render` alike. The
// picture is a function of the play and the song time: nothing is carried from frame to frame.
#pragma once
#include "core/field.h"
#include "core/play.h"
#include "platform/keymap.h"
#include "store/settings.h"
#include "ui/note_art.h"
#include "ui/ui.h"

// Where the lanes are, in canvas units.
typedef struct nf_lanes {
    nf_rect area;
    float lane_width;
    double judge_y, dist; // `dist` is negative when notes rise.
    int keys;
    const nf_skin *skin;
    bool is_calm;
} nf_lanes;

// Centres the lanes in `room`, narrower than the settings ask if they must be.
nf_lanes nf_lanes_fit(const nf_ui *ui, nf_rect room, int keys, const nf_settings *settings);
float nf_lanes_x(const nf_lanes *lanes, int lane); // Its centre.

nf_lane_look nf_lanes_look(const nf_lanes *lanes, int lane, nf_pulse pulse);
// Moves a piece of the display from its usual place to the skin's. False if it is not to be shown.
bool nf_lanes_place(const nf_lanes *lanes, nf_piece piece, nf_rect *area);
void nf_lanes_draw(nf_canvas *canvas, const nf_lanes *lanes); // Bare.

// One moment of a play, as it is to be shown.
typedef struct nf_scene {
    const nf_play *play;
    const nf_field *field;
    const nf_keymap *keymap;
    int64_t now_us;
    double speed;  // `a`.
    uint32_t down; // A bit for each lane whose key is down.
} nf_scene;

// The notes that show at all, with a held note's head waiting at the judge line.
size_t nf_playfield_notes(const nf_lanes *lanes, const nf_scene *scene, nf_sighting *out,
                          size_t capacity);
// In two layers, so that other things can lie between: over the bodies of holds, but never
// over a head.
void nf_playfield_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene);
void nf_playfield_draw_heads(nf_canvas *canvas, const nf_lanes *lanes, const nf_scene *scene);
// Makes every shape that play may need, so that none holds up a frame.
void nf_playfield_warm(nf_canvas *canvas, const nf_lanes *lanes);

nf_keymap nf_keymap_from_settings(const nf_settings *settings, const nf_chart *chart);
uint32_t nf_play_keys_down(const nf_play *play);
