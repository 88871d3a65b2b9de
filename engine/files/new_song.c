#include "files/new_song.h"

#include "files/rebase.h"
#include "files/schema_file.h"
#include "formats/json/write.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

enum { MAX_AUDIO_MIB = 2047 };

bool nf_song_save_as(nf_song *song, const char *path, nf_problems *problems)
{
    char *folder = nf_path_folder(path);
    bool ok = nf_folder_create(folder, problems);
    free(folder);
    NF_EACH (nf_chart, chart, *song) {
        nf_chart_relate_files(chart, path);
    }
    nf_text text = nf_json_chart_write(song);
    ok = ok && nf_file_write(path, text.items, text.count, problems);
    free(text.items);
    if (ok) {
        nf_schema_place_beside(path);
    }
    return ok;
}

static bool copy_audio(nf_song *song, const char *folder, const char *name, nf_problems *problems)
{
    const char *from = nf_chart_text(&song->items[0], NF_AUDIO);
    char *to = nf_string_printf("%s/%s.%s", folder, name, nf_path_extension(from));
    nf_text bytes = {0};
    const bool ok = nf_file_read(from, MAX_AUDIO_MIB, &bytes, problems) &&
                    nf_file_write(to, bytes.items, bytes.count, problems);
    char *resolved = nf_path_resolve(to);
    NF_EACH (nf_chart, chart, *song) {
        nf_chart_set_text(chart, NF_AUDIO, resolved);
    }
    free(resolved);
    free(bytes.items);
    free(to);
    return ok;
}

char *nf_song_save_to_library(nf_song *song, const char *home, nf_problems *problems)
{
    char *name = nf_file_name_from(nf_chart_text(&song->items[0], NF_TITLE));
    char *songs = nf_path_join(home, "songs");
    char *folder = nf_unused_path(songs, name, "");
    char *path = nf_string_printf("%s/%s.json", folder, name);
    if (!nf_folder_create(folder, problems) || !copy_audio(song, folder, name, problems) ||
        !nf_song_save_as(song, path, problems)) {
        nf_tree_delete(folder);
        free(path);
        path = NULL;
    }
    free(folder);
    free(songs);
    free(name);
    return path;
}
