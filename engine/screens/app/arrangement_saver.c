#include "screens/app/arrangement_saver.h"

#include "files/skin_arrangement.h"

static void save(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    const nf_arrangement_save_request *request = context;
    nf_arrangement_save(request->skin_id, &request->arrangement, problems);
}

void nf_arrangement_saver_add(nf_arrangement_saver *saver, const char *skin_id,
                              const nf_arrangement *arrangement)
{
    NF_EACH (nf_arrangement_save_request, waiting, saver->queue) {
        if (strcmp(waiting->skin_id, skin_id) == 0) {
            waiting->arrangement = *arrangement;
            return;
        }
    }
    NF_PUSH(saver->queue, (nf_arrangement_save_request){nf_string_copy(skin_id), *arrangement});
}

void nf_arrangement_saver_update(nf_arrangement_saver *saver, nf_problems *problems)
{
    if (nf_job_is_done(saver->job)) {
        nf_job_finish(&saver->job, problems);
        free(saver->current.skin_id);
    }
    if (!saver->job && saver->queue.count > 0) {
        saver->current = saver->queue.items[--saver->queue.count];
        saver->job = nf_job_start(save, &saver->current, NF_JOB_LOW);
    }
}

void nf_arrangement_saver_close(nf_arrangement_saver *saver, nf_problems *problems)
{
    while (saver->job || saver->queue.count > 0) {
        nf_job_wait(saver->job);
        nf_arrangement_saver_update(saver, problems);
    }
    free(saver->queue.items);
}
