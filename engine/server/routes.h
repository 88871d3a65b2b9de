// What the server does with a request, apart from any socket: its routes, who may use them, and
// their limits. Any thread may call these.
#pragma once
#include "server/request.h"

typedef struct nf_router nf_router;

typedef struct nf_router_spec {
    const char *folder; // For its data.
    bool is_dedicated;  // If not, it has one room, and no leaderboards or page.
    FILE *log;          // May be NULL.
} nf_router_spec;

nf_router *nf_router_open(nf_router_spec spec, nf_problems *problems); // NULL on failure.
void nf_router_close(nf_router *router);
void nf_router_close_rooms(nf_router *router);

// The steps of a request. The first needs only its headers, so that what is too large, too often or
// from a stranger is refused before any of its body is read; then only the last step follows.
nf_reply nf_router_admit(nf_router *router, nf_request *request);
// For each part of the body, before it is kept. False if the request must be dropped.
bool nf_router_receive(nf_router *router, nf_request *request, int64_t size);
nf_reply nf_router_answer(nf_router *router, nf_request *request);
void nf_router_release(nf_router *router, nf_request *request); // However far it got.
