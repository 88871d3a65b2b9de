#include "os/network.h"

#include "os/file.h"
#include "os/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

void nf_network_start(void)
{
    signal(SIGPIPE, SIG_IGN); // TLS libraries write to a closed socket without asking for this.
}

void nf_raise_open_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void nf_local_addresses(nf_strings *out)
{
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return;
    }
    for (const struct ifaddrs *at = all; at; at = at->ifa_next) {
        if (at->ifa_addr && at->ifa_addr->sa_family == AF_INET &&
            !nf_address_is_loopback(at->ifa_addr)) {
            NF_PUSH(*out, nf_string_copy(nf_address_to_text(at->ifa_addr).text));
        }
    }
    freeifaddrs(all);
}

void nf_secret_bytes(void *out, size_t size)
{
    if (getentropy(out, size) != 0) {
        abort();
    }
}

bool nf_socket_stop_blocking(nf_socket socket)
{
    return fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && fcntl(socket, F_SETFD, FD_CLOEXEC) == 0;
}

void nf_socket_close(nf_socket socket)
{
    if (socket != NF_NO_SOCKET) {
        close(socket);
    }
}

char *nf_socket_error_text(void)
{
    return nf_system_error_text(errno);
}
