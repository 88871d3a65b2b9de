#include "store/profile/stats_cache.h"

enum { BATCH_PLAYS = 64 };

typedef struct loader {
    nf_player_db scores;
    nf_db *cache;
    const nf_saved_plays *plays;
    nf_play_stats *stats;
    NF_ARRAY(size_t) missing; // Places in `plays`.
} loader;

static nf_db *open_cache(const char *home, nf_problems *problems)
{
    // Raise the version when the rating, the judge or nf_play_stats changes.
    static const nf_cache_spec spec = {
        "profile.db", "CREATE TABLE stats (id INTEGER PRIMARY KEY, stats BLOB)", .version = 1};
    return nf_db_open_cache(home, &spec, problems);
}

static bool read_cached(loader *l, size_t index)
{
    bool found = false;
    sqlite3_stmt *row = nf_db_query(l->cache, "SELECT stats FROM stats WHERE id = ?", "i",
                                    l->plays->items[index].id);
    while (nf_db_next(l->cache, row)) {
        found = sqlite3_column_bytes(row, 0) == sizeof *l->stats;
        if (found) {
            memcpy(&l->stats[index], sqlite3_column_blob(row, 0), sizeof *l->stats);
            found = l->stats[index].lamp < NF_LAMPS && l->stats[index].keys <= NF_MAX_KEYS;
        }
    }
    return found;
}

// A play that cannot be read counts for nothing, and is tried again next time.
static bool work_out(loader *l, size_t index)
{
    nf_stored_play play = {0};
    const bool ok = nf_scores_load_play(&l->scores, l->plays->items[index].id, &play);
    l->stats[index] = ok ? nf_play_stats_of(&play.song.items[0], &play.options, &play.inputs)
                         : (nf_play_stats){.keys = 0};
    nf_stored_play_free(&play);
    return ok;
}

static void work_out_batch(loader *l, size_t first, nf_progress *progress)
{
    size_t done[BATCH_PLAYS];
    size_t count = 0;
    const size_t end = NF_MIN(first + BATCH_PLAYS, l->missing.count);
    for (size_t i = first; i < end && !progress->cancelled; i++, progress->done++) {
        done[count] = l->missing.items[i];
        count += work_out(l, l->missing.items[i]);
    }
    nf_db_begin(l->cache);
    for (size_t i = 0; i < count; i++) {
        nf_db_run(l->cache, "INSERT OR REPLACE INTO stats VALUES (?, ?)", "ib",
                  l->plays->items[done[i]].id, (const void *)&l->stats[done[i]], sizeof *l->stats);
    }
    nf_db_commit(l->cache);
    nf_db_check(l->cache, NULL);
}

nf_play_stats *nf_load_play_stats(const char *home, const nf_saved_plays *plays,
                                  nf_progress *progress, nf_problems *problems)
{
    nf_play_stats *stats = nf_alloc(plays->count + 1, sizeof *stats);
    if (plays->count == 0) {
        return stats;
    }
    loader l = {nf_scores_db(home), open_cache(home, problems), plays, .stats = stats};
    nf_db_execute(l.cache, "BEGIN");
    for (size_t i = 0; i < plays->count && !progress->cancelled; i++) {
        if (!read_cached(&l, i)) {
            NF_PUSH(l.missing, i);
        }
    }
    nf_db_commit(l.cache);
    nf_db_check(l.cache, problems);
    progress->total = l.missing.count;
    for (size_t first = 0; first < l.missing.count && !progress->cancelled; first += BATCH_PLAYS) {
        work_out_batch(&l, first, progress);
    }
    nf_db_close(l.cache);
    free(l.missing.items);
    if (progress->cancelled) {
        free(stats);
        return NULL;
    }
    return stats;
}
