// Reads a chart again, in the background, whenever its file is saved.
#pragma once
#include "os/file_watch.h"
#include "screens/loading/chart_loader.h"
#include "ui/toasts.h"

typedef struct nf_chart_reloader {
    nf_file_watch watch;
    nf_chart_loader *loader;
    nf_error_banner error_banner; // Why the last saved version could not be loaded.
} nf_chart_reloader;

nf_chart_reloader nf_chart_reloader_start(const nf_play_request *request);
void nf_chart_reloader_free(nf_chart_reloader *reloader);
// A new version that is ready to play, which the caller owns; or NULL.
nf_loaded_chart *nf_chart_reloader_poll(nf_chart_reloader *reloader, const nf_play_request *request,
                                        int64_t wall_us);
