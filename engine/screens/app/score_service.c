#include "screens/app/score_service.h"

#include "os/clock.h"
#include "os/job.h"

#include <stdlib.h>

// All that it takes to judge a play again, once its screen has gone.
typedef struct unsaved_play {
    nf_chart chart;
    nf_play_options options;
    nf_inputs inputs;
    int64_t unix_time;
} unsaved_play;

typedef NF_ARRAY(unsaved_play) unsaved_plays;

struct nf_score_service {
    unsigned generation;
    unsaved_plays queued;
    nf_job *job;
    // The job owns these while it runs.
    unsaved_plays saving;
    nf_scores *db;
};

static void save_plays(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_score_service *service = context;
    (void)progress;
    NF_EACH (unsaved_play, unsaved, service->saving) {
        nf_play play = nf_play_replay(&unsaved->chart, &unsaved->options, &unsaved->inputs);
        nf_scores_save(service->db, &play, unsaved->unix_time, problems);
        nf_play_free(&play);
        nf_chart_free(&unsaved->chart);
        free(unsaved->inputs.items);
    }
    free(service->saving.items);
}

static void start_job_if_needed(nf_score_service *service)
{
    if (!service->job && service->queued.count > 0) {
        service->saving = service->queued;
        service->queued = (unsaved_plays){0};
        service->job = nf_job_start(save_plays, service, NF_JOB_NORMAL);
    }
}

nf_score_service *nf_score_service_open(const char *home, nf_problems *problems)
{
    nf_score_service *service = NF_NEW(nf_score_service);
    service->db = nf_scores_open(home, problems);
    return service;
}

void nf_score_service_close(nf_score_service *service, nf_problems *problems)
{
    while (nf_job_finish(&service->job, problems)) {
        start_job_if_needed(service);
    }
    nf_scores_close(service->db);
    free(service);
}

void nf_score_service_update(nf_score_service *service, nf_problems *problems)
{
    if (nf_job_is_done(service->job)) {
        nf_job_finish(&service->job, problems);
        service->generation++;
        start_job_if_needed(service);
    }
}

void nf_score_service_save(nf_score_service *service, const nf_play *finished)
{
    unsaved_play copy = {nf_chart_copy(finished->chart), finished->options, finished->inputs,
                         nf_unix_time()};
    NF_CLONE_ITEMS(copy.inputs);
    NF_PUSH(service->queued, copy);
    start_job_if_needed(service);
}

nf_scores *nf_score_service_db(nf_score_service *service)
{
    return service->job ? NULL : service->db;
}

unsigned nf_score_service_generation(const nf_score_service *service)
{
    return service->generation;
}
