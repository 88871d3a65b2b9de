#include "api/internal.h"

#include "files/archive.h"
#include "files/asset_paths.h"
#include "files/song_file.h"
#include "os/c_locale.h"
#include "os/path.h"

NF_SAME_VALUE(NF_TAP, NOTEFALL_NOTE_TAP);
NF_SAME_VALUE(NF_HOLD, NOTEFALL_NOTE_HOLD);
NF_SAME_VALUE(NF_ROLL, NOTEFALL_NOTE_ROLL);
NF_SAME_VALUE(NF_MINE, NOTEFALL_NOTE_MINE);
NF_SAME_VALUE(NF_LIFT, NOTEFALL_NOTE_LIFT);
NF_SAME_VALUE(NF_MP3_GAPLESS, NOTEFALL_MP3_GAPLESS);
NF_SAME_VALUE(NF_MP3_STEPMANIA, NOTEFALL_MP3_STEPMANIA);

struct notefall_song {
    nf_song_file file;
    nf_text bytes; // Of a song opened from memory.
    NF_ARRAY(notefall_chart) charts;
    nf_text warnings;
};

static char *find_audio(const nf_chart *chart, const char *chart_path)
{
    const char *name = nf_chart_text(chart, NF_AUDIO);
    if (!*name && chart->cues.count > 0) { // Any sound in its folder is a keysound.
        return NULL;
    }
    nf_asset_paths *assets = nf_asset_paths_create(chart_path);
    char *found = nf_asset_paths_music(assets, name);
    char *path = found ? nf_path_resolve(found) : NULL;
    free(found);
    nf_asset_paths_destroy(assets);
    return path;
}

static void wrap_charts(notefall_song *song)
{
    for (size_t i = 0; i < song->file.song.count; i++) {
        nf_chart *chart = &song->file.song.items[i];
        const char *path = song->file.paths.items[i];
        nf_title_by_default(chart, path);
        NF_PUSH(song->charts,
                (notefall_chart){chart, (int)i + 1, path, song->bytes.items ? &song->bytes : NULL,
                                 find_audio(chart, path), false});
    }
}

// Returns the song, or closes it and returns NULL if it was not read.
static notefall_song *finish_opening(notefall_song *song, bool ok, nf_problems *problems,
                                     notefall_error **error)
{
    if (ok) {
        wrap_charts(song);
        song->warnings = nf_api_describe(problems);
    } else {
        notefall_song_close(song);
    }
    nf_api_finish(ok, problems, error);
    return ok ? song : NULL;
}

notefall_song *notefall_song_open(const char *path, notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    notefall_song *song = NF_NEW(notefall_song);
    const bool ok = path && *path
                        ? nf_song_file_open(path, (nf_read_options){0}, &song->file, &problems)
                        : nf_fail(&problems, NULL, "no file was named");
    song = finish_opening(song, ok, &problems, error);
    nf_c_locale_leave(locale);
    return song;
}

static bool parse_bytes(notefall_song *song, const char *name, nf_problems *problems)
{
    if (nf_is_archive(name)) {
        return nf_fail(problems, name, "an archive cannot be opened from memory");
    }
    const nf_read_result result =
        nf_song_parse(name, &song->bytes, (nf_read_options){0}, &song->file.song, problems);
    for (size_t i = 0; i < song->file.song.count; i++) {
        NF_PUSH(song->file.paths, nf_string_copy(name));
    }
    return result == NF_READ_OK;
}

notefall_song *notefall_song_open_memory(const char *name, const void *bytes, size_t size,
                                         notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    notefall_song *song = NF_NEW(notefall_song);
    const bool ok =
        nf_api_copy_bytes(name, bytes, size, NF_MAX_CHART_MIB, &song->bytes, &problems) &&
        parse_bytes(song, name, &problems);
    song = finish_opening(song, ok, &problems, error);
    nf_c_locale_leave(locale);
    return song;
}

void notefall_song_close(notefall_song *song)
{
    if (!song) {
        return;
    }
    NF_EACH (notefall_chart, chart, song->charts) {
        free(chart->audio_path);
    }
    free(song->charts.items);
    free(song->warnings.items);
    free(song->bytes.items);
    nf_song_file_close(&song->file);
    free(song);
}

const nf_song *nf_api_song_charts(const notefall_song *song)
{
    return &song->file.song;
}

const char *notefall_song_warnings(const notefall_song *song)
{
    return song->warnings.items;
}

int notefall_song_chart_count(const notefall_song *song)
{
    return (int)song->charts.count;
}

const notefall_chart *notefall_song_chart(const notefall_song *song, int index)
{
    return nf_api_is_index(index, song->charts.count) ? &song->charts.items[index] : NULL;
}

const char *notefall_chart_title(const notefall_chart *chart)
{
    return nf_chart_text(chart->inner, NF_TITLE);
}

const char *notefall_chart_artist(const notefall_chart *chart)
{
    return nf_chart_text(chart->inner, NF_ARTIST);
}

const char *notefall_chart_difficulty(const notefall_chart *chart)
{
    return nf_chart_text(chart->inner, NF_DIFFICULTY);
}

int notefall_chart_lane_count(const notefall_chart *chart)
{
    return chart->inner->keys;
}

const char *notefall_chart_audio_path(const notefall_chart *chart)
{
    return chart->audio_path;
}

double notefall_chart_beat_at(const notefall_chart *chart, int64_t time_us)
{
    const nf_chart *inner = chart->inner;
    if (inner->tempo.count == 0 || !nf_api_is_time(time_us)) {
        return NAN;
    }
    return nf_tempo_beat(&inner->tempo, nf_seconds(time_us - inner->offset_us));
}

static int compare_beat(const void *change, const void *beat)
{
    return NF_COMPARE(((const nf_tempo_point *)change)->beat, *(const double *)beat);
}

double notefall_chart_bpm_at(const notefall_chart *chart, int64_t time_us)
{
    const double beat = notefall_chart_beat_at(chart, time_us);
    if (isnan(beat)) {
        return NAN;
    }
    const size_t passed = NF_UPPER_BOUND(chart->inner->tempo, &beat, compare_beat);
    return chart->inner->tempo.items[passed ? passed - 1 : 0].bpm;
}

notefall_mp3_start notefall_chart_mp3_start(const notefall_chart *chart)
{
    return (notefall_mp3_start)chart->inner->mp3_start;
}

int notefall_chart_note_count(const notefall_chart *chart)
{
    return (int)chart->inner->notes.count;
}

bool notefall_chart_note(const notefall_chart *chart, int index, notefall_note *out)
{
    if (!nf_api_is_index(index, chart->inner->notes.count)) {
        return false;
    }
    const nf_note *note = &chart->inner->notes.items[index];
    *out =
        (notefall_note){note->start.us, note->end.us, note->lane, (notefall_note_type)note->type};
    return true;
}
