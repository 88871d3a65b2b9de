// Draws the playfield, for play, the config preview and `render`. The picture depends only on the
// play and the song time: no state is kept between frames.
#pragma once
#include "judge/play.h"
#include "ui/piece.h"

// One moment of a play, as it is to be shown.
typedef struct nf_playfield_state {
    const nf_play *play;
    const nf_note_field *field;
    const nf_keymap *keymap;
    int64_t now_us;
    double speed;   // `a`.
    uint32_t down;  // A bit for each lane whose key is down.
    bool is_run_up; // The music was rewound after a pause, so the last judgement is not shown.
} nf_playfield_state;

// The notes that show at all, with a held note's head waiting at the judge line.
size_t nf_playfield_notes(const nf_lanes *lanes, const nf_playfield_state *scene,
                          nf_visible_note *out, size_t capacity);

// The shares of the notes' travel that are hidden, from its start and from its end.
typedef struct nf_lane_covers {
    double far_share, near_share;
} nf_lane_covers;

// All that is in the lanes, with the combo and the grade. It goes over nf_stage_art_draw_back.
void nf_playfield_draw(nf_ui *ui, const nf_lanes *lanes, const nf_playfield_state *scene,
                       nf_lane_covers covers);
// Caches every shape that play may need, so that none delays a frame.
void nf_playfield_preload(nf_canvas *canvas, const nf_lanes *lanes);
