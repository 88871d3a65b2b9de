// The changes that can be made to a piece, and their history.
#include "screens/arrange/arrange.h"

#include "screens/arrange/guides.h"

#define STEP 10.0F
enum { SIZE_STEP_PERCENT = 5 };

const nf_piece_spec *nf_piece_describe(nf_hud_element element)
{
    static const nf_piece_spec specs[NF_HUD_ELEMENTS] = {
        [NF_HUD_LANES] = {"Lanes", .moves_x = true, .resizes = true},
        [NF_HUD_JUDGE_LINE] = {"Judge line", .moves_y = true},
        [NF_HUD_COMBO] = {"Combo", true, true, true, true},
        [NF_HUD_GRADE] = {"Grade", true, true, true, true},
        [NF_HUD_TIMING] = {"Early or late", true, true, true, true},
        [NF_HUD_ERROR_BAR] = {"Error bar", true, true, true, true},
        [NF_HUD_KEY_NAMES] = {"Key names", false, true, true, true},
        [NF_HUD_SONG] = {"Song", true, true, true, true},
        [NF_HUD_SCORE] = {"Score", true, true, true, true},
        [NF_HUD_PACEMAKER] = {"Pacemaker", true, true, true, true},
        [NF_HUD_LIFE] = {"Life bar", true, true, true, true},
        [NF_HUD_DANCER] = {"Dancer", true, true, true, true},
    };
    return &specs[element];
}

static nf_piece selected_piece(const nf_arrange *arrange)
{
    return nf_arrange_layout(arrange).pieces[arrange->selected];
}

static nf_adjustment adjustment_of(const nf_arrange *arrange)
{
    return nf_skin_arrangement(arrange->ui->skin)->pieces[arrange->selected];
}

static void adjust(nf_arrange *arrange, nf_adjustment adjustment)
{
    nf_arrangement arrangement = *nf_skin_arrangement(arrange->ui->skin);
    arrangement.pieces[arrange->selected] = adjustment;
    nf_app_arrange(arrange->app, &arrangement, false);
}

// ---- Moving

static float tidy(float offset)
{
    return NF_CLAMP(roundf(offset * 100) / 100, -NF_MAX_PIECE_OFFSET, NF_MAX_PIECE_OFFSET);
}

// The judge line's offset is along the notes' way, so that it holds when they are turned round.
static void set_offset(nf_arrange *arrange, float x, float y)
{
    const nf_piece_spec *spec = nf_piece_describe(arrange->selected);
    const bool is_reversed =
        arrange->selected == NF_HUD_JUDGE_LINE && arrange->settings->values[NF_SET_UPSCROLL];
    nf_adjustment adjustment = adjustment_of(arrange);
    adjustment.x = spec->moves_x ? tidy(x) : 0;
    adjustment.y = spec->moves_y ? tidy(is_reversed ? -y : y) : 0;
    adjust(arrange, adjustment);
}

// Only as much of the move is kept as there was room for.
static void move_by(nf_arrange *arrange, float dx, float dy)
{
    nf_piece piece = selected_piece(arrange);
    set_offset(arrange, piece.moved_x + dx, piece.moved_y + dy);
    piece = selected_piece(arrange);
    set_offset(arrange, piece.moved_x, piece.moved_y);
}

static void move_guided(nf_arrange *arrange, float dx, float dy,
                        float (*guide)(const nf_guides *guides, float distance))
{
    const nf_stage_layout layout = nf_arrange_layout(arrange);
    const nf_guides across = nf_guides_for(&layout, arrange->selected, NF_ACROSS);
    const nf_guides down = nf_guides_for(&layout, arrange->selected, NF_DOWN);
    move_by(arrange, arrange->snaps ? guide(&across, dx) : dx,
            arrange->snaps ? guide(&down, dy) : dy);
}

void nf_arrange_step(nf_arrange *arrange, int right, int down, bool fine)
{
    if (fine) {
        move_by(arrange, (float)right, (float)down);
    } else {
        move_guided(arrange, STEP * (float)right, STEP * (float)down, nf_guides_stop);
    }
}

void nf_arrange_drag(nf_arrange *arrange, float x, float y)
{
    const nf_piece from = arrange->drag.piece;
    const nf_piece now = selected_piece(arrange);
    move_guided(arrange, from.moved_x + x - arrange->drag.x - now.moved_x,
                from.moved_y + y - arrange->drag.y - now.moved_y, nf_guides_snap);
}

// ---- Resizing

static void set_size(nf_arrange *arrange, float scale)
{
    const float percent = NF_CLAMP(100 * scale, NF_MIN_PIECE_PERCENT, NF_MAX_PIECE_PERCENT);
    nf_adjustment adjustment = adjustment_of(arrange);
    adjustment.growth_percent = (int)lroundf(percent / SIZE_STEP_PERCENT) * SIZE_STEP_PERCENT - 100;
    if (nf_piece_describe(arrange->selected)->resizes) {
        adjust(arrange, adjustment);
    }
}

void nf_arrange_step_size(nf_arrange *arrange, int steps)
{
    set_size(arrange, selected_piece(arrange).scale + (float)(steps * SIZE_STEP_PERCENT) / 100);
}

// The opposite corner stays where it is, except that the lanes grow from their middle.
void nf_arrange_drag_corner(nf_arrange *arrange, int corner, float x, float y)
{
    const nf_piece from = arrange->drag.piece;
    const bool is_right = corner & 1;
    const bool is_bottom = corner & 2;
    const float wider = (x - arrange->drag.x) * (is_right ? 1.0F : -1.0F);
    const float taller = (y - arrange->drag.y) * (is_bottom ? 1.0F : -1.0F);
    if (arrange->selected == NF_HUD_LANES) {
        set_size(arrange, from.scale * (1 + 2 * wider / from.area.w));
        return;
    }
    const float w = arrange->selected == NF_HUD_KEY_NAMES ? 0 : from.area.w;
    const float h = from.area.h;
    set_size(arrange, from.scale * (1 + (wider * w + taller * h) / (w * w + h * h)));
    const nf_rect now = selected_piece(arrange).area;
    move_by(arrange, from.area.x - now.x + (is_right ? 0 : from.area.w - now.w),
            from.area.y - now.y + (is_bottom ? 0 : from.area.h - now.h));
}

// ---- The rest

// What agrees with the skin is left to the skin, in case that changes.
void nf_arrange_toggle(nf_arrange *arrange)
{
    const bool shows = !selected_piece(arrange).is_shown;
    nf_adjustment adjustment = adjustment_of(arrange);
    if (!nf_piece_describe(arrange->selected)->hides) {
        return;
    }
    adjustment.visibility = NF_AS_IN_SKIN;
    adjust(arrange, adjustment);
    if (selected_piece(arrange).is_shown != shows) {
        adjustment.visibility = shows ? NF_SHOWN : NF_HIDDEN;
        adjust(arrange, adjustment);
    }
}

void nf_arrange_reset(nf_arrange *arrange)
{
    adjust(arrange, (nf_adjustment){0});
}

void nf_arrange_commit(nf_arrange *arrange, bool continues)
{
    const nf_arrangement now = *nf_skin_arrangement(arrange->ui->skin);
    if (nf_arrangement_equal(&now, &arrange->saved)) {
        return;
    }
    if (!continues || arrange->history.count == 0) {
        NF_PUSH(arrange->history, arrange->saved);
    }
    arrange->saved = now;
    nf_app_arrange(arrange->app, &now, true);
}

void nf_arrange_undo(nf_arrange *arrange)
{
    if (arrange->history.count > 0) {
        arrange->saved = arrange->history.items[--arrange->history.count];
        nf_app_arrange(arrange->app, &arrange->saved, true);
    }
}
