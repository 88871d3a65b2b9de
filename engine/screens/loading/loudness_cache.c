#include "screens/loading/loudness_cache.h"

#include "audio/loudness.h"
#include "os/file.h"
#include "os/thread.h"
#include "store/database.h"

#define GUESSED_GAIN 0.7F

typedef struct subject {
    char *key; // The file that the answer is kept under; NULL for no subject.
    char *audio_path;
    nf_track_plan plan;
    bool is_whole;
} subject;

struct nf_leveller {
    char *home;
    nf_thread *thread; // Started by the first song.
    nf_bell *bell;
    _Atomic float gain;
    atomic_bool superseded, closing;
    nf_mutex mutex; // Guards `next`, and keeps a late answer from passing for a newer song's.
    subject next;
};

static void free_subject(subject *s)
{
    free(s->key);
    free(s->audio_path);
    nf_bank_release(s->plan.bank);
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

static bool find_loudness(nf_leveller *leveller, nf_db *db, const subject *s, nf_loudness *out,
                          nf_problems *problems)
{
    const nf_file_info file = nf_file_stat(s->key);
    if (recall(db, s->key, file, out)) {
        return true;
    }
    nf_track *track = nf_track_open(&s->plan, problems);
    if (!track) {
        return false;
    }
    bool measured = nf_loudness_measure(track, &leveller->superseded, out);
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
    nf_leveller *leveller = context;
    nf_thread_make_patient();
    nf_db *db = nf_db_open(leveller->home, &spec, NULL);
    for (;; nf_bell_wait(leveller->bell, 3600 * NF_SECOND)) {
        nf_mutex_lock(&leveller->mutex);
        subject s = leveller->next;
        bool closing = leveller->closing;
        leveller->superseded = closing;
        leveller->next = (subject){0};
        nf_mutex_unlock(&leveller->mutex);
        nf_loudness loudness;
        if (s.key && !closing && find_loudness(leveller, db, &s, &loudness, NULL)) {
            nf_mutex_lock(&leveller->mutex);
            leveller->gain = leveller->superseded ? leveller->gain : nf_loudness_gain(loudness);
            nf_mutex_unlock(&leveller->mutex);
        }
        free_subject(&s);
        nf_db_check(db, NULL);
        if (closing) {
            break;
        }
    }
    nf_db_close(db);
}

nf_leveller *nf_leveller_start(const char *home)
{
    nf_leveller *leveller = NF_NEW(nf_leveller);
    leveller->home = nf_string_copy(home);
    leveller->bell = nf_bell_create();
    leveller->mutex = (nf_mutex)NF_MUTEX_INIT;
    leveller->gain = GUESSED_GAIN;
    return leveller;
}

void nf_leveller_stop(nf_leveller *leveller)
{
    nf_mutex_lock(&leveller->mutex);
    leveller->closing = leveller->superseded = true;
    nf_mutex_unlock(&leveller->mutex);
    nf_bell_ring(leveller->bell);
    nf_thread_join(leveller->thread);
    nf_bell_destroy(leveller->bell);
    free(leveller->home);
    free(leveller);
}

void nf_leveller_follow(nf_leveller *leveller, const nf_loaded *song, bool is_preview)
{
    subject s = {.key = nf_string_copy(song->bank || !song->audio_path ? song->chart_path
                                                                       : song->audio_path),
                 .audio_path = song->audio_path ? nf_string_copy(song->audio_path) : NULL,
                 .plan = nf_loaded_track(song),
                 .is_whole = !(is_preview && song->bank) && !song->file.unpacked};
    s.plan.path = s.audio_path;
    nf_bank_hold(s.plan.bank);
    nf_mutex_lock(&leveller->mutex);
    free_subject(&leveller->next);
    leveller->next = s;
    leveller->superseded = true;
    leveller->gain = GUESSED_GAIN;
    nf_mutex_unlock(&leveller->mutex);
    nf_bell_ring(leveller->bell);
    if (!leveller->thread) {
        leveller->thread = nf_thread_start(work, leveller);
    }
}

float nf_leveller_gain(const nf_leveller *leveller)
{
    return leveller->gain;
}
