// Draws the details of the selected song.
#include "screens/select/select.h"

#include "ui/widgets.h"

#define CHART_ROW_HEIGHT 38.0F
#define MORE_WIDTH 350.0F
#define FULL_METER 24.0F // The rating that fills a chart's meter.

static void draw_heading(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    const nf_loaded_chart *loaded = select->preview.loaded;
    const nf_rect tile = nf_cut_left(&area, area.h);
    if (loaded && loaded->background) {
        nf_canvas_image(ui->canvas, loaded->background, tile, NF_PANEL, 1);
        nf_canvas_outline(ui->canvas, nf_rect_inset(tile, -6, -6), 20, 7,
                          NF_PANEL); // Rounds its corners.
    } else {
        nf_draw_song_icon(ui, tile, chart->title);
    }
    nf_cut_left(&area, 18);
    nf_style title = NF_TITLE_TEXT;
    title.size = nf_canvas_text_width(ui->canvas, title, chart->title) > area.w ? 22 : title.size;
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 38), title, chart->title);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 24), nf_with_color(NF_BODY_TEXT, NF_TEXT_DIM),
                   chart->artist);
    if (*select->preview.error) {
        nf_canvas_text(ui->canvas, area, nf_with_color(NF_LABEL_TEXT, NF_GOLD),
                       select->preview.error);
    } else {
        nf_canvas_textf(ui->canvas, area, NF_LABEL_TEXT, "%s%s%s", chart->pack,
                        *chart->author ? " · charted by " : "", chart->author);
    }
}

static void draw_facts(nf_ui *ui, nf_rect area, const nf_summary *summary)
{
    const float width = area.w / 5;
    nf_stat(ui, nf_cut_left(&area, width), "Length", nf_format_duration(summary->last_us).text);
    nf_stat(ui, nf_cut_left(&area, width * 1.35F), "BPM", nf_describe_tempo(summary).text);
    nf_stat(ui, nf_cut_left(&area, width * 0.95F), "Notes",
            nf_format_decimal(summary->notes, 0).text);
    nf_stat(ui, nf_cut_left(&area, width * 0.85F), "Holds",
            nf_format_decimal(summary->long_notes, 0).text);
    nf_stat(ui, area, "A second", nf_format_decimal(nf_summary_notes_per_second(summary), 1).text);
}

static void draw_density(nf_ui *ui, nf_rect area, const nf_catalog_chart *chart)
{
    const float pitch = area.w / NF_DENSITY_BINS;
    int tallest = 16; // The graph has a least scale, so that a sparse chart looks sparse.
    for (int bin = 0; bin < NF_DENSITY_BINS; bin++) {
        tallest = NF_MAX(tallest, chart->summary.density[bin]);
    }
    for (int bin = 0; bin < NF_DENSITY_BINS; bin++) {
        float share = (float)chart->summary.density[bin] / (float)tallest;
        float height = 2 + (area.h - 2) * share;
        nf_canvas_fill(
            ui->canvas,
            (nf_rect){area.x + pitch * (float)bin, area.y + area.h - height,
                      nf_canvas_snap(ui->canvas, pitch - 2), height},
            nf_color_mix(NF_RAISED, nf_rating_color(chart->rating), 0.25F + 0.65F * share));
    }
}

static void draw_chart_row(const nf_select *select, nf_ui *ui, nf_rect row, int index)
{
    const nf_catalog_chart *chart = &select->library->catalog->charts.items[index];
    const nf_color color = nf_rating_color(chart->rating);
    nf_row(ui, row, index == select->chart, NF_SELECT_CHART, index);
    row = nf_rect_inset(row, 12, 0);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, 38), nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM),
                    "%dK", chart->keys);
    nf_canvas_textf(ui->canvas, nf_cut_right(&row, 54),
                    nf_tabular(nf_with_color(NF_BODY_TEXT, color), NF_RIGHT), "%.*f",
                    chart->rating < 99.9F, chart->rating);
    nf_meter(ui, nf_rect_centred(nf_cut_right(&row, 80), 80, 6), chart->rating / FULL_METER, color);
    nf_cut_right(&row, 12);
    // A BMS chart's difficulty is often given only on the end of its title.
    nf_cut_left(&row, 10 + nf_canvas_text(ui->canvas, row, NF_BODY_TEXT,
                                          *chart->difficulty ? chart->difficulty : chart->title));
    nf_canvas_text(ui->canvas, row, NF_LABEL_TEXT, chart->level);
}

static void draw_charts(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_catalog_song *song = nf_select_song(select);
    const int room = NF_MAX(1, (int)(area.h / CHART_ROW_HEIGHT));
    int count = 0;
    int chosen = 0;
    for (int i = song->first; i < song->first + song->count; i++) {
        chosen = i == select->chart ? count : chosen;
        count += select->list.matches[i];
    }
    const int first = NF_MAX(0, NF_MIN(chosen - room / 2, count - room));
    nf_scrollbar(ui, area, area.h * (float)first / (float)room,
                 area.h * (float)count / (float)room);
    for (int i = song->first, place = 0; i < song->first + song->count;
         place += select->list.matches[i++]) {
        if (select->list.matches[i] && place >= first && place < first + room) {
            draw_chart_row(select, ui, nf_rect_inset(nf_cut_top(&area, CHART_ROW_HEIGHT), 0, 1), i);
        }
    }
}

// The best score with the options that the next play will have, and those options.
static void draw_best(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_settings *settings = select->settings;
    const nf_saved_play *best =
        nf_saved_plays_best(&select->plays, settings->ruleset, settings->values[NF_SET_RATE]);

    if (best) {
        nf_cut_left(&area,
                    12 + nf_canvas_textf(ui->canvas, area,
                                         nf_with_color(NF_BODY_TEXT, nf_letter_color(best->letter)),
                                         "Best %s %s", nf_format_accuracy(best->accuracy).text,
                                         best->letter));
    } else {
        nf_cut_left(&area, 12 + nf_canvas_text(ui->canvas, area,
                                               nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT),
                                               "No score yet"));
    }
    nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT,
                   nf_describe_play_options(settings->ruleset, settings->values[NF_SET_RATE],
                                            nf_settings_modifiers(settings))
                       .text);
}

// Cuts them off the right of `area`, or with `from_left` the left.
static void draw_more(nf_ui *ui, nf_rect *area, bool from_left)
{
    const nf_hint hints[] = {NF_HINT(SELECT_SCORES, "Scores"), NF_HINT(SELECT_PRACTISE, "Practise"),
                             NF_HINT(SELECT_EDIT, "Edit")};
    nf_rect row = from_left ? *area : nf_cut_right(area, MORE_WIDTH);
    nf_hints(ui, &row, hints, NF_COUNT(hints));
}

void nf_select_draw_details(const nf_select *select, nf_ui *ui, nf_rect card)
{
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    card = nf_rect_inset(card, 22, 20);
    draw_heading(select, ui, nf_cut_top(&card, 84));
    nf_cut_top(&card, 12);
    draw_facts(ui, nf_cut_top(&card, 52), &nf_select_chart(select)->summary);
    draw_density(ui, nf_cut_top(&card, 36), nf_select_chart(select));
    nf_cut_top(&card, 10);
    nf_rect buttons = nf_cut_bottom(&card, 48);
    nf_button(ui, nf_cut_right(&buttons, 96),
              (nf_hint)NF_HINT(SELECT_FAVOURITE, nf_select_song(select)->is_favourite ? "★" : "☆"),
              false);
    nf_cut_right(&buttons, 10);
    nf_button(ui, nf_cut_right(&buttons, 136), (nf_hint)NF_HINT(SELECT_WATCH, "Watch"), false);
    nf_cut_right(&buttons, 10);
    nf_button(ui, buttons, (nf_hint)NF_HINT(CONFIRM, "Play"), true);
    const bool is_narrow = card.w < MORE_WIDTH + 240;
    nf_rect line = nf_rect_inset(nf_cut_bottom(&card, 40), 0, 6);
    draw_more(ui, &line, is_narrow);
    draw_best(select, ui, is_narrow ? nf_cut_bottom(&card, 28) : line);
    draw_charts(select, ui, card);
}
