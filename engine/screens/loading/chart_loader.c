#include "screens/loading/chart_loader.h"

#include "os/thread.h"

struct nf_chart_loader {
    nf_play_request request;
    char *path, *chart, *ruleset;
    bool for_preview;
    nf_thread *thread;
    nf_progress progress;
    atomic_bool done; // After this, the thread has let go of the rest.
    nf_loaded_chart *loaded;
    nf_problems problems;
    bool ok;
};

static void work(void *context)
{
    nf_chart_loader *loader = context;
    if (!loader->loaded) {
        loader->loaded = nf_load_chart(&loader->request, &loader->problems);
    }
    if (loader->loaded && !loader->progress.cancelled) {
        nf_load_background(loader->loaded, &loader->problems);
        loader->ok = nf_load_sound(loader->loaded, loader->for_preview, &loader->progress,
                                   &loader->problems);
    }
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and did not start this one.
    loader->done = true;
}

nf_chart_loader *nf_chart_loader_start(const nf_play_request *request, nf_loaded_chart *chart,
                                       bool for_preview)
{
    nf_chart_loader *loader = NF_NEW(nf_chart_loader);
    loader->request = *request;
    loader->request.path = loader->path = nf_string_copy(request->path);
    loader->request.chart = loader->chart = request->chart ? nf_string_copy(request->chart) : NULL;
    loader->request.ruleset = loader->ruleset =
        request->ruleset ? nf_string_copy(request->ruleset) : NULL;
    loader->for_preview = for_preview;
    loader->loaded = chart;
    loader->thread = nf_thread_start(work, loader);
    return loader;
}

void nf_chart_loader_cancel(nf_chart_loader *loader)
{
    loader->progress.cancelled = true;
}

bool nf_chart_loader_is_done(const nf_chart_loader *loader)
{
    return loader->done;
}

const nf_progress *nf_chart_loader_progress(const nf_chart_loader *loader)
{
    return &loader->progress;
}

nf_loaded_chart *nf_chart_loader_finish(nf_chart_loader *loader, nf_problems *problems)
{
    nf_thread_join(loader->thread);
    nf_loaded_chart *loaded = loader->loaded;
    if (!loader->progress.cancelled) {
        nf_problems_move(&loader->problems, problems);
    }
    if (!loader->ok || loader->progress.cancelled) {
        nf_loaded_free(loaded);
        loaded = NULL;
    }
    nf_problems_clear(&loader->problems);
    free(loader->path);
    free(loader->chart);
    free(loader->ruleset);
    free(loader);
    return loaded;
}

void nf_chart_loader_destroy(nf_chart_loader *loader)
{
    if (loader) {
        nf_chart_loader_cancel(loader);
        nf_chart_loader_finish(loader, NULL);
    }
}
