#include "cli/recording.h"

#include "formats/osu_replay/osu_replay.h"
#include "formats/replay/replay.h"
#include "judge/autoplay.h"
#include "os/file.h"
#include "os/path.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static bool load_autoplay(const nf_arguments *arguments, nf_recording *out, nf_problems *problems)
{
    const nf_play_request request = nf_arguments_request(arguments, nf_play_options_default());
    out->loaded = nf_load_chart(&request, problems);
    if (!out->loaded) {
        return false;
    }
    out->inputs = nf_autoplay(out->loaded->chart, &out->loaded->request.options);
    return true;
}

// Takes the replay's inputs.
static bool load_replay(const nf_arguments *arguments, nf_replay *replay, nf_recording *out,
                        nf_problems *problems)
{
    nf_play_request request = nf_arguments_request(arguments, replay->options);
    request.chart = request.chart ? request.chart : replay->chart;
    request.ruleset = request.ruleset ? request.ruleset : replay->ruleset;
    out->loaded = nf_load_chart(&request, problems);
    if (!out->loaded || !nf_replay_fits(replay, out->loaded->chart, problems)) {
        return false;
    }
    out->inputs = replay->inputs;
    replay->inputs = (nf_inputs){0};
    return true;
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

static bool load_osu_replay(const nf_arguments *arguments, const nf_osu_replay *replay,
                            nf_recording *out, nf_problems *problems)
{
    nf_song_file file = {0};
    const nf_read_options how = {.seed = arguments->seed};
    const int index = nf_song_file_open(arguments->operands[0], how, &file, problems)
                          ? choose_osu_chart(arguments, &file, replay, problems)
                          : -1;
    nf_play_options options;
    if (index < 0 || !nf_osu_replay_options(replay, &file.song.items[index], &options, problems)) {
        nf_song_file_close(&file);
        return false;
    }
    const nf_play_request request = nf_arguments_request(arguments, options);
    out->inputs = nf_osu_replay_inputs(replay, &file.song.items[index]);
    out->loaded = nf_load_chart_of(&request, file, index, problems);
    return out->loaded != NULL;
}

bool nf_recording_load(const nf_arguments *arguments, nf_recording *out, nf_problems *problems)
{
    const char *path = arguments->text[NF_OPT_INPUTS];
    nf_text bytes = {0};
    nf_replay replay = {0};
    nf_osu_replay osu = {0};
    bool ok;
    *out = (nf_recording){0};
    if (!path) {
        ok = load_autoplay(arguments, out, problems);
    } else if (nf_equal_nocase(nf_path_extension(path), "osr")) {
        ok = nf_file_read(path, NF_MAX_OSU_REPLAY_MIB, &bytes, problems) &&
             nf_osu_replay_read(path, &bytes, &osu, problems) &&
             load_osu_replay(arguments, &osu, out, problems);
    } else {
        ok = nf_file_read(path, NF_MAX_REPORT_MIB, &bytes, problems) &&
             nf_replay_read(path, &bytes, &replay, problems) &&
             load_replay(arguments, &replay, out, problems);
    }
    nf_osu_replay_free(&osu);
    nf_replay_free(&replay);
    free(bytes.items);
    return ok;
}

void nf_recording_free(nf_recording *recording)
{
    nf_loaded_free(recording->loaded);
    free(recording->inputs.items);
}

nf_play_renderer_spec nf_recording_picture(const nf_recording *recording,
                                           const nf_arguments *arguments,
                                           const nf_settings *settings)
{
    return (nf_play_renderer_spec){.loaded = recording->loaded,
                                   .inputs = &recording->inputs,
                                   .settings = settings,
                                   .skin = arguments->text[NF_OPT_SKIN],
                                   .w = arguments->width ? arguments->width : DEFAULT_WIDTH,
                                   .h = arguments->height ? arguments->height : DEFAULT_HEIGHT};
}
