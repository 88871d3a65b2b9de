#include "skin/skin_manager.h"

#include "files/skin_folder.h"

enum { LOOKS_A_FRAME = 8 }; // A skin may have hundreds of pictures.

static bool was_saved(nf_wardrobe *wardrobe, int64_t wall_us)
{
    bool saved = false;
    for (size_t look = 0; look < NF_MIN(wardrobe->files.count, LOOKS_A_FRAME); look++) {
        const size_t i = look == 0 ? 0 : wardrobe->turn++ % wardrobe->files.count;
        saved |= nf_watch_poll(&wardrobe->watches.items[i], wardrobe->files.items[i], wall_us);
    }
    return saved;
}

bool nf_wardrobe_follow(nf_wardrobe *wardrobe, const char *name, int64_t wall_us,
                        nf_problems *problems)
{
    const bool is_another = !wardrobe->name || strcmp(wardrobe->name, name) != 0;
    if (!is_another && !was_saved(wardrobe, wall_us)) {
        return false;
    }
    free(wardrobe->name);
    wardrobe->name = nf_string_copy(name);
    nf_strings_free(&wardrobe->files);
    nf_skin *skin = nf_skin_load(name, &wardrobe->files, problems);
    if (skin || is_another) {
        nf_skin_destroy(wardrobe->skin);
        wardrobe->skin = skin ? skin : nf_skin_load(NF_DEFAULT_SKIN, NULL, NULL);
        wardrobe->edition++;
        wardrobe->is_standing_in = !skin;
    }
    wardrobe->watches.count = 0;
    NF_EACH (char *, path, wardrobe->files) {
        NF_PUSH(wardrobe->watches, nf_watch_start(*path));
    }
    return skin && !is_another;
}

void nf_wardrobe_free(nf_wardrobe *wardrobe)
{
    nf_skin_destroy(wardrobe->skin);
    nf_strings_free(&wardrobe->files);
    free(wardrobe->watches.items);
    free(wardrobe->name);
}
