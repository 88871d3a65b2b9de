#include "store/library/loose_archives.h"

#include "base/string_map.h"
#include "files/archive.h"
#include "files/song_file.h"
#include "formats/formats.h"
#include "os/file.h"
#include "os/path.h"
#include "store/library/index.h"

#include <inttypes.h>

#define NOT_UNPACKED                                                                               \
    "an archive inside a folder is not unpacked; drop it on the window, or name it to "            \
    "\"notefall library add\""

typedef struct chart_file {
    int64_t size;
    char *path;
    bool was_read;
} chart_file;

typedef struct library_files {
    nf_strings archives;
    NF_ARRAY(chart_file) charts; // In order of size.
    nf_string_map tags;          // Of the archives that were added.
    nf_string_map contents;      // The content_key of each chart file that was read.
} library_files;

static int by_size(const void *left, const void *right)
{
    return NF_COMPARE(((const chart_file *)left)->size, ((const chart_file *)right)->size);
}

static library_files list_files(nf_db *index, const nf_roots *roots)
{
    library_files files = {0};
    sqlite3_stmt *row = nf_db_query(index, "SELECT path, size FROM files WHERE listed != ?", "i",
                                    (int64_t)NF_LISTED_BROKEN);
    while (nf_db_next(index, row)) {
        char *path = nf_string_copy(nf_db_text(row, 0));
        if (nf_is_archive(path)) {
            NF_PUSH(files.archives, path);
        } else {
            NF_PUSH(files.charts, (chart_file){sqlite3_column_int64(row, 1), path, false});
        }
    }
    NF_SORT(files.charts, by_size);
    NF_EACH (const nf_root, root, *roots) {
        const char *tag = strrchr(root->path, '[');
        if (tag && root->kind == NF_ROOT_UNPACKED &&
            nf_file_stat(root->path).kind == NF_FILE_FOLDER) {
            nf_string_map_add(&files.tags, tag, 0);
        }
    }
    return files;
}

static void free_files(library_files *files)
{
    NF_EACH (chart_file, chart, files->charts) {
        free(chart->path);
    }
    free(files->charts.items);
    nf_strings_free(&files->archives);
    nf_string_map_free(&files->tags);
    nf_string_map_free(&files->contents);
}

// The caller frees it.
static char *content_key(uint64_t size, uint32_t crc)
{
    return nf_string_printf("%" PRIu64 " %" PRIx32, size, crc);
}

// Only files of a size that some archive has are read, and each only once.
static void read_files_of_size(library_files *files, int64_t size)
{
    for (size_t end = NF_UPPER_BOUND(files->charts, &(chart_file){.size = size}, by_size);
         end > 0 && files->charts.items[end - 1].size == size &&
         !files->charts.items[end - 1].was_read;
         end--) {
        chart_file *chart = &files->charts.items[end - 1];
        nf_text bytes = {0};
        chart->was_read = true;
        if (nf_file_read(chart->path, NF_MAX_CHART_MIB, &bytes, NULL)) {
            char *key = content_key(bytes.count, nf_zip_crc(&bytes));
            nf_string_map_add(&files->contents, key, 0);
            free(key);
        }
        free(bytes.items);
    }
}

static bool has_file(library_files *files, const nf_zip_file *entry)
{
    read_files_of_size(files, (int64_t)entry->size);
    char *key = content_key(entry->size, entry->crc);
    const bool is_there = nf_string_map_find(&files->contents, key) != NULL;
    free(key);
    return is_there;
}

// A song is a folder with chart files. One of them is enough, as the scan passes over some.
static bool has_every_song(library_files *files, const nf_zip *zip)
{
    nf_string_map songs = {0};
    nf_string_map found = {0};
    NF_EACH (const nf_zip_file, entry, zip->files) {
        char *folder = nf_path_folder(entry->name);
        if (nf_is_song_archive(entry->name)) {
            nf_string_map_add(&songs, entry->name, 0);
        } else if (nf_format_of(entry->name) && !nf_string_map_find(&found, folder)) {
            nf_string_map_add(&songs, folder, 0);
            if (has_file(files, entry)) {
                nf_string_map_add(&found, folder, 0);
            }
        }
        free(folder);
    }
    const bool has_all = found.count == songs.count;
    nf_string_map_free(&found);
    nf_string_map_free(&songs);
    return has_all;
}

static bool update_row(nf_db *index, library_files *files, const char *path)
{
    nf_problems problems = {0};
    nf_zip zip;
    if (nf_zip_open(&zip, path, path, &(nf_zip_totals){0}, &problems) &&
        !nf_string_map_find(&files->tags, nf_archive_tag_of(&zip).text) &&
        !has_every_song(files, &zip)) {
        nf_fail(&problems, path, NOT_UNPACKED);
    }
    nf_zip_close(&zip);
    const bool is_listed = problems.counts[NF_ERROR] > 0;
    const bool has_changed =
        nf_db_run(index,
                  "UPDATE files SET problem = ?2, listed = ?3 WHERE path = ?1 AND problem IS NOT ?2"
                  " RETURNING 1",
                  "ssi", path, is_listed ? nf_problems_worst(&problems)->message : NULL,
                  (int64_t)(is_listed ? NF_LISTED_ARCHIVE : NF_LISTED_NEVER));
    nf_problems_clear(&problems);
    return has_changed;
}

size_t nf_list_loose_archives(nf_db *index, const nf_roots *roots, const atomic_bool *cancelled)
{
    library_files files = list_files(index, roots);
    size_t changed = 0;
    if (files.archives.count > 0) {
        nf_db_begin(index);
        for (size_t i = 0; i < files.archives.count && !*cancelled; i++) {
            changed += update_row(index, &files, files.archives.items[i]);
        }
        nf_db_commit(index);
    }
    free_files(&files);
    return changed;
}
