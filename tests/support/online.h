// A server in the test's own process, on loopback, and players of it.
#pragma once
#include "client/room_client.h"
#include "server/server.h"
#include "support/sandbox.h"

// Call these inside a sandbox. The server's data is in ./server, and port 0 is any.
nf_server *start_server(int port, bool is_dedicated);
nf_account join_as(const nf_server *server, const char *name);
nf_account join_at(const char *address, const char *name);
const char *home_of(const char *name); // The folder of a player who joined in those ways.

// `notefall serve`, as a process of its own, with its data in ./data.
typedef struct server_process {
    process process;
    const char *url;
} server_process;

server_process start_server_process(const char *listen);
const char *kill_server_process(server_process server); // Returns its log.

// The song of these charts, under the standard rules.
nf_room_song room_song_of(const nf_chart *charts, int count);
