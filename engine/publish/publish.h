// Makes a whole song, with its music and its art, ready to hand to the players of one game. Unlike
// a conversion it chooses the names, and may encode the music again. Any thread may call it.
#pragma once
#include "base/progress.h"
#include "files/song_file.h"

typedef enum nf_publish_target {
    NF_PUBLISH_OSU,       // "Artist - Title.osz"
    NF_PUBLISH_STEPMANIA, // A folder, "Title", to put in a pack.
    NF_PUBLISH_NOTEFALL,  // "Artist - Title.nfz"
    NF_PUBLISH_TARGETS
} nf_publish_target;

extern const char *const nf_publish_target_names[]; // NULL-terminated, in enum order.

#define NF_EXPORTS_FOLDER "exports" // In the player's folder: where the game itself publishes to.

typedef struct nf_publish_spec {
    nf_publish_target target;
    const char *name;   // What messages call the song.
    const char *folder; // To write in. It is made if need be.
    bool may_replace;
} nf_publish_spec;

// Returns the path of the archive or the folder, which the caller frees; NULL if it failed or was
// cancelled. What was left out, and what the game's rules still ask for, are warnings. It changes
// `file`: see nf_song_file_copy_of. `progress` may be NULL.
char *nf_publish(const nf_publish_spec *spec, nf_song_file *file, nf_progress *progress,
                 nf_problems *problems);
