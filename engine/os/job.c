#include "os/job.h"

#include "os/thread.h"

#include <stdlib.h>

struct nf_job {
    nf_job_function *run;
    void *context;
    nf_job_priority priority;
    nf_thread *thread; // NULL once it has been joined.
    nf_progress progress;
    nf_problems problems;
    atomic_bool done;
};

static void run_job(void *context)
{
    nf_job *job = context;
    if (job->priority == NF_JOB_LOW) {
        nf_thread_set_low_priority();
    }
    job->run(job->context, &job->progress, &job->problems);
    job->done = true;
}

nf_job *nf_job_start(nf_job_function *run, void *context, nf_job_priority priority)
{
    nf_job *job = NF_NEW(nf_job);
    job->run = run;
    job->context = context;
    job->priority = priority;
    job->thread = nf_thread_start(run_job, job);
    return job;
}

void nf_job_cancel(nf_job *job)
{
    if (job) {
        job->progress.cancelled = true;
    }
}

bool nf_job_is_done(const nf_job *job)
{
    return job && job->done;
}

const nf_progress *nf_job_progress(const nf_job *job)
{
    return &job->progress;
}

void nf_job_wait(nf_job *job)
{
    if (job) {
        nf_thread_join(job->thread);
        job->thread = NULL;
    }
}

bool nf_job_finish(nf_job **job, nf_problems *problems)
{
    nf_job *finished = *job;
    if (!finished) {
        return false;
    }
    nf_job_wait(finished);
    const bool completed = !finished->progress.cancelled;
    if (completed) {
        nf_problems_move(&finished->problems, problems);
    }
    nf_problems_clear(&finished->problems);
    free(finished);
    *job = NULL;
    return completed;
}

void nf_job_abort(nf_job **job)
{
    nf_job_cancel(*job);
    nf_job_finish(job, NULL);
}
