#include "screens/app/replay_loader.h"

#include <stdlib.h>

static void replay_job(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_replay_loader *loader = context;
    loader->db.cancelled = &progress->cancelled;
    loader->is_loaded = nf_scores_load_replay(&loader->db, loader->id, loader->first_us,
                                              &loader->options, &loader->inputs, problems);
}

void nf_replay_loader_start(nf_replay_loader *loader, const char *home, int64_t id,
                            int64_t first_us)
{
    nf_replay_loader_free(loader);
    *loader = (nf_replay_loader){.db = nf_scores_db(home), .id = id, .first_us = first_us};
    loader->job = nf_job_start(replay_job, loader, NF_JOB_NORMAL);
}

bool nf_replay_loader_poll(nf_replay_loader *loader, nf_problems *problems)
{
    return nf_job_is_done(loader->job) && nf_job_finish(&loader->job, problems) &&
           loader->is_loaded;
}

void nf_replay_loader_free(nf_replay_loader *loader)
{
    nf_job_abort(&loader->job);
    free(loader->inputs.items);
    *loader = (nf_replay_loader){0};
}
