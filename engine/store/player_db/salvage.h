// Copies rows out of a file that may be damaged anywhere, or of an earlier version. It skips what
// it cannot read and what fails its checksum, and never changes that file.
#pragma once
#include "store/player_db/db_file.h"

// Adds to `into`, in its open transaction, the rows of `from`. A row whose key is there already
// replaces it, if it has a checksum and the schema lets rows change. Returns false, with the cause
// left in `from`, if the disk and not the file's contents stopped the reading.
bool nf_salvage(nf_db *into, const nf_db_file *from, const nf_schema *schema);
