// A request and its reply, apart from any socket.
#pragma once
#include "protocol/protocol.h"

#include <stdio.h>

typedef struct nf_request {
    // From its headers. None is NULL.
    const char *method, *path, *token;
    const char *address; // Of whoever sent it.
    int64_t size;        // Of its body.
    int64_t now_us;
    // Set when it is admitted.
    const struct nf_route *route;
    int64_t ids[2];        // The numbers in its path.
    nf_player_info player; // Their id is 0 if it has no token.
    int64_t admitted_us;
    int64_t received;  // How much of its body has come.
    char *upload_path; // If it is set, the body goes there.
    nf_text body;
} nf_request;

typedef struct nf_reply {
    nf_status status;
    nf_text body; // JSON, unless it is a page.
    bool is_page;
    FILE *file; // If it is set, it is the body.
    int64_t file_size;
} nf_reply;

nf_reply nf_reply_with(const nf_field *fields, const void *message);
nf_reply nf_refuse(nf_status status, const char *format, ...) NF_PRINTF(2, 3);
nf_reply nf_refuse_for(nf_status status, nf_problems *problems); // The worst. It clears them.
