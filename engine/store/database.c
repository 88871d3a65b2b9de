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
    nf_db_replacement replacement;
    NF_ARRAY(prepared) statements;
    int status; // The first failure, with its message.
    char *failure;
};

static bool record_status(nf_db *db, int status)
{
    bool ok = status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
    if (!ok && !db->failure) {
        db->status = status;
        db->failure = nf_string_copy(sqlite3_errcode(db->connection) == status
                                         ? sqlite3_errmsg(db->connection)
                                         : sqlite3_errstr(status));
    }
    return ok;
}

static void clear_failure(nf_db *db)
{
    free(db->failure);
    db->failure = NULL;
    db->status = SQLITE_OK;
}

static bool execute(nf_db *db, const char *sql)
{
    return record_status(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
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
    if (record_status(db, sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL))) {
        NF_PUSH(db->statements, (prepared){sql, statement});
    }
    return statement;
}

static void disconnect(nf_db *db)
{
    NF_EACH (prepared, known, db->statements) {
        sqlite3_finalize(known->statement);
    }
    free(db->statements.items);
    db->statements.items = NULL;
    db->statements.count = db->statements.capacity = 0;
    sqlite3_close(db->connection);
    db->connection = NULL;
    clear_failure(db);
}

static void open_connection(nf_db *db, const char *path, int extra_flags)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | extra_flags;
    record_status(db, sqlite3_open_v2(path, &db->connection, flags, NULL));
    sqlite3_busy_timeout(db->connection, BUSY_MS);
}

static int query_int(nf_db *db, const char *sql)
{
    int value = 0;
    for (sqlite3_stmt *row = prepare(db, sql); nf_db_next(db, row);) {
        value = sqlite3_column_int(row, 0);
    }
    return value;
}

static int stored_version(nf_db *db)
{
    return query_int(db, "PRAGMA user_version");
}

// ---- Verifying and copying

static bool passes(nf_db *db, const char *check_pragma)
{
    bool ok = true;
    for (sqlite3_stmt *row = prepare(db, check_pragma); nf_db_next(db, row);) {
        ok = strcmp(nf_db_text(row, 0), "ok") == 0;
    }
    return record_status(db, ok ? SQLITE_OK : SQLITE_CORRUPT) && !db->failure;
}

void nf_db_verify(nf_db *db)
{
    passes(db, "PRAGMA integrity_check(1)");
}

static bool copy_pages(nf_db *to, const nf_db *from)
{
    sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
    const int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to->connection);
    sqlite3_backup_finish(backup);
    return record_status(to, status);
}

// It reads through a new connection, because SQLite will not copy from one that holds a write lock.
void nf_db_overwrite(nf_db *db, const nf_db *source)
{
    nf_db reader = {0};
    open_connection(&reader, source->path, 0);
    if (record_status(db, reader.status)) {
        copy_pages(db, &reader);
    }
    disconnect(&reader);
}

// A spare that is missing, damaged or of another version is not used.
static void restore_from_spare(nf_db *db)
{
    nf_db spare = {0};
    open_connection(&spare, db->spare_path, 0);
    if (!spare.failure && stored_version(&spare) == db->spec->version) {
        nf_db_verify(&spare);
        if (!spare.failure && copy_pages(db, &spare)) {
            db->replacement = NF_DB_RESTORED;
        }
    }
    disconnect(&spare);
}

// ---- Opening
//
// Whoever opens or replaces a database holds its folder's lock, since it is three files that must
// go together, and since two copies of the game may find the same damage.

// Fills a new file: from the spare if it can, and otherwise with empty tables.
static void initialise(nf_db *db)
{
    if (db->spare_path && !db->in_memory &&
        query_int(db, "SELECT count(*) FROM sqlite_master") == 0 && !db->failure) {
        restore_from_spare(db);
    }
    if (db->failure) {
        return;
    }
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

// Returns whether the database is ready for use.
static bool connect_to(nf_db *db, const char *path)
{
    const nf_db_spec *spec = db->spec;
    disconnect(db);
    open_connection(db, path, SQLITE_OPEN_CREATE);
    execute(db, spec->is_cache || spec->is_spare ? "PRAGMA synchronous = NORMAL"
                                                 : "PRAGMA synchronous = FULL");
    if (stored_version(db) == 0 && !db->failure) {
        initialise(db);
    }
    return stored_version(db) == spec->version && !db->failure &&
           (!spec->is_small || passes(db, "PRAGMA quick_check(1)"));
}

bool nf_db_has_failed(const nf_db *db)
{
    return db->failure != NULL;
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

// Deletes a cache and returns NULL. Anything else is renamed, and the caller frees its new path.
static char *remove_files(nf_db *db)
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
    return aside;
}

// Returns whether the new file is ready for use.
static bool replace_file(nf_db *db, nf_problems *problems)
{
    char *aside = remove_files(db);
    db->replacement = NF_DB_STARTED_AFRESH;
    const bool ok = connect_to(db, db->path);
    if (aside) {
        nf_warn(problems, db->path, "this is damaged; it is kept as %s, and %s",
                nf_path_name(aside),
                db->replacement == NF_DB_RESTORED ? "its spare copy takes its place"
                                                  : "a new one is started");
    }
    free(aside);
    return ok;
}

bool nf_db_is_set_aside(const char *name, const char *file)
{
    char *start = nf_string_printf("%s." DAMAGED, file);
    const size_t length = strlen(start);
    const bool starts_so = strncmp(name, start, length) == 0;
    free(start);
    return starts_so && !name[length + strspn(name + length, "-0123456789")];
}

static void fall_back_to_memory(nf_db *db, nf_problems *problems)
{
    nf_warn(problems, db->path,
            "this cannot be used (%s), so what belongs in it lasts only for this run",
            db->failure ? db->failure : "a newer Notefall made it");
    db->in_memory = true;
    connect_to(db, ":memory:");
}

static bool was_emptied(const nf_db *db)
{
    const nf_file_info file = nf_file_stat(db->path);
    return db->spare_path && file.kind == NF_FILE_REGULAR && file.size == 0 &&
           nf_file_stat(db->spare_path).kind == NF_FILE_REGULAR;
}

static bool connect_or_replace(nf_db *db, nf_problems *problems)
{
    if (was_emptied(db) || (nf_db_is_damaged(db) && !has_moved(db))) {
        return replace_file(db, problems);
    }
    db->replacement = NF_DB_NOT_REPLACED;
    if (!connect_to(db, db->path)) {
        const bool is_outdated_cache = db->spec->is_cache && !db->failure;
        return (nf_db_is_damaged(db) || is_outdated_cache) && replace_file(db, problems);
    }
    if (db->replacement == NF_DB_RESTORED) {
        nf_warn(problems, db->path, "this is missing, so its spare copy takes its place");
    }
    return true;
}

static void reopen(nf_db *db, nf_problems *problems)
{
    const nf_folder_lock lock = nf_folder_lock_acquire(db->folder, NULL);
    if (!connect_or_replace(db, problems)) {
        fall_back_to_memory(db, problems);
    }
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
    disconnect(db);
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
    clear_failure(db);
    return false;
}

bool nf_db_is_on_disk(const nf_db *db)
{
    return !db->in_memory;
}

nf_db_replacement nf_db_replacement_of(const nf_db *db)
{
    return db->replacement;
}

void nf_db_clear_replacement(nf_db *db)
{
    db->replacement = NF_DB_NOT_REPLACED;
}

// ---- Statements

static bool is_idle(const nf_db *db)
{
    return !db->failure && sqlite3_get_autocommit(db->connection) &&
           sqlite3_txn_state(db->connection, NULL) == SQLITE_TXN_NONE;
}

// Another connection may have set our file aside, and what is written there is as good as lost.
static void reopen_if_moved(nf_db *db)
{
    if (is_idle(db) && has_moved(db)) {
        reopen(db, NULL);
    }
}

sqlite3_stmt *nf_db_vquery(nf_db *db, const char *sql, const char *types, va_list values)
{
    reopen_if_moved(db);
    sqlite3_stmt *query = prepare(db, sql);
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
    return query;
}

sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    sqlite3_stmt *query = nf_db_vquery(db, sql, types, values);
    va_end(values);
    return query;
}

bool nf_db_next(nf_db *db, sqlite3_stmt *query)
{
    int status = query ? sqlite3_step(query) : SQLITE_DONE;
    return record_status(db, status) && status == SQLITE_ROW;
}

bool nf_db_finish(nf_db *db, sqlite3_stmt *query)
{
    bool gave_row = false;
    while (nf_db_next(db, query)) {
        gave_row = true;
    }
    return gave_row;
}

const char *nf_db_text(sqlite3_stmt *query, int column)
{
    const unsigned char *text = sqlite3_column_text(query, column);
    return text ? (const char *)text : "";
}

void nf_db_begin(nf_db *db)
{
    reopen_if_moved(db);
    execute(db, "BEGIN IMMEDIATE");
}

void nf_db_roll_back(nf_db *db)
{
    if (!sqlite3_get_autocommit(db->connection)) {
        execute(db, "ROLLBACK");
    }
}

bool nf_db_commit(nf_db *db)
{
    if (db->failure || !execute(db, "COMMIT")) {
        nf_db_roll_back(db);
    }
    return !db->failure;
}
