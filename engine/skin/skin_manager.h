// Holds the current skin, and reloads it when the setting or one of its files changes.
#pragma once
#include "os/file_watch.h"
#include "skin/skin.h"

// Zeroed has none yet.
typedef struct nf_skin_manager {
    nf_skin *skin;
    unsigned generation; // When it changes, sprites must be preloaded again.
    bool is_fallback;    // The skin that was asked for is broken, and this is the default.
    char *name;
    nf_strings files;
    NF_ARRAY(nf_file_watch) watches;
    size_t next_poll;
} nf_skin_manager;

// A newly chosen skin that fails to load is replaced by the default. One that fails to reload stays
// as it was. Returns whether the skin was reloaded after a file changed.
bool nf_skin_manager_update(nf_skin_manager *manager, const char *name, int64_t wall_us,
                            nf_problems *problems);
// Takes a skin that was loaded elsewhere, and the list of its files.
void nf_skin_manager_adopt(nf_skin_manager *manager, const char *name, nf_skin *skin,
                           nf_strings files);
void nf_skin_manager_free(nf_skin_manager *manager);
