// The text of a search: plain words, which must each be somewhere in a chart's fields, and terms
// such as `bpm>180` or `artist="a name"`. docs/library.md lists the fields.
#pragma once
#include "store/library/catalog.h"

// What a chart's figures are measured by.
typedef struct nf_search_context {
    const nf_preferences *preferences; // For `collection=`; may be NULL.
    double rate;                       // The rating, the tempo and the length follow it.
    int64_t unix_time;
} nf_search_context;

// Clears `matches[i]` for each chart that the text rules out.
void nf_search(const nf_catalog *catalog, const char *text, const nf_search_context *context,
               bool *matches);
