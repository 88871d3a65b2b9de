#include "store/player_db/salvage.h"

#include "base/hash.h"
#include "store/player_db/checksum.h"
#include "store/player_db/mended_copy.h"

enum { FIRST_VALUE = 1 }; // The query gives the rowid, and then the table's own columns.

typedef struct table_copy {
    nf_db *into, *from;
    const nf_table *table;
    bool may_replace;
    int values; // The columns of the new table, less its checksum.
    char *select, *insert, *replace;
} table_copy;

// A row that breaks a constraint is garbled, and is left out too.
static char *insert_statement(const nf_table *table, int values, const char *on_conflict)
{
    nf_text list = {0};
    for (int i = 1; i <= values; i++) {
        nf_text_printf(&list, "%s?%d", i > 1 ? ", " : "", i);
    }
    char *sql = nf_string_printf("INSERT OR %s INTO %s VALUES (%s, checksum(%s))", on_conflict,
                                 table->name, list.items, list.items);
    free(list.items);
    return sql;
}

// The same row gets the same identity in the main file, the spare and every backup, whatever its
// number there. Rows of one file that are alike are told apart by counting them.
static int64_t make_identity(const table_copy *copy, sqlite3_stmt *row)
{
    uint64_t key = NF_HASH_START;
    for (int column = 0; FIRST_VALUE + column < sqlite3_column_count(row); column++) {
        if (copy->table->identity_columns >> column & 1) {
            key = nf_checksum_add(key, sqlite3_column_value(row, FIRST_VALUE + column));
        }
    }
    const int64_t count = nf_db_integer(
        copy->into, nf_db_query(copy->into,
                                "INSERT INTO seen VALUES (?, 1) ON CONFLICT DO UPDATE SET count = "
                                "count + 1 RETURNING count",
                                "i", (int64_t)key));
    return (int64_t)nf_hash_integer(key, count);
}

static void copy_row(const table_copy *copy, sqlite3_stmt *row)
{
    const bool has_checksum = nf_row_has_checksum(row);
    const int values = sqlite3_column_count(row) - FIRST_VALUE - has_checksum;
    if (values > copy->values || (has_checksum && !nf_row_checksum_matches(row, FIRST_VALUE))) {
        return;
    }
    const bool needs_identity = !has_checksum && copy->table->identity_columns;
    const int64_t identity = needs_identity ? make_identity(copy, row) : 0;
    sqlite3_stmt *insert = nf_db_query(
        copy->into, has_checksum && copy->may_replace ? copy->replace : copy->insert, "");
    if (!insert) {
        return;
    }
    sqlite3_clear_bindings(insert); // Columns that were added since are NULL.
    for (int i = 0; i < values; i++) {
        sqlite3_bind_value(insert, i + 1, sqlite3_column_value(row, FIRST_VALUE + i));
    }
    if (needs_identity) {
        sqlite3_bind_int64(insert, 1, identity);
    }
    nf_db_finish(copy->into, insert);
}

// Copies the rows from `first` on, until the end or a failure. Returns the last rowid that it read,
// or `otherwise`.
static int64_t copy_run(const table_copy *copy, int64_t first, int64_t otherwise)
{
    int64_t last = otherwise;
    sqlite3_stmt *row = nf_db_query(copy->from, copy->select, "i", first);
    while (nf_db_next(copy->from, row)) {
        const int64_t rowid = sqlite3_column_int64(row, 0);
        // A damaged tree may lead to a row twice, which only one that needs an identity would mind.
        if (rowid > last || nf_row_has_checksum(row)) {
            copy_row(copy, row);
        }
        last = NF_MAX(last, rowid);
    }
    return last;
}

static int64_t retry_from(const table_copy *copy, int64_t first, int64_t last)
{
    nf_db_clear_failure(copy->from);
    return copy_run(copy, first, last);
}

// A scan ends at a bad page, so another is started beyond it. Rowids either count up from 1 or are
// hashes, so the distance tried starts at 1 and grows by a sixteenth.
static bool copy_rows(const table_copy *copy)
{
    const int64_t stride = INT64_C(1) << 55;
    int64_t last = copy_run(copy, INT64_MIN, INT64_MIN);
    for (int64_t first = INT64_MIN + stride; last == INT64_MIN && nf_db_is_damaged(copy->from);
         first += stride) {
        last = retry_from(copy, first, first == 0 ? 0 : last);
    }
    uint64_t skip = 1;
    while (nf_db_is_damaged(copy->from) && skip <= (uint64_t)INT64_MAX - (uint64_t)last &&
           skip <= INT64_MAX) {
        const int64_t reached = retry_from(copy, last + (int64_t)skip, last);
        skip = reached == last ? skip + skip / 16 + 1 : 1;
        last = reached;
    }
    return !nf_db_failure(copy->from) || nf_db_is_damaged(copy->from);
}

static bool copy_table(nf_db *into, nf_db *from, const nf_table *table, bool may_replace)
{
    table_copy copy = {into, from, table, .may_replace = may_replace};
    sqlite3_stmt *count =
        nf_db_query(into, "SELECT count(*) - 1 FROM pragma_table_info(?)", "s", table->name);
    copy.values = (int)NF_MAX(nf_db_integer(into, count), 1);
    copy.select = nf_string_printf("SELECT rowid, * FROM %s WHERE rowid >= ?", table->name);
    copy.insert = insert_statement(table, copy.values, "IGNORE");
    copy.replace = insert_statement(table, copy.values, "REPLACE");
    nf_db_clear_failure(from);
    nf_db_execute(into, "CREATE TEMP TABLE IF NOT EXISTS seen (key INTEGER PRIMARY KEY, count INT);"
                        "DELETE FROM seen");
    const bool ok = copy_rows(&copy);
    free(copy.select);
    free(copy.insert);
    free(copy.replace);
    return ok;
}

static bool copy_tables(nf_db *into, nf_db *from, const nf_schema *schema)
{
    // It lets SQLite read a file that is shorter than its header says, or has a garbled table.
    sqlite3_db_config(nf_db_connection(from), SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    bool ok = true;
    for (const nf_table *table = schema->tables; ok && table->name; table++) {
        ok = copy_table(into, from, table, !schema->is_append_only);
    }
    return ok;
}

bool nf_salvage(nf_db *into, const nf_db_file *from, const nf_schema *schema)
{
    const bool ok = copy_tables(into, from->db, schema);
    nf_db *mended =
        ok && from->state == NF_DB_DAMAGED ? nf_db_copy_with_mended_header(from->db) : NULL;
    if (mended) {
        copy_tables(into, mended, schema);
    }
    nf_db_close(mended);
    return ok;
}
