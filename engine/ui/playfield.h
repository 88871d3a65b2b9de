// All that moves in the lanes, for play, the config preview and `render` alike. The
// picture is a function of the play and the song time: nothing is carried from frame to frame.
#pragma once
#include "judge/play.h"
#include "ui/lanes.h"

// One moment of a play, as it is to be shown.
typedef struct nf_playfield_state {
    const nf_play *play;
    const nf_note_field *field;
    const nf_keymap *keymap;
    int64_t now_us;
    double speed;   // `a`.
    uint32_t down;  // A bit for each lane whose key is down.
    bool is_run_up; // The music has gone back after a pause, and what comes round is old news.
} nf_playfield_state;

// The notes that show at all, with a held note's head waiting at the judge line.
size_t nf_playfield_notes(const nf_lanes *lanes, const nf_playfield_state *scene,
                          nf_visible_note *out, size_t capacity);
// In two layers, so that other things can lie between: over the bodies of holds, but never
// over a head.
void nf_playfield_draw_lanes(nf_canvas *canvas, const nf_lanes *lanes,
                             const nf_playfield_state *scene);
void nf_playfield_draw_heads(nf_canvas *canvas, const nf_lanes *lanes,
                             const nf_playfield_state *scene);
// Makes every shape that play may need, so that none holds up a frame.
void nf_playfield_preload(nf_canvas *canvas, const nf_lanes *lanes);
