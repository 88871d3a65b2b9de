// Collections: named lists of charts, in the player's order. They are preferences of the kind
// NF_PREF_COLLECTION, whose keys are their names. A chart is named by its hash or, in one that was
// imported, by its file's MD5, so it may be moved, or join the library later.
#pragma once
#include "store/library/catalog.h"

typedef NF_ARRAY(int) nf_chart_list; // Places in a catalog.

// Those of its charts that are in the catalog, each once, which the caller frees. The name is
// matched as search matches words.
nf_chart_list nf_collection_charts(const nf_preferences *preferences, const char *name,
                                   const nf_catalog *catalog, int *missing);
size_t nf_collection_size(const nf_preference *collection); // With those that are not there.
bool nf_collection_has(const nf_preference *collection, const nf_catalog_chart *chart);

// Adds the chart at the end, making the collection if need be; or takes it out.
void nf_collection_set_chart(nf_preferences *preferences, const char *name,
                             const nf_catalog_chart *chart, bool is_in);
// For a collection's text. Does nothing unless `hex` starts with 16 hexadecimal digits.
void nf_collection_add_md5(nf_text *entries, const char *hex);
// Adds to a collection, making it if need be, those of `entries` that it lacks.
void nf_collection_merge(nf_preferences *preferences, const char *name, const char *entries);
