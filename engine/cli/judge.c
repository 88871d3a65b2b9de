#include "cli/recording.h"

#include "base/number.h"
#include "formats/replay/replay.h"
#include "judge/figures.h"
#include "judge/lamp.h"

static nf_text as_text(const nf_play *play)
{
    const nf_score *score = &play->score;
    nf_text out = {0};
    nf_text_printf(&out, "%s, grade %s, best combo %d\n",
                   nf_format_accuracy(nf_play_accuracy(play)).text, nf_play_letter(play),
                   score->max_combo);
    for (int grade = 0; grade < play->options.rules.grade_count; grade++) {
        nf_text_printf(&out, "%7d ", score->counts[grade]);
        nf_text_add_printable(&out, play->options.rules.grades[grade].name);
        nf_text_add(&out, "\n");
    }
    if (play->options.rules.empty_press.early_us > 0) {
        nf_text_printf(&out, "%7d empty poor\n", score->empty_presses);
    }
    const nf_figures figures = nf_play_figures(play);
    for (int i = 0; i < figures.count; i++) {
        nf_text_printf(&out, "%s %s%s", figures.items[i].label, figures.items[i].shown.text,
                       i + 1 < figures.count ? ", " : "\n");
    }
    if (nf_play_gauge(play)) {
        nf_text_printf(&out, "Lamp: %s, with the %s gauge at %d%%\n",
                       nf_lamp_names[nf_play_lamp(play)], nf_play_gauge(play)->name,
                       nf_score_life_percent(score, &play->options.rules));
    }
    nf_text_printf(&out, "Mean error %+.2f ms (late is positive), deviation %.2f ms\n",
                   score->mean_ms, nf_score_stddev_ms(score));
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_recording recording;
    bool ok = nf_recording_load(arguments, &recording, problems);
    if (ok) {
        const nf_loaded_chart *loaded = recording.loaded;
        nf_play play = nf_play_replay(loaded->chart, &loaded->request.options, &recording.inputs);
        ok =
            nf_print(arguments->text[NF_OPT_JSON] ? nf_report_write(&play, nf_loaded_number(loaded))
                                                  : as_text(&play),
                     problems);
        nf_play_free(&play);
    }
    nf_recording_free(&recording);
    return ok;
}

const nf_command nf_judge_command = {
    .name = "judge",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(INPUTS),
    .optional = NF_OPT(CHART) | NF_OPT(RULESET) | NF_OPT(RATE) | NF_OPT(SEED) | NF_OPT(MODIFIERS) |
                NF_OPT(JSON),
    .summary = "Grades recorded input, or an osu! replay, against a chart.",
    .run = run,
};
