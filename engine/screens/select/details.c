// Draws the details of the selected song.
#include "screens/select/select.h"

#include "ui/widgets.h"

#define MORE_WIDTH 350.0F

static void draw_heading(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    nf_art_service_draw_cover(select->art, ui, &area);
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

static void draw_facts(nf_ui *ui, nf_rect area, const nf_summary *summary, double rate)
{
    const float width = area.w / 5;
    nf_stat(ui, nf_cut_left(&area, width), "Length", nf_describe_time(summary->last_us, rate).text);
    nf_stat(ui, nf_cut_left(&area, width * 1.35F), "BPM", nf_describe_tempo(summary, rate).text);
    nf_stat(ui, nf_cut_left(&area, width * 0.95F), "Notes",
            nf_format_decimal(summary->notes, 0).text);
    nf_stat(ui, nf_cut_left(&area, width * 0.85F), "Holds",
            nf_format_decimal(summary->long_notes, 0).text);
    nf_stat(ui, area, "A second",
            nf_format_decimal(nf_summary_notes_per_second(summary) * rate, 1).text);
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
        nf_canvas_fill(ui->canvas,
                       (nf_rect){area.x + pitch * (float)bin, area.y + area.h - height,
                                 nf_canvas_snap(ui->canvas, pitch - 2), height},
                       nf_faded(ui->accent, 0.25F + 0.65F * share));
    }
}

// Right-aligned. The second is left out of a narrow row. Returns the width used.
static float draw_patterns(nf_ui *ui, nf_rect row, const nf_rating *rating)
{
    nf_skill main[2];
    const int count = NF_MIN(nf_main_skills(rating, main), row.w > 380 ? 2 : 1);
    return count == 0 ? 0
                      : nf_canvas_textf(ui->canvas, row, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                        "%s%s%s", nf_skill_names[main[0]], count > 1 ? ", " : "",
                                        count > 1 ? nf_skill_names[main[1]] : "");
}

static void draw_chart_row(const nf_select *select, nf_ui *ui, nf_rect row, int index)
{
    const nf_catalog_chart *chart = &select->library->catalog->charts.items[index];
    const float rating = nf_select_rating(select, chart);
    const char *letter = chart->record.letter;
    nf_row(ui, row, index == select->chart, NF_SELECT_CHART, index);
    row = nf_rect_inset(row, 10, 0);
    nf_draw_lamp(ui, nf_rect_inset(nf_cut_left(&row, 5), 0, 9), chart->record.lamp);
    nf_cut_left(&row, 9);
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 40), nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM),
                   nf_lanes_label(chart->keys, chart->scratch_lanes).text);
    nf_canvas_textf(ui->canvas, nf_cut_right(&row, 54),
                    nf_tabular(nf_with_color(NF_BODY_TEXT, nf_rating_color(rating)), NF_RIGHT),
                    "%.*f", rating < 99.9F, rating);
    nf_canvas_text(ui->canvas, nf_cut_right(&row, 40),
                   nf_aligned(nf_with_color(NF_BODY_TEXT, nf_letter_color(letter)), NF_RIGHT),
                   letter);
    nf_cut_right(&row, 12 + draw_patterns(ui, row, &chart->rating));
    // A BMS chart's difficulty is often given only on the end of its title.
    nf_cut_left(&row, 10 + nf_canvas_text(ui->canvas, row, NF_BODY_TEXT,
                                          *chart->difficulty ? chart->difficulty : chart->title));
    nf_canvas_text(ui->canvas, row, NF_LABEL_TEXT, chart->level);
}

static void draw_charts(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_catalog_song *song = nf_select_song(select);
    const int room = NF_MAX(1, (int)(area.h / NF_CHART_ROW_HEIGHT));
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
            draw_chart_row(select, ui, nf_rect_inset(nf_cut_top(&area, NF_CHART_ROW_HEIGHT), 0, 1),
                           i);
        }
    }
}

// With the rules and the rate that the next play will have.
static void draw_best(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const nf_saved_play *best =
        nf_saved_plays_best(&select->plays, select->settings->ruleset, nf_select_rate(select));
    if (best) {
        nf_canvas_textf(ui->canvas, area,
                        nf_with_color(NF_BODY_TEXT, nf_letter_color(best->letter)), "Best %s %s",
                        nf_format_accuracy(best->accuracy).text, best->letter);
    } else {
        nf_canvas_text(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT),
                       select->plays.count > 0 ? "No score at this rate and ruleset"
                                               : "No score yet");
    }
}

// They wrap, so that none is ever cut off. Cuts its height off the bottom of `card`.
static void draw_options(const nf_select *select, nf_ui *ui, nf_rect *card)
{
    const nf_settings *settings = select->settings;
    const nf_long_text options =
        nf_describe_play_options(settings->ruleset, 1, nf_settings_modifiers(settings));
    const nf_style style = nf_with_color(NF_NOTE_TEXT, NF_GOLD);
    if (*options.text) {
        const float height = nf_canvas_paragraph(ui->canvas, *card,
                                                 nf_with_color(style, (nf_color){0}), options.text);
        nf_canvas_paragraph(ui->canvas, nf_cut_bottom(card, height + 1), style, options.text);
    }
    char rate[24];
    snprintf(rate, sizeof rate, "Rate %.2f×", nf_select_rate(select));
    const nf_hint hints[] = {NF_HINT(SELECT_MODIFIERS, "Modifiers"),
                             {NF_ACTION_SELECT_RATE_DOWN, rate, NF_ACTION_SELECT_RATE_UP, false}};
    nf_rect row = nf_rect_inset(nf_cut_bottom(card, 34), 0, 3);
    nf_hints(ui, &row, hints, NF_COUNT(hints));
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
    draw_heading(select, ui, nf_cut_top(&card, 82));
    nf_cut_top(&card, 8);
    draw_facts(ui, nf_cut_top(&card, 46), &nf_select_chart(select)->summary,
               nf_select_rate(select));
    draw_density(ui, nf_cut_top(&card, 24), nf_select_chart(select));
    nf_cut_top(&card, 8);
    nf_rect buttons = nf_cut_bottom(&card, 48);
    nf_button(ui, nf_cut_right(&buttons, 96),
              (nf_hint)NF_HINT(SELECT_FAVOURITE, nf_select_song(select)->is_favourite ? "★" : "☆"),
              false);
    nf_cut_right(&buttons, 10);
    if (!select->pick) {
        nf_button(ui, nf_cut_right(&buttons, 136), (nf_hint)NF_HINT(SELECT_WATCH, "Watch"), false);
        nf_cut_right(&buttons, 10);
    }
    nf_button(ui, buttons, (nf_hint)NF_HINT(CONFIRM, select->pick ? "Pick for the room" : "Play"),
              true);
    const bool is_narrow = card.w < MORE_WIDTH + 240;
    nf_rect line = nf_rect_inset(nf_cut_bottom(&card, 38), 0, 5);
    if (!select->pick) {
        draw_more(ui, &line, is_narrow);
    }
    draw_best(select, ui, is_narrow ? nf_cut_bottom(&card, 28) : line);
    draw_options(select, ui, &card);
    draw_charts(select, ui, card);
}
