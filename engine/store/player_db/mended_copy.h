// SQLite reads nothing of a file whose 100-byte header is wrong, though the rows need none of it.
#pragma once
#include "store/database.h"

// A copy in memory, to read, with a new header. The caller closes it. NULL if the header is sound,
// or the file cannot be copied.
nf_db *nf_db_copy_with_mended_header(nf_db *damaged);
