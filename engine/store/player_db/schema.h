// What one of the player's databases holds.
//
// Every table has a unique key, and its last column is `checksum`, which SQL fills with
// checksum(the other columns). A new version may add tables, and columns just before the checksum.
// An old file is then migrated just as a damaged one is repaired: its rows go into a new file.
#pragma once
#include "base/basics.h"

typedef struct nf_table {
    const char *name;
    const char *columns; // As in CREATE TABLE.
    int since_version;
    // For a table whose first column was only a row number in version 1, and is now an identity: a
    // bit for each column that the identity is to be made from.
    unsigned identity_columns;
} nf_table;

typedef struct nf_schema {
    const char *file, *spare;
    int version;
    const nf_table *tables; // It ends with one that has no name.
    // Rows are never changed or deleted, so a row that either file has belongs in both.
    bool is_append_only;
    const char *row_name; // What to call a row of the first table when counting them, or NULL.
} nf_schema;
