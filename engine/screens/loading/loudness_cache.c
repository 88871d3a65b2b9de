#include "screens/loading/loudness_cache.h"

#include "audio/loudness.h"
#include "os/file.h"
#include "os/thread.h"
#include "store/database.h"

#define GUESSED_GAIN 0.7F

typedef struct subject {
    char *key; // The file that the answer is kept under; NULL for no subject.
    char *audio_path;
    nf_track_spec plan;
    bool is_whole;
} subject;

struct nf_loudness_cache {
    char *home;
    nf_thread *thread; // Started by the first song.
    nf_wakeup *wakeup;
    _Atomic float gain;
    atomic_bool superseded, closing;
    nf_mutex mutex; // Guards `next`, and keeps a late answer from passing for a newer song's.
    subject next;
};

static void free_subject(subject *s)
{
    free(s->key);
    free(s->audio_path);
    nf_sample_bank_release(s->plan.bank);
    *s = (subject){0};
}

static bool recall(nf_db *db, const char *key, nf_file_info file, nf_loudness *out)
{
    bool known = false;
    sqlite3_stmt *row =
        nf_db_query(db, "SELECT lufs, peak FROM songs WHERE path = ? AND size = ? AND modified = ?",
                    "sii", key, file.size, file.modified_ns);
    while (nf_db_next(db, row)) {
        *out = (nf_loudness){sqlite3_column_double(row, 0), sqlite3_column_double(row, 1)};
        known = true;
    }
    return known;
}

static bool find_loudness(nf_loudness_cache *loudness_cache, nf_db *db, const subject *s,
                          nf_loudness *out, nf_problems *problems)
{
    const nf_file_info file = nf_file_stat(s->key);
    if (recall(db, s->key, file, out)) {
        return true;
    }
    nf_track *track = nf_track_open(&s->plan, problems);
    if (!track) {
        return false;
    }
    bool measured = nf_loudness_measure(track, &loudness_cache->superseded, out);
    nf_track_close(track);
    if (measured && s->is_whole) {
        nf_db_run(db, "INSERT OR REPLACE INTO songs VALUES (?, ?, ?, ?, ?)", "siidd", s->key,
                  file.size, file.modified_ns, out->lufs, out->peak);
    }
    return measured;
}

// Its troubles are not worth the player's time: a song that cannot be read says so when played,
// and a cache that cannot be written only means measuring again.
static void work(void *context)
{
    static const nf_db_spec spec = {
        "loudness.db",
        "CREATE TABLE songs (path TEXT PRIMARY KEY, size INT, modified INT, lufs REAL, peak REAL)",
        .version = 1, .is_cache = true};
    nf_loudness_cache *loudness_cache = context;
    nf_thread_set_low_priority();
    nf_db *db = nf_db_open(loudness_cache->home, &spec, NULL);
    for (;; nf_wakeup_wait(loudness_cache->wakeup, 3600 * NF_SECOND)) {
        nf_mutex_lock(&loudness_cache->mutex);
        subject s = loudness_cache->next;
        bool closing = loudness_cache->closing;
        loudness_cache->superseded = closing;
        loudness_cache->next = (subject){0};
        nf_mutex_unlock(&loudness_cache->mutex);
        nf_loudness loudness;
        if (s.key && !closing && find_loudness(loudness_cache, db, &s, &loudness, NULL)) {
            nf_mutex_lock(&loudness_cache->mutex);
            loudness_cache->gain =
                loudness_cache->superseded ? loudness_cache->gain : nf_loudness_gain(loudness);
            nf_mutex_unlock(&loudness_cache->mutex);
        }
        free_subject(&s);
        nf_db_check(db, NULL);
        if (closing) {
            break;
        }
    }
    nf_db_close(db);
}

nf_loudness_cache *nf_loudness_cache_start(const char *home)
{
    nf_loudness_cache *loudness_cache = NF_NEW(nf_loudness_cache);
    loudness_cache->home = nf_string_copy(home);
    loudness_cache->wakeup = nf_wakeup_create();
    loudness_cache->mutex = (nf_mutex)NF_MUTEX_INIT;
    loudness_cache->gain = GUESSED_GAIN;
    return loudness_cache;
}

void nf_loudness_cache_stop(nf_loudness_cache *loudness_cache)
{
    nf_mutex_lock(&loudness_cache->mutex);
    loudness_cache->closing = loudness_cache->superseded = true;
    nf_mutex_unlock(&loudness_cache->mutex);
    nf_wakeup_signal(loudness_cache->wakeup);
    nf_thread_join(loudness_cache->thread);
    nf_wakeup_destroy(loudness_cache->wakeup);
    free(loudness_cache->home);
    free(loudness_cache);
}

void nf_loudness_cache_select(nf_loudness_cache *loudness_cache, const nf_loaded_chart *song,
                              bool is_preview)
{
    subject s = {.key = nf_string_copy(song->bank || !song->audio_path ? song->chart_path
                                                                       : song->audio_path),
                 .audio_path = song->audio_path ? nf_string_copy(song->audio_path) : NULL,
                 .plan = nf_loaded_track(song),
                 .is_whole = !(is_preview && song->bank) && !song->file.unpacked};
    s.plan.path = s.audio_path;
    nf_sample_bank_retain(s.plan.bank);
    nf_mutex_lock(&loudness_cache->mutex);
    free_subject(&loudness_cache->next);
    loudness_cache->next = s;
    loudness_cache->superseded = true;
    loudness_cache->gain = GUESSED_GAIN;
    nf_mutex_unlock(&loudness_cache->mutex);
    nf_wakeup_signal(loudness_cache->wakeup);
    if (!loudness_cache->thread) {
        loudness_cache->thread = nf_thread_start(work, loudness_cache);
    }
}

float nf_loudness_cache_gain(const nf_loudness_cache *loudness_cache)
{
    return loudness_cache->gain;
}
