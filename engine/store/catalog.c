#include "store/catalog.h"

#include "os/file.h"
#include "os/path.h"
#include "store/song_file.h"

enum { MAX_DEPTH = 8 }; // Also ends a loop of links.

static nf_catalog_song describe(const char *path, const nf_song *song)
{
    const nf_chart *first = &song->items[0];
    const char *title = nf_chart_text(first, NF_TITLE);
    nf_summary summary = nf_summarize(first);
    nf_catalog_song entry = {
        .path = nf_string_copy(path),
        .title = *title ? nf_string_copy(title) : nf_path_stem(path),
        .artist = nf_string_copy(nf_chart_text(first, NF_ARTIST)),
        .author = nf_string_copy(nf_chart_text(first, NF_AUTHOR)),
        .audio_path = nf_song_sibling(path, nf_chart_text(first, NF_AUDIO)),
        .preview_us =
            first->preview_us >= 0 ? first->preview_us : NF_MAX(summary.last_us * 2 / 5, 0),
    };
    NF_EACH (const nf_chart, chart, *song) {
        NF_PUSH(entry.charts,
                (nf_catalog_chart){nf_string_copy(nf_chart_text(chart, NF_DIFFICULTY)), chart->keys,
                                   nf_summarize(chart)});
    }
    return entry;
}

static bool add_file(nf_catalog *catalog, const char *path, nf_problems *problems)
{
    char *resolved = nf_path_resolve(path);
    bool known = false;
    NF_EACH (const nf_catalog_song, entry, *catalog) {
        known = known || strcmp(entry->path, resolved) == 0;
    }
    nf_song song = {0};
    bool ok = known || nf_song_load(path, &song, problems);
    if (song.count > 0) {
        NF_PUSH(*catalog, describe(resolved, &song));
    }
    nf_song_free(&song);
    free(resolved);
    return ok;
}

static bool add_folder(nf_catalog *catalog, const char *folder, int depth, nf_problems *problems)
{
    nf_strings names = {0};
    bool ok = nf_folder_list(folder, &names, problems);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        nf_file_kind kind = **name == '.' ? NF_FILE_NONE : nf_file_stat(path).kind;
        if (kind == NF_FILE_FOLDER && depth < MAX_DEPTH) {
            ok = add_folder(catalog, path, depth + 1, problems) && ok;
        } else if (kind == NF_FILE_REGULAR && nf_same_word(nf_path_extension(path), "json")) {
            ok = add_file(catalog, path, problems) && ok;
        }
        free(path);
    }
    nf_strings_free(&names);
    return ok;
}

bool nf_catalog_add(nf_catalog *catalog, const char *path, nf_problems *problems)
{
    return nf_file_stat(path).kind == NF_FILE_FOLDER ? add_folder(catalog, path, 0, problems)
                                                     : add_file(catalog, path, problems);
}

void nf_catalog_free(nf_catalog *catalog)
{
    NF_EACH (nf_catalog_song, song, *catalog) {
        NF_EACH (nf_catalog_chart, chart, song->charts) {
            free(chart->difficulty);
        }
        free(song->charts.items);
        free(song->path);
        free(song->title);
        free(song->artist);
        free(song->author);
        free(song->audio_path);
    }
    free(catalog->items);
    *catalog = (nf_catalog){0};
}
