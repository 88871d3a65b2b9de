// The server: libmicrohttpd in front of the routes. A few threads of its own wait on every socket
// at once, so a slow or silent client costs only its connection.
#pragma once
#include "os/network.h"
#include "server/routes.h"

typedef struct nf_server nf_server;

// See nf_listen for `address`. Its threads take the caller's priority. NULL on failure.
nf_server *nf_server_start(const char *address, nf_router_spec spec, nf_problems *problems);
void nf_server_stop(nf_server *server); // Accepts NULL.

nf_address_text nf_server_address(const nf_server *server); // HOST:PORT
int nf_server_port(const nf_server *server);
bool nf_server_is_on_loopback(const nf_server *server);
// Each game learns of it at its next sync, so a server that is to stop should wait a moment.
void nf_server_close_rooms(nf_server *server);
