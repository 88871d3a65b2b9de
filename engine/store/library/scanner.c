#include "store/library/scanner.h"

#include "os/clock.h"
#include "os/parallel.h"
#include "os/thread.h"
#include "store/library/index.h"

#define FIRST_GLIMPSE_US (400 * NF_MS) // A long scan shows what it has so far, ever less often.

typedef struct errand {
    char *path;
    bool is_removal;
} errand;

typedef NF_ARRAY(errand) errands;

struct nf_librarian {
    char *home;
    nf_thread *thread;
    nf_bell *bell;
    nf_progress progress;
    atomic_bool resting;

    nf_shelf *shelf; // The thread's own.
    nf_db *index;
    nf_problems found;
    int64_t began_us, glimpsed_us;

    nf_mutex mutex; // Guards the rest.
    errands errands;
    bool wants_scan, is_working;
    nf_catalog *catalog;
    char *arrival;
    nf_problems problems;
};

// Takes over `arrival`.
static void publish(nf_librarian *librarian, char *arrival)
{
    nf_catalog *catalog = nf_catalog_load(librarian->index, librarian->shelf, &librarian->found);
    nf_mutex_lock(&librarian->mutex);
    if (catalog) {
        nf_catalog_free(librarian->catalog);
        librarian->catalog = catalog;
    }
    if (arrival) {
        free(librarian->arrival);
        librarian->arrival = arrival;
    }
    nf_mutex_unlock(&librarian->mutex);
    librarian->glimpsed_us = nf_wall_us();
}

static void between_batches(void *context)
{
    nf_librarian *librarian = context;
    while (librarian->resting && !librarian->progress.cancelled) {
        nf_sleep(50 * NF_MS);
    }
    if (nf_wall_us() - librarian->glimpsed_us >
        FIRST_GLIMPSE_US + (librarian->glimpsed_us - librarian->began_us)) {
        publish(librarian, NULL);
    }
}

// Returns whether anything changed.
static bool scan(nf_librarian *librarian)
{
    nf_roots roots = {0};
    nf_scan job = {.threads = NF_MAX(nf_processor_count() - 1, 1),
                   .progress = &librarian->progress,
                   .between_batches = between_batches,
                   .context = librarian};
    librarian->began_us = librarian->glimpsed_us = nf_wall_us();
    if (nf_shelf_roots(librarian->shelf, &roots, &librarian->found)) {
        nf_index_scan(librarian->index, &roots, &job, &librarian->found);
    }
    nf_roots_free(&roots);
    return job.read + job.removed > 0;
}

static void do_round(nf_librarian *librarian, errands asked)
{
    char *arrival = NULL;
    NF_EACH (errand, e, asked) {
        if (e->is_removal) {
            nf_shelf_remove(librarian->shelf, e->path, &librarian->found);
        } else {
            char *root = nf_shelf_add(librarian->shelf, e->path, &librarian->progress.cancelled,
                                      &librarian->found);
            free(arrival ? root : NULL);
            arrival = arrival ? arrival : root;
        }
        free(e->path);
    }
    if ((scan(librarian) || asked.count > 0) && !librarian->progress.cancelled) {
        publish(librarian, arrival);
    } else {
        free(arrival);
    }
    free(asked.items);
}

static void work(void *context)
{
    nf_librarian *librarian = context;
    librarian->shelf = nf_shelf_open(librarian->home, &librarian->found);
    librarian->index = nf_index_open(librarian->home, &librarian->found);
    publish(librarian, NULL);
    nf_thread_make_patient();
    while (!librarian->progress.cancelled) {
        nf_mutex_lock(&librarian->mutex);
        errands asked = librarian->errands;
        bool wanted = librarian->is_working = librarian->wants_scan;
        librarian->errands = (errands){0};
        librarian->wants_scan = false;
        nf_problems_move(&librarian->found, &librarian->problems);
        nf_mutex_unlock(&librarian->mutex);
        librarian->progress.total = 0;
        if (wanted) {
            do_round(librarian, asked);
        } else {
            nf_bell_wait(librarian->bell, 3600 * NF_SECOND);
        }
    }
    nf_db_close(librarian->index);
    nf_shelf_close(librarian->shelf);
}

static void ask(nf_librarian *librarian, const char *path, bool is_removal)
{
    nf_mutex_lock(&librarian->mutex);
    if (path) {
        NF_PUSH(librarian->errands, (errand){nf_string_copy(path), is_removal});
    }
    librarian->wants_scan = true;
    nf_mutex_unlock(&librarian->mutex);
    nf_bell_ring(librarian->bell);
}

void nf_librarian_add(nf_librarian *librarian, const char *path)
{
    ask(librarian, path, false);
}

void nf_librarian_remove(nf_librarian *librarian, const char *path)
{
    ask(librarian, path, true);
}

void nf_librarian_rescan(nf_librarian *librarian)
{
    ask(librarian, NULL, false);
}

void nf_librarian_rest(nf_librarian *librarian, bool resting)
{
    librarian->resting = resting;
}

nf_librarian *nf_librarian_start(const char *home, char *const *paths, int count)
{
    nf_librarian *librarian = NF_NEW(nf_librarian);
    librarian->home = nf_string_copy(home);
    librarian->bell = nf_bell_create();
    librarian->mutex = (nf_mutex)NF_MUTEX_INIT;
    librarian->wants_scan = true;
    for (int i = 0; i < count; i++) {
        nf_librarian_add(librarian, paths[i]);
    }
    librarian->thread = nf_thread_start(work, librarian);
    return librarian;
}

void nf_librarian_stop(nf_librarian *librarian)
{
    librarian->progress.cancelled = true;
    nf_bell_ring(librarian->bell);
    nf_thread_join(librarian->thread);
    NF_EACH (errand, e, librarian->errands) {
        free(e->path);
    }
    free(librarian->errands.items);
    nf_catalog_free(librarian->catalog);
    nf_problems_clear(&librarian->found);
    nf_problems_clear(&librarian->problems);
    nf_bell_destroy(librarian->bell);
    free(librarian->arrival);
    free(librarian->home);
    free(librarian);
}

nf_library_news nf_librarian_poll(nf_librarian *librarian, nf_problems *problems)
{
    nf_mutex_lock(&librarian->mutex);
    nf_library_news news = {librarian->catalog, librarian->arrival,
                            librarian->wants_scan || librarian->is_working,
                            librarian->progress.done, librarian->progress.total};
    librarian->catalog = NULL;
    librarian->arrival = NULL;
    nf_problems_move(&librarian->problems, problems);
    nf_mutex_unlock(&librarian->mutex);
    return news;
}
