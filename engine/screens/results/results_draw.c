// Lays out the results screen, and draws its heading, notices and hints.
#include "screens/results/results.h"

#include "chart/summary.h"
#include "screens/results/rating_change.h"
#include "ui/widgets.h"

#define HEADING_HEIGHT 128.0F

// The art, with the score under it.
static nf_rect left_column(const nf_ui *ui)
{
    nf_rect page = nf_page(ui);
    nf_cut_bottom(&page, 68);
    return nf_cut_left(&page, fmaxf(390, page.w * 0.4F));
}

nf_rect nf_results_art_area(const nf_ui *ui)
{
    const nf_rect column = left_column(ui);
    return (nf_rect){0, 0, column.x + column.w + 2 * NF_GAP, column.h - NF_SCORE_CARD_HEIGHT + 44};
}

static void add_detail(nf_ui *ui, nf_rect *line, nf_color color, const char *text)
{
    if (*text) {
        nf_cut_left(
            line, 16 + nf_canvas_text(ui->canvas, *line, nf_with_color(NF_NOTE_TEXT, color), text));
    }
}

static void draw_details(const nf_results *screen, nf_ui *ui, nf_rect line)
{
    const nf_play *play = &screen->play;
    const nf_play_options *options = &play->options;
    char text[96];
    add_detail(ui, &line, NF_GOLD, screen->judged_as ? "Judged again" : "");
    add_detail(ui, &line, NF_GOLD, screen->loaded->request.autoplay ? "Autoplay" : "");
    if (screen->player) {
        snprintf(text, sizeof text, "Played by %s", screen->player);
        add_detail(ui, &line, NF_GOLD, text);
    }
    if (nf_play_gauge(play)) {
        const int empty = play->score.empty_presses;
        snprintf(text, sizeof text, "Gauge %d%% · %d empty poor%s",
                 nf_score_life_percent(&play->score, &options->rules), empty,
                 empty == 1 ? "" : "s");
        add_detail(ui, &line, NF_TEXT_DIM, text);
    }
    add_detail(
        ui, &line, NF_TEXT,
        nf_describe_play_options(options->rules.name, options->rate, options->modifiers).text);
}

static void draw_heading(const nf_results *screen, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = screen->play.chart;
    const char *difficulty = nf_chart_text(chart, NF_DIFFICULTY);
    const nf_profile *profile = nf_score_service_profile(nf_app_scores(screen->app));
    nf_cut_top(&area, 24);
    draw_details(screen, ui, nf_rect_inset(nf_cut_bottom(&area, 40), 0, 6));
    if (screen->play_id && profile->latest.id == screen->play_id) {
        nf_draw_rating_change(profile, ui, nf_cut_right(&area, NF_RATING_CHANGE_WIDTH));
    }
    nf_style title = NF_TITLE_TEXT;
    title.size = nf_canvas_text_width(ui->canvas, title, nf_chart_text(chart, NF_TITLE)) > area.w
                     ? 22
                     : title.size;
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 40), title, nf_chart_text(chart, NF_TITLE));
    nf_cut_left(&area, 16 + nf_canvas_textf(ui->canvas, area,
                                            nf_with_color(NF_NOTE_TEXT, ui->accent), "%s%s%s",
                                            nf_lanes_label(chart->keys, chart->scratch_lanes).text,
                                            *difficulty ? " · " : "", difficulty));
    const char *artist = nf_chart_text(chart, NF_ARTIST);
    const bool has_room =
        area.w > fminf(120, nf_canvas_text_width(ui->canvas, NF_NOTE_TEXT, artist));
    add_detail(ui, &area, NF_TEXT_DIM, has_room ? artist : "");
}

static void draw_dropouts(const nf_results *screen, nf_ui *ui, nf_rect row)
{
    const int frames = nf_results_next_buffer(screen);
    nf_canvas_panel(ui->canvas, row, NF_SMALL_RADIUS, NF_SHADE);
    row = nf_rect_inset(row, 16, 0);
    if (frames > 0 || nf_results_is_low_latency(screen)) {
        char label[48];
        snprintf(label, sizeof label,
                 nf_results_is_low_latency(screen) ? "Turn off low latency"
                                                   : "Raise the buffer to %d",
                 frames);
        const nf_hint hint = NF_HINT(RESULTS_BUFFER, label);
        nf_hint_draw(ui, nf_cut_right(&row, nf_hint_width(ui, hint)), hint);
    }
    nf_canvas_textf(ui->canvas, row, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                    "The sound dropped out %d time%s during this play.", screen->dropouts,
                    screen->dropouts == 1 ? "" : "s");
}

static void draw_unsaved(nf_ui *ui, nf_rect row)
{
    nf_canvas_panel(ui->canvas, row, NF_SMALL_RADIUS, NF_SHADE);
    nf_canvas_text(ui->canvas, nf_rect_inset(row, 16, 0), nf_with_color(NF_NOTE_TEXT, NF_RED),
                   "Your latest play is not saved. If the disk is full, free some room before you "
                   "quit, and it will be saved.");
}

static void draw_occasion(const nf_results *screen, nf_ui *ui, nf_rect art)
{
    const nf_short_text words = nf_results_occasion(screen);
    const int64_t from_us = screen->opened_us + NF_REVEAL_US * 3 / 4;
    const float shown = nf_ui_ease(ui, from_us, 300 * NF_MS);
    const nf_style style = {24, NF_BOLD, nf_faded(NF_BACKDROP, shown), NF_CENTRE, false};
    if (!*words.text) {
        return;
    }
    const float width = nf_canvas_text_width(ui->canvas, style, words.text) + 44;
    const nf_rect badge = {art.x - 40 * (1 - shown), art.y + art.h - 62, width, 46};
    if (!ui->reduce_motion) {
        nf_confetti_draw(ui, art.x + width / 2, badge.y + badge.h / 2, ui->now_us - from_us);
    }
    nf_canvas_panel(ui->canvas, badge, badge.h / 2, nf_faded(NF_GOLD, shown));
    nf_canvas_text(ui->canvas, badge, style, words.text);
}

static void draw_graphs(const nf_results *screen, nf_ui *ui, nf_rect area)
{
    const float shown = nf_ui_ease(ui, screen->opened_us, NF_REVEAL_US);
    nf_draw_histogram(&screen->graphs, ui, nf_cut_top(&area, (area.h - 110) * 0.42F), shown,
                      screen->suggested_ms);
    nf_cut_top(&area, NF_GAP / 2);
    nf_draw_lanes(&screen->graphs, ui, nf_cut_top(&area, 110));
    nf_cut_top(&area, NF_GAP / 2);
    nf_draw_timeline(&screen->graphs, ui, area, shown);
}

void nf_results_draw(const void *state, nf_ui *ui)
{
    const nf_results *screen = state;
    const nf_hint hints[] = {
        NF_HINT(CONFIRM, screen->is_match ? "To the room" : "Continue"),
        NF_HINT(RESULTS_WATCH, "Watch"),
        NF_HINT(RESULTS_EXPORT, "Export"),
        NF_HINT(RESULTS_VIDEO, "Video"),
        {NF_ACTION_LEFT, "Other rules", NF_ACTION_RIGHT, .clicks_second = true},
        NF_HINT(CONFIG, "Config"),
        NF_HINT(PLAY_RESTART, screen->player ? "Race it" : "Play again")};
    nf_rect page = nf_page(ui);
    nf_rect column = left_column(ui);
    nf_footer(ui, &page, hints,
              NF_COUNT(hints) - (screen->is_match || screen->loaded->request.course_life > 0));
    if (screen->has_unsaved_play ||
        screen->dropouts > 0) { // There is room for only one of the two.
        nf_cut_top(&page, 12);
        if (screen->has_unsaved_play) {
            draw_unsaved(ui, nf_cut_top(&page, 40));
        } else {
            draw_dropouts(screen, ui, nf_cut_top(&page, 40));
        }
        nf_cut_top(&page, -14); // The heading starts with a margin of its own.
    }
    nf_results_draw_score(screen, ui, nf_cut_bottom(&column, NF_SCORE_CARD_HEIGHT));
    nf_cut_left(&page, column.w + NF_GAP);
    draw_heading(screen, ui, nf_cut_top(&page, HEADING_HEIGHT));
    draw_graphs(screen, ui, page);
    nf_results_draw_ranks(screen, ui, column);
    draw_occasion(screen, ui, column);
    nf_error_banner_draw(&screen->reloader.error_banner, ui);
}
