#include "screens/playlists/playlist_row.h"

void nf_draw_playlist_entry(nf_ui *ui, nf_rect row, const nf_playlist_entry *entry, int index)
{
    row = nf_rect_inset(row, 14, 7);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, index < 999 ? 34 : 56),
                    nf_tabular(NF_NOTE_TEXT, NF_LEFT), "%d", index + 1);
    if (entry->path) {
        nf_canvas_textf(
            ui->canvas, nf_cut_right(&row, 56),
            nf_tabular(nf_with_color(NF_HEADING_TEXT, nf_rating_color(entry->rating)), NF_RIGHT),
            "%.*f", entry->rating < 99.9F, entry->rating);
    } else {
        nf_canvas_text(ui->canvas, nf_cut_right(&row, 130),
                       nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_ORANGE), NF_RIGHT),
                       "Not in the library");
    }
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 24),
                   nf_with_color(NF_BODY_TEXT, entry->path ? NF_TEXT : NF_TEXT_DIM), entry->title);
    nf_canvas_textf(ui->canvas, row, NF_LABEL_TEXT, "%s%s%s", entry->lanes.text,
                    *entry->lanes.text && *entry->difficulty ? " · " : "", entry->difficulty);
}

nf_long_text nf_describe_playlist(const nf_playlist *playlist)
{
    int64_t length_us = 0;
    NF_EACH (const nf_playlist_entry, entry, playlist->entries) {
        length_us += entry->length_us;
    }
    char rules[48] = "";
    if (playlist->is_course) {
        snprintf(rules, sizeof rules,
                 playlist->pass_mark > 0 ? " · one gauge, pass mark %g%%" : " · one gauge",
                 playlist->pass_mark);
    }
    nf_long_text out;
    snprintf(out.text, sizeof out.text, "%zu chart%s%s · %s%s", playlist->entries.count,
             playlist->entries.count == 1 ? "" : "s",
             playlist->missing > 0 && !playlist->is_course ? " in the library" : "",
             nf_format_duration(length_us).text, rules);
    return out;
}
