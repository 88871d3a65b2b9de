#include "screens/loading/chart_loader.h"

#include "os/job.h"

struct nf_chart_loader {
    nf_play_request request;
    char *path, *chart, *ruleset;
    bool for_preview;
    nf_job *job;
    // The job owns these while it runs.
    nf_loaded_chart *loaded;
    bool ok;
};

static void load(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_chart_loader *loader = context;
    if (!loader->loaded) {
        loader->loaded = nf_load_chart(&loader->request, problems);
    }
    if (loader->loaded && !progress->cancelled) {
        if (!loader->for_preview) {
            nf_load_background(loader->loaded, progress, problems);
        }
        loader->ok = nf_load_sound(loader->loaded, loader->for_preview, progress, problems);
    }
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
    loader->job = nf_job_start(load, loader, NF_JOB_NORMAL);
    return loader;
}

void nf_chart_loader_cancel(nf_chart_loader *loader)
{
    nf_job_cancel(loader->job);
}

bool nf_chart_loader_is_done(const nf_chart_loader *loader)
{
    return nf_job_is_done(loader->job);
}

const nf_progress *nf_chart_loader_progress(const nf_chart_loader *loader)
{
    return nf_job_progress(loader->job);
}

nf_loaded_chart *nf_chart_loader_finish(nf_chart_loader *loader, nf_problems *problems)
{
    const bool completed = nf_job_finish(&loader->job, problems);
    nf_loaded_chart *loaded = loader->loaded;
    if (!completed || !loader->ok) {
        nf_loaded_free(loaded);
        loaded = NULL;
    }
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
