#include "os/network.h"

#include "os/sockets.h"

#include <stdio.h>

enum { MAX_PORT = 65535, BACKLOG = 1024 };

nf_address_text nf_address_to_text(const struct sockaddr *address)
{
    nf_address_text out = {""};
    const socklen_t size =
        address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    getnameinfo(address, size, out.text, sizeof out.text, NULL, 0, NI_NUMERICHOST);
    return out;
}

bool nf_address_is_loopback(const struct sockaddr *address)
{
    const nf_address_text name = nf_address_to_text(address);
    return nf_starts_with_nocase(name.text, "127.") ||
           nf_starts_with_nocase(name.text, "::ffff:127.") || strcmp(name.text, "::1") == 0;
}

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

// Returns the host, which the caller frees; NULL if the port is no port.
static char *split_address(const char *address, int *port)
{
    const char *colon = strrchr(address, ':');
    const bool has_port = colon && (colon == strchr(address, ':') || colon[-1] == ']');
    const char *digits = has_port ? colon + 1 : is_number(address) ? address : NULL;
    if (digits && (!is_number(digits) || strtol(digits, NULL, 10) > MAX_PORT)) {
        return NULL;
    }
    *port = digits ? (int)strtol(digits, NULL, 10) : *port;
    const size_t size = has_port ? (size_t)(colon - address) : digits ? 0 : strlen(address);
    const size_t bracket = size >= 2 && address[0] == '[' && address[size - 1] == ']';
    return size ? nf_string_copy_bytes(address + bracket, size - 2 * bracket)
                : nf_string_copy("127.0.0.1");
}

static bool open_socket(const struct addrinfo *at, const char *address, nf_listener *out,
                        nf_problems *problems)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {0};
    socklen_t size = sizeof bound;
    const int on = 1;
    const nf_socket s = socket(at->ai_family, SOCK_STREAM, 0);
    if (s == NF_NO_SOCKET ||
        setsockopt(s, SOL_SOCKET, NF_BIND_OPTION, (const void *)&on, sizeof on) != 0 ||
        bind(s, at->ai_addr, (socklen_t)at->ai_addrlen) != 0 || listen(s, BACKLOG) != 0 ||
        getsockname(s, &bound.any, &size) != 0 || !nf_socket_stop_blocking(s)) {
        char *cause = nf_socket_error_text();
        nf_fail(problems, NULL, "cannot listen on %s: %s", address, cause);
        free(cause);
        nf_socket_close(s);
        return false;
    }
    const bool is_v6 = at->ai_family == AF_INET6;
    *out = (nf_listener){.socket = (intptr_t)s,
                         .port = ntohs(is_v6 ? bound.v6.sin6_port : bound.v4.sin_port),
                         .is_loopback = nf_address_is_loopback(at->ai_addr)};
    snprintf(out->address.text, sizeof out->address.text, is_v6 ? "[%.64s]:%d" : "%.64s:%d",
             nf_address_to_text(at->ai_addr).text, out->port);
    return true;
}

bool nf_listen(const char *address, int default_port, nf_listener *out, nf_problems *problems)
{
    int port = default_port;
    char *host = split_address(address, &port);
    if (!host) {
        return nf_fail(problems, NULL, "cannot listen on %s: the port must be a number up to %d",
                       address, MAX_PORT);
    }
    char *service = nf_string_printf("%d", port);
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0) {
        found = NULL;
    }
    const struct addrinfo *chosen = found;
    for (const struct addrinfo *at = found; at; at = at->ai_next) {
        // Of a name with both kinds of address, such as "localhost", IPv4 is taken.
        chosen = at->ai_family == AF_INET && chosen->ai_family != AF_INET ? at : chosen;
    }
    const bool ok = chosen ? open_socket(chosen, address, out, problems)
                           : nf_fail(problems, NULL, "cannot listen on %s: there is no host \"%s\"",
                                     address, host);
    if (found) {
        freeaddrinfo(found);
    }
    free(service);
    free(host);
    return ok;
}

int64_t nf_secret_id(void)
{
    uint64_t bits;
    nf_secret_bytes(&bits, sizeof bits);
    return (int64_t)(bits >> 16) + 1;
}
