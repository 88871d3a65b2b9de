#include "screens/loading/chart_reloader.h"

nf_chart_reloader nf_chart_reloader_start(const nf_play_request *request)
{
    return (nf_chart_reloader){.watch = nf_file_watch_start(request->path)};
}

void nf_chart_reloader_free(nf_chart_reloader *reloader)
{
    nf_chart_loader_destroy(reloader->loader);
}

static nf_loaded_chart *collect(nf_chart_reloader *reloader, const nf_play_request *request)
{
    nf_problems problems = {0};
    nf_loaded_chart *loaded =
        nf_loaded_if_playable(nf_chart_loader_finish(reloader->loader, &problems), &problems);
    reloader->loader = NULL;
    if (loaded) { // The practice loop may have changed during the load.
        loaded->request.options = request->options;
        loaded->request.practice = request->practice;
    }
    reloader->error_banner = nf_error_banner_of_all(&problems);
    nf_problems_print(&problems);
    nf_problems_clear(&problems);
    return loaded;
}

nf_loaded_chart *nf_chart_reloader_poll(nf_chart_reloader *reloader, const nf_play_request *request,
                                        int64_t wall_us)
{
    if (reloader->loader) {
        return nf_chart_loader_is_done(reloader->loader) ? collect(reloader, request) : NULL;
    }
    // A replay belongs to the notes that it was played on.
    if (!request->replay && !request->is_test_play &&
        nf_file_watch_poll(&reloader->watch, request->path, wall_us)) {
        reloader->loader = nf_chart_loader_start(request, NULL, false);
    }
    return NULL;
}
