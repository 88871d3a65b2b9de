// A room's song on its way from the host to a player who lacks it, by way of the server. It travels
// as one of our own packages, whatever its format, and without its videos.
#pragma once
#include "client/connection.h"
#include "os/job.h"

typedef struct nf_song_transfer nf_song_transfer;

typedef struct nf_song_transfer_spec {
    const nf_account *account;
    int64_t room, song;
    const char *title;
    // Only for sending. A chart under `received_folder` came from someone else and may name any
    // file at all, so those outside that folder are not sent.
    const nf_strings *chart_files;
    const char *received_folder;
} nf_song_transfer_spec;

// Starts a job that sends the song if there are chart files, and else fetches it. All is copied.
nf_song_transfer *nf_song_transfer_start(const nf_song_transfer_spec *spec);
void nf_song_transfer_destroy(nf_song_transfer *transfer); // It deletes the package. Accepts NULL.

typedef enum nf_transfer_status {
    NF_TRANSFER_RUNNING,
    NF_TRANSFER_DONE,
    NF_TRANSFER_INTERRUPTED, // It is worth starting another.
    NF_TRANSFER_FAILED
} nf_transfer_status;

// A failure is reported once.
nf_transfer_status nf_song_transfer_poll(nf_song_transfer *transfer, nf_problems *problems);
bool nf_song_transfer_has_failed(const nf_song_transfer *transfer); // As of the last poll.
float nf_song_transfer_fraction(const nf_song_transfer *transfer);
// Its path, once it is done.
const char *nf_song_transfer_package(const nf_song_transfer *transfer);
