#include "store/database.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#define BUSY_STEP_US (2 * NF_MS)

enum { STEPS_BETWEEN_CANCEL_CHECKS = 1000, PAGES_PER_COPY_STEP = 1024 };

static const char *const side_files[] = {"-journal", "-wal", "-shm"};

struct nf_db {
    sqlite3 *connection;
    char *path;
    const nf_cache_spec *cache; // NULL unless it is one.
    const atomic_bool *cancelled;
    NF_ARRAY(sqlite3_stmt *) statements;
    int status; // The first failure, with its cause.
    char *failure;
};

// ---- Failures

// SQLite's own words for these are "disk I/O error" and the like, whatever the cause.
static char *describe(const nf_db *db, int status)
{
    const int system_error = sqlite3_system_errno(db->connection);
    switch (status) {
    case SQLITE_FULL:
        return nf_string_copy("the disk is full");
    case SQLITE_BUSY:
        return nf_string_copy("another program has it locked");
    case SQLITE_READONLY:
        return nf_string_copy("it or its folder is read-only");
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return system_error ? nf_system_error_text(system_error)
                            : nf_string_copy(sqlite3_errstr(status));
    default:
        return nf_string_copy(sqlite3_errcode(db->connection) == status
                                  ? sqlite3_errmsg(db->connection)
                                  : sqlite3_errstr(status));
    }
}

static bool record_status(nf_db *db, int status)
{
    const bool ok = status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
    if (!ok && !db->failure) {
        db->status = status & 0xFF;
        db->failure = describe(db, db->status);
    }
    return ok;
}

const char *nf_db_failure(const nf_db *db)
{
    return db->failure;
}

// Our statements are right, so a plain error means that the tables are not as we made them.
bool nf_db_is_damaged(const nf_db *db)
{
    return db->status == SQLITE_CORRUPT || db->status == SQLITE_NOTADB ||
           db->status == SQLITE_ERROR || db->status == SQLITE_TOOBIG;
}

bool nf_db_was_cancelled(const nf_db *db)
{
    return db->cancelled && *db->cancelled;
}

void nf_db_set_damaged(nf_db *db)
{
    record_status(db, SQLITE_CORRUPT);
}

void nf_db_clear_failure(nf_db *db)
{
    free(db->failure);
    db->failure = NULL;
    db->status = SQLITE_OK;
}

// ---- Connecting

static int is_cancelled(void *context)
{
    return nf_db_was_cancelled(context);
}

static int wait_for_lock(void *context, int tries)
{
    nf_sleep(BUSY_STEP_US);
    return tries < NF_LOCK_WAIT_US / BUSY_STEP_US && !is_cancelled(context);
}

static bool has_side_files(const char *path)
{
    bool found = false;
    for (size_t i = 0; i < NF_COUNT(side_files); i++) {
        char *side = nf_string_printf("%s%s", path, side_files[i]);
        found = found || nf_file_stat(side).size > 0;
        free(side);
    }
    return found;
}

// Version 1.0.0 used a write-ahead log, and SQLite reads such a file in a read-only folder only if
// it is told that nothing can change it. The caller frees the URI.
static char *uri_of(const char *path)
{
    nf_text uri = {0};
    nf_text_add(&uri, "file:");
    char *native = strcmp(path, NF_DB_IN_MEMORY) == 0 ? nf_string_copy(path) : nf_path_native(path);
    for (const char *at = native; *at; at++) {
        nf_text_printf(&uri, "%%%02X", (unsigned char)*at);
    }
    free(native);
    char *folder = nf_path_folder(path);
    if (nf_file_stat(path).kind == NF_FILE_REGULAR && !nf_folder_is_writable(folder) &&
        !has_side_files(path)) {
        nf_text_add(&uri, "?immutable=1");
    }
    free(folder);
    return uri.items;
}

static void open_connection(nf_db *db, const char *path, nf_db_mode mode)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI |
                      (mode == NF_DB_EXISTING ? 0 : SQLITE_OPEN_CREATE);
    char *uri = uri_of(path);
    record_status(db, sqlite3_open_v2(uri, &db->connection, flags, NULL));
    free(uri);
    sqlite3_busy_handler(db->connection, wait_for_lock, db);
    sqlite3_progress_handler(db->connection, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, db);
    if (mode == NF_DB_CREATE_WITH_LOG) {
        nf_db_execute(db, "PRAGMA cell_size_check = ON; PRAGMA journal_mode = WAL");
        return;
    }
    // If the first read is exclusive, even a file with a write-ahead log needs no shared memory.
    nf_db_execute(db, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON;"
                      "PRAGMA user_version; PRAGMA locking_mode = NORMAL; PRAGMA user_version");
}

static void disconnect(nf_db *db)
{
    NF_EACH (sqlite3_stmt *, statement, db->statements) {
        sqlite3_finalize(*statement);
    }
    db->statements.count = 0;
    sqlite3_close(db->connection);
    db->connection = NULL;
    nf_db_clear_failure(db);
}

nf_db *nf_db_connect(const char *path, nf_db_mode mode, const atomic_bool *cancelled)
{
    nf_db *db = NF_NEW(nf_db);
    *db = (nf_db){.path = nf_string_copy(path), .cancelled = cancelled};
    open_connection(db, path, mode);
    // A commit is the deleting of its journal, and only EXTRA waits until that is on the disk.
    nf_db_execute(db, "PRAGMA synchronous = EXTRA");
    return db;
}

void nf_db_close(nf_db *db)
{
    if (db) {
        disconnect(db);
        free(db->statements.items);
        free(db->path);
        free(db);
    }
}

sqlite3 *nf_db_connection(const nf_db *db)
{
    return db->connection;
}

// ---- Caches

// Returns whether the cache is ready for use.
static bool connect_cache(nf_db *db, const char *path)
{
    disconnect(db);
    open_connection(db, path, NF_DB_CREATE);
    nf_db_execute(db, "PRAGMA journal_mode = DELETE; PRAGMA synchronous = NORMAL");
    if (nf_db_version(db) == 0) {
        nf_db_begin(db);
        nf_db_execute(db, db->cache->schema);
        nf_db_set_version(db, db->cache->version);
        nf_db_commit(db);
    }
    return nf_db_version(db) == db->cache->version;
}

// The folder's lock keeps two copies of the game from making or replacing it at once.
static void reopen_cache(nf_db *db, bool is_damaged, nf_problems *problems)
{
    char *folder = nf_path_folder(db->path);
    const nf_folder_lock lock = nf_folder_lock_acquire(folder, NULL);
    bool ok = !is_damaged && connect_cache(db, db->path);
    if (!ok && (!db->failure || nf_db_is_damaged(db))) {
        disconnect(db);
        nf_db_delete_files(db->path);
        ok = connect_cache(db, db->path);
    }
    if (!ok) {
        nf_warn(problems, db->path, "this cannot be used (%s), so it is worked out at each launch",
                db->failure ? db->failure : "it cannot be replaced");
        connect_cache(db, NF_DB_IN_MEMORY);
    }
    nf_folder_lock_release(lock);
    free(folder);
}

nf_db *nf_db_open_cache(const char *folder, const nf_cache_spec *spec, nf_problems *problems)
{
    nf_db *db = NF_NEW(nf_db);
    *db = (nf_db){.path = nf_path_join(folder, spec->file), .cache = spec};
    nf_folder_create(folder, NULL);
    reopen_cache(db, false, problems);
    return db;
}

bool nf_db_check(nf_db *db, nf_problems *problems)
{
    if (!db->failure) {
        return true;
    }
    if (db->cache && nf_db_is_damaged(db)) {
        nf_warn(problems, db->path, "this was damaged, and is being made again");
        reopen_cache(db, true, problems);
    } else if (db->cache && db->status != SQLITE_BUSY) {
        nf_warn(problems, db->path, "this cannot be used (%s), so it is worked out at each launch",
                db->failure);
        connect_cache(db, NF_DB_IN_MEMORY);
    } else if (!nf_db_was_cancelled(db)) {
        nf_fail(problems, db->path, "%s", db->failure);
    }
    nf_db_clear_failure(db);
    return false;
}

// ---- Statements

static sqlite3_stmt *prepare(nf_db *db, const char *sql)
{
    NF_EACH (sqlite3_stmt *, known, db->statements) {
        if (strcmp(sqlite3_sql(*known), sql) == 0) {
            sqlite3_reset(*known);
            return *known;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (record_status(db, sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL))) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers.
        NF_PUSH(db->statements, statement);
    }
    return statement;
}

sqlite3_stmt *nf_db_query(nf_db *db, const char *sql, const char *types, ...)
{
    sqlite3_stmt *query = db->failure ? NULL : prepare(db, sql);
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
    const int status = query && !db->failure ? sqlite3_step(query) : SQLITE_DONE;
    if (record_status(db, status) && status == SQLITE_ROW) {
        return true;
    }
    sqlite3_reset(query); // It lets go of the file's lock.
    return false;
}

bool nf_db_finish(nf_db *db, sqlite3_stmt *query)
{
    bool gave_row = false;
    while (nf_db_next(db, query)) {
        gave_row = true;
    }
    return gave_row;
}

int64_t nf_db_integer(nf_db *db, sqlite3_stmt *query)
{
    int64_t value = 0;
    while (nf_db_next(db, query)) {
        value = sqlite3_column_int64(query, 0);
    }
    return value;
}

const char *nf_db_text(sqlite3_stmt *query, int column)
{
    const unsigned char *text = sqlite3_column_text(query, column);
    return text ? (const char *)text : "";
}

void nf_db_execute(nf_db *db, const char *script)
{
    if (!db->failure) {
        record_status(db, sqlite3_exec(db->connection, script, NULL, NULL, NULL));
    }
}

int nf_db_version(nf_db *db)
{
    return (int)nf_db_integer(db, nf_db_query(db, "PRAGMA user_version", ""));
}

void nf_db_set_version(nf_db *db, int version)
{
    char *pragma = nf_string_printf("PRAGMA user_version = %d", version);
    nf_db_execute(db, pragma);
    free(pragma);
}

void nf_db_begin(nf_db *db)
{
    nf_db_execute(db, "BEGIN IMMEDIATE");
}

bool nf_db_commit(nf_db *db)
{
    nf_db_execute(db, "COMMIT");
    if (db->failure) {
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    return !db->failure;
}

// ---- Whole files

void nf_db_verify(nf_db *db)
{
    for (sqlite3_stmt *row = nf_db_query(db, "PRAGMA integrity_check(1)", "");
         nf_db_next(db, row);) {
        if (strcmp(nf_db_text(row, 0), "ok") != 0) {
            nf_db_set_damaged(db);
        }
    }
}

void nf_db_copy(nf_db *to, nf_db *from)
{
    if (to->failure) {
        return;
    }
    sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
    int status = backup ? SQLITE_OK : sqlite3_errcode(to->connection);
    while (status == SQLITE_OK) {
        status =
            is_cancelled(to) ? SQLITE_INTERRUPT : sqlite3_backup_step(backup, PAGES_PER_COPY_STEP);
    }
    sqlite3_backup_finish(backup);
    record_status(to, status);
}

void nf_db_delete_files(const char *path)
{
    nf_tree_delete(path);
    for (size_t i = 0; i < NF_COUNT(side_files); i++) {
        char *side = nf_string_printf("%s%s", path, side_files[i]);
        nf_tree_delete(side);
        free(side);
    }
}

// A journal that was left at `to` belongs to another file, and SQLite would apply it to this one.
bool nf_db_rename_files(const char *from, const char *to, nf_problems *problems)
{
    for (size_t i = 0; i < NF_COUNT(side_files); i++) {
        char *side_from = nf_string_printf("%s%s", from, side_files[i]);
        char *side_to = nf_string_printf("%s%s", to, side_files[i]);
        if (nf_file_stat(side_from).kind == NF_FILE_NONE) {
            nf_tree_delete(side_to);
        } else {
            nf_file_rename(side_from, side_to, NULL);
        }
        free(side_from);
        free(side_to);
    }
    return nf_file_rename(from, to, problems);
}
