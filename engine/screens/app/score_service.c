#include "screens/app/score_service.h"

#include "os/clock.h"

#include <stdlib.h>

// All that it takes to judge a play again, once its screen has gone.
typedef struct unsaved_play {
    nf_saved_play summary;
    nf_chart chart;
    nf_play_options options;
    nf_inputs inputs;
} unsaved_play;

typedef NF_ARRAY(unsaved_play) unsaved_plays;

// One job runs at a time: the list is read, then checked, and after that plays are saved.
typedef enum stage { LISTING, CHECKING, SAVING } stage;

struct nf_score_service {
    const char *home;
    nf_saved_plays plays;
    unsigned generation;
    unsaved_plays queued;
    stage stage;
    nf_job *job;
    // The job owns these while it runs.
    unsaved_plays saving;  // Those that could not be saved stay here.
    nf_saved_plays result; // The whole list, or the plays that were just saved.
    bool was_read;
    nf_problems problems; // A repair must be reported even if its job is then cancelled.
};

static void free_unsaved(unsaved_play *unsaved)
{
    nf_chart_free(&unsaved->chart);
    free(unsaved->inputs.items);
}

// ---- The jobs

static void list_job(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_score_service *service = context;
    nf_player_db db = nf_scores_db(service->home);
    db.cancelled = &progress->cancelled;
    (void)problems;
    service->was_read = service->stage == LISTING
                            ? nf_scores_list(&db, &service->result, &service->problems)
                            : nf_scores_check_and_list(&db, &service->result, &service->problems);
}

static void save_job(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    nf_score_service *service = context;
    const nf_player_db db = nf_scores_db(service->home);
    size_t left = 0;
    NF_EACH (unsaved_play, unsaved, service->saving) {
        nf_play play = nf_play_replay(&unsaved->chart, &unsaved->options, &unsaved->inputs);
        const bool is_saved = nf_scores_save(&db, &play, &unsaved->summary, problems);
        nf_play_free(&play);
        if (is_saved) {
            NF_PUSH(service->result, unsaved->summary);
            free_unsaved(unsaved);
        } else {
            service->saving.items[left++] = *unsaved;
        }
    }
    service->saving.count = left;
}

// ---- The game's thread

static void start_saving(nf_score_service *service)
{
    NF_EACH (const unsaved_play, unsaved, service->queued) {
        NF_PUSH(service->saving, *unsaved);
    }
    service->queued.count = 0;
    if (service->saving.count > 0) {
        service->job = nf_job_start(save_job, service, NF_JOB_NORMAL);
    }
}

static void take_result(nf_score_service *service)
{
    nf_saved_plays *plays = &service->plays;
    if (service->stage == SAVING) {
        NF_EACH (const nf_saved_play, saved, service->result) {
            NF_PUSH(*plays, *saved);
            memmove(plays->items + 1, plays->items, (plays->count - 1) * sizeof *saved);
            plays->items[0] = *saved;
        }
        free(service->result.items);
    } else if (!service->was_read && service->result.count == 0) {
        free(service->result.items);
    } else {
        free(plays->items);
        *plays = service->result;
    }
    service->result = (nf_saved_plays){0};
    service->generation++;
}

nf_score_service *nf_score_service_open(const char *home)
{
    nf_score_service *service = NF_NEW(nf_score_service);
    service->home = home;
    service->job = nf_job_start(list_job, service, NF_JOB_NORMAL);
    return service;
}

void nf_score_service_update(nf_score_service *service, nf_problems *problems)
{
    if (nf_job_is_done(service->job)) {
        nf_job_finish(&service->job, problems);
        nf_problems_move(&service->problems, problems);
        take_result(service);
        service->stage = service->stage == LISTING ? CHECKING : SAVING;
    }
    if (!service->job && service->stage == CHECKING) {
        service->job = nf_job_start(list_job, service, NF_JOB_LOW);
    } else if (!service->job && service->queued.count > 0) {
        start_saving(service);
    }
}

bool nf_score_service_close(nf_score_service *service, nf_problems *problems)
{
    if (service->stage != SAVING && !nf_job_is_done(service->job)) {
        nf_job_cancel(service->job);
    }
    nf_job_finish(&service->job, problems);
    nf_problems_move(&service->problems, problems);
    start_saving(service);
    nf_job_finish(&service->job, problems);
    const bool ok = service->saving.count == 0;
    NF_EACH (unsaved_play, unsaved, service->saving) {
        free_unsaved(unsaved);
    }
    free(service->saving.items);
    free(service->queued.items);
    free(service->result.items);
    free(service->plays.items);
    free(service);
    return ok;
}

void nf_score_service_save(nf_score_service *service, const nf_play *finished)
{
    unsaved_play copy = {nf_saved_play_of(finished, nf_unix_time()), nf_chart_copy(finished->chart),
                         finished->options, finished->inputs};
    NF_CLONE_ITEMS(copy.inputs);
    NF_PUSH(service->queued, copy);
    if (!service->job) {
        start_saving(service);
    }
}

nf_saved_plays nf_score_service_plays(const nf_score_service *service, uint64_t chart_hash)
{
    nf_saved_plays plays = {0};
    NF_EACH (const nf_saved_play, play, service->plays) {
        if (play->chart_hash == chart_hash) {
            NF_PUSH(plays, *play);
        }
    }
    return plays;
}

unsigned nf_score_service_generation(const nf_score_service *service)
{
    return service->generation;
}

bool nf_score_service_is_current(const nf_score_service *service)
{
    return service->generation > 0 && service->queued.count == 0 &&
           !(service->stage == SAVING && service->job);
}

bool nf_score_service_has_unsaved(const nf_score_service *service)
{
    return !service->job && service->saving.count > 0;
}

// ---- Replays

static void replay_job(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_replay_loader *loader = context;
    loader->db.cancelled = &progress->cancelled;
    loader->is_loaded = nf_scores_load_replay(&loader->db, loader->id, loader->first_us,
                                              &loader->options, &loader->inputs, problems);
}

void nf_replay_loader_start(nf_replay_loader *loader, const nf_score_service *service, int64_t id,
                            int64_t first_us)
{
    nf_replay_loader_free(loader);
    *loader = (nf_replay_loader){.db = nf_scores_db(service->home), .id = id, .first_us = first_us};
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
