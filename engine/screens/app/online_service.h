// All that the game does online: it sends finished plays to the player's server, and holds the
// lobby and the leaderboards. Every call to a server is a job, and none is made unless the player
// has joined a server, or asks to join or to host.
#pragma once
#include "screens/loading/play_request.h"

typedef struct nf_online_service nf_online_service;

nf_online_service *nf_online_service_open(const char *home);
// Waits for every play to be in the outbox, and a moment more for the server.
void nf_online_service_close(nf_online_service *service, nf_problems *problems);
// Once a frame. Problems are kept back while a song is playing. Returns whether anything that a
// screen may show has changed.
bool nf_online_service_update(nf_online_service *service, bool is_playing, int64_t wall_us,
                              nf_problems *problems);

struct nf_lobby *nf_online_service_lobby(nf_online_service *service);
struct nf_board_cache *nf_online_service_boards(nf_online_service *service);

// Sends a finished play of `loaded` to the leaderboards, now or when it can, and returns a number
// for it. Returns 0, and does nothing, if the player has no server or the request was not for a
// live play of the whole chart.
int64_t nf_online_service_submit(nf_online_service *service, const nf_loaded_chart *loaded,
                                 const nf_play *finished);

typedef enum nf_submission_status {
    NF_SUBMISSION_UNKNOWN, // Only the latest is followed.
    NF_SUBMISSION_SENDING,
    NF_SUBMISSION_WAITING, // The server cannot take it now.
    NF_SUBMISSION_REFUSED,
    NF_SUBMISSION_TAKEN
} nf_submission_status;

typedef struct nf_submission {
    nf_submission_status status;
    int64_t rank; // Once it is taken: from 1, or 0 if the player has a better score there.
} nf_submission;

nf_submission nf_online_service_submission(const nf_online_service *service, int64_t number);
int nf_online_service_unsent(const nf_online_service *service); // Plays, as of the last try.
