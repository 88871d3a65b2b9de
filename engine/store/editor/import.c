#include "store/editor/import.h"

#include "files/find_charts.h"
#include "files/rebase.h"
#include "files/song_file.h"
#include "formats/formats.h"
#include "os/path.h"
#include "store/library/song_keys.h"

enum { MAX_SONG_FILES = 200 }; // A folder with more is a heap of songs, and slow to read.

char *nf_file_to_edit_in(const char *folder, nf_problems *problems)
{
    nf_song_file file;
    char *chosen = NULL;
    if (nf_song_file_open(folder, (nf_read_options){.without_cues = true}, &file, problems)) {
        const char *best = file.paths.items[0];
        NF_EACH (char *, path, file.paths) {
            best = nf_equal_nocase(nf_path_extension(*path), "json") ? *path : best;
        }
        chosen = nf_string_copy(best);
    }
    nf_song_file_close(&file);
    return chosen;
}

char *nf_import_stem(const char *origin)
{
    char *stem = nf_path_stem(origin);
    char *difficulty = strstr(stem, " [");
    if (difficulty && difficulty > stem && !nf_format_for(origin)->holds_whole_song) {
        *difficulty = '\0';
    }
    return stem;
}

static void add_chart(nf_song *song, nf_chart chart, const char *path, const char *save_path)
{
    char *folder = nf_path_folder(path);
    char *save_folder = nf_path_folder(save_path);
    nf_chart_locate_files(&chart, path);
    nf_chart_relate_files(&chart, save_path);
    nf_chart_set_text(&chart, NF_REPLACES,
                      strcmp(folder, save_folder) == 0 ? nf_path_name(path) : path);
    NF_PUSH(*song, chart);
    free(save_folder);
    free(folder);
}

// The charts of the folder that `origin` is in, or none if it holds a whole song by itself.
static nf_song_file open_neighbours(const char *origin)
{
    nf_song_file file = {0};
    nf_found_files found = {0};
    char *folder = nf_path_folder(origin);
    if (!nf_format_for(origin)->holds_whole_song) {
        nf_find_charts_in(folder, &found);
    }
    if (found.count > 1 && found.count <= MAX_SONG_FILES) {
        nf_song_file_open(folder, (nf_read_options){0}, &file, NULL);
    }
    nf_found_files_free(&found);
    free(folder);
    return file;
}

// A chart with random parts is left alone, since saving it would fix them.
static bool belongs_to_song(const nf_chart *chart, const char *path, const char *song_key)
{
    char *key = nf_song_key(path, nf_chart_text(chart, NF_TITLE));
    const bool belongs = !chart->is_seeded && strcmp(key, song_key) == 0;
    free(key);
    return belongs;
}

static void add_own_charts(nf_song *song, nf_song *own, const char *origin, const char *save_path,
                           int *first)
{
    *first = own->count > 0 ? (int)song->count : *first;
    NF_EACH (const nf_chart, chart, *own) {
        add_chart(song, *chart, origin, save_path);
    }
    own->count = 0;
}

bool nf_import_for_editing(const char *origin, const char *save_path, nf_song *out, int *first,
                           nf_problems *problems)
{
    nf_song own;
    *out = (nf_song){0};
    if (nf_song_read(origin, (nf_read_options){0}, &own, problems) != NF_READ_OK) {
        return false;
    }
    char *song_key = nf_song_key(origin, nf_chart_text(&own.items[0], NF_TITLE));
    nf_song_file folder = open_neighbours(origin);
    for (size_t i = 0; i < folder.song.count; i++) {
        const char *path = folder.paths.items[i];
        if (strcmp(path, origin) == 0) {
            add_own_charts(out, &own, origin, save_path, first);
        } else if (belongs_to_song(&folder.song.items[i], path, song_key)) {
            add_chart(out, nf_chart_copy(&folder.song.items[i]), path, save_path);
        }
    }
    add_own_charts(out, &own, origin, save_path, first); // If they were not among those.
    nf_song_file_close(&folder);
    nf_song_free(&own);
    free(song_key);
    return true;
}
