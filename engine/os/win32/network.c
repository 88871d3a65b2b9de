#include "os/network.h"

#include "os/sockets.h"

#include <bcrypt.h>
#include <iphlpapi.h>

void nf_network_start(void)
{
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

void nf_raise_open_file_limit(void)
{
}

void nf_local_addresses(nf_strings *out)
{
    ULONG size = 1 << 18;
    IP_ADAPTER_ADDRESSES *all = nf_alloc(1, size);
    const bool ok = GetAdaptersAddresses(AF_INET, 0, NULL, all, &size) == ERROR_SUCCESS;
    for (const IP_ADAPTER_ADDRESSES *adapter = ok ? all : NULL; adapter; adapter = adapter->Next) {
        const IP_ADAPTER_UNICAST_ADDRESS *first = adapter->FirstUnicastAddress;
        if (adapter->OperStatus == IfOperStatusUp && first &&
            !nf_address_is_loopback(first->Address.lpSockaddr)) {
            NF_PUSH(*out, nf_string_copy(nf_address_to_text(first->Address.lpSockaddr).text));
        }
    }
    free(all);
}

void nf_secret_bytes(void *out, size_t size)
{
    if (BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
        abort();
    }
}

bool nf_socket_stop_blocking(nf_socket socket)
{
    return ioctlsocket(socket, FIONBIO, &(u_long){1}) == 0;
}

void nf_socket_close(nf_socket socket)
{
    if (socket != NF_NO_SOCKET) {
        closesocket(socket);
    }
}

char *nf_socket_error_text(void)
{
    const int code = WSAGetLastError();
    return code == WSAEADDRINUSE ? nf_string_copy("Address already in use")
                                 : nf_string_printf("socket error %d", code);
}
