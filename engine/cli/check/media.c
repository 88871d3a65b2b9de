// Checks the music, pictures and keysounds that a chart names.
#include "cli/check/check_context.h"

#include "audio/inspect.h"
#include "base/number.h"
#include "chart/lint.h"
#include "os/path.h"
#include "platform/gfx/image.h"
#include "video/decoder.h"

typedef struct name_use {
    const char *name;
    size_t chart;
} name_use;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const name_use *)a)->name, ((const name_use *)b)->name);
}

// For each chart, whether no earlier one names the same file. The caller frees them.
static bool *find_first_uses(const nf_song *song, nf_chart_field field)
{
    NF_ARRAY(name_use) all = {0};
    for (size_t i = 0; i < song->count; i++) {
        NF_PUSH(all, (name_use){nf_chart_text(&song->items[i], field), i});
    }
    NF_SORT(all, by_name);
    bool *is_first = nf_alloc(song->count, sizeof *is_first);
    NF_EACH (const name_use, next, all) {
        is_first[next->chart] = next == all.items || by_name(next - 1, next) != 0;
    }
    free(all.items);
    return is_first;
}

static void check_file_exists(nf_check_context *context, const char *kind, const char *what,
                              const char *name, nf_media media)
{
    char *path = nf_asset_paths_find(context->assets, name, media);
    if (!path && *name) {
        nf_check_warn_at_name(
            context, kind, name,
            nf_string_printf(
                "the %s \"%s\" was not found; its name is relative to the chart's folder", what,
                name));
    }
    free(path);
}

static void check_field(nf_check_context *context, nf_chart_field field,
                        void (*check)(nf_check_context *context, const char *name))
{
    bool *is_first_use = find_first_uses(&context->song, field);
    for (size_t i = 0; i < context->song.count; i++) {
        if (is_first_use[i]) {
            check(context, nf_chart_text(&context->song.items[i], field));
        }
    }
    free(is_first_use);
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Checks only the sounds that a cue plays, each once.
static void check_sounds(nf_check_context *context)
{
    NF_ARRAY(const char *) names = {0};
    NF_EACH (const nf_chart, chart, context->song) {
        NF_EACH (const nf_cue, cue, chart->cues) {
            NF_PUSH(names, chart->sounds.items[cue->sound].file);
        }
    }
    NF_SORT(names, alphabetically);
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0) {
            check_file_exists(context, "missing-sound", "sound", names.items[i], NF_MEDIA_AUDIO);
        }
    }
    free(names.items);
}

char *nf_check_find_music(const nf_check_context *context, const nf_chart *chart)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    return *name || chart->cues.count == 0 ? nf_asset_paths_music(context->assets, name) : NULL;
}

void nf_check_media_cache_free(nf_check_media_cache *cache)
{
    NF_EACH (nf_check_decoded, file, cache->files) {
        free(file->error);
    }
    free(cache->files.items);
    nf_string_map_free(&cache->places);
}

static nf_check_decoded decode(const char *path, nf_media media, nf_mp3_start mp3_start)
{
    nf_check_decoded decoded = {0};
    nf_problems problems = {0};
    SDL_Surface *image =
        media == NF_MEDIA_PICTURE ? nf_image_read_background(path, &problems) : NULL;
    if (media == NF_MEDIA_PICTURE ? !image
                                  : !nf_audio_inspect(path, mp3_start, &decoded.audio, &problems)) {
        decoded.error = nf_string_copy(nf_problems_worst(&problems)->message);
    }
    SDL_FreeSurface(image);
    nf_problems_clear(&problems);
    return decoded;
}

static nf_check_decoded decode_once(nf_check_media_cache *cache, const char *path, nf_media media,
                                    nf_mp3_start mp3_start)
{
    char *key = nf_string_printf("%d %d %s", (int)media, (int)mp3_start, path);
    if (nf_string_map_add(&cache->places, key, cache->files.count)) {
        NF_PUSH(cache->files, decode(path, media, mp3_start));
    }
    const size_t place = *nf_string_map_find(&cache->places, key);
    free(key);
    return cache->files.items[place];
}

static void check_background(nf_check_context *context, const char *name)
{
    char *path = nf_asset_paths_find(context->assets, name, NF_MEDIA_PICTURE);
    const char *error =
        path ? decode_once(&context->results->media, path, NF_MEDIA_PICTURE, NF_MP3_GAPLESS).error
             : NULL;
    if (error) {
        nf_check_warn_at_name(
            context, "bad-picture", name,
            nf_string_printf("the background \"%s\" will not be shown: %s", name, error));
    } else if (!path) {
        check_file_exists(context, "missing-file", "picture", name, NF_MEDIA_PICTURE);
    }
    free(path);
}

static void check_preview_file(nf_check_context *context, const char *name)
{
    check_file_exists(context, "missing-file", "preview", name, NF_MEDIA_AUDIO);
}

static void check_video(nf_check_context *context, const char *name)
{
    char *path = nf_asset_paths_find(context->assets, name, nf_media_of_layer_file(name));
    nf_problems problems = {0};
    const atomic_bool is_cancelled = false;
    if (!path) {
        check_file_exists(context, "missing-file", nf_is_picture_name(name) ? "picture" : "video",
                          name, nf_media_of_layer_file(name));
    } else if (!nf_is_picture_name(path)) {
        nf_video_decoder_close(nf_video_decoder_open(path, &is_cancelled, &problems));
    }
    if (nf_problems_worst(&problems)) {
        nf_check_warn_at_name(
            context, "bad-video", name,
            nf_string_printf("\"%s\": %s", name, nf_problems_worst(&problems)->message));
    }
    nf_problems_clear(&problems);
    free(path);
}

static void check_video_files(nf_check_context *context)
{
    nf_string_map seen = {0};
    NF_EACH (const nf_chart, chart, context->song) {
        NF_EACH (char *const, name, chart->video.files) {
            if (nf_string_map_add(&seen, *name, 0)) {
                check_video(context, *name);
            }
        }
    }
    nf_string_map_free(&seen);
}

static size_t find_preview_key(const nf_check_context *context)
{
    static const char *const keys[] = {"PreviewTime", "#SAMPLESTART", "\"preview\""};
    size_t place = NF_NO_OFFSET;
    for (size_t i = 0; i < NF_COUNT(keys) && place == NF_NO_OFFSET; i++) {
        place = nf_check_find_key(context, keys[i]);
    }
    return place;
}

// Song select plays a preview file from its start, so the time then does not matter.
static void check_preview_time(nf_check_context *context, const nf_chart *chart, int64_t music_us,
                               nf_string_map *reported)
{
    if (chart->preview_us < music_us) {
        return;
    }
    char *file = nf_asset_paths_find(context->assets, nf_chart_text(chart, NF_PREVIEW_AUDIO),
                                     NF_MEDIA_AUDIO);
    char *message = nf_string_printf(
        "the preview starts at %s, but the music ends at %s, so song select will be silent",
        nf_format_clock(chart->preview_us).text, nf_format_clock(music_us).text);
    if (!file && nf_string_map_add(reported, message, 0) &&
        nf_check_count_warning(context, "preview-past-music", NF_MAX_PER_KIND)) {
        nf_check_list_warning(context, "preview-past-music", find_preview_key(context), message);
    } else {
        free(message);
    }
    free(file);
}

static void warn_of_damage(nf_check_context *context, const char *name, nf_audio_damage damage)
{
    nf_text text = {0};
    nf_text_printf(&text, "\"%s\" is damaged from %s to %s", name,
                   nf_format_clock(damage.first_us).text,
                   nf_format_clock(damage.first_end_us).text);
    if (damage.count > 1) {
        nf_text_printf(&text, " and in %d more place%s, %s s in all", damage.count - 1,
                       damage.count == 2 ? "" : "s",
                       nf_format_decimal(nf_seconds(damage.total_us), 2).text);
    }
    nf_text_add(&text,
                damage.is_estimated
                    ? "; the file does not say how much is lost, so the rest may be out of time"
                    : "; that plays as silence, and the rest keeps its time");
    nf_check_warn_at_name(context, "damaged-audio", name, text.items);
}

// Returns the music's length, or NF_UNKNOWN_LENGTH.
static int64_t check_music(nf_check_context *context, const nf_chart *chart, bool is_first_use,
                           bool is_complete)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    char *path = nf_check_find_music(context, chart);
    const nf_check_decoded music =
        path ? decode_once(&context->results->media, path, NF_MEDIA_AUDIO, chart->mp3_start)
             : (nf_check_decoded){0};
    const nf_audio_info *info = path && !music.error ? &music.audio : NULL;
    if (is_first_use && info && info->damage.ends_early) {
        nf_check_warn_at_name(context, "damaged-audio", name,
                              nf_string_printf("\"%s\" is damaged or cut off at %s, and ends there",
                                               *name ? name : nf_path_name(path),
                                               nf_format_clock(info->duration_us).text));
    }
    if (is_first_use && info && info->damage.cut_part > 0) {
        nf_check_warn_at_name(context, "damaged-audio", name,
                              nf_string_printf("\"%s\" is several files joined, and part %d has "
                                               "lost its end, so what follows may come early",
                                               *name ? name : nf_path_name(path),
                                               info->damage.cut_part));
    }
    if (is_first_use && info && info->damage.count > 0) {
        warn_of_damage(context, *name ? name : nf_path_name(path), info->damage);
    } else if (is_first_use && music.error) {
        nf_check_warn_at_name(context, "bad-audio", name,
                              nf_string_printf("\"%s\" cannot be played: %s", name, music.error));
    } else if (is_first_use && !path && *name) {
        check_file_exists(context, "missing-audio", "audio file", name, NF_MEDIA_AUDIO);
    } else if (is_first_use && !path && is_complete && chart->cues.count == 0) {
        nf_check_warn(context, "missing-audio", NF_NO_OFFSET,
                      nf_string_copy("the chart names no audio file, so it will be silent"));
    }
    free(path);
    return info ? info->duration_us : NF_UNKNOWN_LENGTH;
}

int64_t *nf_check_media(nf_check_context *context, bool is_complete)
{
    int64_t *music_us = nf_alloc(context->song.count, sizeof *music_us);
    bool *is_first_use = find_first_uses(&context->song, NF_AUDIO);
    nf_string_map late_previews = {0};
    for (size_t i = 0; i < context->song.count; i++) {
        const nf_chart *chart = &context->song.items[i];
        const int64_t length_us = check_music(context, chart, is_first_use[i], is_complete);
        check_preview_time(context, chart, length_us, &late_previews);
        // A song that is mostly keysounds goes on without its music file.
        music_us[i] = chart->cues.count > chart->notes.count / 2 ? NF_UNKNOWN_LENGTH : length_us;
    }
    nf_string_map_free(&late_previews);
    free(is_first_use);
    check_field(context, NF_BACKGROUND, check_background);
    check_field(context, NF_PREVIEW_AUDIO, check_preview_file);
    check_video_files(context);
    check_sounds(context);
    return music_us;
}
