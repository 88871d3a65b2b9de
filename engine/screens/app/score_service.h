// The player's scores, as screens use them. The list of plays is kept in memory. Reading it,
// checking the database, saving and loading a replay are jobs, because each waits for the disk and
// may wait 20 seconds for another program to unlock the file.
#pragma once
#include "os/job.h"
#include "store/scores/scores.h"

typedef struct nf_score_service nf_score_service;

nf_score_service *nf_score_service_open(const char *home);
// Waits for every play to be saved. Returns false if one could not be.
bool nf_score_service_close(nf_score_service *service, nf_problems *problems);
void nf_score_service_update(nf_score_service *service, nf_problems *problems); // Once a frame.

// Copies it. If it cannot be saved, it is tried again with the next play and on closing.
void nf_score_service_save(nf_score_service *service, const nf_play *finished);

// The saved plays of a chart, newest first, which the caller frees.
nf_saved_plays nf_score_service_plays(const nf_score_service *service, uint64_t chart_hash);
// It is 0 until the list has been read, and rises whenever the list changes.
unsigned nf_score_service_generation(const nf_score_service *service);
// Whether the list has been read, and no play is on its way into it.
bool nf_score_service_is_current(const nf_score_service *service);
// Whether a play could not be saved, and is waiting to be tried again.
bool nf_score_service_has_unsaved(const nf_score_service *service);

// A saved play's replay, loading in the background. Do not move the struct until it is freed.
typedef struct nf_replay_loader {
    nf_job *job; // NULL once it is done.
    nf_player_db db;
    int64_t id, first_us;
    bool is_loaded;
    nf_play_options options;
    nf_inputs inputs;
} nf_replay_loader;

void nf_replay_loader_start(nf_replay_loader *loader, const nf_score_service *service, int64_t id,
                            int64_t first_us);
bool nf_replay_loader_poll(nf_replay_loader *loader,
                           nf_problems *problems);    // True once, if it loads.
void nf_replay_loader_free(nf_replay_loader *loader); // Accepts a zeroed one, and leaves it so.
