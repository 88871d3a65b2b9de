// Reads a chart again, in the background, whenever its file is saved.
#pragma once
#include "os/file_watch.h"
#include "screens/app.h"
#include "screens/loading/chart_loader.h"

typedef struct nf_reloader {
    nf_watch watch;
    nf_fetch *fetch;
    nf_banner mistake; // Why the last save could not be taken.
} nf_reloader;

nf_reloader nf_reloader_start(const nf_request *request);
void nf_reloader_free(nf_reloader *reloader);
// A new version that is ready to play, which the caller takes over; or NULL.
nf_loaded *nf_reloader_poll(nf_reloader *reloader, nf_app *app, const nf_request *request,
                            int64_t wall_us);
