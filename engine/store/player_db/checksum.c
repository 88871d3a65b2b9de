#include "store/player_db/checksum.h"

#include "base/hash.h"

// SQLite turns whole reals into integers and back, as a column's type asks, so they count as one.
static int64_t number_bits(sqlite3_value *value)
{
    const int64_t whole = sqlite3_value_int64(value);
    const double real = sqlite3_value_double(value);
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return (double)whole == real ? whole : bits;
}

uint64_t nf_checksum_add(uint64_t checksum, sqlite3_value *value)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        return nf_hash_integer(nf_hash_byte(checksum, 'n'), number_bits(value));
    }
    if (type == SQLITE_NULL) {
        return nf_hash_byte(checksum, '0');
    }
    const uint8_t *bytes = sqlite3_value_blob(value);
    const int size = sqlite3_value_bytes(value);
    checksum = nf_hash_integer(nf_hash_byte(checksum, type == SQLITE_TEXT ? 't' : 'b'), size);
    for (int i = 0; bytes && i < size; i++) {
        checksum = nf_hash_byte(checksum, bytes[i]);
    }
    return checksum;
}

static void checksum_function(sqlite3_context *context, int count, sqlite3_value **values)
{
    uint64_t checksum = NF_HASH_START;
    for (int i = 0; i < count; i++) {
        checksum = nf_checksum_add(checksum, values[i]);
    }
    sqlite3_result_int64(context, (int64_t)checksum);
}

void nf_checksum_register(nf_db *db)
{
    sqlite3_create_function(nf_db_connection(db), "checksum", -1,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, checksum_function, NULL,
                            NULL);
}

bool nf_row_has_checksum(sqlite3_stmt *row)
{
    return strcmp(sqlite3_column_name(row, sqlite3_column_count(row) - 1), "checksum") == 0;
}

bool nf_row_checksum_matches(sqlite3_stmt *row, int first)
{
    const int last = sqlite3_column_count(row) - 1;
    uint64_t checksum = NF_HASH_START;
    for (int column = first; column < last; column++) {
        checksum = nf_checksum_add(checksum, sqlite3_column_value(row, column));
    }
    return checksum == (uint64_t)sqlite3_column_int64(row, last);
}

bool nf_db_next_checked(nf_db *db, sqlite3_stmt *query)
{
    if (!nf_db_next(db, query)) {
        return false;
    }
    if (nf_row_has_checksum(query) && !nf_row_checksum_matches(query, 0)) {
        nf_db_set_damaged(db);
        sqlite3_reset(query);
        return false;
    }
    return true;
}
