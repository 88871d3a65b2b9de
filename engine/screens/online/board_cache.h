// The leaderboards that were lately looked at, and the replay of a score on one. A board is fetched
// once it has been wanted for a moment, so scrolling through songs costs the server nothing.
#pragma once
#include "screens/loading/play_request.h"
#include "screens/online/lobby.h"
#include "store/library/catalog.h"

// A chart under some rules. It borrows its strings.
typedef struct nf_board_query {
    const char *path;
    int number;
    uint64_t hash;
    const char *ruleset;
    double rate;
    unsigned modifiers;
} nf_board_query;

nf_board_query nf_board_query_of(const nf_catalog_chart *chart, const nf_settings *settings);

typedef struct nf_cached_board {
    nf_board board;
    char error[NF_CAUSE_SIZE]; // If there is one, the board is empty.
    bool is_offline;           // That error is only that the server is away.
} nf_cached_board;

typedef struct nf_board_cache nf_board_cache;

nf_board_cache *nf_board_cache_open(void);
void nf_board_cache_close(nf_board_cache *cache);
void nf_board_cache_set_account(nf_board_cache *cache, const nf_account *account); // May be empty.
void nf_board_cache_expire(nf_board_cache *cache); // Each is fetched again when it is next wanted.
bool nf_board_cache_update(nf_board_cache *cache, int64_t wall_us); // Whether a board has come.

// Call it each frame. Returns whether the board is still to come.
bool nf_board_cache_want(nf_board_cache *cache, const nf_board_query *query, int64_t wall_us);
// NULL until it has come. It lasts until the next update.
const nf_cached_board *nf_board_cache_find(const nf_board_cache *cache,
                                           const nf_board_query *query);

// A board's rows are its page, and then the player's own score if that is further down.
int nf_board_rows(const nf_board *board);
const nf_board_score *nf_board_row(const nf_board *board, int row);

// Fetches a score's replay, and plays it on the player's own copy of the chart. Any that was on its
// way is dropped, and a `score` of 0 does only that.
void nf_board_cache_want_replay(nf_board_cache *cache, const nf_board_query *query, int64_t score);
bool nf_board_cache_awaits_replay(const nf_board_cache *cache);
// Once it has come, returns its chart and sets *play. The caller frees both. Else NULL.
nf_loaded_chart *nf_board_cache_take_replay(nf_board_cache *cache, nf_play *play,
                                            nf_problems *problems);
