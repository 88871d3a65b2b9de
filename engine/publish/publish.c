#include "publish/publish.h"

#include "audio/encoder.h"
#include "audio/mp3_start.h"
#include "chart/summary.h"
#include "formats/common/export.h"
#include "os/file.h"
#include "os/path.h"
#include "publish/convert.h"
#include "publish/osu_criteria.h"

const char *const nf_publish_target_names[] = {"osu", "stepmania", "notefall", NULL};

// The chart file or the archive.
static char *output_path(const nf_publish_spec *spec, const nf_chart *chart)
{
    const char *artist = nf_artist_spellings(chart).romanised;
    const bool is_folder = spec->target == NF_PUBLISH_STEPMANIA;
    const bool has_artist = *artist && !is_folder;
    char *whole = nf_string_printf("%s%s%s", has_artist ? artist : "", has_artist ? " - " : "",
                                   nf_title_spellings(chart).romanised);
    char *stem = nf_file_name_from(whole);
    char *name =
        is_folder ? nf_string_printf("%s/%s.ssc", stem, stem)
                  : nf_string_printf("%s.%s", stem, spec->target == NF_PUBLISH_OSU ? "osz" : "nfz");
    char *path = nf_path_join(spec->folder, name);
    free(name);
    free(stem);
    free(whole);
    return path;
}

// A song that others cannot hear is not worth sending.
static bool has_music(const nf_publish_spec *spec, const nf_song *song, nf_problems *problems)
{
    NF_EACH (const nf_chart, chart, *song) {
        const char *path = nf_chart_text(chart, NF_AUDIO);
        if (chart->cues.count == 0 && nf_file_stat(path).kind != NF_FILE_REGULAR) {
            return nf_fail(problems, spec->name, "the audio file \"%s\" was not found",
                           nf_path_name(path));
        }
    }
    return true;
}

// Returns the path of a temporary file, or NULL.
static char *encode_music(const char *path, nf_song_file *file, nf_progress *progress,
                          nf_problems *problems)
{
    file->unpacked = file->unpacked ? file->unpacked : nf_scratch_folder_create(problems);
    nf_text bytes = {0};
    char *encoded = NULL;
    if (file->unpacked && nf_audio_encode_vorbis(path, &bytes, progress, problems)) {
        char *stem = nf_path_stem(path);
        encoded = nf_unused_path(file->unpacked->path, stem, ".ogg");
        free(stem);
    }
    if (encoded && !nf_file_write_copy(encoded, bytes.items, bytes.count, problems)) {
        free(encoded);
        encoded = NULL;
    }
    free(bytes.items);
    return encoded;
}

static void replace_music(nf_song *song, const char *old, const char *by)
{
    NF_EACH (nf_chart, chart, *song) {
        if (strcmp(nf_chart_text(chart, NF_AUDIO), old) == 0) {
            nf_chart_change_mp3_start(chart, NF_MP3_GAPLESS); // It may be an MP3 by another name.
            nf_chart_set_text(chart, NF_AUDIO, by);
        }
    }
}

// The other games' players expect MP3 or Ogg Vorbis, and osu! ranks nothing else.
static bool make_music_playable(const nf_publish_spec *spec, nf_song_file *file,
                                nf_progress *progress, nf_problems *problems)
{
    bool ok = true;
    for (size_t i = 0; ok && i < file->song.count; i++) {
        char *path = nf_string_copy(nf_chart_text(&file->song.items[i], NF_AUDIO));
        if (nf_file_stat(path).kind == NF_FILE_REGULAR && !nf_audio_is_mp3_or_vorbis(path)) {
            char *encoded = encode_music(path, file, progress, problems);
            ok = encoded != NULL;
            if (ok) {
                nf_warn(problems, spec->name, "\"%s\" is encoded as Ogg Vorbis",
                        nf_path_name(path));
                replace_music(&file->song, path, encoded);
            }
            free(encoded);
        }
        free(path);
    }
    return ok;
}

// Other games have no default of their own, or one that falls in the intro.
static void set_missing_previews(nf_song *song)
{
    const int64_t usual_us = nf_preview_start_us(&song->items[0]);
    NF_EACH (nf_chart, chart, *song) {
        chart->preview_us = chart->preview_us < 0 ? usual_us : chart->preview_us;
    }
}

static bool prepare(const nf_publish_spec *spec, nf_song_file *file, nf_progress *progress,
                    nf_problems *problems)
{
    if (spec->target == NF_PUBLISH_NOTEFALL) {
        return true;
    }
    set_missing_previews(&file->song);
    if (!make_music_playable(spec, file, progress, problems)) {
        return false;
    }
    if (spec->target == NF_PUBLISH_OSU) {
        nf_osu_criteria_check(&file->song, spec->name, problems);
    }
    return true;
}

char *nf_publish(const nf_publish_spec *spec, nf_song_file *file, nf_progress *progress,
                 nf_problems *problems)
{
    nf_song_file_locate(file);
    for (size_t i = 0; i < file->song.count; i++) {
        nf_title_by_default(&file->song.items[i], file->paths.items[i]);
    }
    if (spec->target == NF_PUBLISH_OSU) {
        nf_osu_criteria_apply(&file->song, spec->name, problems);
    }
    char *path = output_path(spec, &file->song.items[0]);
    nf_conversion conversion = {spec->name, path, spec->may_replace, .copies_all = true};
    const bool ok =
        has_music(spec, &file->song, problems) && nf_conversion_check(&conversion, problems) &&
        prepare(spec, file, progress, problems) && nf_convert(&conversion, file, problems);
    char *written = NULL;
    if (ok) {
        written =
            spec->target == NF_PUBLISH_STEPMANIA ? nf_path_folder(path) : nf_string_copy(path);
    }
    free(path);
    return written;
}
