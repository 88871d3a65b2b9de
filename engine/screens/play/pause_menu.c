#include "screens/play/pause_menu.h"

void nf_pause_menu_open(nf_dialog *menu, int64_t wall_us)
{
    *menu = (nf_dialog){
        "Paused",
        "The music goes back two seconds, so you can find the beat before the notes count.",
        {NF_HINT(PAUSE_RESUME, "Resume"), NF_HINT(PLAY_RESTART, "Restart"),
         NF_HINT(CONFIG, "Config"), NF_HINT(PAUSE_LEAVE, "Leave")},
        .opened_us = wall_us};
}

void nf_pause_menu_draw(const nf_dialog *menu, nf_ui *ui, bool device_lost)
{
    nf_dialog shown = *menu;
    if (device_lost) {
        snprintf(shown.text, sizeof shown.text,
                 "Waiting for the sound device to come back. Resume now to play on in silence.");
    }
    nf_dialog_draw(&shown, ui);
}

void nf_draw_run_up(nf_ui *ui, nf_rect area, double seconds_left)
{
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 34), nf_aligned(NF_HEADING_TEXT, NF_CENTRE),
                   "Get ready");
    float width = 80 * (float)NF_CLAMP(seconds_left, 0, 2);
    nf_canvas_fill(ui->canvas, nf_rect_centred(area, width, 4), NF_ACCENT);
}
