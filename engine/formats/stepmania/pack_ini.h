// Reads ITGmania's Pack.ini, which says how the songs of a pack were synced.
#pragma once
#include "base/problems.h"

// How much later than written the pack's notes fall. A setting that ITGmania would ignore counts as
// none, with a warning.
int64_t nf_pack_ini_offset_us(const char *name, const nf_text *bytes, nf_problems *problems);
