#include "screens/select/select.h"

#include "base/hash.h"
#include "base/random.h"
#include "ui/widgets.h"

#define HEADER_HEIGHT 92.0F
#define CHART_ROW_HEIGHT 42.0F

nf_rect nf_select_list_area(const nf_ui *ui)
{
    nf_rect page = nf_page(ui);
    nf_cut_top(&page, HEADER_HEIGHT);
    nf_cut_bottom(&page, 68);
    return nf_cut_left(&page, page.w * 0.45F);
}

// A song's emblem: a few notes in four lanes, dealt from its title.
static void draw_cover(nf_ui *ui, nf_rect tile, const char *title)
{
    const nf_color color = nf_song_color(title);
    const float unit = tile.w / 5.2F;
    nf_random random = {nf_hash_string(NF_HASH_START, title)};
    nf_canvas_panel(ui->canvas, tile, unit, nf_mix(NF_PANEL, color, 0.2F));
    for (int lane = 0; lane < 4; lane++) {
        int row = (int)nf_random_between(&random, 0, 3);
        int rows = (int)nf_random_between(&random, 1, 4 - row);
        nf_rect note = {tile.x + unit * (0.7F + (float)lane), tile.y + unit * (0.7F + (float)row),
                        unit * 0.8F, unit * ((float)rows - 0.2F)};
        nf_canvas_panel(ui->canvas, note, unit * 0.25F,
                        nf_mix(color, NF_INK, lane % 3 ? 0 : 0.55F));
    }
}

static nf_digits describe_tempo(const nf_summary *summary)
{
    nf_digits out = {"–"};
    if (round(summary->min_bpm) != round(summary->max_bpm)) {
        snprintf(out.text, sizeof out.text, "%.4g–%.4g", round(summary->min_bpm),
                 round(summary->max_bpm));
    } else if (summary->max_bpm > 0) {
        snprintf(out.text, sizeof out.text, "%.4g", round(summary->max_bpm));
    }
    return out;
}

static void draw_song_row(const nf_select *select, nf_ui *ui, nf_rect row, int index)
{
    const nf_catalog_song *song = &select->catalog->items[index];
    const nf_summary *summary =
        &song->charts.items[index == select->song ? select->chart : 0].summary;
    nf_row(ui, row, index == select->song, NF_SELECT_SONG, index);
    row = nf_rect_inset(row, 10, 10);
    draw_cover(ui, nf_cut_left(&row, row.h), song->title);
    row = nf_rect_inset(row, 12, 2);
    nf_rect facts = nf_cut_right(&row, 100);
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 26), NF_BODY_TEXT, song->title);
    nf_canvas_text(ui->canvas, row, NF_NOTE_TEXT, song->artist);
    nf_canvas_text(ui->canvas, nf_cut_top(&facts, 26), nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   nf_format_duration(summary->last_us).text);
    if (summary->max_bpm > 0) {
        nf_canvas_textf(ui->canvas, facts, nf_aligned(NF_LABEL_TEXT, NF_RIGHT), "%s BPM",
                        describe_tempo(summary).text);
    }
}

static void draw_list(const nf_select *select, nf_ui *ui, nf_rect view)
{
    const float scroll = nf_canvas_snap(ui->canvas, nf_glide_at(&select->scroll, ui->now_us));
    const int end =
        (int)NF_MIN(select->catalog->count, (size_t)((scroll + view.h) / NF_SONG_ROW_HEIGHT) + 1);
    nf_ui_clip(ui, &view);
    for (int i = (int)(scroll / NF_SONG_ROW_HEIGHT); i < end; i++) {
        draw_song_row(select, ui,
                      (nf_rect){view.x, view.y + NF_SONG_ROW_HEIGHT * (float)i - scroll, view.w,
                                NF_SONG_ROW_HEIGHT - 4},
                      i);
    }
    nf_ui_clip(ui, NULL);
    nf_scrollbar(ui, view, scroll, NF_SONG_ROW_HEIGHT * (float)select->catalog->count);
}

static nf_color level_color(double notes_per_second)
{
    const nf_color colors[] = {NF_GREEN, NF_CYAN, NF_GOLD, NF_ORANGE, NF_RED, NF_VIOLET};
    return colors[(size_t)fmin(notes_per_second / 2.5, 5)];
}

static void draw_chart_row(const nf_select *select, nf_ui *ui, nf_rect row, int index)
{
    const nf_catalog_chart *chart = &select->catalog->items[select->song].charts.items[index];
    const double density = nf_summary_notes_per_second(&chart->summary);
    nf_row(ui, row, index == select->chart, NF_SELECT_CHART, index);
    row = nf_rect_inset(row, 12, 0);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, 40), nf_in(NF_LABEL_TEXT, NF_INK_DIM), "%dK",
                    chart->keys);
    nf_canvas_textf(ui->canvas, nf_cut_right(&row, 104), nf_figures(NF_LABEL_TEXT, NF_RIGHT),
                    "%.1f notes/s", density);
    nf_rect meter = nf_rect_centred(nf_cut_right(&row, 90), 90, 6);
    nf_canvas_panel(ui->canvas, meter, 3, NF_WELL);
    meter.w *= (float)NF_CLAMP(density / 14, 0.07, 1);
    nf_canvas_panel(ui->canvas, meter, 3, level_color(density));
    nf_cut_right(&row, 12);
    nf_canvas_text(ui->canvas, row, NF_BODY_TEXT, *chart->difficulty ? chart->difficulty : "Chart");
}

static void draw_charts(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const int count = (int)select->catalog->items[select->song].charts.count;
    const int room = NF_MAX(1, (int)(area.h / CHART_ROW_HEIGHT));
    const int first = NF_MAX(0, NF_MIN(select->chart - room / 2, count - room));
    nf_scrollbar(ui, area, area.h * (float)first / (float)room,
                 area.h * (float)count / (float)room);
    for (int i = first; i < NF_MIN(count, first + room); i++) {
        draw_chart_row(select, ui, nf_rect_inset(nf_cut_top(&area, CHART_ROW_HEIGHT), 0, 1), i);
    }
}

static void draw_facts(nf_ui *ui, nf_rect area, const nf_summary *summary)
{
    const float width = area.w / 4;
    nf_stat(ui, nf_cut_left(&area, width * 0.9F), "Length",
            nf_format_duration(summary->last_us).text);
    nf_stat(ui, nf_cut_left(&area, width * 1.3F), "BPM", describe_tempo(summary).text);
    nf_stat(ui, nf_cut_left(&area, width), "Notes", nf_format_decimal(summary->notes, 0).text);
    nf_stat(ui, area, "Holds", nf_format_decimal(summary->long_notes, 0).text);
}

static void draw_details(const nf_select *select, nf_ui *ui, nf_rect card)
{
    const nf_catalog_song *song = &select->catalog->items[select->song];
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    card = nf_rect_inset(card, 26, 26);
    nf_rect top = nf_cut_top(&card, 96);
    draw_cover(ui, nf_cut_left(&top, top.h), song->title);
    nf_cut_left(&top, 20);
    nf_canvas_text(ui->canvas, nf_cut_top(&top, 44), NF_TITLE_TEXT, song->title);
    nf_canvas_text(ui->canvas, nf_cut_top(&top, 26), nf_in(NF_BODY_TEXT, NF_INK_DIM), song->artist);
    if (*song->author) {
        nf_canvas_textf(ui->canvas, top, NF_LABEL_TEXT, "Charted by %s", song->author);
    }
    nf_cut_top(&card, 22);
    draw_facts(ui, nf_cut_top(&card, 62), &song->charts.items[select->chart].summary);
    nf_rect buttons = nf_cut_bottom(&card, 52);
    nf_button(ui, nf_cut_right(&buttons, 150), (nf_hint){"F6", "Watch", SDLK_F6}, false);
    nf_cut_right(&buttons, 12);
    nf_button(ui, buttons, (nf_hint){"Enter", "Play", SDLK_RETURN}, true);
    nf_cut_bottom(&card, 12);
    draw_charts(select, ui, card);
}

static void draw_header(const nf_select *select, nf_ui *ui, nf_rect area)
{
    const double speed = select->app->settings.values[NF_SET_SPEED];
    const nf_color colors[] = {NF_INK, NF_CYAN, NF_PINK};
    area = nf_rect_inset(area, 0, 26);
    nf_rect logo = nf_cut_left(&area, 52);
    for (int i = 0; i < 3; i++) {
        nf_canvas_panel(ui->canvas,
                        (nf_rect){logo.x + 10 * (float)i, logo.y + 7 + 10 * (float)i, 19, 7}, 3,
                        colors[i]);
    }
    nf_canvas_text(ui->canvas, area, NF_TITLE_TEXT, "Notefall");
    nf_rect right = nf_cut_right(&area, 260);
    bool hot = nf_ui_zone(ui, right, NF_ACTION_KEY, SDLK_F2);
    nf_canvas_textf(ui->canvas, right,
                    nf_aligned(nf_in(NF_NOTE_TEXT, hot ? NF_INK : NF_INK_DIM), NF_RIGHT),
                    "Scroll speed %.2f · %.0f ms", speed, 1000 / speed);
}

void nf_select_draw(const void *state, nf_ui *ui)
{
    const nf_select *select = state;
    const nf_hint hints[] = {{"↑ ↓", "Song", 0},
                             {"← →", "Difficulty", 0},
                             {"F2", "Config", SDLK_F2},
                             {"F3 F4", "Speed", 0},
                             {"Esc", "Quit", SDLK_ESCAPE}};
    nf_rect page = nf_page(ui);
    draw_header(select, ui, nf_cut_top(&page, HEADER_HEIGHT));
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    if (select->catalog->count == 0) {
        nf_canvas_text(ui->canvas, page, nf_aligned(NF_BODY_TEXT, NF_CENTRE),
                       "No songs were found. Start Notefall with the path of a chart or a folder.");
        return;
    }
    nf_rect list = nf_select_list_area(ui);
    draw_list(select, ui, list);
    nf_cut_left(&page, list.w + NF_GAP + 4);
    draw_details(select, ui, page);
}
