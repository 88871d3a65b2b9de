// The chart as a player will see it, beside the timeline: autoplay on the real playfield, with the
// player's skin and speed, and with every effect applied.
#pragma once
#include "ui/playfield.h"

// Zeroed is empty. It borrows the chart, so free it whenever that changes.
typedef struct nf_playfield_pane {
    nf_note_field *field;
    nf_play play;
    nf_inputs script;
    size_t scripted;
    int64_t now_us;
} nf_playfield_pane;

void nf_playfield_pane_update(nf_playfield_pane *pane, const nf_chart *chart, int64_t now_us);
void nf_playfield_pane_draw(const nf_playfield_pane *pane, nf_ui *ui, nf_rect area,
                            const nf_settings *settings, const nf_keymap *keymap);
void nf_playfield_pane_free(nf_playfield_pane *pane);
