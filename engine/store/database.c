#include "store/database.h"

#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#define DAMAGED "damaged"

enum { BUSY_MS = 20000 }; // Another copy of the game holds the lock for one batch at a time.

typedef struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
} prepared;

struct nf_db {
    sqlite3 *connection;
    char *folder, *path, *spare_path;
    const nf_db_spec *spec;
    bool in_memory;
    NF_ARRAY(prepared) statements;
    int status; // The first failure, with its message.
    char *failure;
};

static bool note(nf_db *db, int status)
{
    bool ok = status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
    if (!ok && !db->failure) {
        db->status = status;
        db->failure = nf_string_copy(sqlite3_errmsg(db->connection));
    }
    return ok;
}

static void forget_failure(nf_db *db)
{
    free(db->failure);
    db->failure = NULL;
    db->status = SQLITE_OK;
}

static bool execute(nf_db *db, const char *sql)
{
    return note(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(nf_db *db, const char *sql)
{
    NF_EACH (const prepared, known, db->statements) {
        if (known->sql == sql) {
            sqlite3_reset(known->statement);
            return known->statement;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (note(db, sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL))) {
        NF_PUSH(db->statements, (prepared){sql, statement});
    }
    return statement;
}

// ---- Opening
//
// Whoever opens or replaces a database holds its folder's lock, since it is three files that must
// go together, and since two copies of the game may find the same damage.

static void disconnect(nf_db *db)
{
    NF_EACH (prepared, known, db->statements) {
        sqlite3_finalize(known->statement);
    }
    db->statements.count = 0;
    sqlite3_close(db->connection);
    db->connection = NULL;
}

static int stored_version(nf_db *db)
{
    int version = 0;
    for (sqlite3_stmt *row = prepare(db, "PRAGMA user_version"); nf_db_next(db, row);) {
        version = sqlite3_column_int(row, 0);
    }
    return version;
}

// Reads every page, and so is only for a small database. Damage counts as a failure.
static bool is_sound(nf_db *db)
{
    bool ok = true;
    for (sqlite3_stmt *row = prepare(db, "PRAGMA quick_check(1)"); nf_db_next(db, row);) {
        ok = strcmp(nf_db_text(row, 0), "ok") == 0;
    }
    return note(db, ok ? SQLITE_OK : SQLITE_CORRUPT) && !db->failure;
}

// Returns whether the database is ready for use.
static bool connect_to(nf_db *db, const char *path)
{
    disconnect(db);
    forget_failure(db);
    note(db,
         sqlite3_open_v2(path, &db->connection,
                         SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL));
    sqlite3_busy_timeout(db->connection, BUSY_MS);
    execute(db, db->spec->is_cache ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL");
    if (stored_version(db) == 0 && !db->failure) {
        // It fails at once if another copy of the game is doing just this, which is as good.
        sqlite3_exec(db->connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        execute(db, "BEGIN IMMEDIATE");
        if (stored_version(db) == 0) {
            char *stamp = nf_string_printf("PRAGMA user_version = %d", db->spec->version);
            execute(db, db->spec->schema);
            execute(db, stamp);
            free(stamp);
        }
        nf_db_commit(db);
    }
    return stored_version(db) == db->spec->version && !db->failure &&
           (!db->spare_path || is_sound(db));
}

bool nf_db_is_damaged(const nf_db *db)
{
    return db->status == SQLITE_CORRUPT || db->status == SQLITE_NOTADB;
}

// Whether the file that we have open is no longer the one at our path.
static bool has_moved(const nf_db *db)
{
    int moved = 0;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

// The spare is used up, so that one which is damaged too is tried only once.
static bool fall_back_on_spare(const nf_db *db)
{
    return db->spare_path && rename(db->spare_path, db->path) == 0;
}

// A failure here loses nothing, so it goes unsaid.
static void renew_spare(nf_db *db)
{
    const bool is_stale = sqlite3_total_changes(db->connection) > 0 ||
                          nf_file_stat(db->spare_path).kind == NF_FILE_NONE;
    sqlite3_int64 size = 0;
    unsigned char *bytes =
        is_stale && is_sound(db) ? sqlite3_serialize(db->connection, "main", &size, 0) : NULL;
    if (bytes) {
        nf_file_write(db->spare_path, bytes, (size_t)size, NULL);
    }
    sqlite3_free(bytes);
}

static void clear_away(nf_db *db, nf_problems *problems)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    char *aside = db->spec->is_cache ? NULL : nf_unused_name(db->path, DAMAGED);
    disconnect(db);
    for (size_t i = 0; i < NF_COUNT(suffixes); i++) {
        char *from = nf_string_printf("%s%s", db->path, suffixes[i]);
        char *to = nf_string_printf("%s%s", aside ? aside : "", suffixes[i]);
        (void)(aside ? rename(from, to) : remove(from));
        free(from);
        free(to);
    }
    if (aside) {
        const bool is_restored = fall_back_on_spare(db);
        nf_warn(problems, db->path, "this is damaged; it is kept as %s, and %s",
                nf_path_name(aside),
                is_restored ? "its spare copy takes its place" : "a new one is started");
    }
    free(aside);
}

bool nf_db_is_set_aside(const char *name, const char *file)
{
    char *start = nf_string_printf("%s." DAMAGED, file);
    const size_t length = strlen(start);
    const bool starts_so = strncmp(name, start, length) == 0;
    free(start);
    return starts_so && !name[length + strspn(name + length, "-0123456789")];
}

static void settle_for_memory(nf_db *db, nf_problems *problems)
{
    nf_warn(problems, db->path,
            "this cannot be used (%s), so what belongs in it lasts only for this run",
            db->failure ? db->failure : "a newer Notefall made it");
    db->in_memory = true;
    connect_to(db, ":memory:");
}

static void connect_somehow(nf_db *db, nf_problems *problems)
{
    // The file, then its spare, and then a new one.
    for (int tried = 1; !connect_to(db, db->path); tried++) {
        const bool replaceable = nf_db_is_damaged(db) || (db->spec->is_cache && !db->failure);
        if (!replaceable || tried == (db->spare_path ? 3 : 2)) {
            settle_for_memory(db, problems);
            return;
        }
        clear_away(db, problems);
    }
}

static void reopen(nf_db *db, nf_problems *problems)
{
    const nf_folder_lock lock = nf_folder_lock_acquire(db->folder, NULL);
    const nf_file_info file = nf_file_stat(db->path);
    const bool was_emptied = db->spare_path && file.kind == NF_FILE_REGULAR && file.size == 0 &&
                             nf_file_stat(db->spare_path).kind == NF_FILE_REGULAR;
    if (was_emptied || (nf_db_is_damaged(db) && !has_moved(db))) {
        clear_away(db, problems);
    }
    connect_somehow(db, problems);
    nf_folder_lock_release(lock);
}

nf_db *nf_db_open(const char *folder, const nf_db_spec *spec, nf_problems *problems)
{
    nf_db *db = NF_NEW(nf_db);
    nf_folder_create(folder, NULL);
    db->folder = nf_string_copy(folder);
    db->path = nf_path_join(folder, spec->file);
    db->spare_path = spec->spare ? nf_path_join(folder, spec->spare) : NULL;
    db->spec = spec;
    reopen(db, problems);
    return db;
}

void nf_db_close(nf_db *db)
{
    if (db->spare_path && !db->in_memory && !has_moved(db)) {
        renew_spare(db);
    }
    disconnect(db);
    forget_failure(db);
    free(db->statements.items);
    free(db->spare_path);
    free(db->path);
    free(db->folder);
    free(db);
}

bool nf_db_check(nf_db *db, nf_problems *problems)
{
    if (!db->failure) {
        return true;
    }
    if (!nf_db_is_damaged(db)) {
        nf_fail(problems, db->path, "%s", db->failure);
    } else {
        reopen(db, problems);
        if (db->spec->is_cache && !db->in_memory) {
            nf_warn(problems, db->path, "this was damaged, and is being made again");
        }
    }
    forget_failure(db);
    return false;
}

bool nf_db_is_on_disk(const nf_db *db)
{
    return !db->in_memory;
}

// ---- Statements

static bool is_idle(const nf_db *db)
{
    return !db->failure && sqlite3_get_autocommit(db->connection) &&
           sqlite3_txn_state(db->connection, NULL) == SQLITE_TXN_NONE;
}

// Another connection may have set our file aside, and what is written there is as good as lost.
static void follow_path(nf_db *db)
{
    if (is_idle(db) && has_moved(db)) {
        reopen(db, NULL);
    }
}

sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...)
{
    follow_path(db);
    sqlite3_stmt *query = prepare(db, sql);
    va_list values;
    va_start(values, types);
    for (int i = 1; query && *types; i++, types++) {
        if (*types == 's') {
            sqlite3_bind_text(query, i, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else if (*types == 'i') {
            sqlite3_bind_int64(query, i, va_arg(values, int64_t));
        } else if (*types == 'd') {
            sqlite3_bind_double(query, i, va_arg(values, double));
        } else {
            const void *bytes = va_arg(values, const void *);
            sqlite3_bind_blob(query, i, bytes, (int)va_arg(values, size_t), SQLITE_STATIC);
        }
    }
    va_end(values);
    return query;
}

bool nf_db_next(nf_db *db, sqlite3_stmt *query)
{
    int status = query ? sqlite3_step(query) : SQLITE_DONE;
    return note(db, status) && status == SQLITE_ROW;
}

const char *nf_db_text(sqlite3_stmt *query, int column)
{
    const unsigned char *text = sqlite3_column_text(query, column);
    return text ? (const char *)text : "";
}

void nf_db_begin(nf_db *db)
{
    follow_path(db);
    execute(db, "BEGIN IMMEDIATE");
}

bool nf_db_commit(nf_db *db)
{
    if (db->failure || !execute(db, "COMMIT")) {
        execute(db, "ROLLBACK");
    }
    return !db->failure;
}
