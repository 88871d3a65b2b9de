#include "support/network_guard.h"

#include "client/connection.h"
#include "os/network.h"

#include <stdlib.h>

typedef struct guard {
    const char *allowed;
    atomic_int calls;
} guard;

static guard *the_guard(void)
{
    static guard g;
    return &g;
}

void allow_server(const char *address)
{
    the_guard()->allowed = address;
}

int network_calls_so_far(void)
{
    return the_guard()->calls;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(nf_join_server) __real_nf_join_server, __wrap_nf_join_server;
__typeof__(nf_connection_call) __real_nf_connection_call, __wrap_nf_connection_call;
__typeof__(nf_listen) __real_nf_listen, __wrap_nf_listen;

// What is typed is joined from the player's folder. A host and a test's other players have their
// own.
bool __wrap_nf_join_server(const char *home, const char *address, const char *name, nf_account *out,
                           nf_progress *progress, nf_problems *problems)
{
    const char *allowed = the_guard()->allowed;
    const size_t size = strlen(home);
    const bool is_typed = size >= 4 && strcmp(home + size - 4, "home") == 0;
    if (is_typed && (!allowed || strcmp(address, allowed) != 0)) {
        return nf_fail(problems, NULL, "the test has no such server");
    }
    return __real_nf_join_server(home, address, name, out, progress, problems);
}

nf_status __wrap_nf_connection_call(nf_connection *connection, const nf_call *call,
                                    nf_progress *progress, nf_problems *problems)
{
    the_guard()->calls++;
    return __real_nf_connection_call(connection, call, progress, problems);
}

bool __wrap_nf_listen(const char *address, int default_port, nf_listener *out,
                      nf_problems *problems)
{
    the_guard()->calls++;
    return __real_nf_listen(address, default_port, out, problems);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
