#include "store/player_db/compare.h"

#include "base/hash.h"
#include "store/player_db/checksum.h"

typedef NF_ARRAY(uint64_t) row_hashes;

static int ascending(const void *a, const void *b)
{
    return NF_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

// Row numbers are left out, since the two files may number the same rows differently.
static void hash_table(nf_db *db, const nf_table *table, row_hashes *out)
{
    char *sql = nf_string_printf("SELECT * FROM %s", table->name);
    for (sqlite3_stmt *row = nf_db_query(db, sql, ""); nf_db_next(db, row);) {
        uint64_t hash = NF_HASH_START;
        for (int i = table->identity_columns ? 1 : 0; i < sqlite3_column_count(row); i++) {
            hash = nf_checksum_add(hash, sqlite3_column_value(row, i));
        }
        NF_PUSH(*out, hash);
    }
    free(sql);
}

static row_hashes hash_rows(nf_db *db, const nf_schema *schema)
{
    row_hashes hashes = {0};
    for (const nf_table *table = schema->tables; table->name; table++) {
        if (table->since_version == 1) {
            hash_table(db, table, &hashes);
        }
    }
    NF_SORT(hashes, ascending);
    return hashes;
}

bool nf_db_files_disagree(const nf_db_file *a, const nf_db_file *b, const nf_schema *schema)
{
    const row_hashes left = hash_rows(a->db, schema);
    const row_hashes right = hash_rows(b->db, schema);
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < left.count && j < right.count;) {
        const int order = ascending(&left.items[i], &right.items[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    free(left.items);
    free(right.items);
    return shared < left.count && shared < right.count;
}
