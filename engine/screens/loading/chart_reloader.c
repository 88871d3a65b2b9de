#include "screens/loading/chart_reloader.h"

nf_reloader nf_reloader_start(const nf_request *request)
{
    return (nf_reloader){.watch = nf_watch_start(request->path)};
}

void nf_reloader_free(nf_reloader *reloader)
{
    nf_fetch_abandon(reloader->fetch);
}

static nf_loaded *collect(nf_reloader *reloader, const nf_request *request)
{
    nf_problems problems = {0};
    nf_loaded *loaded =
        nf_loaded_if_playable(nf_fetch_finish(reloader->fetch, &problems), &problems);
    reloader->fetch = NULL;
    if (loaded) { // A practice may have moved on meanwhile.
        loaded->request.terms = request->terms;
        loaded->request.practice = request->practice;
    }
    reloader->mistake = loaded ? (nf_banner){0} : nf_banner_of(nf_problems_worst(&problems));
    nf_problems_print(&problems);
    nf_problems_clear(&problems);
    return loaded;
}

nf_loaded *nf_reloader_poll(nf_reloader *reloader, nf_app *app, const nf_request *request,
                            int64_t wall_us)
{
    if (reloader->fetch) {
        nf_app_stir(app);
        return nf_fetch_is_done(reloader->fetch) ? collect(reloader, request) : NULL;
    }
    // A replay belongs to the notes that it was played on.
    if (!request->replay && !request->is_trial &&
        nf_watch_poll(&reloader->watch, request->path, wall_us)) {
        reloader->fetch = nf_fetch_start(request, NULL, false);
    }
    return NULL;
}
