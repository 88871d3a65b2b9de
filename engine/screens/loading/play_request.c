#include "screens/loading/play_request.h"

#include "chart/modifiers.h"
#include "files/ruleset_file.h"
#include "os/path.h"

void nf_play_request_follow(nf_play_request *request, const nf_settings *settings)
{
    memcpy(request->skin, settings->skin, sizeof request->skin);
    request->keeps_pitch = settings->values[NF_SET_KEEP_PITCH];
    request->with_hit_sounds = settings->values[NF_SET_MAP_HIT_SOUNDS];
    request->with_video = settings->values[NF_SET_VIDEO];
}

// Prepares the file's chart at `index`. If that is negative, frees `loaded` and fails.
static nf_loaded_chart *prepare(nf_loaded_chart *loaded, int index, const nf_play_request *request,
                                nf_problems *problems)
{
    loaded->request = *request;
    loaded->request.ruleset = NULL;
    if (index < 0 || (request->ruleset &&
                      !nf_ruleset_load(request->ruleset, loaded->file.song.items[index].osu_od,
                                       &loaded->request.options.rules, problems))) {
        nf_loaded_free(loaded);
        return NULL;
    }
    if (request->course_life > 0) {
        nf_course_carry_life(&loaded->request.options.rules, request->course_life);
    }
    nf_chart *chart = &loaded->file.song.items[index];
    char *folder = nf_path_folder(loaded->file.paths.items[index]);
    char *resolved = nf_path_resolve(folder);
    loaded->chart = chart;
    loaded->chart_path = nf_path_join(resolved, nf_path_name(loaded->file.paths.items[index]));
    loaded->request.path = loaded->path = nf_string_copy(request->path);
    loaded->request.chart = loaded->number = nf_string_printf("%d", index + 1);
    loaded->request.options.seed =
        nf_seed_if_used(chart, request->options.modifiers, request->options.seed);
    nf_title_by_default(chart, loaded->chart_path);
    if (request->options.modifiers & NF_NOTE_MODIFIERS) {
        loaded->unmodified = nf_chart_copy(chart);
    }
    nf_chart_modify(chart, request->options.modifiers, request->options.seed);
    free(resolved);
    free(folder);
    return loaded;
}

nf_loaded_chart *nf_load_chart(const nf_play_request *request, nf_problems *problems)
{
    nf_loaded_chart *loaded = NF_NEW(nf_loaded_chart);
    int index = nf_song_file_open(request->path, (nf_read_options){.seed = request->options.seed},
                                  &loaded->file, problems)
                    ? nf_song_choose(&loaded->file.song, request->path, request->chart, problems)
                    : -1;
    return prepare(loaded, index, request, problems);
}

nf_loaded_chart *nf_load_chart_of(const nf_play_request *request, nf_song_file file, int index,
                                  nf_problems *problems)
{
    nf_loaded_chart *loaded = NF_NEW(nf_loaded_chart);
    loaded->file = file;
    return prepare(loaded, index, request, problems);
}

nf_loaded_chart *nf_load_chart_copy(const nf_play_request *request, const nf_chart *chart,
                                    nf_problems *problems)
{
    nf_loaded_chart *loaded = NF_NEW(nf_loaded_chart);
    NF_PUSH(loaded->file.song, nf_chart_copy(chart));
    NF_PUSH(loaded->file.paths, nf_string_copy(request->path));
    return prepare(loaded, 0, request, problems);
}

void nf_loaded_free(nf_loaded_chart *loaded)
{
    if (!loaded) {
        return;
    }
    nf_song_audio_free(&loaded->audio);
    nf_background_media_free(&loaded->media);
    nf_song_file_close(&loaded->file);
    free(loaded->path);
    free(loaded->number);
    free(loaded->chart_path);
    nf_chart_free(&loaded->unmodified);
    free(loaded);
}

nf_loaded_chart *nf_loaded_if_playable(nf_loaded_chart *loaded, nf_problems *problems)
{
    if (loaded && loaded->chart->notes.count == 0) {
        nf_fail(problems, loaded->path, "this chart has no notes to play");
        nf_loaded_free(loaded);
        return NULL;
    }
    return loaded;
}

const nf_chart *nf_loaded_unmodified(const nf_loaded_chart *loaded)
{
    return loaded->unmodified.keys > 0 ? &loaded->unmodified : loaded->chart;
}

int nf_loaded_number(const nf_loaded_chart *loaded)
{
    return (int)(loaded->chart - loaded->file.song.items) + 1;
}

static nf_song_audio_spec audio_spec(const nf_loaded_chart *loaded, bool for_preview)
{
    return (nf_song_audio_spec){.chart = loaded->chart,
                                .chart_path = loaded->chart_path,
                                .name = loaded->path,
                                .rate = loaded->request.options.rate,
                                .keeps_pitch = loaded->request.keeps_pitch,
                                .is_preview = for_preview,
                                .with_hit_sounds = loaded->request.with_hit_sounds,
                                .with_tick = loaded->request.options.modifiers & NF_HIT_SOUNDS,
                                .skin = *loaded->request.skin ? loaded->request.skin : NULL};
}

nf_track_spec nf_loaded_track(const nf_loaded_chart *loaded)
{
    const nf_song_audio_spec spec = audio_spec(loaded, false);
    return nf_song_audio_track(&loaded->audio, &spec);
}

void nf_load_background(nf_loaded_chart *loaded, const nf_progress *progress, nf_problems *problems)
{
    loaded->media = nf_background_media_load(loaded->chart, loaded->chart_path,
                                             loaded->request.with_video, progress, problems);
}

bool nf_load_sound(nf_loaded_chart *loaded, bool for_preview, nf_progress *progress,
                   nf_problems *problems)
{
    const nf_song_audio_spec spec = audio_spec(loaded, for_preview);
    return nf_song_audio_load(&spec, progress, &loaded->audio, problems);
}
