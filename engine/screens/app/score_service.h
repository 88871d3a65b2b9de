// The player's scores and profile, as screens use them. Both are kept in memory. Everything that
// touches the database is a job, because it waits for the disk, and may wait 20 seconds for another
// program to unlock the file.
#pragma once
#include "os/job.h"
#include "store/history/import_history.h"
#include "store/profile/profile.h"

typedef struct nf_score_service nf_score_service;

nf_score_service *nf_score_service_open(const char *home);
// Waits for every play to be saved. Returns false if one could not be.
bool nf_score_service_close(nf_score_service *service, nf_problems *problems);

// What the rest of the game is doing.
typedef struct nf_score_conditions {
    bool is_playing;    // Long jobs then stop, to go on afterwards.
    bool is_scanning;   // Replays wait for their charts to be in the library.
    const char *player; // Imported plays with this name are theirs.
} nf_score_conditions;

// Once a frame. Returns what an import has just brought, or NULL; it lasts until the next update.
const nf_imported *nf_score_service_update(nf_score_service *service, nf_score_conditions now,
                                           nf_problems *problems);

// Copies it, and returns its id. If it cannot be saved, it is tried again with the next play and on
// closing.
int64_t nf_score_service_save(nf_score_service *service, const nf_play *finished);
void nf_score_service_import(nf_score_service *service, const char *path); // See nf_has_history.

const char *nf_score_service_home(const nf_score_service *service);
// Pointers into these two last until the generation changes. It is 0 until the list has been read.
const nf_saved_plays *nf_score_service_all(const nf_score_service *service); // Newest first.
const nf_profile *nf_score_service_profile(const nf_score_service *service);
unsigned nf_score_service_generation(const nf_score_service *service);
// The saved plays of a chart, newest first, which the caller frees.
nf_saved_plays nf_score_service_plays(const nf_score_service *service, uint64_t chart_hash);
// Of the play that nf_saved_plays_best finds among those; NAN if there is none.
double nf_score_service_best_accuracy(const nf_score_service *service, uint64_t chart_hash,
                                      const char *ruleset, double rate);

// Whether the list has been read, and no play is on its way into it.
bool nf_score_service_is_current(const nf_score_service *service);
// Whether a play could not be saved, and is waiting to be tried again.
bool nf_score_service_has_unsaved(const nf_score_service *service);
bool nf_score_service_is_busy(const nf_score_service *service); // With anything at all.
// Of an import or of rating plays; NULL if neither is under way. Sets *doing to which, in words.
const nf_progress *nf_score_service_progress(const nf_score_service *service, const char **doing);
