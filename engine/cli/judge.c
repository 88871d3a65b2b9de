#include "cli/command.h"

#include "base/number.h"
#include "formats/osu_replay/osu_replay.h"
#include "formats/replay/replay.h"
#include "judge/figures.h"
#include "judge/lamp.h"
#include "os/file.h"
#include "os/path.h"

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

static bool print_play(const nf_arguments *arguments, const nf_loaded_chart *loaded,
                       const nf_inputs *inputs, int chart_number, nf_problems *problems)
{
    nf_play play = nf_play_replay(loaded->chart, &loaded->request.options, inputs);
    const bool ok = nf_print(arguments->text[NF_OPT_JSON] ? nf_report_write(&play, chart_number)
                                                          : as_text(&play),
                             problems);
    nf_play_free(&play);
    return ok;
}

static bool judge(const nf_arguments *arguments, const nf_replay *replay, nf_problems *problems)
{
    nf_play_request request = nf_arguments_request(arguments, replay->options);
    request.chart = request.chart ? request.chart : replay->chart;
    request.ruleset = request.ruleset ? request.ruleset : replay->ruleset;
    nf_loaded_chart *loaded = nf_load_chart(&request, problems);
    const bool ok =
        loaded && nf_replay_fits(replay, loaded->chart, problems) &&
        print_play(arguments, loaded, &replay->inputs, nf_loaded_number(loaded), problems);
    nf_loaded_free(loaded);
    return ok;
}

static bool has_md5(const char *path, const nf_md5 *md5)
{
    nf_text bytes = {0};
    const bool same = nf_file_read(path, NF_MAX_CHART_MIB, &bytes, NULL) &&
                      strcmp(nf_md5_of(bytes.items, bytes.count).hex, md5->hex) == 0;
    free(bytes.items);
    return same;
}

// Unless --chart says otherwise, an archive's chart is the one that the replay names. -1 for none.
static int choose_osu_chart(const nf_arguments *arguments, const nf_song_file *file,
                            const nf_osu_replay *replay, nf_problems *problems)
{
    const char *choice = arguments->text[NF_OPT_CHART];
    for (size_t i = 0; !choice && i < file->paths.count; i++) {
        if (has_md5(file->paths.items[i], &replay->chart_md5)) {
            return (int)i;
        }
    }
    const int index = nf_song_choose(&file->song, arguments->operands[0], choice, problems);
    if (index >= 0 && !has_md5(file->paths.items[index], &replay->chart_md5)) {
        nf_warn(problems, replay->file,
                "this was played on a chart with another MD5 (%s), so the result may differ",
                replay->chart_md5.hex);
    }
    return index;
}

static bool judge_osu_chart(const nf_arguments *arguments, const nf_osu_replay *replay,
                            const nf_song *song, int index, nf_problems *problems)
{
    nf_play_options options;
    if (!nf_osu_replay_options(replay, &song->items[index], &options, problems)) {
        return false;
    }
    const nf_play_request request = nf_arguments_request(arguments, options);
    nf_loaded_chart *loaded = nf_load_chart_copy(&request, &song->items[index], problems);
    nf_inputs inputs = nf_osu_replay_inputs(replay, &song->items[index]);
    const bool ok = loaded && print_play(arguments, loaded, &inputs, index + 1, problems);
    free(inputs.items);
    nf_loaded_free(loaded);
    return ok;
}

static bool judge_osu(const nf_arguments *arguments, const nf_osu_replay *replay,
                      nf_problems *problems)
{
    nf_song_file file = {0};
    const nf_read_options how = {.seed = arguments->seed};
    const int index = nf_song_file_open(arguments->operands[0], how, &file, problems)
                          ? choose_osu_chart(arguments, &file, replay, problems)
                          : -1;
    const bool ok = index >= 0 && judge_osu_chart(arguments, replay, &file.song, index, problems);
    nf_song_file_close(&file);
    return ok;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_INPUTS];
    nf_text bytes = {0};
    nf_replay replay = {0};
    nf_osu_replay osu = {0};
    bool ok;
    if (nf_equal_nocase(nf_path_extension(path), "osr")) {
        ok = nf_file_read(path, NF_MAX_OSU_REPLAY_MIB, &bytes, problems) &&
             nf_osu_replay_read(path, &bytes, &osu, problems) &&
             judge_osu(arguments, &osu, problems);
    } else {
        ok = nf_file_read(path, NF_MAX_REPORT_MIB, &bytes, problems) &&
             nf_replay_read(path, &bytes, &replay, problems) && judge(arguments, &replay, problems);
    }
    nf_osu_replay_free(&osu);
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
    .summary = "Grades recorded input, or an osu! replay, against a chart.",
    .run = run,
};
