// A background job: one function, run once on a thread of its own, with progress and cancellation.
// All slow work that the game waits for (loading, scanning, saving) is a job.
//
// The job owns its context from the start until it is done; after that the starter does. Work that
// recurs needs no lock: the owner keeps its own queue, and starts the next job when the last one is
// done. Every function here is for the thread that started the job.
#pragma once
#include "base/problems.h"
#include "base/progress.h"

typedef struct nf_job nf_job;

// It should return soon after `progress->cancelled` is set, unless stopping would lose data.
typedef void nf_job_function(void *context, nf_progress *progress, nf_problems *problems);

typedef enum nf_job_priority {
    NF_JOB_NORMAL, // The player is waiting for it.
    NF_JOB_LOW     // It gives way to the game.
} nf_job_priority;

nf_job *nf_job_start(nf_job_function *run, void *context, nf_job_priority priority);

void nf_job_cancel(nf_job *job);        // Returns at once. Accepts NULL.
bool nf_job_is_done(const nf_job *job); // False for NULL.
const nf_progress *nf_job_progress(const nf_job *job);
void nf_job_wait(nf_job *job); // Until it is done. Accepts NULL.

// Waits for *job, frees it and sets it to NULL. Its problems are moved to `problems`, unless it was
// cancelled. Returns false if it was cancelled, or if *job was NULL.
bool nf_job_finish(nf_job **job, nf_problems *problems);
void nf_job_abort(nf_job **job); // Cancels it, then finishes it.
