// Internal to network.c: where the two systems' sockets differ.
#pragma once
#include <stdbool.h>

#ifdef _WIN32
#include <ws2tcpip.h>
typedef SOCKET nf_socket;
#define NF_NO_SOCKET INVALID_SOCKET
#define NF_BIND_OPTION                                                                             \
    SO_EXCLUSIVEADDRUSE // Here SO_REUSEADDR would let another program take the port.
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
typedef int nf_socket;
#define NF_NO_SOCKET (-1)
#define NF_BIND_OPTION SO_REUSEADDR // So that a server can start again at once.
#endif

bool nf_socket_stop_blocking(nf_socket socket);
void nf_socket_close(nf_socket socket); // Accepts NF_NO_SOCKET.
char *nf_socket_error_text(void);       // Of the last call. The caller frees it.
