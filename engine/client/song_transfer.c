#include "client/song_transfer.h"

#include "files/rebase.h"
#include "os/file.h"
#include "os/path.h"
#include "publish/convert.h"

#include <inttypes.h>

struct nf_song_transfer {
    nf_job *job;
    nf_transfer_status status;
    // The job's, until it is done.
    nf_account account;
    char *route, *name, *received_folder;
    nf_strings chart_files;
    nf_scratch_folder *folder;
    char *package;
    nf_transfer_status outcome;
};

static void forget_files_outside(nf_chart *chart, const char *folder)
{
    nf_file_names names = nf_chart_file_names(chart);
    NF_EACH (const nf_file_name, file, names) {
        char *real = nf_path_resolve(*file->name);
        if (!nf_path_is_within(real, folder)) {
            **file->name = '\0';
        }
        free(real);
    }
    free(names.items);
}

static bool add_charts(nf_song_file *file, const char *path, const char *received_folder,
                       nf_problems *problems)
{
    nf_song song;
    const bool ok = nf_song_read(path, (nf_read_options){0}, &song, problems) == NF_READ_OK;
    NF_EACH (nf_chart, chart, song) {
        nf_video_free(&chart->video);
        chart->video = (nf_video){0};
        nf_chart_locate_files(chart, path);
        if (nf_path_is_within(path, received_folder)) {
            forget_files_outside(chart, received_folder);
        }
        NF_PUSH(file->song, *chart);
        NF_PUSH(file->paths, nf_string_copy(path));
    }
    free(song.items);
    return ok;
}

static bool make_package(const nf_song_transfer *t, nf_problems *problems)
{
    nf_song_file file = {0};
    char *received_folder = nf_path_resolve(t->received_folder);
    bool ok = true;
    NF_EACH (char *, path, t->chart_files) {
        ok = ok && add_charts(&file, *path, received_folder, problems);
    }
    ok = ok && nf_convert(&(nf_conversion){t->name, .to = t->package}, &file, problems);
    nf_song_file_close(&file);
    free(received_folder);
    return ok && (nf_file_stat(t->package).size <= (int64_t)NF_MAX_SONG_MIB << 20 ||
                  nf_fail(problems, t->name, "the song is larger than a room's limit of %d MiB",
                          NF_MAX_SONG_MIB));
}

static void run_transfer(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_song_transfer *t = context;
    const bool sends = t->chart_files.count > 0;
    t->outcome = NF_TRANSFER_FAILED;
    t->folder = nf_scratch_folder_create(problems);
    t->package = t->folder ? nf_string_printf("%s/%s.nfz", t->folder->path, t->name) : NULL;
    if (!t->package || (sends && !make_package(t, problems))) {
        return;
    }
    nf_connection *connection = nf_connection_open(&t->account);
    const nf_call call = {sends ? "PUT" : "GET", t->route, .upload = sends ? t->package : NULL,
                          .download = sends ? NULL : t->package};
    const nf_status status = nf_connection_call(connection, &call, progress, problems);
    nf_connection_close(connection);
    if (status == NF_STATUS_OK || nf_is_passing_failure(status)) {
        t->outcome = status == NF_STATUS_OK ? NF_TRANSFER_DONE : NF_TRANSFER_INTERRUPTED;
    }
}

nf_song_transfer *nf_song_transfer_start(const nf_song_transfer_spec *spec)
{
    nf_song_transfer *t = NF_NEW(nf_song_transfer);
    t->account = *spec->account;
    t->route = nf_string_printf("/rooms/%" PRId64 "/songs/%" PRId64, spec->room, spec->song);
    t->name = nf_file_name_from(spec->title);
    for (size_t i = 0; spec->chart_files && i < spec->chart_files->count; i++) {
        NF_PUSH(t->chart_files, nf_string_copy(spec->chart_files->items[i]));
    }
    t->received_folder = spec->received_folder ? nf_string_copy(spec->received_folder) : NULL;
    t->job = nf_job_start(run_transfer, t, NF_JOB_LOW);
    return t;
}

void nf_song_transfer_destroy(nf_song_transfer *transfer)
{
    if (transfer) {
        nf_job_abort(&transfer->job);
        nf_scratch_folder_delete(transfer->folder);
        nf_strings_free(&transfer->chart_files);
        free(transfer->package);
        free(transfer->received_folder);
        free(transfer->name);
        free(transfer->route);
        free(transfer);
    }
}

nf_transfer_status nf_song_transfer_poll(nf_song_transfer *transfer, nf_problems *problems)
{
    if (nf_job_is_done(transfer->job)) {
        nf_job_finish(&transfer->job, transfer->outcome == NF_TRANSFER_DONE ? NULL : problems);
        transfer->status = transfer->outcome;
    }
    return transfer->status;
}

bool nf_song_transfer_has_failed(const nf_song_transfer *transfer)
{
    return transfer->status == NF_TRANSFER_FAILED;
}

float nf_song_transfer_fraction(const nf_song_transfer *transfer)
{
    return transfer->job ? nf_progress_fraction(nf_job_progress(transfer->job)) : 1;
}

const char *nf_song_transfer_package(const nf_song_transfer *transfer)
{
    return transfer->status == NF_TRANSFER_DONE ? transfer->package : NULL;
}
