#include "store/library/index.h"

#include "base/fold.h"
#include "base/md5.h"
#include "chart/summary.h"
#include "files/archive.h"
#include "files/find_charts.h"
#include "files/pack_offset.h"
#include "files/song_file.h"
#include "formats/formats.h"
#include "formats/json/read.h"
#include "os/clock.h"
#include "os/parallel.h"
#include "os/path.h"
#include "store/library/catalog.h"
#include "store/library/loose_archives.h"
#include "store/library/song_keys.h"

enum { BATCH_FILES = 128 };

nf_db *nf_index_open(const char *home, nf_problems *problems)
{
    // Raise the version when a reader, the rating or the folding changes: all is then read again.
    static const nf_cache_spec spec = {
        NF_INDEX_FILE,
        "CREATE TABLE files (path TEXT PRIMARY KEY, size INT, modified INT, pack TEXT,"
        "  problem TEXT, line INT, position INT, listed INT, folder TEXT,"
        "  pack_offset INT, added INT) WITHOUT ROWID;"
        "CREATE TABLE charts (path TEXT, number INT, song TEXT, title TEXT, artist TEXT,"
        "  author TEXT, difficulty TEXT, level TEXT, words TEXT, keys INT, rating BLOB,"
        "  notes INT, long_notes INT, first_us INT, last_us INT, min_bpm REAL, max_bpm REAL,"
        "  density BLOB, hash INT, scratch INT, fingers BLOB, md5 INT, replaces TEXT,"
        "  PRIMARY KEY (path, number)) WITHOUT ROWID;"
        "CREATE INDEX charts_by_md5 ON charts (md5) WHERE md5 != 0;"
        "CREATE INDEX charts_by_replaces ON charts (replaces) WHERE replaces IS NOT NULL",
        .version = 4};
    return nf_db_open_cache(home, &spec, problems);
}

// ---- Reading files, on any thread

typedef struct indexed_chart {
    char *song, *words;
    uint64_t hash;
    nf_rating rating;
    nf_finger_load fingers;
    nf_summary summary;
} indexed_chart;

typedef struct indexed_file {
    const nf_found_file *found;
    char *pack;
    nf_song song; // Without its notes.
    indexed_chart *charts;
    int64_t pack_offset_us;
    uint64_t md5;
    nf_listing listed;
    nf_problems problems; // Empty if it is never listed.
} indexed_file;

// The folder above the song's, unless that is above what was added.
static char *name_pack(const char *path, const nf_root *root)
{
    if (root->kind == NF_ROOT_BUNDLED) {
        return nf_string_copy("Notefall");
    }
    char *song_folder = nf_path_folder(path);
    char *pack_folder = nf_path_folder(song_folder);
    bool is_loose = strcmp(song_folder, root->path) == 0 || strcmp(path, root->path) == 0;
    char *name = is_loose && root->kind == NF_ROOT_UNPACKED
                     ? nf_string_copy("Imported")
                     : nf_folder_title(is_loose ? song_folder : pack_folder);
    free(pack_folder);
    free(song_folder);
    return name;
}

// What search looks in. Each part ends with a tab, which sorts before any letter or space.
static char *search_text(const nf_chart *chart, const char *pack)
{
    const char *const lines[NF_WORDS_LINES][3] = {
        [NF_WORDS_TITLE] = {chart->text[NF_TITLE], chart->text[NF_TITLE_ALT],
                            chart->text[NF_SUBTITLE]},
        [NF_WORDS_ARTIST] = {chart->text[NF_ARTIST], chart->text[NF_ARTIST_ALT]},
        [NF_WORDS_AUTHOR] = {chart->text[NF_AUTHOR]},
        [NF_WORDS_DIFFICULTY] = {chart->text[NF_DIFFICULTY], chart->slot, chart->own_name},
        [NF_WORDS_PACK] = {pack},
        [NF_WORDS_GENRE] = {chart->text[NF_GENRE]},
        [NF_WORDS_SOURCE] = {chart->text[NF_SOURCE]},
        [NF_WORDS_TAGS] = {chart->text[NF_TAGS]}};
    nf_text words = {0};
    for (int line = 0; line < NF_WORDS_LINES; line++) {
        for (size_t i = 0; i < NF_COUNT(lines[0]); i++) {
            const char *part = lines[line][i];
            if (part && *part) {
                nf_text_add_bytes(&words, part, strcspn(part, "\n"));
                nf_text_add(&words, "\t");
            }
        }
        nf_text_add(&words, "\n");
    }
    char *folded = nf_fold_text(words.items);
    free(words.items);
    return folded;
}

// osu! and BMS tables name a chart by its file's MD5, and each has a file to a chart.
static uint64_t md5_of_file(const char *path)
{
    nf_text bytes = {0};
    const bool is_read = !nf_format_for(path)->holds_whole_song &&
                         nf_file_read(path, NF_MAX_CHART_MIB, &bytes, NULL);
    const uint64_t md5 = is_read ? nf_md5_prefix(nf_md5_of(bytes.items, bytes.count).hex) : 0;
    free(bytes.items);
    return md5;
}

static nf_listing listing_for(const char *path, nf_read_result result)
{
    const nf_format *format = nf_format_for(path);
    if (result != NF_READ_UNSUPPORTED) {
        return result == NF_READ_OK ? NF_LISTED_NEVER : NF_LISTED_BROKEN;
    }
    if (format->read == nf_json_chart_read) { // Any program may keep JSON among the songs.
        return NF_LISTED_NEVER;
    }
    return format->holds_whole_song ? NF_LISTED_UNPLAYABLE : NF_LISTED_IF_ALONE;
}

static void read_file(void *batch, size_t index)
{
    indexed_file *file = (indexed_file *)batch + index;
    const char *path = file->found->path;
    if (file->found->info.kind == NF_FILE_REGULAR && nf_is_archive(path)) {
        return; // Whether it is listed depends on the rest of the library.
    }
    nf_read_result result = NF_READ_BROKEN;
    file->pack_offset_us = nf_pack_offset_us(path, NULL);
    if (file->found->info.kind == NF_FILE_NONE) {
        nf_fail(&file->problems, path, "this is missing, or cannot be read");
    } else {
        result = nf_song_read(path, (nf_read_options){.without_cues = true}, &file->song,
                              &file->problems);
    }
    file->listed = listing_for(path, result);
    if (file->listed == NF_LISTED_NEVER) {
        nf_problems_clear(&file->problems);
    }
    file->md5 = file->song.count > 0 ? md5_of_file(path) : 0;
    file->charts = nf_alloc(file->song.count, sizeof *file->charts);
    for (size_t i = 0; i < file->song.count; i++) {
        nf_chart *chart = &file->song.items[i];
        nf_title_by_default(chart, path);
        file->charts[i] = (indexed_chart){nf_song_key(path, nf_chart_text(chart, NF_TITLE)),
                                          search_text(chart, file->pack),
                                          nf_chart_hash(chart),
                                          nf_rate_chart(chart, 1),
                                          nf_finger_load_of(chart),
                                          nf_summarize(chart)};
        free(chart->notes.items);
        chart->notes = (nf_notes){0};
    }
}

static void free_file(indexed_file *file)
{
    for (size_t i = 0; i < file->song.count; i++) {
        free(file->charts[i].song);
        free(file->charts[i].words);
    }
    free(file->charts);
    free(file->pack);
    nf_song_free(&file->song);
    nf_problems_clear(&file->problems);
}

// ---- Storing

static void delete_file_rows(nf_db *index, const char *path)
{
    nf_db_run(index, "DELETE FROM files WHERE path = ?", "s", path);
    nf_db_run(index, "DELETE FROM charts WHERE path = ?", "s", path);
}

static void store_file(nf_db *index, const indexed_file *file, int64_t unix_time)
{
    const nf_found_file *found = file->found;
    const nf_problem *problem = nf_problems_worst(&file->problems);
    char *folder = problem || file->song.count > 0 ? nf_path_folder(found->path) : NULL;
    const int64_t added = nf_db_integer(
        index, nf_db_query(index, "SELECT added FROM files WHERE path = ?", "s", found->path));
    delete_file_rows(index, found->path);
    nf_db_run(index, "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", "siissiiisii",
              found->path, found->info.size, found->info.modified_ns, file->pack,
              problem ? problem->message : NULL, (int64_t)(problem ? problem->line : 0),
              (int64_t)(problem ? problem->column : 0), (int64_t)file->listed, folder,
              file->pack_offset_us, added ? added : unix_time);
    free(folder);
    for (size_t i = 0; i < file->song.count; i++) {
        const nf_chart *chart = &file->song.items[i];
        const indexed_chart *indexed = &file->charts[i];
        const nf_summary *summary = &indexed->summary;
        char *replaced = nf_chart_replaced_path(chart, found->path);
        nf_db_run(index,
                  "INSERT INTO charts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                  "?, ?, ?, ?, ?, ?)",
                  "sisssssssibiiiiddbiibis", found->path, (int64_t)i + 1, indexed->song,
                  nf_chart_text(chart, NF_TITLE), nf_chart_text(chart, NF_ARTIST),
                  nf_chart_text(chart, NF_AUTHOR), nf_chart_text(chart, NF_DIFFICULTY),
                  nf_chart_text(chart, NF_LEVEL), indexed->words, (int64_t)chart->keys,
                  (const void *)&indexed->rating, sizeof indexed->rating, (int64_t)summary->notes,
                  (int64_t)summary->long_notes, summary->first_us, summary->last_us,
                  summary->min_bpm, summary->max_bpm, (const void *)summary->density,
                  sizeof summary->density, (int64_t)indexed->hash, (int64_t)chart->scratch_lanes,
                  (const void *)&indexed->fingers, sizeof indexed->fingers, (int64_t)file->md5,
                  replaced);
        free(replaced);
    }
}

static void store_batch(nf_db *index, const nf_roots *roots, const nf_found_file *files,
                        size_t count, int threads, int64_t unix_time)
{
    indexed_file batch[BATCH_FILES];
    for (size_t i = 0; i < count; i++) {
        batch[i] = (indexed_file){.found = &files[i],
                                  .pack = name_pack(files[i].path, &roots->items[files[i].root])};
    }
    nf_parallel(count, threads, read_file, batch);
    nf_db_begin(index);
    for (size_t i = 0; i < count; i++) {
        store_file(index, &batch[i], unix_time);
        free_file(&batch[i]);
    }
    nf_db_commit(index);
}

// ---- Scanning

// The pack that was last asked about. Its songs come together, so each Pack.ini is read once.
typedef struct last_pack {
    char *key;
    int64_t offset_us;
} last_pack;

static int64_t pack_offset_us(last_pack *last, const char *path)
{
    if (nf_format_for(path)->path_scope != NF_SONG_LIBRARY) {
        return 0;
    }
    char *key = nf_pack_key(path);
    if (!last->key || strcmp(key, last->key) != 0) {
        last->offset_us = nf_pack_offset_us(path, NULL);
    }
    free(last->key);
    last->key = key;
    return last->offset_us;
}

// A broken file is always tried again: its permissions, say, may have been fixed.
static bool is_current(sqlite3_stmt *row, const nf_found_file *found, last_pack *pack)
{
    return sqlite3_column_int64(row, 1) == found->info.size &&
           sqlite3_column_int64(row, 2) == found->info.modified_ns &&
           sqlite3_column_int(row, 3) != NF_LISTED_BROKEN &&
           sqlite3_column_int64(row, 4) == pack_offset_us(pack, found->path);
}

// Both lists are in order of path. Leaves in `files` only what needs reading.
static void compare_with_index(nf_db *index, nf_found_files *files, nf_strings *gone)
{
    size_t next = 0;
    size_t kept = 0;
    last_pack pack = {0};
    sqlite3_stmt *row = nf_db_query(
        index, "SELECT path, size, modified, listed, pack_offset FROM files ORDER BY path", "");
    while (nf_db_next(index, row)) {
        const char *path = nf_db_text(row, 0);
        while (next < files->count && strcmp(files->items[next].path, path) < 0) {
            files->items[kept++] = files->items[next++];
        }
        if (next == files->count || strcmp(files->items[next].path, path) != 0) {
            NF_PUSH(*gone, nf_string_copy(path));
        } else if (is_current(row, &files->items[next], &pack)) {
            free(files->items[next++].path);
        }
    }
    while (next < files->count) {
        files->items[kept++] = files->items[next++];
    }
    files->count = kept;
    free(pack.key);
}

static void delete_rows(nf_db *index, const nf_strings *paths)
{
    nf_db_begin(index);
    NF_EACH (char *, path, *paths) {
        delete_file_rows(index, *path);
    }
    nf_db_commit(index);
}

bool nf_index_scan(nf_db *index, const nf_roots *roots, nf_scan *scan, nf_problems *problems)
{
    const int64_t began = nf_unix_time();
    nf_progress *progress = scan->progress;
    nf_found_files files = {0};
    nf_strings gone = {0};
    for (size_t i = 0; i < roots->count; i++) {
        nf_find_charts_and_archives(roots->items[i].path, i, &progress->cancelled, &files);
    }
    nf_found_files_sort_unique(&files);
    compare_with_index(index, &files, &gone);
    if (gone.count > 0 && !progress->cancelled) { // A cancelled walk may have missed files.
        delete_rows(index, &gone);
        scan->removed = gone.count;
    }
    progress->done = 0;
    progress->total = files.count;
    bool ok = nf_db_check(index, problems);
    while (ok && scan->read < files.count && !progress->cancelled) {
        size_t count = NF_MIN(files.count - scan->read, BATCH_FILES);
        store_batch(index, roots, files.items + scan->read, count, scan->threads, began);
        progress->done = scan->read += count;
        ok = nf_db_check(index, problems);
        if (scan->between_batches) {
            scan->between_batches(scan->context);
        }
    }
    if (ok && !progress->cancelled) {
        scan->read += nf_list_loose_archives(index, roots, &progress->cancelled);
        ok = nf_db_check(index, problems);
    }
    nf_strings_free(&gone);
    nf_found_files_free(&files);
    return ok;
}
