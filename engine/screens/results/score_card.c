// Draws the results' letter, accuracy, counts and figures.
#include "screens/results/results.h"

#include "judge/figures.h"
#include "ui/widgets.h"

#define LETTER_WIDTH 150.0F

static void draw_counts(const nf_play *play, nf_ui *ui, nf_rect area, float shown)
{
    const nf_ruleset *rules = &play->options.rules;
    const float height = fminf(46, area.h / (float)rules->grade_count);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_rect row = nf_cut_top(&area, height);
        nf_color color = nf_grade_color(rules, grade);
        int count = play->score.counts[grade];
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 100), nf_with_color(NF_BODY_TEXT, color),
                       nf_grade_label(rules, grade).text);
        nf_canvas_textf(ui->canvas, nf_cut_right(&row, count > 99999 ? 90 : 62),
                        nf_tabular(NF_BODY_TEXT, NF_RIGHT), "%ld", lroundf(shown * (float)count));
        nf_meter(ui, nf_rect_centred(row, row.w, 8),
                 shown * (float)count / (float)NF_MAX(play->score.judgements, 1), color);
    }
}

// In the columns of draw_timing, which is under it.
static void draw_figures(const nf_figures *figures, nf_ui *ui, nf_rect area)
{
    const float width = area.w / NF_MAX_FIGURES;
    for (int i = 0; i < figures->count; i++) {
        nf_stat(ui, nf_cut_left(&area, width + (i == 1 ? 6 : 0)), figures->items[i].label,
                figures->items[i].shown.text);
    }
}

static void draw_timing(const nf_score *score, nf_ui *ui, nf_rect area)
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

static bool is_new_best(const nf_score_card *score)
{
    return !nf_play_has_failed(score->play) && nf_play_accuracy(score->play) > score->best_before;
}

// A play that has been judged again has no best to be compared with.
static nf_score_card card_of(const nf_results *screen)
{
    return (nf_score_card){&screen->play, screen->judged_as ? NAN : screen->best_before,
                           screen->opened_us};
}

nf_short_text nf_results_occasion(const nf_results *screen)
{
    const bool is_own = screen->is_fresh && !screen->judged_as && !screen->loaded->request.autoplay;
    const nf_score_card score = card_of(screen);
    const bool is_best = is_own && is_new_best(&score);
    const bool is_full_combo = is_own && nf_score_is_full_combo(&screen->play.score);
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%s%s%s", is_full_combo ? "FULL COMBO" : "",
             is_full_combo && is_best ? "  ·  " : "", is_best ? "NEW BEST" : "");
    return out;
}

static void draw_verdict(const nf_score_card *score, nf_ui *ui, nf_rect area)
{
    const nf_short_text best = nf_format_accuracy(score->best_before);
    if (nf_play_has_failed(score->play)) {
        nf_canvas_text(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_RED),
                       "Failed: the life gauge ran out");
    } else if (is_new_best(score)) {
        nf_canvas_textf(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                        "New best, up from %s", best.text);
    } else if (!isnan(score->best_before)) {
        nf_canvas_textf(ui->canvas, area, NF_NOTE_TEXT, "Your best is %s", best.text);
    }
}

static void draw_lamp(const nf_play *play, nf_ui *ui, nf_rect row)
{
    const nf_lamp lamp = nf_play_lamp(play);
    if (lamp != NF_LAMP_NONE) {
        nf_draw_lamp(ui, nf_rect_centred(nf_cut_left(&row, 6), 6, 18), lamp);
        nf_cut_left(&row, 9);
        nf_canvas_text(ui->canvas, row, nf_with_color(NF_HEADING_TEXT, nf_lamp_color(lamp)),
                       nf_lamp_label(lamp));
    }
}

// It lands as the count ends.
static void draw_letter(const nf_score_card *score, nf_ui *ui, nf_rect area)
{
    const char *letter = nf_play_letter(score->play);
    const float shown = nf_ui_ease(ui, score->opened_us + NF_REVEAL_US / 2, NF_REVEAL_US / 2);
    nf_style style = {124, NF_BOLD, nf_faded(nf_letter_color(letter), shown), NF_CENTRE, false};
    style.size = floorf(style.size *
                        fminf(1, (area.w - 16) / nf_canvas_text_width(ui->canvas, style, letter)));
    nf_canvas_glow(ui->canvas, nf_rect_centred(area, 240, 200), nf_faded(style.color, 0.25F));
    area.y -= 30 * (1 - shown);
    nf_canvas_text(ui->canvas, area, style, letter);
}

void nf_score_card_draw(const nf_score_card *score, nf_ui *ui, nf_rect card)
{
    const nf_play *play = score->play;
    const float shown = nf_ui_ease(ui, score->opened_us, NF_REVEAL_US);
    const nf_figures figures = nf_play_figures(play);
    nf_rect top = nf_cut_top(&card, 112);
    draw_letter(score, ui, nf_cut_left(&top, LETTER_WIDTH));
    nf_cut_left(&top, 10);
    nf_cut_top(&top, 6);
    nf_canvas_text(
        ui->canvas, nf_cut_top(&top, 52),
        (nf_style){nf_play_accuracy(play) < 0 ? 38 : 46, NF_BOLD, NF_TEXT, NF_LEFT, true},
        nf_format_accuracy(shown * nf_play_accuracy(play)).text);
    draw_lamp(play, ui, nf_cut_top(&top, 28));
    draw_verdict(score, ui, top);
    nf_cut_top(&card, 8);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 24, 14);
    draw_timing(&play->score, ui, nf_cut_bottom(&card, 46));
    if (figures.count > 0) {
        draw_figures(&figures, ui, nf_cut_bottom(&card, 50));
    }
    nf_cut_bottom(&card, 8);
    draw_counts(play, ui, card, shown);
}

void nf_results_draw_score(const nf_results *screen, nf_ui *ui, nf_rect card)
{
    const nf_score_card score = card_of(screen);
    nf_score_card_draw(&score, ui, card);
}
