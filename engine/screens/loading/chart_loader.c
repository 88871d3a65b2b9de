#include "screens/loading/chart_loader.h"

#include "os/thread.h"

struct nf_fetch {
    nf_request request;
    char *path, *chart, *ruleset;
    bool for_preview;
    nf_thread *thread;
    nf_progress progress;
    atomic_bool done; // After this, the thread has let go of the rest.
    nf_loaded *loaded;
    nf_problems problems;
    bool ok;
};

static void work(void *context)
{
    nf_fetch *fetch = context;
    if (!fetch->loaded) {
        fetch->loaded = nf_load(&fetch->request, &fetch->problems);
    }
    if (fetch->loaded && !fetch->progress.cancelled) {
        nf_load_background(fetch->loaded, &fetch->problems);
        fetch->ok =
            nf_load_sound(fetch->loaded, fetch->for_preview, &fetch->progress, &fetch->problems);
    }
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and did not start this one.
    fetch->done = true;
}

nf_fetch *nf_fetch_start(const nf_request *request, nf_loaded *chart, bool for_preview)
{
    nf_fetch *fetch = NF_NEW(nf_fetch);
    fetch->request = *request;
    fetch->request.path = fetch->path = nf_string_copy(request->path);
    fetch->request.chart = fetch->chart = request->chart ? nf_string_copy(request->chart) : NULL;
    fetch->request.ruleset = fetch->ruleset =
        request->ruleset ? nf_string_copy(request->ruleset) : NULL;
    fetch->for_preview = for_preview;
    fetch->loaded = chart;
    fetch->thread = nf_thread_start(work, fetch);
    return fetch;
}

void nf_fetch_cancel(nf_fetch *fetch)
{
    fetch->progress.cancelled = true;
}

bool nf_fetch_is_done(const nf_fetch *fetch)
{
    return fetch->done;
}

const nf_progress *nf_fetch_progress(const nf_fetch *fetch)
{
    return &fetch->progress;
}

nf_loaded *nf_fetch_finish(nf_fetch *fetch, nf_problems *problems)
{
    nf_thread_join(fetch->thread);
    nf_loaded *loaded = fetch->loaded;
    if (!fetch->progress.cancelled) {
        nf_problems_move(&fetch->problems, problems);
    }
    if (!fetch->ok || fetch->progress.cancelled) {
        nf_loaded_free(loaded);
        loaded = NULL;
    }
    nf_problems_clear(&fetch->problems);
    free(fetch->path);
    free(fetch->chart);
    free(fetch->ruleset);
    free(fetch);
    return loaded;
}

void nf_fetch_abandon(nf_fetch *fetch)
{
    if (fetch) {
        nf_fetch_cancel(fetch);
        nf_fetch_finish(fetch, NULL);
    }
}
