// Reads osu!'s collection.db: named lists of charts, each given by the MD5 of its .osu file.
#pragma once
#include "base/md5.h"
#include "base/problems.h"

enum { NF_MAX_OSU_COLLECTIONS_MIB = 64 };

typedef struct nf_osu_collection {
    char *name; // Never NULL, but it may be empty, or the same as another's.
    NF_ARRAY(nf_md5) charts;
} nf_osu_collection;

typedef NF_ARRAY(nf_osu_collection) nf_osu_collections;

// Free `out` whatever the result: of a damaged file, it holds the collections before the damage.
// An entry that is no MD5 is left out, with a warning.
bool nf_osu_collections_read(const char *name, const nf_text *bytes, nf_osu_collections *out,
                             nf_problems *problems);
void nf_osu_collections_free(nf_osu_collections *collections);
