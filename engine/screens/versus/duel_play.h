// The state of the screen on which the two sides play.
#pragma once
#include "screens/play/lane_input.h"
#include "screens/versus/duel.h"
#include "ui/dialog.h"
#include "ui/stage.h"

typedef struct nf_duel_screen {
    nf_app *app;
    nf_versus *versus;
    nf_duel *duel;
    nf_session session; // Its players are the sides.
    nf_lane_input inputs[NF_SIDES];
    nf_note_field *fields[NF_SIDES];
    nf_background *background;
    nf_dialog menu;
    bool awaits_device;    // It was paused because the sound device was lost.
    bool has_old_settings; // The config screen has been over it.
    uint64_t preloaded;    // Stands for the size and the skin whose sprites and glyphs are cached.
} nf_duel_screen;

nf_stage nf_duel_screen_stage(const nf_duel_screen *screen, int side);
void nf_duel_screen_draw(const void *state, nf_ui *ui);
void nf_duel_screen_preload(const nf_duel_screen *screen, nf_ui *ui);
