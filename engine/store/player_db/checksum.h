// Row checksums. SQLite checks a file's structure, but cannot see a changed byte inside a value.
// They are stored, so their results may never change.
#pragma once
#include "store/database.h"

void nf_checksum_register(nf_db *db); // Gives SQL the function checksum(...).

uint64_t nf_checksum_add(uint64_t checksum, sqlite3_value *value);
// Whether the query's last column is a checksum. Version 1 had none.
bool nf_row_has_checksum(sqlite3_stmt *row);
// Whether it is that of the columns from `first` on.
bool nf_row_checksum_matches(sqlite3_stmt *row, int first);
// As nf_db_next, for a query that gives whole rows. A row that has changed counts as damage.
bool nf_db_next_checked(nf_db *db, sqlite3_stmt *query);
