#include "screens/results/replay_file.h"

#include "formats/replay/replay.h"
#include "os/file.h"
#include "screens/play_flow.h"

// The library knows a chart with random parts only as one seed draws it, so that goes by its names.
static const nf_catalog_chart *find_chart(const nf_catalog *catalog, const nf_replay *replay)
{
    const int index = nf_catalog_find_chart(
        catalog, replay->chart_hash ? strtoull(replay->chart_hash, NULL, 16) : 0);
    if (index >= 0) {
        return &catalog->charts.items[index];
    }
    NF_EACH (const nf_catalog_chart, chart, catalog->charts) {
        if (replay->options.seed && replay->title && strcmp(chart->title, replay->title) == 0 &&
            strcmp(chart->difficulty, replay->difficulty ? replay->difficulty : "") == 0) {
            return chart;
        }
    }
    return NULL;
}

static nf_screen open_replay(nf_app *app, const char *path, const nf_replay *replay)
{
    nf_problems *problems = nf_app_problems(app);
    const nf_catalog_chart *chart = find_chart(nf_app_library(app)->catalog, replay);
    if (!chart) {
        nf_fail(problems, path, "this is a replay of %s%s%s%s, which is not in the library",
                replay->title ? replay->title : "a chart", replay->difficulty ? " [" : "",
                replay->difficulty ? replay->difficulty : "", replay->difficulty ? "]" : "");
        return (nf_screen){0};
    }
    const nf_short_text number = nf_format_decimal(chart->number, 0);
    const nf_play_request request = {chart->path, number.text, replay->options,
                                     .ruleset = replay->ruleset};
    nf_loaded_chart *loaded = nf_load_chart(&request, problems);
    if (!loaded || !nf_replay_fits(replay, loaded->chart, problems)) {
        nf_loaded_free(loaded);
        return (nf_screen){0};
    }
    nf_app_select_song(app, loaded->chart_path, nf_chart_text(loaded->chart, NF_TITLE));
    nf_play play = nf_play_replay(loaded->chart, &loaded->request.options, &replay->inputs);
    return nf_results_screen(
        app, loaded, &play,
        (nf_results_context){.best_before = NAN,
                             .player = replay->player ? replay->player : "a guest"});
}

nf_screen nf_replay_file_screen(nf_app *app, const char *path)
{
    nf_text bytes = {0};
    nf_replay replay = {0};
    nf_screen screen = {0};
    if (nf_file_read(path, NF_MAX_REPORT_MIB, &bytes, nf_app_problems(app)) &&
        nf_replay_read(path, &bytes, &replay, nf_app_problems(app))) {
        screen = open_replay(app, path, &replay);
    }
    nf_replay_free(&replay);
    free(bytes.items);
    return screen;
}
