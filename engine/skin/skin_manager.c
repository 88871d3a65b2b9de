#include "skin/skin_manager.h"

#include "files/skin_folder.h"

enum { POLLS_PER_FRAME = 8 }; // A skin may have hundreds of pictures.

static bool was_saved(nf_skin_manager *manager, int64_t wall_us)
{
    bool saved = false;
    for (size_t poll = 0; poll < NF_MIN(manager->files.count, POLLS_PER_FRAME); poll++) {
        const size_t i = poll == 0 ? 0 : manager->next_poll++ % manager->files.count;
        saved |= nf_file_watch_poll(&manager->watches.items[i], manager->files.items[i], wall_us);
    }
    return saved;
}

static void watch_files(nf_skin_manager *manager)
{
    manager->watches.count = 0;
    NF_EACH (char *, path, manager->files) {
        NF_PUSH(manager->watches, nf_file_watch_start(*path));
    }
}

bool nf_skin_manager_update(nf_skin_manager *manager, const char *name, int64_t wall_us,
                            nf_problems *problems)
{
    const bool name_changed = !manager->name || strcmp(manager->name, name) != 0;
    if (!name_changed && !was_saved(manager, wall_us)) {
        return false;
    }
    free(manager->name);
    manager->name = nf_string_copy(name);
    nf_strings_free(&manager->files);
    nf_skin *skin = nf_skin_load(name, &manager->files, problems);
    if (skin || name_changed) {
        nf_skin_destroy(manager->skin);
        manager->skin = skin ? skin : nf_skin_load(NF_DEFAULT_SKIN, NULL, NULL);
        manager->generation++;
        manager->is_fallback = !skin;
    }
    watch_files(manager);
    return skin && !name_changed;
}

void nf_skin_manager_adopt(nf_skin_manager *manager, const char *name, nf_skin *skin,
                           nf_strings files)
{
    nf_skin_destroy(manager->skin);
    nf_strings_free(&manager->files);
    free(manager->name);
    manager->skin = skin;
    manager->files = files;
    manager->name = nf_string_copy(name);
    manager->is_fallback = false;
    manager->generation++;
    watch_files(manager);
}

void nf_skin_manager_free(nf_skin_manager *manager)
{
    nf_skin_destroy(manager->skin);
    nf_strings_free(&manager->files);
    free(manager->watches.items);
    free(manager->name);
}
