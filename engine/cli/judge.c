#include "cli/command.h"

#include "base/number.h"
#include "formats/replay/replay.h"
#include "os/file.h"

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
    nf_text_printf(&out, "Mean error %+.2f ms (late is positive), deviation %.2f ms\n",
                   score->mean_ms, nf_score_stddev_ms(score));
    return out;
}

static bool judge(const nf_arguments *arguments, const nf_replay *replay, nf_problems *problems)
{
    nf_play_request request = nf_arguments_request(arguments, replay->options);
    request.chart = request.chart ? request.chart : replay->chart;
    request.ruleset = request.ruleset ? request.ruleset : replay->ruleset;
    nf_loaded_chart *loaded = nf_load_chart(&request, problems);
    bool ok = loaded && nf_replay_fits(replay, loaded->chart, problems);
    if (ok) {
        nf_play play = nf_play_replay(loaded->chart, &loaded->request.options, &replay->inputs);
        ok =
            nf_print(arguments->text[NF_OPT_JSON] ? nf_report_write(&play, nf_loaded_number(loaded))
                                                  : as_text(&play),
                     problems);
        nf_play_free(&play);
    }
    nf_loaded_free(loaded);
    return ok;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_INPUTS];
    nf_text bytes = {0};
    nf_replay replay = {0};
    bool ok = nf_file_read(path, NF_MAX_REPORT_MIB, &bytes, problems) &&
              nf_replay_read(path, &bytes, &replay, problems) &&
              judge(arguments, &replay, problems);
    nf_replay_free(&replay);
    free(bytes.items);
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
    .summary = "Grades recorded input against a chart.",
    .run = run,
};
