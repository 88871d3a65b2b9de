#include "screens/app/score_service.h"

#include "os/clock.h"
#include "store/profile/stats_cache.h"

#include <stdio.h>
#include <stdlib.h>

// All that it takes to judge a play again, once its screen has gone.
typedef struct unsaved_play {
    nf_saved_play summary;
    nf_chart chart;
    nf_play_options options;
    nf_inputs inputs;
} unsaved_play;

typedef NF_ARRAY(unsaved_play) unsaved_plays;

// One runs at a time: the first of these that is wanted. Those from RATE on are long, and give way.
typedef enum task { LIST, SAVE, RATE, CHECK, IMPORT, TASKS } task;

// What a job works on. It owns this while it runs, and may read the service's `plays`.
typedef struct workspace {
    const char *home;
    const nf_saved_plays *plays;
    unsaved_plays saving;  // Those that could not be saved stay here.
    nf_saved_plays result; // The whole list, or the plays that were just saved.
    bool is_complete;
    nf_play_stats *stats;
    nf_profile profile;
    char *import_path;
    nf_imported imported;
    nf_problems problems; // A repair must be reported even if its job is then cancelled.
} workspace;

struct nf_score_service {
    nf_saved_plays plays;
    nf_profile profile;
    unsigned generation;
    char player[64];
    unsaved_plays queued;
    nf_strings imports;
    nf_imported imported;
    bool wanted[TASKS];
    task running;
    nf_job *job;
    workspace work;
};

static void free_unsaved(unsaved_play *unsaved)
{
    nf_chart_free(&unsaved->chart);
    free(unsaved->inputs.items);
}

// ---- The jobs

static void read_list(workspace *work, bool checks, const nf_progress *progress)
{
    nf_player_db db = nf_scores_db(work->home);
    db.cancelled = &progress->cancelled;
    work->is_complete =
        (checks ? nf_scores_check_and_list : nf_scores_list)(&db, &work->result, &work->problems);
}

static void save_plays(workspace *work)
{
    const nf_player_db db = nf_scores_db(work->home);
    size_t left = 0;
    NF_EACH (unsaved_play, unsaved, work->saving) {
        nf_play play = nf_play_replay(&unsaved->chart, &unsaved->options, &unsaved->inputs);
        const bool is_saved = nf_scores_save(&db, &play, &unsaved->summary, &work->problems);
        nf_play_free(&play);
        if (is_saved) {
            NF_PUSH(work->result, unsaved->summary);
            free_unsaved(unsaved);
        } else {
            work->saving.items[left++] = *unsaved;
        }
    }
    work->saving.count = left;
}

static void rate_plays(workspace *work, nf_progress *progress)
{
    work->stats = nf_load_play_stats(work->home, work->plays, progress, &work->problems);
    if (work->stats) {
        work->profile = nf_profile_of(work->plays, work->stats, nf_unix_time());
    }
}

static void run_task(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)problems;
    nf_score_service *service = context;
    workspace *work = &service->work;
    if (service->running == SAVE) {
        save_plays(work);
    } else if (service->running == RATE) {
        rate_plays(work, progress);
    } else if (service->running == IMPORT) {
        nf_import_history(work->home, work->import_path, progress, &work->imported,
                          &work->problems);
    } else {
        read_list(work, service->running == CHECK, progress);
    }
}

// ---- Taking their results

static void take_list(nf_score_service *service)
{
    workspace *work = &service->work;
    if (work->is_complete || work->result.count > 0) {
        free(service->plays.items);
        service->plays = work->result;
        work->result = (nf_saved_plays){0};
        nf_saved_plays_mark_own(&service->plays, service->player);
        service->wanted[RATE] = true;
    }
}

static void take_saved(nf_score_service *service)
{
    nf_saved_plays *plays = &service->plays;
    NF_EACH (const nf_saved_play, saved, service->work.result) {
        NF_PUSH(*plays, *saved);
        memmove(plays->items + 1, plays->items, (plays->count - 1) * sizeof *saved);
        plays->items[0] = *saved;
        service->wanted[RATE] = true;
    }
}

static void take_profile(nf_score_service *service)
{
    workspace *work = &service->work;
    nf_profile_free(&service->profile);
    service->profile = work->profile;
    work->profile = (nf_profile){.usual_keys = 0};
    for (size_t i = 0; i < service->plays.count; i++) { // Version 1.0.0 stored no lamps.
        nf_saved_play *play = &service->plays.items[i];
        play->lamp = play->lamp ? play->lamp : work->stats[i].lamp;
    }
}

static void take_import(nf_score_service *service)
{
    service->imported = service->work.imported;
    service->work.imported = (nf_imported){0};
    free(service->imports.items[0]);
    memmove(service->imports.items, service->imports.items + 1,
            --service->imports.count * sizeof(char *));
}

// One that was cancelled is wanted again. Returns whether it has ended an import.
static bool finish_task(nf_score_service *service, nf_problems *problems)
{
    static void (*const take[TASKS])(nf_score_service *) = {take_list, take_saved, take_profile,
                                                            take_list, take_import};
    workspace *work = &service->work;
    const bool was_not_cancelled = nf_job_finish(&service->job, NULL);
    const bool is_done =
        service->running == IMPORT ? !work->imported.is_unfinished : was_not_cancelled;
    nf_problems_move(&work->problems, problems);
    if (is_done) {
        take[service->running](service);
        service->generation++;
    }
    service->wanted[service->running] |= !is_done;
    service->wanted[LIST] |= service->running == IMPORT;
    free(work->result.items);
    free(work->stats);
    work->result = (nf_saved_plays){0};
    work->stats = NULL;
    nf_profile_free(&work->profile);
    return is_done && service->running == IMPORT;
}

// ---- Starting them

static void start_task(nf_score_service *service, task which)
{
    workspace *work = &service->work;
    if (which == SAVE) {
        NF_EACH (const unsaved_play, unsaved, service->queued) {
            NF_PUSH(work->saving, *unsaved);
        }
        service->queued.count = 0;
    }
    work->import_path = which == IMPORT ? service->imports.items[0] : NULL;
    service->wanted[which] = false;
    service->running = which;
    service->job = nf_job_start(run_task, service, which >= RATE ? NF_JOB_LOW : NF_JOB_NORMAL);
}

// It waits for any job to end, since that may be reading the plays.
static void follow_name(nf_score_service *service, const char *player)
{
    if (!service->job && strcmp(service->player, player) != 0) {
        snprintf(service->player, sizeof service->player, "%s", player);
        nf_saved_plays_mark_own(&service->plays, player);
        service->wanted[RATE] = true;
    }
}

static void start_next_task(nf_score_service *service, nf_score_conditions now)
{
    service->wanted[IMPORT] = service->imports.count > 0 && !now.is_scanning;
    for (task which = LIST; !service->job && which < (now.is_playing ? RATE : TASKS); which++) {
        if (service->wanted[which]) {
            start_task(service, which);
        }
    }
}

// ---- The interface

nf_score_service *nf_score_service_open(const char *home)
{
    nf_score_service *service = NF_NEW(nf_score_service);
    service->work = (workspace){home, .plays = &service->plays};
    service->wanted[CHECK] = true;
    start_task(service, LIST);
    return service;
}

const nf_imported *nf_score_service_update(nf_score_service *service, nf_score_conditions now,
                                           nf_problems *problems)
{
    nf_imported_free(&service->imported);
    if (service->running >= RATE && (now.is_playing || service->wanted[SAVE]) &&
        !nf_job_is_done(service->job)) {
        nf_job_cancel(service->job);
    }
    const bool has_imported = nf_job_is_done(service->job) && finish_task(service, problems);
    follow_name(service, now.player);
    start_next_task(service, now);
    return has_imported ? &service->imported : NULL;
}

bool nf_score_service_close(nf_score_service *service, nf_problems *problems)
{
    workspace *work = &service->work;
    if (service->job) {
        nf_job_cancel(service->running == SAVE ? NULL : service->job);
        finish_task(service, problems);
    }
    if (service->queued.count + work->saving.count > 0) {
        start_task(service, SAVE);
        finish_task(service, problems);
    }
    const bool ok = work->saving.count == 0;
    NF_EACH (unsaved_play, unsaved, work->saving) {
        free_unsaved(unsaved);
    }
    free(work->saving.items);
    free(service->queued.items);
    free(service->plays.items);
    nf_strings_free(&service->imports);
    nf_imported_free(&service->imported);
    nf_imported_free(&work->imported);
    nf_profile_free(&service->profile);
    free(service);
    return ok;
}

int64_t nf_score_service_save(nf_score_service *service, const nf_play *finished)
{
    unsaved_play copy = {nf_saved_play_of(finished, nf_unix_time()), nf_chart_copy(finished->chart),
                         finished->options, finished->inputs};
    NF_CLONE_ITEMS(copy.inputs);
    NF_PUSH(service->queued, copy);
    service->wanted[SAVE] = true;
    if (!service->job) {
        start_task(service, SAVE);
    }
    return copy.summary.id;
}

void nf_score_service_import(nf_score_service *service, const char *path)
{
    NF_PUSH(service->imports, nf_string_copy(path));
}

const char *nf_score_service_home(const nf_score_service *service)
{
    return service->work.home;
}

const nf_saved_plays *nf_score_service_all(const nf_score_service *service)
{
    return &service->plays;
}

const nf_profile *nf_score_service_profile(const nf_score_service *service)
{
    return &service->profile;
}

unsigned nf_score_service_generation(const nf_score_service *service)
{
    return service->generation;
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

double nf_score_service_best_accuracy(const nf_score_service *service, uint64_t chart_hash,
                                      const char *ruleset, double rate)
{
    nf_saved_plays plays = nf_score_service_plays(service, chart_hash);
    const nf_saved_play *best = nf_saved_plays_best(&plays, ruleset, rate);
    const double accuracy = best ? best->accuracy : NAN;
    free(plays.items);
    return accuracy;
}

bool nf_score_service_is_current(const nf_score_service *service)
{
    return service->generation > 0 && !service->wanted[SAVE] &&
           !(service->running == SAVE && service->job);
}

bool nf_score_service_has_unsaved(const nf_score_service *service)
{
    return nf_score_service_is_current(service) && service->work.saving.count > 0;
}

bool nf_score_service_is_busy(const nf_score_service *service)
{
    bool is_busy = service->job || service->imports.count > 0;
    for (task which = LIST; which < TASKS; which++) {
        is_busy = is_busy || service->wanted[which];
    }
    return is_busy;
}

const nf_progress *nf_score_service_progress(const nf_score_service *service, const char **doing)
{
    *doing = service->running == IMPORT ? "Importing replays" : "Rating your plays";
    return service->job && (service->running == IMPORT || service->running == RATE)
               ? nf_job_progress(service->job)
               : NULL;
}
