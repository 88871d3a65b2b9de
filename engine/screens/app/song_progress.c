#include "screens/app/song_progress.h"

#include "ui/widgets.h"

#define CAPTION_HEIGHT 190.0F

nf_rect nf_song_progress_art_area(const nf_ui *ui)
{
    return (nf_rect){0, 0, ui->bounds.w, ui->bounds.h - CAPTION_HEIGHT + 40};
}

void nf_draw_song_progress(nf_art_service *art, nf_ui *ui, const char *doing, const char *detail,
                           float fraction)
{
    nf_rect page = nf_page(ui);
    nf_rect caption = nf_cut_bottom(&page, CAPTION_HEIGHT);
    nf_footer(ui, &caption, &(nf_hint)NF_HINT(BACK, "Cancel"), 1);
    nf_meter(ui, nf_cut_bottom(&caption, 6), fraction, ui->accent);
    caption = nf_rect_centred(caption, caption.w, NF_COVER_HEIGHT);
    nf_art_service_draw_cover(art, ui, &caption);
    nf_rect status = nf_cut_right(&caption, 170);
    nf_canvas_text(ui->canvas, nf_cut_bottom(&status, 26), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                   detail);
    nf_canvas_text(ui->canvas, nf_cut_bottom(&status, 26), nf_aligned(NF_BODY_TEXT, NF_RIGHT),
                   doing);
    nf_canvas_text(ui->canvas, nf_cut_top(&caption, 46), NF_TITLE_TEXT, nf_art_service_title(art));
    nf_canvas_text(ui->canvas, caption, nf_with_color(NF_BODY_TEXT, NF_TEXT_DIM),
                   nf_art_service_artist(art));
}
