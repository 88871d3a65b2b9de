// Calls to a server, through libcurl. They wait for the network, so the game makes them in jobs.
// A connection is for one thread at a time, and keeps its socket open between calls.
#pragma once
#include "client/account.h"

typedef struct nf_connection nf_connection;

// Takes "host", "host:port" or a URL. With no scheme it is http, on the usual port unless one is
// given.
bool nf_parse_server_address(const char *address, char url[NF_URL_SIZE], nf_problems *problems);

nf_connection *nf_connection_open(const nf_account *account); // It sends nothing yet.
void nf_connection_close(nf_connection *connection);          // Accepts NULL.

typedef struct nf_call {
    const char *method, *path; // The path is that after NF_API.
    const nf_field *fields;    // Of the message to send, if there is one.
    const void *message;
    const nf_field *reply_fields; // If the reply is wanted. It must be zeroed; free it either way.
    void *reply;
    const char *upload, *download; // Files, in place of a message or a reply.
    int patience_seconds;          // For a link that has gone silent; 0 for the usual.
} nf_call;

// Any status but NF_STATUS_OK comes with an error, unless the call was cancelled. `progress` counts
// a file's bytes, and may be NULL.
nf_status nf_connection_call(nf_connection *connection, const nf_call *call, nf_progress *progress,
                             nf_problems *problems);

// Whether the same call may well work later.
static inline bool nf_is_passing_failure(nf_status status)
{
    return status == NF_STATUS_NONE || status == NF_STATUS_TOO_OFTEN || status >= NF_STATUS_FAILED;
}
