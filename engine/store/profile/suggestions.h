// Charts from the player's own library, with a rate for each, that train their weakest patterns and
// their weakest finger at the edge of their ability.
#pragma once
#include "store/library/catalog.h"
#include "store/profile/profile.h"

enum { NF_MAX_SUGGESTIONS = 6 };

typedef struct nf_suggestion {
    int chart; // In the catalog.
    double rate;
    float rating;   // At that rate.
    nf_skill skill; // What it trains.
    bool mirror;    // Mirrored, it gives the weakest finger more to do.
} nf_suggestion;

typedef struct nf_suggestions {
    nf_suggestion items[NF_MAX_SUGGESTIONS];
    int count;
} nf_suggestions;

// None until a play has been rated.
nf_suggestions nf_suggest_charts(const nf_profile *profile, const nf_catalog *catalog,
                                 int64_t unix_time);
