// online.json: the player's account on each server that they have joined. An account is a name and
// a random token, which goes to that server and to no other.
#pragma once
#include "base/progress.h"
#include "protocol/protocol.h"

#define NF_ACCOUNTS_FILE "online.json"

enum { NF_URL_SIZE = 512, NF_MAX_ACCOUNTS = 100 };

typedef struct nf_account {
    char url[NF_URL_SIZE]; // With no / at its end. Empty for no account.
    char name[NF_LABEL_SIZE];
    char token[NF_TOKEN_DIGITS + 1];
    bool is_dedicated;
    bool is_current; // Scores go to it, and boards come from it. At most one is.
} nf_account;

// It is empty if there is none. False if the file cannot be read.
bool nf_current_account(const char *home, nf_account *out, nf_problems *problems);

// Makes an account, unless the player has one there under that name. `address` is as people type
// it. A dedicated server becomes the current one. It waits for the network; `progress` may be NULL.
bool nf_join_server(const char *home, const char *address, const char *name, nf_account *out,
                    nf_progress *progress, nf_problems *problems);
// No server is current from now on. The accounts stay, for joining again.
bool nf_leave_server(const char *home, nf_problems *problems);
