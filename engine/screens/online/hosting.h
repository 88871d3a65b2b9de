// The server inside a game that hosts a room. Starting and stopping it are slow, so they are for
// jobs.
#pragma once
#include "client/account.h"

#define NF_HOST_ADDRESS_VARIABLE "NOTEFALL_HOST_ADDRESS"

// Zeroed is not hosting.
typedef struct nf_hosting {
    struct nf_server *server;
    struct nf_scratch_folder *folder;
    nf_strings addresses; // To give to friends. There is at least one.
} nf_hosting;

// Sets *account to the host's own on it. Stop it whatever the result.
bool nf_hosting_start(nf_hosting *hosting, const char *name, nf_account *account,
                      nf_problems *problems);
// With guests, it first waits for their games to learn that the room has closed.
void nf_hosting_stop(nf_hosting *hosting, bool has_guests);
