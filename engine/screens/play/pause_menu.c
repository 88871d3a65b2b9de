#include "screens/play/pause_menu.h"

#define ITEM_HEIGHT 52.0F
#define ITEM_GAP 10.0F

static const nf_hint items[] = {
    {"Esc", "Resume", SDLK_ESCAPE},
    {"F5", "Restart", SDLK_F5},
    {"F2", "Config", SDLK_F2},
    {"Backspace", "Leave", SDLK_BACKSPACE},
};
enum { ITEMS = NF_COUNT(items) };

SDL_Keycode nf_pause_menu_key(nf_pause_menu *menu, SDL_Keycode key)
{
    menu->selected = (menu->selected + ITEMS + (key == SDLK_DOWN) - (key == SDLK_UP)) % ITEMS;
    return key == SDLK_RETURN ? items[menu->selected].key : key;
}

void nf_pause_menu_draw(const nf_pause_menu *menu, nf_ui *ui, bool device_lost)
{
    const float shown = nf_ease(ui->now_us - menu->opened_us, 150 * NF_MS);
    nf_ui_zone(ui, ui->bounds, NF_ACTION_NONE, 0);
    nf_canvas_fill(ui->canvas, ui->bounds, nf_faded(NF_WELL, 0.72F * shown));
    nf_rect card = nf_rect_centred(ui->bounds, 400, 150 + ITEMS * (ITEM_HEIGHT + ITEM_GAP));
    card.y += 14 * (1 - shown);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    nf_canvas_outline(ui->canvas, card, NF_RADIUS, 1, NF_RAISED);
    card = nf_rect_inset(card, 28, 26);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 40), NF_TITLE_TEXT, "Paused");
    nf_canvas_paragraph(
        ui->canvas, nf_rect_inset(nf_cut_top(&card, 66), 0, 6),
        nf_in(NF_NOTE_TEXT, device_lost ? NF_GOLD : NF_INK_DIM),
        device_lost
            ? "Waiting for the sound device to come back. Resume now to play on in silence."
            : "The music goes back two seconds, so you can find the beat before the notes count.");
    for (int i = 0; i < ITEMS; i++) {
        nf_button(ui, nf_cut_top(&card, ITEM_HEIGHT), items[i], i == menu->selected);
        nf_cut_top(&card, ITEM_GAP);
    }
}

void nf_draw_run_up(nf_ui *ui, nf_rect area, double seconds_left)
{
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 34), nf_aligned(NF_HEADING_TEXT, NF_CENTRE),
                   "Get ready");
    float width = 80 * (float)NF_CLAMP(seconds_left, 0, 2);
    nf_canvas_fill(ui->canvas, nf_rect_centred(area, width, 4), NF_ACCENT);
}
