#include "store/library/catalog.h"

#include "os/path.h"
#include "store/library/index.h"

enum { BLOCK_BYTES = 256 * 1024 };

// Strings are packed into large blocks, from the end down. Neighbouring charts mostly share
// theirs, so `previous` is used again if it is the same.
static char *store_text(nf_catalog *catalog, const char *text, const char *previous)
{
    if (previous && strcmp(text, previous) == 0) {
        return (char *)previous;
    }
    size_t size = strlen(text) + 1;
    if (size > catalog->room) {
        catalog->room = NF_MAX(size, BLOCK_BYTES);
        NF_PUSH(catalog->blocks, nf_resize(NULL, catalog->room, 1));
    }
    catalog->room -= size;
    return memcpy(NF_LAST(catalog->blocks) + catalog->room, text, size);
}

static void read_blob(sqlite3_stmt *row, int column, void *out, size_t size)
{
    if ((size_t)sqlite3_column_bytes(row, column) == size) {
        memcpy(out, sqlite3_column_blob(row, column), size);
    } else {
        memset(out, 0, size);
    }
}

static nf_summary read_summary(sqlite3_stmt *row, int column)
{
    nf_summary summary = {sqlite3_column_int(row, column),
                          sqlite3_column_int(row, column + 1),
                          sqlite3_column_int64(row, column + 2),
                          sqlite3_column_int64(row, column + 3),
                          sqlite3_column_double(row, column + 4),
                          sqlite3_column_double(row, column + 5),
                          {0}};
    read_blob(row, column + 6, summary.density, sizeof summary.density);
    return summary;
}

static void load_charts(nf_catalog *catalog, nf_db *index)
{
    sqlite3_stmt *row = nf_db_query(
        index,
        "SELECT path, song, title, artist, author, difficulty, level, pack, words, "
        "number, keys, scratch, rating, fingers, added, md5,"
        " modified, hash, notes, long_notes, first_us, last_us, min_bpm, max_bpm, density"
        " FROM files CROSS JOIN charts USING (path) WHERE replaces IS NOT NULL"
        " OR path NOT IN (SELECT replaces FROM charts WHERE replaces IS NOT NULL)",
        "");
    nf_catalog_chart chart = {0};
    const char **texts[] = {&chart.path,   &chart.song_key, &chart.title,
                            &chart.artist, &chart.author,   &chart.difficulty,
                            &chart.level,  &chart.pack,     &chart.words};
    while (nf_db_next(index, row)) {
        int column = 0;
        for (; column < (int)NF_COUNT(texts); column++) {
            *texts[column] = store_text(catalog, nf_db_text(row, column), *texts[column]);
        }
        chart.number = sqlite3_column_int(row, column++);
        chart.keys = sqlite3_column_int(row, column++);
        chart.scratch_lanes = (uint32_t)sqlite3_column_int64(row, column++);
        read_blob(row, column++, &chart.rating, sizeof chart.rating);
        read_blob(row, column++, &chart.fingers, sizeof chart.fingers);
        chart.added = sqlite3_column_int64(row, column++);
        chart.md5 = (uint64_t)sqlite3_column_int64(row, column++);
        chart.modified_ns = sqlite3_column_int64(row, column++);
        chart.hash = (uint64_t)sqlite3_column_int64(row, column++);
        chart.summary = read_summary(row, column);
        if (chart.keys >= 1 && chart.keys <= NF_MAX_KEYS) {
            NF_PUSH(catalog->charts, chart);
        }
    }
}

static void load_replaced(nf_catalog *catalog, nf_db *index)
{
    sqlite3_stmt *row = nf_db_query(
        index,
        "SELECT DISTINCT old.song, new.song FROM charts AS new CROSS JOIN charts AS old"
        " WHERE new.replaces IS NOT NULL AND old.path = new.replaces AND old.replaces IS NULL",
        "");
    while (nf_db_next(index, row)) {
        const char *key = store_text(catalog, nf_db_text(row, 0), NULL);
        NF_PUSH(catalog->replaced,
                (nf_replaced_song){key, store_text(catalog, nf_db_text(row, 1), NULL)});
    }
}

static void load_broken(nf_catalog *catalog, nf_db *index)
{
    sqlite3_stmt *row = nf_db_query(
        index,
        "SELECT path, line, position, problem, listed FROM files WHERE listed IN (?2, ?3, ?4)"
        " UNION ALL SELECT min(path), line, position, problem, listed FROM files"
        "  WHERE listed = ?1 AND folder NOT IN"
        "   (SELECT folder FROM files WHERE listed != ?1 AND folder IS NOT NULL)"
        "  GROUP BY folder ORDER BY 1",
        "iiii", (int64_t)NF_LISTED_IF_ALONE, (int64_t)NF_LISTED_BROKEN,
        (int64_t)NF_LISTED_UNPLAYABLE, (int64_t)NF_LISTED_ARCHIVE);
    while (nf_db_next(index, row)) {
        nf_problem problem = {.severity = NF_WARNING,
                              .line = sqlite3_column_int(row, 1),
                              .column = sqlite3_column_int(row, 2)};
        problem.file = store_text(catalog, nf_db_text(row, 0), NULL);
        problem.message = store_text(catalog, nf_db_text(row, 3), NULL);
        NF_PUSH(catalog->broken, problem);
        const int listed = sqlite3_column_int(row, 4);
        catalog->archives += listed == NF_LISTED_ARCHIVE;
        catalog->unplayable += listed != NF_LISTED_BROKEN && listed != NF_LISTED_ARCHIVE;
    }
}

static int by_song_keys_rating(const void *left, const void *right)
{
    const nf_catalog_chart *a = left;
    const nf_catalog_chart *b = right;
    int order = a->song_key == b->song_key ? 0 : strcmp(a->song_key, b->song_key);
    if (order != 0) {
        return order;
    }
    return a->keys != b->keys ? a->keys - b->keys
                              : NF_COMPARE(a->rating.overall, b->rating.overall);
}

static void group_songs(nf_catalog *catalog)
{
    NF_SORT(catalog->charts, by_song_keys_rating);
    for (int i = 0; i < (int)catalog->charts.count; i++) {
        nf_catalog_chart *chart = &catalog->charts.items[i];
        if (i == 0 || strcmp(chart->song_key, chart[-1].song_key) != 0) {
            NF_PUSH(catalog->songs, (nf_catalog_song){.first = i});
        }
        NF_LAST(catalog->songs).count++;
        chart->song = (int)catalog->songs.count - 1;
    }
}

nf_catalog *nf_catalog_load(nf_db *index, const nf_player_db *library_db, nf_problems *problems)
{
    nf_catalog *catalog = NF_NEW(nf_catalog);
    load_charts(catalog, index);
    load_replaced(catalog, index);
    load_broken(catalog, index);
    if (!nf_db_check(index, problems)) {
        nf_catalog_free(catalog);
        return NULL;
    }
    group_songs(catalog);
    nf_library_db_roots(library_db, &catalog->roots, problems);
    return catalog;
}

void nf_catalog_free(nf_catalog *catalog)
{
    if (!catalog) {
        return;
    }
    free(catalog->charts.items);
    free(catalog->songs.items);
    free(catalog->replaced.items);
    free(catalog->broken.items);
    nf_roots_free(&catalog->roots);
    nf_strings_free(&catalog->blocks);
    free(catalog);
}

int nf_catalog_count_under(const nf_catalog *catalog, const char *root, int *easiest)
{
    const nf_catalog_chart *best = NULL;
    int count = 0;
    NF_EACH (const nf_catalog_chart, chart, catalog->charts) {
        if (nf_path_is_within(chart->path, root)) {
            best = !best || chart->rating.overall < best->rating.overall ? chart : best;
            count++;
        }
    }
    *easiest = best ? best->song : -1;
    return count;
}

static int chart_against_key(const void *chart, const void *key)
{
    return strcmp(((const nf_catalog_chart *)chart)->song_key, key);
}

int nf_catalog_find_song(const nf_catalog *catalog, const char *key)
{
    size_t rank = NF_UPPER_BOUND(catalog->charts, key, chart_against_key);
    bool found = rank > 0 && chart_against_key(&catalog->charts.items[rank - 1], key) == 0;
    return found ? catalog->charts.items[rank - 1].song : -1;
}

int nf_catalog_find_replacement(const nf_catalog *catalog, const char *key)
{
    NF_EACH (const nf_replaced_song, song, catalog->replaced) {
        if (strcmp(song->key, key) == 0) {
            return nf_catalog_find_song(catalog, song->new_key);
        }
    }
    return -1;
}

size_t nf_catalog_songs_before(const nf_catalog *catalog, const char *key)
{
    const size_t rank = NF_UPPER_BOUND(catalog->charts, key, chart_against_key);
    return rank > 0 ? (size_t)catalog->charts.items[rank - 1].song + 1 : 0;
}

void nf_catalog_mark_favourites(nf_catalog *catalog, const nf_preferences *preferences)
{
    NF_EACH (const nf_preference, favourite, *nf_preferences_all(preferences, NF_PREF_FAVOURITE)) {
        const int song = nf_catalog_find_song(catalog, favourite->key);
        if (song >= 0) {
            catalog->songs.items[song].is_favourite = true;
        }
    }
}

int nf_catalog_find_chart(const nf_catalog *catalog, uint64_t hash)
{
    NF_EACH (const nf_catalog_chart, chart, catalog->charts) {
        if (chart->hash == hash) {
            return (int)(chart - catalog->charts.items);
        }
    }
    return -1;
}

bool nf_catalog_has_pattern(const nf_catalog_chart *chart, nf_skill skill)
{
    nf_skill main[2];
    const int count = nf_main_skills(&chart->rating, main);
    return (count > 0 && main[0] == skill) || (count > 1 && main[1] == skill);
}

uint64_t nf_md5_prefix(const char *hex)
{
    char digits[17] = "";
    if (strspn(hex, "0123456789abcdefABCDEF") >= sizeof digits - 1) {
        memcpy(digits, hex, sizeof digits - 1);
    }
    return strtoull(digits, NULL, 16);
}
