#include "screens/online/hosting.h"

#include "os/clock.h"
#include "os/process.h"
#include "os/scratch_folder.h"
#include "server/server.h"

#define LINGER_US (800 * NF_MS) // Three syncs of each guest.

// Returns where this game reaches its own server, which the caller frees.
static char *list_addresses(nf_hosting *hosting)
{
    const nf_address_text bound = nf_server_address(hosting->server);
    const int port = nf_server_port(hosting->server);
    const bool is_any_ipv6 = nf_starts_with_nocase(bound.text, "[::]:");
    const bool is_any = is_any_ipv6 || nf_starts_with_nocase(bound.text, "0.0.0.0:");
    char *own = is_any ? nf_string_printf("%s:%d", is_any_ipv6 ? "[::1]" : "127.0.0.1", port)
                       : nf_string_copy(bound.text);
    nf_strings hosts = {0};
    if (is_any) {
        nf_local_addresses(&hosts);
    }
    NF_EACH (char *, host, hosts) {
        NF_PUSH(hosting->addresses, port == NF_DEFAULT_PORT
                                        ? nf_string_copy(*host)
                                        : nf_string_printf("%s:%d", *host, port));
    }
    if (hosts.count == 0) {
        NF_PUSH(hosting->addresses, nf_string_copy(own));
    }
    nf_strings_free(&hosts);
    return own;
}

bool nf_hosting_start(nf_hosting *hosting, const char *name, nf_account *account,
                      nf_problems *problems)
{
    hosting->folder = nf_scratch_folder_create(problems);
    if (!hosting->folder) {
        return false;
    }
    char *chosen = nf_environment(NF_HOST_ADDRESS_VARIABLE);
    hosting->server = nf_server_start(chosen && *chosen ? chosen : "0.0.0.0",
                                      (nf_router_spec){.folder = hosting->folder->path}, problems);
    free(chosen);
    if (!hosting->server) {
        return false;
    }
    char *own = list_addresses(hosting);
    // The account is of no use later, so it goes with the folder.
    const bool ok = nf_join_server(hosting->folder->path, own, name, account, NULL, problems);
    free(own);
    return ok;
}

void nf_hosting_stop(nf_hosting *hosting, bool has_guests)
{
    if (hosting->server) {
        nf_server_close_rooms(hosting->server);
        nf_sleep(has_guests ? LINGER_US : 0);
    }
    nf_server_stop(hosting->server);
    nf_scratch_folder_delete(hosting->folder);
    nf_strings_free(&hosting->addresses);
    *hosting = (nf_hosting){0};
}
