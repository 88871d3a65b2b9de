// Draws song select's list: its songs or charts, and the headings of their groups.
#include "screens/select/select.h"

#include "ui/widgets.h"

#define LAMP_WIDTH 5.0F
#define PINNED_HEIGHT 43.0F
#define DOT_PITCH 11.0F

enum { MAX_DOTS = 8 };

static void draw_heading(const nf_select *select, nf_ui *ui, nf_rect row, int index)
{
    const nf_group group = nf_browse_group(&select->list, select->library->catalog, index);
    nf_canvas_fill(ui->canvas, nf_cut_bottom(&row, 1), NF_HIGHLIGHT);
    row = nf_rect_inset(nf_cut_bottom(&row, 42), 8, 0);
    nf_meter(ui, nf_rect_centred(nf_cut_right(&row, 48), 48, 6),
             (float)group.cleared / (float)group.charts, NF_GREEN);
    nf_cut_right(&row, 10);
    nf_cut_right(&row, 12 + nf_canvas_textf(ui->canvas, row, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                            "%d of %d cleared", group.cleared, group.charts));
    nf_canvas_text(ui->canvas, row, nf_with_color(NF_HEADING_TEXT, ui->accent),
                   group.pack ? group.pack : group.label.text);
}

// A dot for each of the row's charts, in the colour of its rating. It is filled once that is
// cleared.
static void draw_dots(const nf_select *select, nf_ui *ui, nf_rect *area, int index,
                      const nf_catalog_song *song)
{
    for (int i = song->first + song->count - 1, drawn = 0; i >= song->first && drawn < MAX_DOTS;
         i--) {
        const nf_catalog_chart *chart = &select->library->catalog->charts.items[i];
        if (nf_browse_row_has(&select->list, index, i)) {
            const nf_rect dot = nf_rect_centred(nf_cut_right(area, DOT_PITCH), 8, 8);
            const nf_color color = nf_rating_color(nf_select_rating(select, chart));
            if (nf_is_cleared(&chart->record)) {
                nf_canvas_panel(ui->canvas, dot, 4, color);
            } else {
                nf_canvas_outline(ui->canvas, dot, 4, 1.5F, color);
            }
            drawn++;
        }
    }
}

// The chosen chart in the chosen row, and elsewhere the hardest that has been played.
static const nf_catalog_chart *chart_to_show(const nf_select *select, int index)
{
    const nf_catalog *catalog = select->library->catalog;
    if (index == select->row) {
        return nf_select_chart(select);
    }
    const nf_catalog_chart *shown = &catalog->charts.items[select->list.rows.items[index].chart];
    const nf_catalog_song *song = &catalog->songs.items[shown->song];
    for (int i = song->first; i < song->first + song->count; i++) {
        const nf_catalog_chart *chart = &catalog->charts.items[i];
        if (chart->record.plays > 0 && nf_browse_row_has(&select->list, index, i) &&
            (shown->record.plays == 0 || chart->rating.overall > shown->rating.overall)) {
            shown = chart;
        }
    }
    return shown;
}

static void draw_chart_line(const nf_select *select, nf_ui *ui, nf_rect line,
                            const nf_catalog_chart *chart)
{
    const float rating = nf_select_rating(select, chart);
    nf_canvas_textf(ui->canvas, nf_cut_right(&line, 46),
                    nf_tabular(nf_with_color(NF_NOTE_TEXT, nf_rating_color(rating)), NF_RIGHT),
                    "%.*f", rating < 99.9F, rating);
    const nf_short_text lanes = nf_lanes_label(chart->keys, chart->scratch_lanes);
    const bool says_lanes = strstr(chart->difficulty, lanes.text) != NULL;
    nf_canvas_textf(ui->canvas, line, NF_NOTE_TEXT, "%s%s%s", says_lanes ? "" : lanes.text,
                    says_lanes ? "" : " ", chart->difficulty);
}

const char *nf_select_thumbnail_path(const nf_select *select, int row)
{
    return select->library->catalog->charts.items[select->list.rows.items[row].chart].path;
}

static void draw_row(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const nf_select *select = state;
    if (select->list.rows.items[index].is_heading) {
        draw_heading(select, ui, row, index);
        return;
    }
    const nf_catalog_chart *chart = chart_to_show(select, index);
    const nf_catalog_song *song = &select->library->catalog->songs.items[chart->song];
    nf_row(ui, row, false, NF_SELECT_SONG, index);
    row = nf_rect_inset(row, 8, 6);
    nf_draw_lamp(ui, nf_rect_inset(nf_cut_left(&row, LAMP_WIDTH), 0, 3), chart->record.lamp);
    nf_cut_left(&row, 7);
    nf_thumbnails_draw(select->thumbnails, ui, nf_select_thumbnail_path(select, index),
                       nf_cut_left(&row, NF_THUMBNAIL_WIDTH));
    row = nf_rect_inset(row, 12, 0);
    nf_rect top = nf_cut_top(&row, 26);
    nf_canvas_text(ui->canvas, nf_cut_right(&top, 52), nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   nf_describe_time(chart->summary.last_us, nf_select_rate(select)).text);
    const nf_style letter = nf_with_color(NF_HEADING_TEXT, nf_letter_color(chart->record.letter));
    nf_cut_right(&top, 10 + nf_canvas_text(ui->canvas, top, nf_aligned(letter, NF_RIGHT),
                                           chart->record.letter));
    if (song->is_favourite) {
        nf_canvas_text(ui->canvas, nf_cut_left(&top, 24), nf_with_color(NF_BODY_TEXT, NF_GOLD),
                       "★");
    }
    nf_canvas_text(ui->canvas, top, NF_BODY_TEXT, chart->title);
    if (select->filters.choices[NF_FILTER_ROWS]) {
        draw_chart_line(select, ui, row, chart);
    } else {
        draw_dots(select, ui, &row, index, song);
        nf_canvas_text(ui->canvas, row, NF_NOTE_TEXT, chart->artist);
    }
}

static void draw_highlight(const nf_select *select, nf_ui *ui, nf_rect view, const nf_tween *scroll)
{
    const float top = nf_tween_shown(&select->highlight, ui) * NF_SONG_ROW_HEIGHT -
                      nf_canvas_snap(ui->canvas, nf_tween_shown(scroll, ui));
    nf_ui_clip(ui, &view);
    nf_draw_selection(ui, (nf_rect){view.x, view.y + top, view.w, NF_SONG_ROW_HEIGHT - 4});
    nf_ui_clip(ui, NULL);
}

// The heading of the chosen row's group if it has scrolled out of view, and else -1.
static int lost_heading(const nf_select *select)
{
    int row = select->filters.choices[NF_FILTER_GROUP] ? select->row : -1;
    while (row >= 0 && !select->list.rows.items[row].is_heading) {
        row--;
    }
    return ((float)row + 0.5F) * NF_SONG_ROW_HEIGHT < select->scroll.to ? row : -1;
}

void nf_select_draw_list(const nf_select *select, nf_ui *ui, nf_rect view)
{
    const int heading = lost_heading(select);
    nf_tween scroll = select->scroll;
    if (heading >= 0) { // It stays at the top, and the rows pass under it.
        draw_heading(select, ui, nf_cut_top(&view, PINNED_HEIGHT), heading);
        scroll.from += PINNED_HEIGHT;
        scroll.to += PINNED_HEIGHT;
    }
    draw_highlight(select, ui, view, &scroll);
    nf_list_draw(ui, (nf_list){view, &scroll, select->list.rows.count, NF_SONG_ROW_HEIGHT, draw_row,
                               select});
    nf_ui_clickable(ui, (nf_rect){view.x + view.w + 2, view.y, 18, view.h}, NF_SELECT_SCROLL, 0);
}
