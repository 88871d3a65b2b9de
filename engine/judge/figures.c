#include "judge/figures.h"

#include "judge/osu_score.h"

#define EPSILON 1e-9 // So that a play exactly on a threshold reaches it.

static const nf_letter etterna_grades[] = {{"AAAAA", 99.9935}, {"AAAA", 99.955}, {"AAA", 99.7},
                                           {"AA", 93},         {"A", 80},        {"B", 70},
                                           {"C", 60},          {"D", -INFINITY}};

// In ninths of the best EX score.
static const nf_letter dj_levels[] = {{"AAA", 8}, {"AA", 7}, {"A", 6}, {"B", 5},
                                      {"C", 4},   {"D", 3},  {"E", 2}, {"F", -INFINITY}};

static void append(nf_short_text *out, const char *text)
{
    memcpy(out->text + strlen(out->text), text, strlen(text) + 1);
}

// Shown as "1,234,567". It is never negative.
static nf_figure integer(const char *key, const char *label, int value)
{
    nf_figure figure = {key, label, NF_FIGURE_INTEGER, value, {""}};
    const nf_short_text digits = nf_format_decimal(value, 0);
    const size_t count = strcspn(digits.text, ".");
    for (size_t i = 0; i < count; i++) {
        append(&figure.shown, i > 0 && (count - i) % 3 == 0 ? "," : "");
        append(&figure.shown, (const char[]){digits.text[i], '\0'});
    }
    return figure;
}

// Of the count of `grade` to that of the next.
static nf_figure ratio(const char *key, const char *label, const nf_score *score, int grade)
{
    nf_figure figure = {key, label, NF_FIGURE_DECIMAL, NAN, {""}};
    if (score->counts[grade + 1] == 0) {
        append(&figure.shown, score->counts[grade] ? "∞" : "–");
        return figure;
    }
    figure.value = (double)score->counts[grade] / score->counts[grade + 1];
    figure.shown = nf_format_decimal(figure.value, 1);
    append(&figure.shown, ":1");
    return figure;
}

static nf_figure level(const char *key, const char *label, const nf_letter *levels, double reached)
{
    nf_figure figure = {key, label, NF_FIGURE_WORD, NAN, {""}};
    while (reached + EPSILON < levels->from) {
        levels++;
    }
    append(&figure.shown, levels->name);
    return figure;
}

static nf_figures osu_figures(const nf_play *play)
{
    const int total = nf_judge_is_finished(play->judge) ? 0 : play->expected_judgements;
    const int score = nf_osu_score(&play->score, &play->options.rules, total);
    return (nf_figures){
        2, {integer("score", "Score", score), ratio("ratio", "Ratio", &play->score, 0)}};
}

static nf_figures etterna_figures(const nf_play *play)
{
    return (nf_figures){3,
                        {level("grade", "Grade", etterna_grades, nf_play_accuracy(play)),
                         ratio("ma_ratio", "MA", &play->score, 0),
                         ratio("pa_ratio", "PA", &play->score, 1)}};
}

// Simply Love's, a percentage cut to hundredths.
static nf_figures itg_figures(const nf_score *score)
{
    const double points = 0.5 * score->ex_hits + 3.0 * score->counts[0] + 2.0 * score->counts[1] +
                          score->counts[2] + score->kept - score->mines;
    const double possible = 3.5 * score->judgements + score->kept + score->dropped;
    const double percent =
        possible > 0 ? floor(fmax(points, 0) / possible * 10000 + EPSILON) / 100 : 100;
    return (nf_figures){
        1, {{"ex_percent", "EX score", NF_FIGURE_DECIMAL, percent, nf_format_accuracy(percent)}}};
}

static nf_figures bms_figures(const nf_score *score)
{
    const int ex_score = 2 * score->counts[0] + score->counts[1];
    const double ninths = score->judgements ? 9.0 * ex_score / (2.0 * score->judgements) : 9;
    return (nf_figures){2,
                        {integer("ex_score", "EX score", ex_score),
                         level("dj_level", "DJ level", dj_levels, ninths)}};
}

nf_figures nf_play_figures(const nf_play *play)
{
    switch (play->options.rules.figures) {
    case NF_FIGURES_OSU:
    case NF_FIGURES_OSU_V1:
    case NF_FIGURES_OSU_V2:
        return osu_figures(play);
    case NF_FIGURES_ETTERNA:
        return etterna_figures(play);
    case NF_FIGURES_ITG:
        return itg_figures(&play->score);
    case NF_FIGURES_QUAVER:
        return (nf_figures){1, {ratio("ratio", "Ratio", &play->score, 0)}};
    case NF_FIGURES_BMS:
        return bms_figures(&play->score);
    case NF_FIGURES_NONE:
        break;
    }
    return (nf_figures){0};
}
