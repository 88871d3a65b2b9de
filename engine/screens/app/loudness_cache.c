#include "screens/app/loudness_cache.h"

#include "audio/loudness.h"
#include "os/file.h"
#include "os/job.h"
#include "store/database.h"

#include <stdlib.h>

#define DEFAULT_GAIN 0.7F

typedef struct measurement {
    char *key; // The file that the result is stored under; NULL for no measurement.
    char *music_path;
    nf_track_spec track;
    bool is_stored;
    bool has_result;
    nf_loudness result;
} measurement;

struct nf_loudness_cache {
    char *home;
    float gain;
    measurement queued;
    nf_job *job;
    // The job owns these while it runs.
    measurement running;
    nf_db *db; // Opened by the first job.
};

static void free_measurement(measurement *m)
{
    free(m->key);
    free(m->music_path);
    nf_sample_bank_release(m->track.bank);
    *m = (measurement){0};
}

static bool look_up(nf_db *db, const char *key, nf_file_info file, nf_loudness *out)
{
    bool found = false;
    sqlite3_stmt *row =
        nf_db_query(db, "SELECT lufs, peak FROM songs WHERE path = ? AND size = ? AND modified = ?",
                    "sii", key, file.size, file.modified_ns);
    while (nf_db_next(db, row)) {
        *out = (nf_loudness){sqlite3_column_double(row, 0), sqlite3_column_double(row, 1)};
        found = true;
    }
    return found;
}

static bool look_up_or_measure(nf_db *db, measurement *m, const nf_progress *progress)
{
    const nf_file_info file = nf_file_stat(m->key);
    if (look_up(db, m->key, file, &m->result)) {
        return true;
    }
    nf_track *track = nf_track_open(&m->track, NULL);
    if (!track) {
        return false;
    }
    const bool measured = nf_loudness_measure(track, &progress->cancelled, &m->result);
    nf_track_close(track);
    if (measured && m->is_stored) {
        nf_db_run(db, "INSERT OR REPLACE INTO songs VALUES (?, ?, ?, ?, ?)", "siidd", m->key,
                  file.size, file.modified_ns, m->result.lufs, m->result.peak);
    }
    return measured;
}

// It reports no problems: a song that cannot be read says so when it is played, and a cache that
// cannot be written only means measuring again.
static void run_job(void *context, nf_progress *progress, nf_problems *problems)
{
    static const nf_cache_spec spec = {
        "loudness.db",
        "CREATE TABLE songs (path TEXT PRIMARY KEY, size INT, modified INT, lufs REAL, peak REAL)",
        .version = 1};
    nf_loudness_cache *cache = context;
    (void)problems;
    if (!cache->db) {
        cache->db = nf_db_open_cache(cache->home, &spec, NULL);
    }
    cache->running.has_result = look_up_or_measure(cache->db, &cache->running, progress);
    nf_db_check(cache->db, NULL);
}

nf_loudness_cache *nf_loudness_cache_open(const char *home)
{
    nf_loudness_cache *cache = NF_NEW(nf_loudness_cache);
    cache->home = nf_string_copy(home);
    cache->gain = DEFAULT_GAIN;
    return cache;
}

void nf_loudness_cache_close(nf_loudness_cache *cache)
{
    nf_job_abort(&cache->job);
    free_measurement(&cache->running);
    free_measurement(&cache->queued);
    if (cache->db) {
        nf_db_close(cache->db);
    }
    free(cache->home);
    free(cache);
}

void nf_loudness_cache_select(nf_loudness_cache *cache, const nf_loaded_chart *song,
                              bool is_preview)
{
    const nf_song_audio *audio = &song->audio;
    const bool is_one_file = audio->music_path && !audio->bank;
    free_measurement(&cache->queued);
    cache->queued =
        (measurement){.key = nf_string_copy(is_one_file ? audio->music_path : song->chart_path),
                      .music_path = audio->music_path ? nf_string_copy(audio->music_path) : NULL,
                      .track = nf_loaded_track(song),
                      .is_stored = !(is_preview && audio->bank) && !song->file.unpacked};
    // The song may be freed before the job starts, so the track borrows nothing from it.
    cache->queued.track.path = cache->queued.music_path;
    cache->queued.track.index = NULL;
    cache->queued.track.hit_sounds = NULL;
    nf_sample_bank_retain(audio->bank);
    cache->gain = DEFAULT_GAIN;
    nf_job_cancel(cache->job);
    nf_loudness_cache_update(cache);
}

void nf_loudness_cache_update(nf_loudness_cache *cache)
{
    if (nf_job_is_done(cache->job)) {
        if (nf_job_finish(&cache->job, NULL) && cache->running.has_result) {
            cache->gain = nf_loudness_gain(cache->running.result);
        }
        free_measurement(&cache->running);
    }
    if (!cache->job && cache->queued.key) {
        cache->running = cache->queued;
        cache->queued = (measurement){0};
        cache->job = nf_job_start(run_job, cache, NF_JOB_LOW);
    }
}

float nf_loudness_cache_gain(const nf_loudness_cache *cache)
{
    return cache->gain;
}
