// The folders where other rhythm games usually keep their songs.
#pragma once
#include "base/array.h"

typedef struct nf_game_folder {
    const char *game;
    char *path; // Absolute, with links followed.
} nf_game_folder;

typedef NF_ARRAY(nf_game_folder) nf_game_folders;

nf_game_folders nf_find_game_folders(void); // Those that exist.
void nf_game_folders_free(nf_game_folders *folders);
