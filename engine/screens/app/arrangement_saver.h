// Saves the player's arrangements in the background, one at a time.
#pragma once
#include "base/array.h"
#include "formats/skin/arrangement.h"
#include "os/job.h"

typedef struct nf_arrangement_save_request {
    char *skin_id;
    nf_arrangement arrangement;
} nf_arrangement_save_request;

// Zeroed is ready.
typedef struct nf_arrangement_saver {
    nf_job *job;
    nf_arrangement_save_request current; // The job's, while it runs.
    NF_ARRAY(nf_arrangement_save_request) queue;
} nf_arrangement_saver;

// It replaces any that is still waiting for the same skin.
void nf_arrangement_saver_add(nf_arrangement_saver *saver, const char *skin_id,
                              const nf_arrangement *arrangement);
void nf_arrangement_saver_update(nf_arrangement_saver *saver, nf_problems *problems);
void nf_arrangement_saver_close(nf_arrangement_saver *saver,
                                nf_problems *problems); // Waits for them all.
