// What the parts of the arrange screen share. The arrangement itself is the loaded skin's, so the
// preview is the play screen, drawn by the same code.
#pragma once
#include "screens/app/app.h"
#include "screens/config/preview.h"
#include "ui/stage.h"

// The ids of click areas. The index is an element, or for a handle its corner.
enum { NF_ARRANGE_PIECE, NF_ARRANGE_HANDLE, NF_ARRANGE_ROW };
enum { NF_CORNERS = 4 }; // Bit 0 is for the right, and bit 1 for the bottom.

typedef struct nf_piece_spec {
    const char *label;
    bool moves_x, moves_y, resizes, hides;
} nf_piece_spec;

const nf_piece_spec *nf_piece_describe(nf_hud_element element);

typedef struct nf_arrange {
    nf_app *app;
    const nf_settings *settings;
    nf_ui *ui;

    nf_preview preview;
    nf_summary summary;
    unsigned skin_generation;

    nf_hud_element selected;
    bool snaps;
    int64_t guides_until_us;
    struct {
        bool is_on, has_moved;
        float x, y;     // Where the pointer went down.
        nf_piece piece; // As it was then.
    } drag;
    nf_arrangement saved;
    NF_ARRAY(nf_arrangement) history; // Those before it.
} nf_arrange;

nf_stage nf_arrange_stage(const nf_arrange *arrange);
nf_stage_layout nf_arrange_layout(const nf_arrange *arrange);
void nf_arrange_draw(const void *state, nf_ui *ui);

// ---- changes.c: each acts on the selected piece, and shows at once

void nf_arrange_step(nf_arrange *arrange, int right, int down, bool fine);
void nf_arrange_drag(nf_arrange *arrange, float x, float y);
void nf_arrange_step_size(nf_arrange *arrange, int steps);
void nf_arrange_drag_corner(nf_arrange *arrange, int corner, float x, float y);
void nf_arrange_toggle(nf_arrange *arrange);
void nf_arrange_reset(nf_arrange *arrange);

// Saves the changes so far. They are a step of their own to undo, unless they continue the last.
void nf_arrange_commit(nf_arrange *arrange, bool continues);
void nf_arrange_undo(nf_arrange *arrange);
