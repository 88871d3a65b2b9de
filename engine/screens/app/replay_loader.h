// Loads a saved play's replay in the background.
#pragma once
#include "os/job.h"
#include "store/scores/scores.h"

// Do not move the struct until it is freed.
typedef struct nf_replay_loader {
    nf_job *job; // NULL once it is done.
    nf_player_db db;
    int64_t id, first_us;
    bool is_loaded;
    nf_play_options options;
    nf_inputs inputs;
} nf_replay_loader;

void nf_replay_loader_start(nf_replay_loader *loader, const char *home, int64_t id,
                            int64_t first_us);
bool nf_replay_loader_poll(nf_replay_loader *loader,
                           nf_problems *problems);    // True once, if it loads.
void nf_replay_loader_free(nf_replay_loader *loader); // Accepts a zeroed one, and leaves it so.
