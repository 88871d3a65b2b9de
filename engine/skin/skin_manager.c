#include "skin/skin_manager.h"

#include "files/skin_folder.h"

enum { LOOKS_A_FRAME = 8 }; // A skin may have hundreds of pictures.

static bool was_saved(nf_skin_manager *skin_manager, int64_t wall_us)
{
    bool saved = false;
    for (size_t look = 0; look < NF_MIN(skin_manager->files.count, LOOKS_A_FRAME); look++) {
        const size_t i = look == 0 ? 0 : skin_manager->turn++ % skin_manager->files.count;
        saved |= nf_file_watch_poll(&skin_manager->watches.items[i], skin_manager->files.items[i],
                                    wall_us);
    }
    return saved;
}

bool nf_skin_manager_update(nf_skin_manager *skin_manager, const char *name, int64_t wall_us,
                            nf_problems *problems)
{
    const bool is_another = !skin_manager->name || strcmp(skin_manager->name, name) != 0;
    if (!is_another && !was_saved(skin_manager, wall_us)) {
        return false;
    }
    free(skin_manager->name);
    skin_manager->name = nf_string_copy(name);
    nf_strings_free(&skin_manager->files);
    nf_skin *skin = nf_skin_load(name, &skin_manager->files, problems);
    if (skin || is_another) {
        nf_skin_destroy(skin_manager->skin);
        skin_manager->skin = skin ? skin : nf_skin_load(NF_DEFAULT_SKIN, NULL, NULL);
        skin_manager->generation++;
        skin_manager->is_fallback = !skin;
    }
    skin_manager->watches.count = 0;
    NF_EACH (char *, path, skin_manager->files) {
        NF_PUSH(skin_manager->watches, nf_file_watch_start(*path));
    }
    return skin && !is_another;
}

void nf_skin_manager_free(nf_skin_manager *skin_manager)
{
    nf_skin_destroy(skin_manager->skin);
    nf_strings_free(&skin_manager->files);
    free(skin_manager->watches.items);
    free(skin_manager->name);
}
