// BMS difficulty tables: a header.json, and the data file that it names, which lists charts by
// their files' hashes and gives each a level.
#pragma once
#include "base/problems.h"

typedef struct nf_bms_table_entry {
    char *level; // Without the table's symbol.
    char *title;
    char md5[33], sha256[65]; // In lower-case hex. One of the two may be "".
} nf_bms_table_entry;

typedef struct nf_bms_table {
    char *name, *symbol;
    // Level by level: those of "level_order", then any others, numbers first and by their value.
    // Within a level they are in the file's order.
    NF_ARRAY(nf_bms_table_entry) entries;
} nf_bms_table;

// The data file's path from the header's folder, which it never leaves: of a URL, only the last
// part. NULL, with an error, if the header names none. The caller frees it.
char *nf_bms_table_data_name(const char *header_name, const nf_text *header, nf_problems *problems);

// The names are for messages. An entry with no level or no hash is left out, with a warning. On
// failure `out` is empty.
bool nf_bms_table_read(const char *header_name, const nf_text *header, const char *data_name,
                       const nf_text *data, nf_bms_table *out, nf_problems *problems);
void nf_bms_table_free(nf_bms_table *table);
