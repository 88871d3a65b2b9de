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

struct nf_scanner {
    char *home;
    nf_thread *thread;
    nf_wakeup *wakeup;
    nf_progress progress;
    atomic_bool resting;

    nf_library_db *library_db; // The thread's own.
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
static void publish(nf_scanner *scanner, char *arrival)
{
    nf_catalog *catalog = nf_catalog_load(scanner->index, scanner->library_db, &scanner->found);
    nf_mutex_lock(&scanner->mutex);
    if (catalog) {
        nf_catalog_free(scanner->catalog);
        scanner->catalog = catalog;
    }
    if (arrival) {
        free(scanner->arrival);
        scanner->arrival = arrival;
    }
    nf_mutex_unlock(&scanner->mutex);
    scanner->glimpsed_us = nf_wall_us();
}

static void between_batches(void *context)
{
    nf_scanner *scanner = context;
    while (scanner->resting && !scanner->progress.cancelled) {
        nf_sleep(50 * NF_MS);
    }
    if (nf_wall_us() - scanner->glimpsed_us >
        FIRST_GLIMPSE_US + (scanner->glimpsed_us - scanner->began_us)) {
        publish(scanner, NULL);
    }
}

// Returns whether anything changed.
static bool scan(nf_scanner *scanner)
{
    nf_roots roots = {0};
    nf_scan job = {.threads = NF_MAX(nf_processor_count() - 1, 1),
                   .progress = &scanner->progress,
                   .between_batches = between_batches,
                   .context = scanner};
    scanner->began_us = scanner->glimpsed_us = nf_wall_us();
    if (nf_library_db_roots(scanner->library_db, &roots, &scanner->found)) {
        nf_index_scan(scanner->index, &roots, &job, &scanner->found);
    }
    nf_roots_free(&roots);
    return job.read + job.removed > 0;
}

static void do_round(nf_scanner *scanner, errands asked)
{
    char *arrival = NULL;
    NF_EACH (errand, e, asked) {
        if (e->is_removal) {
            nf_library_db_remove(scanner->library_db, e->path, &scanner->found);
        } else {
            char *root = nf_library_db_add(scanner->library_db, e->path,
                                           &scanner->progress.cancelled, &scanner->found);
            free(arrival ? root : NULL);
            arrival = arrival ? arrival : root;
        }
        free(e->path);
    }
    if ((scan(scanner) || asked.count > 0) && !scanner->progress.cancelled) {
        publish(scanner, arrival);
    } else {
        free(arrival);
    }
    free(asked.items);
}

static void work(void *context)
{
    nf_scanner *scanner = context;
    scanner->library_db = nf_library_db_open(scanner->home, &scanner->found);
    scanner->index = nf_index_open(scanner->home, &scanner->found);
    publish(scanner, NULL);
    nf_thread_set_low_priority();
    while (!scanner->progress.cancelled) {
        nf_mutex_lock(&scanner->mutex);
        errands asked = scanner->errands;
        bool wanted = scanner->is_working = scanner->wants_scan;
        scanner->errands = (errands){0};
        scanner->wants_scan = false;
        nf_problems_move(&scanner->found, &scanner->problems);
        nf_mutex_unlock(&scanner->mutex);
        scanner->progress.total = 0;
        if (wanted) {
            do_round(scanner, asked);
        } else {
            nf_wakeup_wait(scanner->wakeup, 3600 * NF_SECOND);
        }
    }
    nf_db_close(scanner->index);
    nf_library_db_close(scanner->library_db);
}

static void ask(nf_scanner *scanner, const char *path, bool is_removal)
{
    nf_mutex_lock(&scanner->mutex);
    if (path) {
        NF_PUSH(scanner->errands, (errand){nf_string_copy(path), is_removal});
    }
    scanner->wants_scan = true;
    nf_mutex_unlock(&scanner->mutex);
    nf_wakeup_signal(scanner->wakeup);
}

void nf_scanner_add(nf_scanner *scanner, const char *path)
{
    ask(scanner, path, false);
}

void nf_scanner_remove(nf_scanner *scanner, const char *path)
{
    ask(scanner, path, true);
}

void nf_scanner_rescan(nf_scanner *scanner)
{
    ask(scanner, NULL, false);
}

void nf_scanner_set_paused(nf_scanner *scanner, bool resting)
{
    scanner->resting = resting;
}

nf_scanner *nf_scanner_start(const char *home, char *const *paths, int count)
{
    nf_scanner *scanner = NF_NEW(nf_scanner);
    scanner->home = nf_string_copy(home);
    scanner->wakeup = nf_wakeup_create();
    scanner->mutex = (nf_mutex)NF_MUTEX_INIT;
    scanner->wants_scan = true;
    for (int i = 0; i < count; i++) {
        nf_scanner_add(scanner, paths[i]);
    }
    scanner->thread = nf_thread_start(work, scanner);
    return scanner;
}

void nf_scanner_stop(nf_scanner *scanner)
{
    scanner->progress.cancelled = true;
    nf_wakeup_signal(scanner->wakeup);
    nf_thread_join(scanner->thread);
    NF_EACH (errand, e, scanner->errands) {
        free(e->path);
    }
    free(scanner->errands.items);
    nf_catalog_free(scanner->catalog);
    nf_problems_clear(&scanner->found);
    nf_problems_clear(&scanner->problems);
    nf_wakeup_destroy(scanner->wakeup);
    free(scanner->arrival);
    free(scanner->home);
    free(scanner);
}

nf_scan_status nf_scanner_poll(nf_scanner *scanner, nf_problems *problems)
{
    nf_mutex_lock(&scanner->mutex);
    nf_scan_status news = {scanner->catalog, scanner->arrival,
                           scanner->wants_scan || scanner->is_working, scanner->progress.done,
                           scanner->progress.total};
    scanner->catalog = NULL;
    scanner->arrival = NULL;
    nf_problems_move(&scanner->problems, problems);
    nf_mutex_unlock(&scanner->mutex);
    return news;
}
