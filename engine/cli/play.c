#include "cli/command.h"

#include "files/ruleset_file.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/play_flow.h"

// Better to hear of it now than after playing the whole song.
static bool check_report_path(const char *path, nf_problems *problems)
{
    char *folder = nf_path_folder(path);
    bool possible =
        nf_file_stat(folder).kind == NF_FILE_FOLDER && nf_file_stat(path).kind != NF_FILE_FOLDER;
    free(folder);
    return possible ||
           nf_fail(problems, path, "cannot write it: name a file in a folder that exists");
}

// Takes `loaded`. Unless a flag has named the rules, they are those of the app's settings.
static nf_screen first_screen(nf_app *app, const nf_play_request *request, nf_loaded_chart *loaded)
{
    if (!request->ruleset &&
        !nf_ruleset_load(nf_app_settings(app)->ruleset, loaded->chart->osu_od,
                         &loaded->request.options.rules, nf_app_problems(app))) {
        nf_loaded_free(loaded);
        return (nf_screen){0};
    }
    return nf_loading_screen(app, request, loaded);
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_play_options options = nf_play_options_default();
    options.seed = nf_new_seed(nf_wall_us());
    const nf_play_request request = nf_arguments_request(arguments, options);
    if (!nf_arguments_protect_input(arguments, NF_OPT_REPORT, problems) ||
        (request.report_path && !check_report_path(request.report_path, problems))) {
        return false;
    }
    nf_loaded_chart *loaded = nf_load_chart(&request, problems);
    nf_app_options overrides = {.speed = arguments->number[NF_OPT_SPEED],
                                .fps = (int)arguments->number[NF_OPT_FPS]};
    nf_app *app = loaded ? nf_app_open(overrides, problems) : NULL;
    if (!app) {
        nf_loaded_free(loaded);
        return false;
    }
    return nf_app_run(app, first_screen(app, &request, loaded));
}

const nf_command nf_play_command = {
    .name = "play",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(CHART) | NF_OPT(SPEED) | NF_OPT(FPS) | NF_OPT(RATE) | NF_OPT(RULESET) |
                NF_OPT(START) | NF_OPT(SEED) | NF_OPT(MODIFIERS) | NF_OPT(AUTOPLAY) |
                NF_OPT(REPORT),
    .summary = "Plays a chart at once.",
    .run = run,
};
