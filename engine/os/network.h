// What the HTTP libraries leave to the system: a listening socket, addresses and secret numbers.
#pragma once
#include "base/problems.h"

struct sockaddr;

// Call it before anything else here, and before either library is used.
void nf_network_start(void);

typedef struct nf_address_text {
    char text[80];
} nf_address_text;

typedef struct nf_listener {
    nf_address_text address; // With its port.
    intptr_t socket;
    int port;
    bool is_loopback;
} nf_listener;

// `address` is HOST:PORT, [IPV6]:PORT, or either part alone; the host is then 127.0.0.1. Port 0 is
// any that is free.
bool nf_listen(const char *address, int default_port, nf_listener *out, nf_problems *problems);
// Lets the process have as many files and sockets open as the system will give it.
void nf_raise_open_file_limit(void);

bool nf_address_is_loopback(const struct sockaddr *address);
nf_address_text nf_address_to_text(const struct sockaddr *address); // Without its port.
// Adds this machine's IPv4 addresses, but for loopback. It sends nothing.
void nf_local_addresses(nf_strings *out);

// From the system's source of random keys. It ends the program if there is none.
void nf_secret_bytes(void *out, size_t size);
int64_t nf_secret_id(void); // From those: above 0, and small enough for JSON.
