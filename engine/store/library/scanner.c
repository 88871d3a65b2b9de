#include "store/library/scanner.h"

#include "os/clock.h"
#include "os/job.h"
#include "os/parallel.h"
#include "store/library/index.h"

// A long scan hands over a partial catalog after this long, and then at doubling intervals.
#define FIRST_PARTIAL_US (400 * NF_MS)

typedef struct root_change {
    char *path;
    bool is_removal;
} root_change;

typedef NF_ARRAY(root_change) root_changes;

// The running job owns all of this but the atomics.
typedef struct scan_context {
    char *home;
    nf_player_db library_db;
    nf_db *index;
    root_changes changes; // To make before scanning.
    bool is_stale;        // The last complete catalog no longer matches the databases.
    bool was_interrupted;
    char *added_root; // Kept until there is a complete catalog to go with it.
    nf_catalog *complete;
    int64_t began_us, partial_us;
    nf_problems *problems;

    _Atomic(nf_catalog *) partial;
    // Apart from the job's own, because a pause stops the reading of charts, but neither abandons
    // an archive half unpacked nor drops the job's problems.
    nf_progress reading;
} scan_context;

struct nf_scanner {
    nf_job *job;
    scan_context context;
    root_changes queued;
    bool wants_scan, is_paused;
};

static void free_changes(root_changes *changes)
{
    NF_EACH (root_change, change, *changes) {
        free(change->path);
    }
    free(changes->items);
    *changes = (root_changes){0};
}

// ---- The jobs

static void load_job(void *argument, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    scan_context *context = argument;
    context->index = nf_index_open(context->home, problems);
    context->complete = nf_catalog_load(context->index, &context->library_db, problems);
}

static void publish_partial_if_due(void *argument)
{
    scan_context *context = argument;
    const int64_t interval_us = FIRST_PARTIAL_US + (context->partial_us - context->began_us);
    if (context->reading.cancelled || nf_wall_us() - context->partial_us <= interval_us) {
        return;
    }
    nf_catalog *catalog = nf_catalog_load(context->index, &context->library_db, context->problems);
    if (catalog) {
        nf_catalog_free(atomic_exchange(&context->partial, catalog));
    }
    context->partial_us = nf_wall_us();
}

// Empties `paths`, whose strings are borrowed.
static void add_roots(scan_context *context, nf_strings *paths, const atomic_bool *cancelled)
{
    nf_strings roots = nf_library_db_add(&context->library_db, paths->items, paths->count,
                                         cancelled, context->problems);
    for (size_t i = 0; !context->added_root && i < roots.count; i++) {
        context->added_root = roots.items[i] ? nf_string_copy(roots.items[i]) : NULL;
    }
    nf_strings_free(&roots);
    paths->count = 0;
}

static void apply_changes(scan_context *context, const atomic_bool *cancelled)
{
    nf_strings additions = {0};
    NF_EACH (const root_change, change, context->changes) {
        if (change->is_removal) {
            add_roots(context, &additions, cancelled);
            nf_library_db_remove(&context->library_db, change->path, context->problems);
        } else {
            NF_PUSH(additions, change->path);
        }
        context->is_stale = true;
    }
    add_roots(context, &additions, cancelled);
    free(additions.items);
    free_changes(&context->changes);
}

static void update_index(scan_context *context)
{
    nf_roots roots = {0};
    nf_scan scan = {.threads = NF_MAX(nf_processor_count() - 1, 1),
                    .progress = &context->reading,
                    .between_batches = publish_partial_if_due,
                    .context = context};
    context->began_us = context->partial_us = nf_wall_us();
    if (nf_library_db_roots(&context->library_db, &roots, context->problems)) {
        nf_index_scan(context->index, &roots, &scan, context->problems);
    }
    nf_roots_free(&roots);
    context->is_stale |= scan.read + scan.removed > 0;
}

static void scan_job(void *argument, nf_progress *progress, nf_problems *problems)
{
    scan_context *context = argument;
    context->problems = problems;
    apply_changes(context, &progress->cancelled);
    update_index(context);
    context->was_interrupted = context->reading.cancelled;
    if (context->is_stale && !context->was_interrupted) {
        context->complete = nf_catalog_load(context->index, &context->library_db, problems);
        context->is_stale = !context->complete;
    }
    context->reading.total = 0;
}

// ---- The owner's thread

static void start_scan_if_wanted(nf_scanner *scanner)
{
    if (scanner->job || !scanner->wants_scan || scanner->is_paused) {
        return;
    }
    scanner->context.changes = scanner->queued;
    scanner->context.reading.cancelled = false;
    scanner->queued = (root_changes){0};
    scanner->wants_scan = false;
    scanner->job = nf_job_start(scan_job, &scanner->context, NF_JOB_LOW);
}

void nf_scanner_rescan(nf_scanner *scanner)
{
    scanner->wants_scan = true;
    start_scan_if_wanted(scanner);
}

void nf_scanner_add(nf_scanner *scanner, const char *path)
{
    NF_PUSH(scanner->queued, (root_change){nf_string_copy(path), false});
    nf_scanner_rescan(scanner);
}

void nf_scanner_remove(nf_scanner *scanner, const char *path)
{
    NF_PUSH(scanner->queued, (root_change){nf_string_copy(path), true});
    nf_scanner_rescan(scanner);
}

void nf_scanner_set_paused(nf_scanner *scanner, bool paused)
{
    scanner->is_paused = paused;
    if (paused) {
        scanner->context.reading.cancelled = true;
    }
}

nf_scanner *nf_scanner_start(const char *home)
{
    nf_scanner *scanner = NF_NEW(nf_scanner);
    scanner->context.home = nf_string_copy(home);
    scanner->context.library_db = nf_library_db(scanner->context.home);
    scanner->job = nf_job_start(load_job, &scanner->context, NF_JOB_NORMAL);
    scanner->wants_scan = true;
    return scanner;
}

void nf_scanner_stop(nf_scanner *scanner)
{
    scan_context *context = &scanner->context;
    context->reading.cancelled = true;
    nf_job_abort(&scanner->job);
    nf_db_close(context->index);
    nf_catalog_free(context->partial);
    nf_catalog_free(context->complete);
    free(context->added_root);
    free(context->home);
    free_changes(&scanner->queued);
    free(scanner);
}

static void finish_job(nf_scanner *scanner, nf_scan_status *status, nf_problems *problems)
{
    scan_context *context = &scanner->context;
    nf_job_finish(&scanner->job, problems);
    scanner->wants_scan |= context->was_interrupted;
    if (context->complete) {
        nf_catalog_free(atomic_exchange(&context->partial, NULL)); // It is older.
        status->catalog = context->complete;
        status->imported_root = context->added_root;
        context->complete = NULL;
        context->added_root = NULL;
    }
}

nf_scan_status nf_scanner_poll(nf_scanner *scanner, nf_problems *problems)
{
    nf_scan_status status = {0};
    if (nf_job_is_done(scanner->job)) {
        finish_job(scanner, &status, problems);
    }
    if (!status.catalog) {
        status.catalog = atomic_exchange(&scanner->context.partial, NULL);
    }
    start_scan_if_wanted(scanner);
    status.is_busy = scanner->job || scanner->wants_scan;
    status.done = scanner->context.reading.done;
    status.total = scanner->context.reading.total;
    return status;
}
