#include "store/player_db/db_file.h"

#include "os/file.h"
#include "os/path.h"
#include "store/player_db/checksum.h"

static char *table_definition(const nf_table *table)
{
    return nf_string_printf("CREATE TABLE %s (%s)", table->name, table->columns);
}

// ---- Examining

static void verify_definitions(nf_db *db, const nf_schema *schema)
{
    for (const nf_table *table = schema->tables; table->name; table++) {
        char *definition = table_definition(table);
        if (!nf_db_run(db, "SELECT 1 FROM sqlite_master WHERE sql = ?", "s", definition)) {
            nf_db_set_damaged(db);
        }
        free(definition);
    }
}

// The header can forbid writing or ask for a write-ahead log, and the integrity check minds
// neither. It is read through SQLite's own handle, since closing a second one would drop SQLite's
// locks.
static void verify_header(nf_db *db)
{
    enum { JOURNAL_MODE_OFFSET = 18, ROLLBACK_JOURNAL = 1 };
    sqlite3_file *file = NULL;
    uint8_t modes[2] = {0}; // For writing and for reading.
    sqlite3_file_control(nf_db_connection(db), "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (file->pMethods->xRead(file, modes, sizeof modes, JOURNAL_MODE_OFFSET) == SQLITE_OK &&
        (modes[0] != ROLLBACK_JOURNAL || modes[1] != ROLLBACK_JOURNAL)) {
        nf_db_set_damaged(db);
    }
}

static nf_db_state state_of(nf_db *db, nf_db_state if_no_failure)
{
    if (!nf_db_failure(db)) {
        return if_no_failure;
    }
    return nf_db_is_damaged(db) ? NF_DB_DAMAGED : NF_DB_UNREADABLE;
}

static nf_db_state examine(nf_db *db, const nf_schema *schema)
{
    const int version = nf_db_version(db);
    if (version > schema->version) {
        return NF_DB_NEWER;
    }
    if (version == schema->version) {
        verify_header(db);
        verify_definitions(db, schema);
        return state_of(db, NF_DB_SOUND);
    }
    return state_of(db, version > 0 ? NF_DB_OUTDATED : NF_DB_DAMAGED);
}

// A file that is listed but cannot be examined, such as a link to a disk that is out, is not
// missing.
static bool is_missing(const char *path)
{
    if (nf_file_stat(path).kind != NF_FILE_NONE) {
        return false;
    }
    char *folder = nf_path_folder(path);
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    bool is_listed = false;
    NF_EACH (char *, name, names) {
        is_listed = is_listed || strcmp(*name, nf_path_name(path)) == 0;
    }
    nf_strings_free(&names);
    free(folder);
    return !is_listed;
}

// The count is kept in a field of the header that SQLite leaves to its users.
void nf_db_set_changes(nf_db *db, int changes)
{
    char *pragma = nf_string_printf("PRAGMA application_id = %d", changes);
    nf_db_execute(db, pragma);
    free(pragma);
}

nf_db_file nf_db_file_open(char *path, const nf_schema *schema, const atomic_bool *cancelled)
{
    if (is_missing(path)) {
        return (nf_db_file){path, .state = NF_DB_MISSING};
    }
    nf_db *db = nf_db_connect(path, NF_DB_EXISTING, cancelled);
    nf_checksum_register(db);
    const int changes = (int)nf_db_integer(db, nf_db_query(db, "PRAGMA application_id", ""));
    return (nf_db_file){path, db, examine(db, schema), .changes = changes & (INT32_MAX / 2)};
}

static int64_t verify_rows(nf_db_file *file, const nf_table *table)
{
    char *sql = nf_string_printf("SELECT * FROM %s", table->name);
    int64_t rows = 0;
    for (sqlite3_stmt *row = nf_db_query(file->db, sql, ""); nf_db_next_checked(file->db, row);) {
        file->digest += (uint64_t)sqlite3_column_int64(row, sqlite3_column_count(row) - 1);
        file->all_rows++;
        rows++;
    }
    free(sql);
    return rows;
}

void nf_db_file_verify(nf_db_file *file, const nf_schema *schema)
{
    if (!nf_db_file_is_intact(file)) {
        return;
    }
    const int version = nf_db_version(file->db);
    nf_db_verify(file->db);
    file->digest = 0;
    file->all_rows = 0;
    file->rows = verify_rows(file, schema->tables);
    for (const nf_table *table = schema->tables + 1; table->name; table++) {
        if (table->since_version <= version) {
            verify_rows(file, table);
        }
    }
    file->state = state_of(file->db, file->state);
}

void nf_db_file_close(nf_db_file *file)
{
    nf_db_close(file->db);
    free(file->path);
    *file = (nf_db_file){.state = NF_DB_MISSING};
}

// ---- Making and replacing

nf_db *nf_db_create(const char *path, const nf_schema *schema, const atomic_bool *cancelled)
{
    nf_db *db = nf_db_connect(path, NF_DB_CREATE, cancelled);
    nf_checksum_register(db);
    nf_db_begin(db);
    for (const nf_table *table = schema->tables; table->name; table++) {
        char *definition = table_definition(table);
        nf_db_execute(db, definition);
        free(definition);
    }
    nf_db_set_version(db, schema->version);
    return db;
}

char *nf_db_draft_path(const char *path)
{
    return nf_string_printf("%s.new", path);
}

static bool rename_and_sync(const char *from, const char *to, nf_problems *problems)
{
    char *folder = nf_path_folder(to);
    const bool ok = nf_db_rename_files(from, to, problems) && nf_file_sync(folder, problems);
    free(folder);
    return ok;
}

// Once `path` has gone, the draft is kept whatever happens, for nf_db_resume_install.
bool nf_db_install(nf_db *draft, const char *path, const char *aside, nf_problems *problems)
{
    char *draft_path = nf_db_draft_path(path);
    bool ok = !nf_db_failure(draft) || nf_fail(problems, path, "%s", nf_db_failure(draft));
    nf_db_close(draft);
    ok = ok && (!aside || nf_db_rename_files(path, aside, problems));
    if (!ok) {
        nf_db_delete_files(draft_path);
    }
    ok = ok && rename_and_sync(draft_path, path, problems);
    free(draft_path);
    return ok;
}

bool nf_db_install_copy(nf_db *source, const char *path, const char *aside,
                        const atomic_bool *cancelled, nf_problems *problems)
{
    char *draft_path = nf_db_draft_path(path);
    nf_db_delete_files(draft_path);
    nf_db *draft = nf_db_connect(draft_path, NF_DB_CREATE, cancelled);
    free(draft_path);
    nf_db_copy(draft, source);
    return nf_db_install(draft, path, aside, problems);
}

// A draft is written in one transaction, so one that is sound is complete.
bool nf_db_resume_install(const char *path, const nf_schema *schema, nf_problems *problems)
{
    char *draft_path = nf_db_draft_path(path);
    nf_db_file draft = nf_db_file_open(nf_string_copy(draft_path), schema, NULL);
    const bool is_needed =
        is_missing(path) && (draft.state == NF_DB_SOUND || draft.state == NF_DB_UNREADABLE);
    nf_db_file_close(&draft);
    bool ok = true;
    if (is_needed) {
        ok = rename_and_sync(draft_path, path, problems);
    } else {
        nf_db_delete_files(draft_path);
    }
    free(draft_path);
    return ok;
}
