// Compares a database of version 1 with its spare. They have no checksums to say which is right.
#pragma once
#include "store/player_db/db_file.h"

// Whether each has a row that the other lacks. One that merely lags does not disagree.
bool nf_db_files_disagree(const nf_db_file *a, const nf_db_file *b, const nf_schema *schema);
