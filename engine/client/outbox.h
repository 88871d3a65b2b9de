// Plays that are yet to reach the server: a file for each, under outbox/ in the player's folder.
// One is deleted only once the server has it, and a server takes the same play only once.
#pragma once
#include "client/calls.h"

// It is on the disk when this returns.
bool nf_outbox_add(const char *home, const nf_account *account, const nf_play_message *play,
                   nf_problems *problems);

typedef struct nf_outbox_result {
    int sent, waiting;
    nf_receipt last; // Of the newest that was sent.
} nf_outbox_result;

// Sends that account's plays, oldest first, and stops with an error if the server cannot take any
// now. One that it will never take is set aside, with a warning. An empty outbox costs no
// connection.
nf_outbox_result nf_outbox_send(const char *home, const nf_account *account, nf_progress *progress,
                                nf_problems *problems);
