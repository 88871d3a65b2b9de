#include "server/server.h"

#include "os/clock.h"
#include "os/tree.h"

#include <microhttpd.h>

enum { DEDICATED_THREADS = 8, HOSTED_THREADS = 2 };
enum { DEDICATED_CONNECTIONS = 8000, HOSTED_CONNECTIONS = 120, CONNECTIONS_PER_ADDRESS = 1000 };
enum { IDLE_SECONDS = 20, CONNECTION_BYTES = 32768, FILE_BLOCK = 65536 };

struct nf_server {
    nf_router *router;
    nf_listener listener;
    struct MHD_Daemon *daemon;
};

// One request, from its headers to the end of its reply.
typedef struct exchange {
    nf_request request;
    nf_address_text peer;
    FILE *upload;
} exchange;

// ---- Replies

static ssize_t read_file(void *file, uint64_t position, char *out, size_t most)
{
    (void)position; // Each reply is sent once, in order.
    const size_t count = fread(out, 1, most, file);
    return count > 0 ? (ssize_t)count : MHD_CONTENT_READER_END_WITH_ERROR;
}

static void close_file(void *file)
{
    fclose(file);
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, nf_reply reply)
{
    struct MHD_Response *response =
        reply.file ? MHD_create_response_from_callback((uint64_t)reply.file_size, FILE_BLOCK,
                                                       read_file, reply.file, close_file)
                   : MHD_create_response_from_buffer(reply.body.count, reply.body.items,
                                                     MHD_RESPMEM_MUST_COPY);
    free(reply.body.items);
    if (!response) {
        nf_out_of_memory();
    }
    const char *type = reply.is_page ? "text/html; charset=utf-8" : "application/json";
    MHD_add_response_header(response, "Content-Type", reply.file ? "application/zip" : type);
    MHD_add_response_header(response, NF_PROTOCOL_HEADER, NF_PROTOCOL);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cache-Control", "no-store");
    if (reply.is_page) {
        MHD_add_response_header(response, "Content-Security-Policy",
                                "default-src 'none'; style-src 'unsafe-inline'");
    }
    const enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

// ---- Requests

static const char *header(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

// A proxy on this machine adds its client's address to the end of X-Forwarded-For. Anyone else who
// sends that header is not believed.
static const char *find_address(struct MHD_Connection *connection, nf_address_text *peer)
{
    const struct sockaddr *address =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const char *forwarded = header(connection, "X-Forwarded-For");
    const char *comma = strrchr(forwarded, ',');
    *peer = nf_address_to_text(address);
    return *forwarded && nf_address_is_loopback(address)
               ? nf_skip_spaces(comma ? comma + 1 : forwarded)
               : peer->text;
}

static enum MHD_Result begin_exchange(const nf_server *server, struct MHD_Connection *connection,
                                      exchange *e)
{
    static const char scheme[] = "Bearer ";
    nf_request *request = &e->request;
    const char *authorization = header(connection, "Authorization");
    request->token =
        nf_starts_with_nocase(authorization, scheme) ? authorization + strlen(scheme) : "";
    request->address = find_address(connection, &e->peer);
    request->size =
        (int64_t)NF_MIN(strtoull(header(connection, "Content-Length"), NULL, 10), INT64_MAX / 2);
    request->now_us = nf_wall_us();
    if (*header(connection, "Transfer-Encoding")) {
        return send_reply(connection,
                          nf_refuse(NF_STATUS_NO_LENGTH, "a body needs a Content-Length"));
    }
    const nf_reply reply = nf_router_admit(server->router, request);
    if (reply.status != NF_STATUS_OK) {
        return send_reply(connection, reply);
    }
    e->upload = request->upload_path ? nf_stream_create(request->upload_path, NULL) : NULL;
    return !request->upload_path || e->upload
               ? MHD_YES
               : send_reply(connection,
                            nf_refuse(NF_STATUS_FAILED, "the server could not store the song"));
}

static bool receive(const nf_server *server, exchange *e, const char *bytes, size_t size)
{
    if (!e->request.route || !nf_router_receive(server->router, &e->request, (int64_t)size)) {
        return false;
    }
    if (e->request.upload_path) {
        return e->upload && nf_stream_write(e->upload, e->request.upload_path, bytes, size, NULL);
    }
    nf_text_add_bytes(&e->request.body, bytes, size);
    return true;
}

static bool close_upload(exchange *e)
{
    const bool ok = !e->upload || nf_stream_close(e->upload, e->request.upload_path, NULL);
    e->upload = NULL;
    return ok;
}

// It is called for the headers, for each part of the body, and once more at the end.
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *bytes, size_t *size, void **state)
{
    (void)version;
    const nf_server *server = context;
    exchange *e = *state;
    if (!e) {
        *state = e = NF_NEW(exchange);
        e->request.method = method;
        e->request.path = path;
        return begin_exchange(server, connection, e);
    }
    e->request.now_us = nf_wall_us();
    if (*size > 0) {
        const bool ok = receive(server, e, bytes, *size);
        *size = 0;
        return ok ? MHD_YES : MHD_NO;
    }
    return close_upload(e) ? send_reply(connection, nf_router_answer(server->router, &e->request))
                           : MHD_NO;
}

static void on_end(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why)
{
    (void)connection;
    (void)why;
    const nf_server *server = context;
    exchange *e = *state;
    if (e) {
        close_upload(e);
        nf_router_release(server->router, &e->request);
        free(e);
        *state = NULL;
    }
}

// ---- Starting

static struct MHD_Daemon *start_daemon(nf_server *server, bool is_dedicated)
{
    const unsigned connections = is_dedicated ? DEDICATED_CONNECTIONS : HOSTED_CONNECTIONS;
    // Behind a proxy, every connection is from one address.
    const unsigned per_address =
        server->listener.is_loopback ? 0 : NF_MIN(CONNECTIONS_PER_ADDRESS, connections / 3);
    return MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, (MHD_socket)server->listener.socket, MHD_OPTION_NOTIFY_COMPLETED,
        on_end, server, MHD_OPTION_THREAD_POOL_SIZE,
        (unsigned)(is_dedicated ? DEDICATED_THREADS : HOSTED_THREADS), MHD_OPTION_CONNECTION_LIMIT,
        connections, MHD_OPTION_PER_IP_CONNECTION_LIMIT, per_address, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_END);
}

nf_server *nf_server_start(const char *address, nf_router_spec spec, nf_problems *problems)
{
    nf_network_start();
    nf_server *server = NF_NEW(nf_server);
    server->router = nf_router_open(spec, problems);
    if (server->router && nf_listen(address, NF_DEFAULT_PORT, &server->listener, problems)) {
        server->daemon = start_daemon(server, spec.is_dedicated);
        if (server->daemon) {
            return server;
        }
        nf_fail(problems, NULL, "the server's threads could not be started");
    }
    nf_server_stop(server);
    return NULL;
}

void nf_server_stop(nf_server *server)
{
    if (server && server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    if (server && server->router) {
        nf_router_close(server->router);
    }
    free(server);
}

nf_address_text nf_server_address(const nf_server *server)
{
    return server->listener.address;
}

int nf_server_port(const nf_server *server)
{
    return server->listener.port;
}

bool nf_server_is_on_loopback(const nf_server *server)
{
    return server->listener.is_loopback;
}

void nf_server_close_rooms(nf_server *server)
{
    nf_router_close_rooms(server->router);
}
