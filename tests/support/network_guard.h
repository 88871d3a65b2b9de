// Every test of the whole game goes through this: the game can join only its own hosted room and
// the one server that the test names, whatever is typed.
#pragma once

void allow_server(const char *address); // Borrows it. NULL for none.
int network_calls_so_far(void);         // Calls to a server, and listening sockets.
