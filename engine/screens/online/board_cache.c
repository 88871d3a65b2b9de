#include "screens/online/board_cache.h"

#include "base/hash.h"
#include "client/calls.h"

#define REST_US (300 * NF_MS)
#define FRESH_US (60 * NF_SECOND)
#define RETRY_US (15 * NF_SECOND)

enum { ENTRIES = 16 };

typedef struct entry {
    uint64_t key; // 0 for none.
    int64_t fetched_us, expires_us;
    nf_cached_board cached;
} entry;

// A fetch of a board, or with `score` of a replay. All but `job` is the job's until it is done.
typedef struct fetch {
    nf_job *job;
    nf_account account;
    uint64_t key;
    char *path, *ruleset;
    nf_short_text number;
    nf_play_options options;
    int64_t score;
    nf_status status;
    nf_board board;
    nf_loaded_chart *loaded;
    nf_play play;
} fetch;

struct nf_board_cache {
    nf_account account;
    entry *entries[ENTRIES];
    uint64_t wanted;
    int64_t wanted_us;
    fetch *board, *replay;
    NF_ARRAY(fetch *) dropped; // Cancelled, and yet to stop.
};

nf_board_query nf_board_query_of(const nf_catalog_chart *chart, const nf_settings *settings)
{
    return (nf_board_query){chart->path,
                            chart->number,
                            chart->hash,
                            settings->ruleset,
                            settings->values[NF_SET_RATE],
                            nf_settings_modifiers(settings) & NF_EASIER_MODIFIERS};
}

static uint64_t key_of(const nf_board_query *query)
{
    uint64_t key = nf_hash_string(nf_hash_string(query->hash, query->path), query->ruleset);
    key = nf_hash_integer(nf_hash_integer(key, query->number), llround(query->rate * 1e6));
    return nf_hash_integer(key, query->modifiers) | 1;
}

int nf_board_rows(const nf_board *board)
{
    return (int)board->scores.count + (board->own.id > 0 && board->own.rank > board->scores.count);
}

const nf_board_score *nf_board_row(const nf_board *board, int row)
{
    return row < board->scores.count ? &board->scores.items[row] : &board->own;
}

// ---- The jobs

// The chart's warnings are for when it is played.
static nf_loaded_chart *load(const fetch *f, const char *ruleset, const nf_play_options *options,
                             nf_problems *problems)
{
    nf_problems found = {0};
    const nf_play_request request = {f->path, f->number.text, *options, .ruleset = ruleset};
    nf_loaded_chart *loaded = nf_loaded_if_playable(nf_load_chart(&request, &found), &found);
    if (!loaded) {
        nf_problems_move(&found, problems);
    }
    nf_problems_clear(&found);
    return loaded;
}

static void fetch_board(void *context, nf_progress *progress, nf_problems *problems)
{
    fetch *f = context;
    nf_loaded_chart *loaded = load(f, f->ruleset, &f->options, problems);
    f->status = NF_STATUS_MALFORMED;
    if (loaded) {
        const nf_board_request request = {
            .board = nf_board_key_of(nf_loaded_unmodified(loaded), &loaded->request.options)};
        nf_connection *connection = nf_connection_open(&f->account);
        f->status = nf_fetch_board(connection, &request, &f->board, progress, problems);
        nf_connection_close(connection);
    }
    nf_loaded_free(loaded);
}

static void judge_replay(fetch *f, const nf_play_message *message, nf_problems *problems)
{
    nf_play_options plain = nf_play_options_default();
    plain.seed = message->seed;
    nf_loaded_chart *own = load(f, NULL, &plain, problems);
    nf_received_play received = {0};
    if (own && nf_replay_message_unpack(message, own->chart, &received, problems)) {
        f->loaded = load(f, NULL, &received.options, problems);
    }
    if (f->loaded) {
        f->play = nf_play_replay(f->loaded->chart, &f->loaded->request.options, &received.inputs);
    }
    nf_received_play_free(&received);
    nf_loaded_free(own);
}

static void fetch_replay(void *context, nf_progress *progress, nf_problems *problems)
{
    fetch *f = context;
    nf_play_message message = {0};
    nf_connection *connection = nf_connection_open(&f->account);
    if (nf_fetch_replay(connection, f->score, &message, progress, problems) == NF_STATUS_OK) {
        judge_replay(f, &message, problems);
    }
    nf_connection_close(connection);
    nf_play_message_free(&message);
}

static fetch *start_fetch(const nf_board_cache *cache, const nf_board_query *query, int64_t score)
{
    fetch *f = NF_NEW(fetch);
    f->account = cache->account;
    f->key = key_of(query);
    f->path = nf_string_copy(query->path);
    f->ruleset = nf_string_copy(query->ruleset);
    f->number = nf_format_decimal(query->number, 0);
    f->options = nf_play_options_default();
    f->options.rate = query->rate;
    f->options.modifiers = query->modifiers;
    f->score = score;
    f->job = score ? nf_job_start(fetch_replay, f, NF_JOB_NORMAL)
                   : nf_job_start(fetch_board, f, NF_JOB_LOW);
    return f;
}

static void free_fetch(fetch *f)
{
    nf_job_abort(&f->job);
    nf_play_free(&f->play);
    nf_loaded_free(f->loaded);
    free(f->ruleset);
    free(f->path);
    free(f);
}

static void drop(nf_board_cache *cache, fetch **f)
{
    if (*f) {
        nf_job_cancel((*f)->job);
        NF_PUSH(cache->dropped, *f); // NOLINT(bugprone-sizeof-expression): an array of pointers.
        *f = NULL;
    }
}

// ---- Boards

static entry *find_entry(const nf_board_cache *cache, uint64_t key)
{
    for (int i = 0; i < ENTRIES && cache->entries[i]; i++) {
        if (cache->entries[i]->key == key) {
            return cache->entries[i];
        }
    }
    return NULL;
}

static entry *spare_entry(nf_board_cache *cache)
{
    entry *oldest = cache->entries[0];
    for (int i = 0; i < ENTRIES; i++) {
        if (!cache->entries[i]) {
            return cache->entries[i] = NF_NEW(entry);
        }
        oldest = cache->entries[i]->fetched_us < oldest->fetched_us ? cache->entries[i] : oldest;
    }
    return oldest;
}

static void keep_board(nf_board_cache *cache, fetch *f, int64_t wall_us)
{
    const bool ok = f->status == NF_STATUS_OK;
    nf_problems problems = {0};
    nf_job_finish(&f->job, &problems);
    entry *e = find_entry(cache, f->key);
    e = e ? e : spare_entry(cache);
    *e = (entry){f->key, wall_us, wall_us + (ok ? FRESH_US : RETRY_US),
                 .cached.is_offline = nf_is_passing_failure(f->status)};
    if (ok) {
        e->cached.board = f->board;
    }
    nf_take_cause(&problems, e->cached.error);
}

nf_board_cache *nf_board_cache_open(void)
{
    return NF_NEW(nf_board_cache);
}

void nf_board_cache_close(nf_board_cache *cache)
{
    nf_board_cache_set_account(cache, &(nf_account){0});
    NF_EACH (fetch *, f, cache->dropped) {
        free_fetch(*f);
    }
    free(cache->dropped.items);
    free(cache);
}

void nf_board_cache_set_account(nf_board_cache *cache, const nf_account *account)
{
    cache->account = *account;
    drop(cache, &cache->board);
    drop(cache, &cache->replay);
    for (int i = 0; i < ENTRIES; i++) {
        free(cache->entries[i]);
        cache->entries[i] = NULL;
    }
}

void nf_board_cache_expire(nf_board_cache *cache)
{
    drop(cache, &cache->board);
    for (int i = 0; i < ENTRIES && cache->entries[i]; i++) {
        cache->entries[i]->expires_us = -NF_FOREVER;
    }
}

bool nf_board_cache_update(nf_board_cache *cache, int64_t wall_us)
{
    while (cache->dropped.count > 0 && nf_job_is_done(NF_LAST(cache->dropped)->job)) {
        free_fetch(cache->dropped.items[--cache->dropped.count]);
    }
    const bool has_come = cache->board && nf_job_is_done(cache->board->job);
    if (has_come) {
        keep_board(cache, cache->board, wall_us);
        free_fetch(cache->board);
        cache->board = NULL;
    }
    return has_come;
}

bool nf_board_cache_want(nf_board_cache *cache, const nf_board_query *query, int64_t wall_us)
{
    const uint64_t key = key_of(query);
    if (key != cache->wanted) {
        drop(cache, &cache->board);
        cache->wanted = key;
        cache->wanted_us = wall_us;
    }
    const entry *e = find_entry(cache, key);
    const bool is_due = *cache->account.url && (!e || wall_us >= e->expires_us);
    if (is_due && !cache->board && wall_us - cache->wanted_us >= REST_US) {
        cache->board = start_fetch(cache, query, 0);
    }
    return is_due && !e;
}

const nf_cached_board *nf_board_cache_find(const nf_board_cache *cache, const nf_board_query *query)
{
    const entry *e = find_entry(cache, key_of(query));
    return e ? &e->cached : NULL;
}

// ---- Replays

void nf_board_cache_want_replay(nf_board_cache *cache, const nf_board_query *query, int64_t score)
{
    drop(cache, &cache->replay);
    cache->replay = score ? start_fetch(cache, query, score) : NULL;
}

bool nf_board_cache_awaits_replay(const nf_board_cache *cache)
{
    return cache->replay != NULL;
}

nf_loaded_chart *nf_board_cache_take_replay(nf_board_cache *cache, nf_play *play,
                                            nf_problems *problems)
{
    fetch *f = cache->replay;
    if (!f || !nf_job_is_done(f->job)) {
        return NULL;
    }
    nf_job_finish(&f->job, problems);
    nf_loaded_chart *loaded = f->loaded;
    *play = f->play;
    f->loaded = NULL;
    f->play = (nf_play){0};
    free_fetch(f);
    cache->replay = NULL;
    return loaded;
}
