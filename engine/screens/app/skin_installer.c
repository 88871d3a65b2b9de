#include "screens/app/skin_installer.h"

#include "files/skin_detect.h"
#include "files/skin_folder.h"
#include "os/path.h"

static bool is_among(const char *name, const nf_strings *names)
{
    NF_EACH (char *, other, *names) {
        if (strcmp(*other, name) == 0) {
            return true;
        }
    }
    return false;
}

static void install(void *context, nf_progress *progress, nf_problems *problems)
{
    nf_installed_skin *out = context;
    nf_strings before = {0};
    nf_skin_list(&before);
    out->name = nf_skin_install(out->path, progress, problems);
    out->skin = out->name ? nf_skin_load(out->name, &out->files, problems) : NULL;
    // One that was there already may hold the player's own changes.
    if (out->name && !out->skin && nf_is_osk(out->path) && !is_among(out->name, &before)) {
        nf_skin_uninstall(out->name);
    }
    if (out->skin) {
        nf_skin_keep_listed(out->name, problems);
    }
    nf_strings_free(&before);
}

static void keep_listed(void *name, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    nf_skin_keep_listed(name, problems);
}

void nf_skin_installer_open(nf_skin_installer *installer, const char *current)
{
    if (nf_path_root_length(current) > 0) {
        installer->first_skin = nf_string_copy(current);
        installer->listing = nf_job_start(keep_listed, installer->first_skin, NF_JOB_LOW);
    }
}

static void start_next(nf_skin_installer *installer)
{
    nf_strings *queue = &installer->queue;
    if (!installer->job && queue->count > 0) {
        installer->current = (nf_installed_skin){.path = queue->items[0]};
        memmove(queue->items, queue->items + 1, --queue->count * sizeof *queue->items);
        installer->job = nf_job_start(install, &installer->current, NF_JOB_LOW);
    }
}

void nf_skin_installer_add(nf_skin_installer *installer, const char *path)
{
    NF_PUSH(installer->queue, nf_skin_name_for(path));
    start_next(installer);
}

bool nf_skin_installer_poll(nf_skin_installer *installer, nf_installed_skin *out,
                            nf_problems *problems)
{
    if (!nf_job_is_done(installer->job)) {
        return false;
    }
    nf_job_finish(&installer->job, problems);
    *out = installer->current;
    installer->current = (nf_installed_skin){0};
    start_next(installer);
    return true;
}

void nf_skin_installer_close(nf_skin_installer *installer)
{
    nf_job_abort(&installer->job);
    nf_job_finish(&installer->listing, NULL);
    free(installer->first_skin);
    nf_installed_skin_free(&installer->current);
    nf_strings_free(&installer->queue);
}

void nf_installed_skin_free(nf_installed_skin *installed)
{
    nf_skin_destroy(installed->skin);
    nf_strings_free(&installed->files);
    free(installed->name);
    free(installed->path);
}
