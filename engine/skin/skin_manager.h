// The skin in use, which follows the setting and its own files as they are saved.
#pragma once
#include "os/file_watch.h"
#include "skin/skin.h"

// Zeroed has none yet.
typedef struct nf_skin_manager {
    nf_skin *skin;
    unsigned generation; // When it changes, sprites need warming again.
    bool is_fallback;    // The skin that was asked for is broken, and this is the default.
    char *name;
    nf_strings files;
    NF_ARRAY(nf_file_watch) watches;
    size_t turn;
} nf_skin_manager;

// A skin that is broken gives way to the default; or, if it broke while in use, stays as it was.
// Returns whether a save has just been taken up.
bool nf_skin_manager_update(nf_skin_manager *skin_manager, const char *name, int64_t wall_us,
                            nf_problems *problems);
void nf_skin_manager_free(nf_skin_manager *skin_manager);
