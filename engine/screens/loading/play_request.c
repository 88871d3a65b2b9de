#include "screens/loading/play_request.h"

#include "chart/modifiers.h"
#include "chart/summary.h"
#include "files/asset_paths.h"
#include "files/ruleset_file.h"
#include "os/path.h"

#define PREVIEW_US (20 * NF_SECOND) // Of a song made of cues, which are costly to load.

// Makes ready the chart at `index` of the file, or frees it all if that is negative.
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
    nf_chart *chart = &loaded->file.song.items[index];
    char *folder = nf_path_folder(loaded->file.paths.items[index]);
    char *resolved = nf_path_resolve(folder);
    loaded->chart = chart;
    loaded->chart_path = nf_path_join(resolved, nf_path_name(loaded->file.paths.items[index]));
    loaded->request.path = loaded->path = nf_string_copy(request->path);
    loaded->request.chart = loaded->number = nf_string_printf("%d", index + 1);
    loaded->request.options.seed =
        chart->is_seeded || request->options.modifiers & NF_SHUFFLE ? request->options.seed : 0;
    nf_chart_modify(chart, request->options.modifiers, request->options.seed);
    nf_title_by_default(chart, loaded->chart_path);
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
    nf_sample_bank_release(loaded->bank);
    nf_image_destroy(loaded->background);
    nf_song_file_close(&loaded->file);
    free(loaded->path);
    free(loaded->number);
    free(loaded->chart_path);
    free(loaded->audio_path);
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

int nf_loaded_number(const nf_loaded_chart *loaded)
{
    return (int)(loaded->chart - loaded->file.song.items) + 1;
}

nf_track_spec nf_loaded_track(const nf_loaded_chart *loaded)
{
    return (nf_track_spec){.path = loaded->audio_path,
                           .rate = loaded->request.options.rate,
                           .keeps_pitch = loaded->request.keeps_pitch,
                           .mp3_start = loaded->chart->mp3_start,
                           .bank = loaded->bank,
                           .with_keysounds = true};
}

void nf_load_background(nf_loaded_chart *loaded, nf_problems *problems)
{
    nf_asset_paths *assets = nf_asset_paths_create(loaded->chart_path);
    char *path =
        nf_asset_paths_find(assets, nf_chart_text(loaded->chart, NF_BACKGROUND), NF_MEDIA_PICTURE);
    loaded->background = path ? nf_image_load(path, problems) : NULL;
    free(path);
    nf_asset_paths_destroy(assets);
}

// Loads the sounds of the cues between two times.
static void load_cues(nf_loaded_chart *loaded, nf_asset_paths *assets, int64_t from_us,
                      int64_t until_us, nf_progress *progress, nf_problems *problems)
{
    nf_chart part = *loaded->chart;
    while (part.cues.count > 0 && NF_LAST(part.cues).at.us > until_us) {
        part.cues.count--;
    }
    char **paths = nf_alloc(part.sounds.count, sizeof *paths);
    bool *sought = nf_alloc(part.sounds.count, sizeof *sought);
    const char *missing = NULL;
    size_t missing_count = 0;
    NF_EACH (const nf_cue, cue, part.cues) {
        if (cue->at.us >= from_us && !sought[cue->sound] && !progress->cancelled) {
            const char *name = part.sounds.items[cue->sound].file;
            sought[cue->sound] = true;
            paths[cue->sound] = nf_asset_paths_find(assets, name, NF_MEDIA_AUDIO);
            missing = missing || paths[cue->sound] ? missing : name;
            missing_count += !paths[cue->sound];
        }
    }
    if (missing) {
        nf_warn(problems, loaded->path,
                "the sound \"%s\" was not found, and will be silent (%zu in all)", missing,
                missing_count);
    }
    loaded->bank =
        nf_sample_bank_load(&(nf_sample_bank_spec){&part, paths, loaded->request.options.rate,
                                                   loaded->request.keeps_pitch, progress},
                            problems);
    nf_strings_free(&(nf_strings){paths, part.sounds.count, 0});
    free(sought);
}

bool nf_load_sound(nf_loaded_chart *loaded, bool for_preview, nf_progress *progress,
                   nf_problems *problems)
{
    const nf_chart *chart = loaded->chart;
    const char *music = nf_chart_text(chart, NF_AUDIO);
    nf_asset_paths *assets = nf_asset_paths_create(loaded->chart_path);
    loaded->audio_path =
        for_preview
            ? nf_asset_paths_find(assets, nf_chart_text(chart, NF_PREVIEW_AUDIO), NF_MEDIA_AUDIO)
            : NULL;
    if (!loaded->audio_path) {
        const int64_t at_us = chart->preview_us >= 0
                                  ? chart->preview_us
                                  : NF_MAX(nf_summarize(chart).last_us * 2 / 5, 0);
        loaded->preview_us = at_us;
        loaded->audio_path =
            *music || chart->cues.count == 0 ? nf_asset_paths_music(assets, music) : NULL;
        if (chart->cues.count > 0 && !for_preview) {
            load_cues(loaded, assets, -NF_FOREVER, NF_FOREVER, progress, problems);
        } else if (chart->cues.count > 0 && !loaded->audio_path) {
            load_cues(loaded, assets, at_us - PREVIEW_US / 2, at_us + PREVIEW_US, progress,
                      problems);
        }
    }
    nf_asset_paths_destroy(assets);
    if (loaded->audio_path || !*music) {
        return true;
    }
    // A keysounded map may name a music file that it never had.
    if (chart->cues.count > chart->notes.count / 2) {
        nf_warn(problems, loaded->path,
                "the audio file \"%s\" was not found; playing the keysounds alone", music);
        return true;
    }
    return nf_fail(
        problems, loaded->path,
        "the audio file \"%s\" was not found; its name is relative to the chart's folder", music);
}
