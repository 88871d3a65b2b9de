#include "store/scores/score_recovery.h"

#include "base/hash.h"

enum { NOTES_HASH_COLUMN = 13, RULES_HASH_COLUMN = 14, PLAY_COLUMNS = 16 };
enum { BUSY_MS = 2000, LONGEST_GAP = 100000 }; // Of ids that cannot be read, before giving up.

// A table of texts by their hash, which plays share.
typedef struct shared_texts {
    int column; // Of the hash, in a play.
    const char *find, *insert;
} shared_texts;

static const shared_texts shared[] = {
    {NOTES_HASH_COLUMN, "SELECT json FROM notes WHERE hash = ?", "INSERT INTO notes VALUES (?, ?)"},
    {RULES_HASH_COLUMN, "SELECT json FROM rules WHERE hash = ?", "INSERT INTO rules VALUES (?, ?)"},
};

// NULL if even the list of tables is lost.
static sqlite3_stmt *prepare(sqlite3 *from, const char *sql)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(from, sql, -1, &query, NULL);
    return query;
}

static int look_up(sqlite3_stmt *query, int64_t key)
{
    sqlite3_reset(query);
    sqlite3_bind_int64(query, 1, key);
    return sqlite3_step(query);
}

// A text that no longer has its hash is garbled, and would keep the right one from being inserted.
static void copy_text(sqlite3 *from, const shared_texts *table, int64_t hash, nf_db *into)
{
    if (nf_db_finish(into, nf_db_query(into, table->find, "i", hash))) {
        return;
    }
    sqlite3_stmt *row = prepare(from, table->find);
    if (row && look_up(row, hash) == SQLITE_ROW &&
        nf_hash_string(NF_HASH_START, nf_db_text(row, 0)) == (uint64_t)hash) {
        nf_db_run(into, table->insert, "is", hash, nf_db_text(row, 0));
    }
    sqlite3_finalize(row);
}

// Each parameter has the number of its column. A row whose types are wrong is garbled.
static bool copy_play(sqlite3_stmt *row, nf_db *into)
{
    sqlite3_stmt *insert = nf_db_query(
        into,
        "INSERT INTO plays SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,"
        "  ?14, ?15 WHERE typeof(?1) = 'integer' AND typeof(?7) = 'real' AND typeof(?15) = 'blob'"
        "  AND NOT EXISTS (SELECT 1 FROM plays"
        "    WHERE chart_hash = ?6 AND unix_time = ?1 AND accuracy IS ?8) RETURNING 1",
        "");
    for (int column = 1; insert && column < PLAY_COLUMNS; column++) {
        sqlite3_bind_value(insert, column, sqlite3_column_value(row, column));
    }
    return nf_db_finish(into, insert);
}

// A scan would end at the first bad page, so each play is looked up by its id.
static size_t copy_plays(sqlite3 *from, sqlite3_stmt *row, nf_db *into)
{
    size_t added = 0;
    int64_t id = 1;
    for (int gap = 0; gap < LONGEST_GAP; id++) {
        const int status = look_up(row, id);
        if (status == SQLITE_DONE || status == SQLITE_BUSY) {
            break;
        }
        gap = status == SQLITE_ROW && sqlite3_column_int64(row, 0) == id ? 0 : gap + 1;
        if (gap == 0) {
            added += copy_play(row, into);
            for (size_t i = 0; i < NF_COUNT(shared); i++) {
                copy_text(from, &shared[i], sqlite3_column_int64(row, shared[i].column), into);
            }
        }
    }
    return added;
}

// Returns how many plays were added.
static size_t recover_file(const char *path, nf_db *into)
{
    sqlite3 *from = NULL;
    sqlite3_open_v2(path, &from, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_busy_timeout(from, BUSY_MS);
    // The first pragma lets SQLite read a file that is shorter than its header says.
    sqlite3_exec(from, "PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON", NULL, NULL,
                 NULL);
    sqlite3_stmt *row = prepare(from, "SELECT * FROM plays WHERE id >= ? ORDER BY id LIMIT 1");
    size_t added = 0;
    if (row) {
        nf_db_begin(into);
        added = copy_plays(from, row, into);
        added = nf_db_commit(into) ? added : 0;
    }
    sqlite3_finalize(row);
    sqlite3_close(from);
    return added;
}

void nf_recover_scores(nf_db *into, const nf_strings *paths, bool was_restored,
                       nf_problems *problems)
{
    size_t restored = 0;
    sqlite3_stmt *count = was_restored ? nf_db_query(into, "SELECT count(*) FROM plays", "") : NULL;
    while (nf_db_next(into, count)) {
        restored = (size_t)sqlite3_column_int64(count, 0);
    }
    NF_EACH (char *, path, *paths) {
        restored += recover_file(*path, into);
    }
    if (restored > 0) {
        nf_warn(problems, NULL, "%zu %s restored", restored,
                restored == 1 ? "score was" : "scores were");
    }
}
