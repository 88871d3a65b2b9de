// The skin in use, which follows the setting and its own files as they are saved.
#pragma once
#include "os/file_watch.h"
#include "skin/skin.h"

// Zeroed has none yet.
typedef struct nf_wardrobe {
    nf_skin *skin;
    unsigned edition;    // When it changes, sprites need warming again.
    bool is_standing_in; // The skin that was asked for is broken, and this is the default.
    char *name;
    nf_strings files;
    NF_ARRAY(nf_watch) watches;
    size_t turn;
} nf_wardrobe;

// A skin that is broken gives way to the default; or, if it broke while in use, stays as it was.
// Returns whether a save has just been taken up.
bool nf_wardrobe_follow(nf_wardrobe *wardrobe, const char *name, int64_t wall_us,
                        nf_problems *problems);
void nf_wardrobe_free(nf_wardrobe *wardrobe);
