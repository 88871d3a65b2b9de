#include "screens/results/results_screen.h"

#include "os/clock.h"
#include "screens/config/config_screen.h"
#include "screens/play/loading_screen.h"
#include "screens/results/graphs.h"
#include "ui/widgets.h"

#define REVEAL_US (450 * NF_MS)

typedef struct results_screen {
    nf_app *app;
    nf_loaded *loaded;
    nf_play play;
    nf_graphs graphs;
    int64_t opened_us;
} results_screen;

static void on_event(void *state, const nf_event *event)
{
    results_screen *screen = state;
    nf_app *app = screen->app;
    bool grave = event->type == NF_EVENT_KEY_DOWN && event->scancode == SDL_SCANCODE_GRAVE;
    if (nf_event_is_press(event, SDLK_RETURN) || nf_event_is_press(event, SDLK_ESCAPE)) {
        nf_mixer_stop(app->mixer, 200 * NF_MS);
        nf_app_leave(app);
    } else if (nf_event_is_press(event, SDLK_F5) || grave) {
        // Read afresh, so that an author hears the edit that was just saved.
        nf_app_replace(app, nf_loading_screen(app, &screen->loaded->request, NULL));
    } else if (nf_event_is_press(event, SDLK_F2)) {
        nf_app_push(app, nf_config_screen(app, screen->play.chart));
    }
}

static nf_pace update(void *state, int64_t wall_us)
{
    const results_screen *screen = state;
    return wall_us - screen->opened_us < REVEAL_US ? NF_MOVING : NF_STILL;
}

static void draw_heading(const results_screen *screen, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = screen->play.chart;
    const char *difficulty = nf_chart_text(chart, NF_DIFFICULTY);
    nf_cut_top(&area, 26);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 40), NF_TITLE_TEXT,
                   nf_chart_text(chart, NF_TITLE));
    area = nf_cut_top(&area, 24);
    nf_cut_left(&area, 18 + nf_canvas_textf(
                                ui->canvas, area,
                                nf_in(NF_NOTE_TEXT, nf_song_color(nf_chart_text(chart, NF_TITLE))),
                                "%s%s%d keys", difficulty, *difficulty ? " · " : "", chart->keys));
    if (screen->play.terms.rate != 1) {
        nf_cut_left(&area, 18 + nf_canvas_textf(ui->canvas, area, NF_NOTE_TEXT, "Rate %g×",
                                                screen->play.terms.rate));
    }
    if (strcmp(screen->play.terms.rules.name, "standard") != 0) {
        nf_cut_left(&area, 18 + nf_canvas_textf(ui->canvas, area, NF_NOTE_TEXT, "%s rules",
                                                screen->play.terms.rules.name));
    }
    if (screen->loaded->request.autoplay) {
        nf_cut_left(
            &area, 18 + nf_canvas_text(ui->canvas, area, nf_in(NF_NOTE_TEXT, NF_GOLD), "Autoplay"));
    }
    nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT, nf_chart_text(chart, NF_ARTIST));
}

static nf_color letter_color(const char *letter)
{
    const nf_color colors[] = {NF_GREEN, NF_EARLY, NF_VIOLET, NF_RED};
    return *letter >= 'A' && *letter <= 'D' ? colors[*letter - 'A'] : NF_GOLD;
}

static void draw_counts(const nf_play *play, nf_ui *ui, nf_rect area, float shown)
{
    const nf_ruleset *rules = &play->terms.rules;
    const float height = fminf(40, area.h / (float)rules->grade_count);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_rect row = nf_cut_top(&area, height);
        nf_color color = nf_grade_color(rules, grade);
        int count = play->score.counts[grade];
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 100), nf_in(NF_BODY_TEXT, color),
                       nf_grade_label(rules, grade).text);
        nf_canvas_textf(ui->canvas, nf_cut_right(&row, count > 99999 ? 90 : 62),
                        nf_figures(NF_BODY_TEXT, NF_RIGHT), "%d", count);
        nf_meter(ui, nf_rect_centred(row, row.w, 8),
                 shown * (float)count / (float)NF_MAX(play->score.judgements, 1), color);
    }
}

static void draw_figures(const nf_score *score, nf_ui *ui, nf_rect area)
{
    const float width = area.w / 3;
    char text[32];
    snprintf(text, sizeof text, "%d", score->max_combo);
    nf_stat(ui, nf_cut_left(&area, width), "Best combo", text);
    snprintf(text, sizeof text, "%+.1f ms", round(score->mean_ms * 10) / 10 + 0.0);
    nf_stat(ui, nf_cut_left(&area, width + 6), "Mean error", score->hits ? text : "–");
    snprintf(text, sizeof text, "%.1f ms", nf_score_stddev_ms(score));
    nf_stat(ui, area, "Deviation", score->hits ? text : "–");
}

static void draw_score(const nf_play *play, nf_ui *ui, nf_rect card, float shown)
{
    const char *letter = nf_score_letter(&play->score, &play->terms.rules);
    const nf_color color = letter_color(letter);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    card = nf_rect_inset(card, 26, 22);
    nf_rect top = nf_cut_top(&card, 150);
    nf_canvas_soft(ui->canvas, NF_SHAPE_GLOW, nf_rect_centred(top, 300, 190),
                   nf_faded(color, 0.2F * shown));
    nf_canvas_text(ui->canvas, top,
                   (nf_style){124, NF_BOLD, nf_faded(color, shown), NF_CENTRE, false}, letter);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 44),
                   (nf_style){38, NF_BOLD, NF_INK, NF_CENTRE, false},
                   nf_format_accuracy(nf_play_accuracy(play)).text);
    bool full_combo = play->score.judgements > 0 && play->score.max_combo == play->score.judgements;
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 28),
                   nf_aligned(nf_in(NF_NOTE_TEXT, full_combo ? NF_GOLD : NF_INK_FAINT), NF_CENTRE),
                   full_combo ? "Full combo" : "Accuracy");
    draw_figures(&play->score, ui, nf_cut_bottom(&card, 46));
    draw_counts(play, ui, nf_rect_inset(card, 0, 12), shown);
}

static void draw(const void *state, nf_ui *ui)
{
    const results_screen *screen = state;
    const nf_hint hints[] = {{"Enter", "Continue", SDLK_RETURN},
                             {"F5", "Play again", SDLK_F5},
                             {"F2", "Config", SDLK_F2}};
    const float shown = nf_ease(ui->now_us - screen->opened_us, REVEAL_US);
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    draw_heading(screen, ui, nf_cut_top(&page, 108));
    draw_score(&screen->play, ui, nf_cut_left(&page, 380), shown);
    nf_cut_left(&page, NF_GAP);
    nf_draw_histogram(&screen->graphs, ui, nf_cut_top(&page, (page.h - NF_GAP) * 0.46F), shown);
    nf_cut_top(&page, NF_GAP);
    nf_draw_timeline(&screen->graphs, ui, page, shown);
}

static void close_screen(void *state)
{
    results_screen *screen = state;
    nf_play_free(&screen->play);
    nf_loaded_free(screen->loaded);
    free(screen);
}

nf_screen nf_results_screen(nf_app *app, nf_loaded *loaded, nf_play *finished)
{
    static const nf_screen_type type = {on_event, update, draw, close_screen};
    results_screen *screen = NF_NEW(results_screen);
    *screen = (results_screen){app, loaded, *finished, .opened_us = nf_wall_us()};
    *finished = (nf_play){0};
    nf_graphs_prepare(&screen->graphs, &screen->play);
    return (nf_screen){&type, screen};
}
