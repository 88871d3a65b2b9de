#include "gameplay/song_audio.h"

#include "chart/summary.h"
#include "files/asset_paths.h"
#include "gameplay/hit_sounds.h"

#include <stdlib.h>

#define PREVIEW_US (20 * NF_SECOND) // Of a song made of cues, which are costly to load.

typedef struct time_range {
    int64_t from_us, until_us;
} time_range;

// The path of each sound that `part` plays from `from_us` on, and NULL for the rest.
static nf_strings find_sounds(const nf_song_audio_spec *spec, const nf_chart *part, int64_t from_us,
                              nf_asset_paths *assets, const nf_progress *progress,
                              nf_problems *problems)
{
    char **paths = nf_alloc(part->sounds.count, sizeof *paths);
    bool *searched = nf_alloc(part->sounds.count, sizeof *searched);
    const char *first_missing = NULL;
    size_t missing_count = 0;
    NF_EACH (const nf_cue, cue, part->cues) {
        if (cue->at.us < from_us || searched[cue->sound] || progress->cancelled) {
            continue;
        }
        const char *name = part->sounds.items[cue->sound].file;
        searched[cue->sound] = true;
        paths[cue->sound] = nf_asset_paths_find(assets, name, NF_MEDIA_AUDIO);
        if (!paths[cue->sound] && missing_count++ == 0) {
            first_missing = name;
        }
    }
    if (first_missing) {
        nf_warn(problems, spec->name,
                "the sound \"%s\" was not found, and will be silent (%zu in all)", first_missing,
                missing_count);
    }
    free(searched);
    return (nf_strings){paths, part->sounds.count, part->sounds.count};
}

static nf_sample_bank *load_cues(const nf_song_audio_spec *spec, time_range range,
                                 nf_asset_paths *assets, nf_progress *progress,
                                 nf_problems *problems)
{
    nf_chart part = *spec->chart;
    while (part.cues.count > 0 && NF_LAST(part.cues).at.us > range.until_us) {
        part.cues.count--;
    }
    nf_strings paths = find_sounds(spec, &part, range.from_us, assets, progress, problems);
    nf_sample_bank *bank = nf_sample_bank_load(
        &(nf_sample_bank_spec){&part, paths.items, spec->rate, spec->keeps_pitch, progress, NULL},
        problems);
    nf_strings_free(&paths);
    return bank;
}

static void load_song(const nf_song_audio_spec *spec, nf_asset_paths *assets, nf_progress *progress,
                      nf_song_audio *out, nf_problems *problems)
{
    const nf_chart *chart = spec->chart;
    const char *music = nf_chart_text(chart, NF_AUDIO);
    out->preview_us = nf_preview_start_us(chart);
    // A keysounded chart that names no music has none, and a search would find one of its
    // keysounds.
    if (*music || chart->cues.count == 0) {
        out->music_path = nf_asset_paths_music(assets, music);
    }
    if (chart->cues.count == 0 || (spec->is_preview && out->music_path)) {
        return;
    }
    const time_range preview = {out->preview_us - PREVIEW_US / 2, out->preview_us + PREVIEW_US};
    const time_range whole = {-NF_FOREVER, NF_FOREVER};
    out->bank = load_cues(spec, spec->is_preview ? preview : whole, assets, progress, problems);
}

static bool report_missing_music(const nf_song_audio_spec *spec, nf_problems *problems)
{
    const char *music = nf_chart_text(spec->chart, NF_AUDIO);
    // A keysounded map may name a music file that it never had.
    if (spec->chart->cues.count > spec->chart->notes.count / 2) {
        nf_warn(problems, spec->name,
                "the audio file \"%s\" was not found; playing the keysounds alone", music);
        return true;
    }
    return nf_fail(
        problems, spec->name,
        "the audio file \"%s\" was not found; its name is relative to the chart's folder", music);
}

bool nf_song_audio_load(const nf_song_audio_spec *spec, nf_progress *progress, nf_song_audio *out,
                        nf_problems *problems)
{
    nf_asset_paths *assets = nf_asset_paths_create(spec->chart_path);
    *out = (nf_song_audio){0};
    if (spec->is_preview) {
        out->music_path = nf_asset_paths_find(assets, nf_chart_text(spec->chart, NF_PREVIEW_AUDIO),
                                              NF_MEDIA_AUDIO);
        out->is_preview_file = out->music_path != NULL;
    }
    if (!out->music_path) {
        load_song(spec, assets, progress, out, problems);
    }
    out->hit_sounds = spec->with_hit_sounds
                          ? nf_hit_sounds_load(spec->chart, assets, spec->skin, progress)
                          : NULL;
    if (!out->hit_sounds && spec->with_tick && !spec->is_preview) {
        out->hit_sounds = nf_hit_sounds_load_plain(spec->chart, spec->skin, progress);
        out->replaces_tick = out->hit_sounds != NULL;
    }
    nf_asset_paths_destroy(assets);
    out->index = out->music_path ? nf_seek_index_build(out->music_path, progress) : NULL;
    return out->music_path || !*nf_chart_text(spec->chart, NF_AUDIO) ||
           report_missing_music(spec, problems);
}

void nf_song_audio_free(nf_song_audio *audio)
{
    nf_sample_bank_release(audio->bank);
    nf_sample_bank_release(audio->hit_sounds);
    nf_seek_index_destroy(audio->index);
    free(audio->music_path);
    *audio = (nf_song_audio){0};
}

nf_track_spec nf_song_audio_track(const nf_song_audio *audio, const nf_song_audio_spec *spec)
{
    return (nf_track_spec){.path = audio->music_path,
                           .index = audio->index,
                           .rate = spec->rate,
                           .keeps_pitch = spec->keeps_pitch,
                           .mp3_start = spec->chart->mp3_start,
                           .bank = audio->bank,
                           .hit_sounds = audio->hit_sounds,
                           .replaces_tick = audio->replaces_tick,
                           .with_keysounds = true};
}
