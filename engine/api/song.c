#include "api/internal.h"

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
        NF_PUSH(song->charts, (notefall_chart){chart, find_audio(chart, path)});
    }
}

static nf_text describe(const nf_problems *problems)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    NF_EACH (const nf_problem, problem, problems->list) {
        nf_problem_describe(problem, &text);
        nf_text_add(&text, "\n");
    }
    if (problems->unlisted > 0) {
        nf_text_printf(&text, NF_NO_FILE ": warning: %zu more are not shown\n", problems->unlisted);
    }
    return text;
}

notefall_song *notefall_song_open(const char *path, notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    notefall_song *song = NF_NEW(notefall_song);
    const bool ok = path && *path
                        ? nf_song_file_open(path, (nf_read_options){0}, &song->file, &problems)
                        : nf_fail(&problems, NULL, "no file was named");
    if (ok) {
        wrap_charts(song);
        song->warnings = describe(&problems);
    } else {
        notefall_song_close(song);
        song = NULL;
    }
    nf_api_finish(ok, &problems, error);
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
    nf_song_file_close(&song->file);
    free(song);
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
