#include "ui/hud.h"

#include "base/number.h"
#include "judge/figures.h"
#include "ui/number_font.h"

#define ROW 24.0F
#define HEADLINE 34.0F
#define HEADLINE_GAP 14.0F
#define HEADLINE_DIGIT_HEIGHT 25.0F
#define FIGURES_GAP 12.0F
#define OPTIONS_HEIGHT 110.0F
#define WIDEST_ACCURACY "100.00%"
#define WIDEST_POINTS "8888888"

#define ACCURACY_TEXT ((nf_style){30, NF_BOLD, NF_TEXT, NF_LEFT, true})
#define COUNT_TEXT nf_tabular(NF_NOTE_TEXT, NF_RIGHT)

// ---- The song

static const char *title_of(const nf_stage *stage)
{
    return nf_chart_text(stage->scene.play->chart, NF_TITLE);
}

void nf_hud_draw_progress(nf_canvas *canvas, nf_rect *area, const nf_stage *stage)
{
    const int64_t length_us = NF_MAX(stage->summary->last_us, 1);
    const int64_t done_us = NF_CLAMP(stage->scene.now_us, 0, length_us);
    const double rate = stage->scene.play->options.rate;
    nf_rect bar = nf_cut_top(area, 4);
    nf_canvas_fill(canvas, bar, NF_RAISED);
    bar.w *= (float)done_us / (float)length_us;
    nf_canvas_fill(canvas, bar, nf_song_color(title_of(stage)));
    nf_rect times = nf_cut_top(area, 32);
    nf_canvas_text(canvas, times, nf_tabular(NF_LABEL_TEXT, NF_LEFT),
                   nf_describe_time(done_us, rate).text);
    nf_canvas_text(canvas, times, nf_tabular(NF_LABEL_TEXT, NF_RIGHT),
                   nf_describe_time(length_us, rate).text);
}

static nf_long_text options_of(const nf_stage *stage)
{
    const nf_play_options *options = &stage->scene.play->options;
    return nf_describe_play_options(options->rules.name, options->rate, options->modifiers);
}

float nf_hud_song_height(nf_canvas *canvas, const nf_stage *stage, float width)
{
    const int rows =
        (*nf_chart_text(stage->scene.play->chart, NF_DIFFICULTY) != '\0') + (stage->player != NULL);
    return 104 + ROW * (float)rows +
           nf_canvas_paragraph(canvas, (nf_rect){0, 0, width, OPTIONS_HEIGHT},
                               nf_with_color(NF_NOTE_TEXT, (nf_color){0}), options_of(stage).text);
}

void nf_hud_draw_song(nf_ui *ui, nf_rect area, const nf_stage *stage)
{
    nf_canvas *canvas = ui->canvas;
    const nf_play *play = stage->scene.play;
    const char *difficulty = nf_chart_text(play->chart, NF_DIFFICULTY);
    nf_canvas_text(canvas, nf_cut_top(&area, 30), NF_HEADING_TEXT, title_of(stage));
    nf_canvas_text(canvas, nf_cut_top(&area, 22), NF_NOTE_TEXT,
                   nf_chart_text(play->chart, NF_ARTIST));
    nf_cut_top(&area, 16);
    nf_hud_draw_progress(canvas, &area, stage);
    if (*difficulty) {
        nf_canvas_text(canvas, nf_cut_top(&area, ROW),
                       nf_with_color(NF_NOTE_TEXT, nf_song_color(title_of(stage))), difficulty);
    }
    if (stage->player) {
        nf_canvas_text(canvas, nf_cut_top(&area, ROW), nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                       stage->player);
    }
    nf_canvas_paragraph(canvas, nf_cut_top(&area, OPTIONS_HEIGHT), NF_NOTE_TEXT,
                        options_of(stage).text);
}

void nf_hud_preload_song(nf_ui *ui)
{
    nf_canvas_preload_text(ui->canvas, nf_tabular(NF_LABEL_TEXT, NF_LEFT), "0123456789:00-1");
}

// ---- The score

// The skin's digits, at a size at which `widest` fits. The scale is 0 if it has none that show.
static nf_number_style score_font(const nf_skin *skin, const char *widest, float width)
{
    nf_number_style font = {skin, NF_SCORE_FONT, 1, .is_tabular = true};
    const float height = nf_number_height(font);
    font.scale = height < 2
                     ? 0
                     : fminf(HEADLINE_DIGIT_HEIGHT / height, width / nf_number_width(font, widest));
    return font;
}

static nf_figures figures_of(const nf_stage *stage)
{
    return stage->is_crowded ? (nf_figures){0} : nf_play_figures(stage->scene.play);
}

// Whether the first figure is the ruleset's points, and goes on top in the skin's digits.
static bool leads_with_points(const nf_skin *skin, const nf_figures *figures)
{
    return figures->count > 0 && strcmp(figures->items[0].key, "score") == 0 &&
           score_font(skin, WIDEST_POINTS, NF_SCORE_WIDTH).scale > 0;
}

static bool counts_empty_presses(const nf_ruleset *rules)
{
    return rules->empty_press.early_us > 0;
}

float nf_hud_score_height(const nf_skin *skin, const nf_stage *stage)
{
    const nf_ruleset *rules = &stage->scene.play->options.rules;
    const nf_figures figures = figures_of(stage);
    const int rows = rules->grade_count + counts_empty_presses(rules) + figures.count;
    return HEADLINE + HEADLINE_GAP + ROW * (float)rows + (figures.count ? FIGURES_GAP : 0) +
           (leads_with_points(skin, &figures) ? HEADLINE - ROW : 0);
}

static void draw_headline(nf_ui *ui, nf_rect row, const char *widest, const char *text)
{
    const nf_number_style font = score_font(ui->skin, widest, row.w);
    if (font.scale > 0) {
        nf_number_draw(ui->canvas, font, row.x + row.w - nf_number_width(font, text),
                       row.y + row.h / 2, text, 1);
    } else {
        nf_canvas_text(ui->canvas, row, ACCURACY_TEXT, text);
    }
}

static void draw_count(nf_canvas *canvas, nf_rect row, const char *label, nf_color color, int count)
{
    nf_canvas_text(canvas, row, nf_with_color(NF_NOTE_TEXT, count ? color : NF_TEXT_FAINT), label);
    nf_canvas_textf(canvas, row, nf_with_color(COUNT_TEXT, count ? NF_TEXT : NF_TEXT_FAINT), "%d",
                    count);
}

void nf_hud_draw_score(nf_ui *ui, nf_rect area, const nf_stage *stage)
{
    const nf_play *play = stage->scene.play;
    const nf_ruleset *rules = &play->options.rules;
    const nf_figures figures = figures_of(stage);
    const bool has_points = leads_with_points(ui->skin, &figures);
    if (has_points) {
        draw_headline(ui, nf_cut_top(&area, HEADLINE), WIDEST_POINTS, figures.items[0].shown.text);
    }
    draw_headline(ui, nf_cut_top(&area, HEADLINE), WIDEST_ACCURACY,
                  nf_format_accuracy(nf_play_accuracy(play)).text);
    nf_cut_top(&area, HEADLINE_GAP);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        draw_count(ui->canvas, nf_cut_top(&area, ROW), nf_grade_label(rules, grade).text,
                   nf_color_mix(nf_grade_color(rules, grade), NF_TEXT_DIM, 0.3F),
                   play->score.counts[grade]);
    }
    if (counts_empty_presses(rules)) {
        draw_count(ui->canvas, nf_cut_top(&area, ROW), "Empty poor", NF_TEXT_DIM,
                   play->score.empty_presses);
    }
    nf_cut_top(&area, FIGURES_GAP);
    for (int i = has_points; i < figures.count; i++) {
        const nf_rect row = nf_cut_top(&area, ROW);
        nf_canvas_text(ui->canvas, row, NF_NOTE_TEXT, figures.items[i].label);
        nf_canvas_text(ui->canvas, row, nf_with_color(COUNT_TEXT, NF_TEXT),
                       figures.items[i].shown.text);
    }
}

void nf_hud_preload_score(nf_ui *ui, float width)
{
    nf_canvas_preload_text(ui->canvas, ACCURACY_TEXT, "0123456789:00.0%-1");
    nf_canvas_preload_text(ui->canvas, COUNT_TEXT, NF_FIGURE_CHARACTERS "-1");
    nf_number_draw(ui->canvas, score_font(ui->skin, WIDEST_ACCURACY, width), 0, 0,
                   NF_NUMBER_CHARACTERS, 0);
    nf_number_draw(ui->canvas, score_font(ui->skin, WIDEST_POINTS, width), 0, 0,
                   NF_NUMBER_CHARACTERS, 0);
}

// ---- The pacemaker

void nf_hud_draw_pacemaker(nf_ui *ui, nf_rect area, const char *rival, double lead)
{
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 18), NF_LABEL_TEXT, "Against %s", rival);
    nf_canvas_textf(
        ui->canvas, nf_cut_top(&area, 28),
        nf_tabular(nf_with_color(NF_HEADING_TEXT, lead < 0 ? NF_RED : NF_GREEN), NF_LEFT),
        "%+.2f%%", lead);
}
