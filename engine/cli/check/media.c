// The music, pictures and keysounds that a chart names.
#include "cli/check/check_context.h"

#include "audio/duration.h"
#include "chart/lint.h"

// The model keeps no place for a file's name, so this looks for where it stands as a whole value.
static size_t place_of_name(const nf_check_context *p, const char *name)
{
    const char *text = p->source.text.items;
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        if (at > text && strchr("\"':=, \t", at[-1]) && strchr("\"';,\r\n", at[strlen(name)])) {
            return (size_t)(at - text);
        }
    }
    return NF_NOWHERE;
}

typedef struct naming {
    const char *name;
    size_t chart;
} naming;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const naming *)a)->name, ((const naming *)b)->name);
}

// For each chart, whether no earlier one names the same file. The caller frees them.
static bool *first_to_name(const nf_song *song, nf_chart_field field)
{
    NF_ARRAY(naming) all = {0};
    for (size_t i = 0; i < song->count; i++) {
        NF_PUSH(all, (naming){nf_chart_text(&song->items[i], field), i});
    }
    NF_SORT(all, by_name);
    bool *is_first = nf_alloc(song->count, sizeof *is_first);
    NF_EACH (const naming, next, all) {
        is_first[next->chart] = next == all.items || by_name(next - 1, next) != 0;
    }
    free(all.items);
    return is_first;
}

static void look_for(nf_check_context *p, const char *kind, const char *what, const char *name,
                     nf_media media)
{
    char *path = nf_asset_paths_find(p->assets, name, media);
    if (!path && *name && nf_check_count_warning(p, kind, NF_MAX_ALIKE)) {
        nf_check_list_warning(
            p, kind, place_of_name(p, name),
            nf_string_printf(
                "the %s \"%s\" was not found; its name is relative to the chart's folder", what,
                name));
    }
    free(path);
}

static void check_field(nf_check_context *p, nf_chart_field field, const char *what, nf_media media)
{
    bool *is_news = first_to_name(&p->song, field);
    for (size_t i = 0; i < p->song.count; i++) {
        if (is_news[i]) {
            look_for(p, "missing-file", what, nf_chart_text(&p->song.items[i], field), media);
        }
    }
    free(is_news);
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Only those that a cue plays, and each once.
static void check_sounds(nf_check_context *p)
{
    NF_ARRAY(const char *) names = {0};
    NF_EACH (const nf_chart, chart, p->song) {
        NF_EACH (const nf_cue, cue, chart->cues) {
            NF_PUSH(names, chart->sounds.items[cue->sound].file);
        }
    }
    NF_SORT(names, alphabetically);
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0) {
            look_for(p, "missing-sound", "sound", names.items[i], NF_MEDIA_AUDIO);
        }
    }
    free(names.items);
}

char *nf_check_find_music(const nf_check_context *p, const nf_chart *chart)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    return *name || chart->cues.count == 0 ? nf_asset_paths_music(p->assets, name) : NULL;
}

static int64_t length_of(nf_check_results *check, const char *path, nf_mp3_start mp3_start,
                         nf_problems *problems)
{
    if (check->last_music.path && strcmp(check->last_music.path, path) == 0 &&
        check->last_music.mp3_start == mp3_start) {
        return check->last_music.length_us;
    }
    if (!nf_audio_duration(path, mp3_start, &check->last_music.length_us, problems)) {
        return NF_UNKNOWN_LENGTH;
    }
    free(check->last_music.path);
    check->last_music.path = nf_string_copy(path);
    check->last_music.mp3_start = mp3_start;
    return check->last_music.length_us;
}

// Returns the music's length, or NF_UNKNOWN_LENGTH.
static int64_t check_music(nf_check_context *p, const nf_chart *chart, bool is_news, bool is_whole)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    char *path = nf_check_find_music(p, chart);
    nf_problems said = {0};
    const int64_t length_us =
        path ? length_of(p->check, path, chart->mp3_start, &said) : NF_UNKNOWN_LENGTH;
    if (is_news && said.list.count > 0) {
        nf_check_warn(p, "bad-audio", place_of_name(p, name),
                      nf_string_printf("\"%s\" cannot be played: %s", name,
                                       nf_problems_worst(&said)->message));
    } else if (is_news && !path && *name) {
        look_for(p, "missing-audio", "audio file", name, NF_MEDIA_AUDIO);
    } else if (is_news && !path && is_whole && chart->cues.count == 0) {
        nf_check_warn(p, "missing-audio", NF_NOWHERE,
                      nf_string_copy("the chart names no audio file, so it will be silent"));
    }
    nf_problems_clear(&said);
    free(path);
    // A song that is mostly keysounds goes on without its music file.
    return chart->cues.count > chart->notes.count / 2 ? NF_UNKNOWN_LENGTH : length_us;
}

int64_t *nf_check_media(nf_check_context *p, bool is_whole)
{
    int64_t *music_us = nf_alloc(p->song.count, sizeof *music_us);
    bool *is_news = first_to_name(&p->song, NF_AUDIO);
    for (size_t i = 0; i < p->song.count; i++) {
        music_us[i] = check_music(p, &p->song.items[i], is_news[i], is_whole);
    }
    free(is_news);
    check_field(p, NF_BACKGROUND, "picture", NF_MEDIA_PICTURE);
    check_field(p, NF_PREVIEW_AUDIO, "preview", NF_MEDIA_AUDIO);
    check_sounds(p);
    return music_us;
}
