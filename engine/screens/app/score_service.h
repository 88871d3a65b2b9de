// The player's scores, as screens use them. Saving is a job, because it waits for the disk and may
// wait 20 seconds for another copy of the game to unlock the file.
#pragma once
#include "store/scores/scores.h"

typedef struct nf_score_service nf_score_service;

nf_score_service *nf_score_service_open(const char *home, nf_problems *problems);
// Waits for every play to be saved.
void nf_score_service_close(nf_score_service *service, nf_problems *problems);
void nf_score_service_update(nf_score_service *service, nf_problems *problems); // Once a frame.

void nf_score_service_save(nf_score_service *service, const nf_play *finished); // Copies it.

// The database, to read from. NULL while a save is using it.
nf_scores *nf_score_service_db(nf_score_service *service);
// It changes when a save ends, so a list of scores that was read before then is stale.
unsigned nf_score_service_generation(const nf_score_service *service);
