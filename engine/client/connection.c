#include "client/connection.h"

#include "client/reply.h"
#include "notefall/version.h"
#include "os/file.h"
#include "os/network.h"
#include "os/process.h"
#include "os/thread.h"
#include "os/tree.h"

#include <curl/curl.h>

enum { USUAL_PATIENCE_SECONDS = 10, POLL_MS = 50 };
enum { MESSAGE_PATIENCES = 12 }; // However it trickles, a message takes no longer than so many.

struct nf_connection {
    nf_account account;
    CURLM *multi; // It keeps the socket, and lets a call be cancelled while it waits.
};

// One call, as libcurl's callbacks see it.
typedef struct transfer {
    const nf_call *call;
    nf_progress *progress;
    CURL *easy;
    struct curl_slist *headers;
    nf_text message;
    FILE *upload, *download;
    size_t received;
    nf_raw_reply reply;
    char cause[CURL_ERROR_SIZE];
} transfer;

// Before version 7.84, libcurl cannot be started by two threads at once.
static void start_curl(void)
{
    static nf_mutex lock = NF_MUTEX_INIT;
    nf_mutex_lock(&lock);
    nf_network_start();
    curl_global_init(CURL_GLOBAL_DEFAULT);
    nf_mutex_unlock(&lock);
}

// ---- Addresses

static bool has_part(CURLU *url, CURLUPart part)
{
    char *text = NULL;
    curl_url_get(url, part, &text, 0);
    const bool has = text != NULL;
    curl_free(text);
    return has;
}

// The caller frees it with curl_free. NULL if it is no server's address.
static char *normalise(const char *typed)
{
    const bool has_scheme = strstr(typed, "://");
    char *whole = nf_string_printf("%s%s", has_scheme ? "" : "http://", typed);
    char *port = nf_string_printf("%d", NF_DEFAULT_PORT);
    char *normal = NULL;
    CURLU *url = curl_url();
    if ((nf_starts_with_nocase(whole, "http://") || nf_starts_with_nocase(whole, "https://")) &&
        curl_url_set(url, CURLUPART_URL, whole, 0) == CURLUE_OK && !has_part(url, CURLUPART_USER)) {
        if (!has_scheme && !has_part(url, CURLUPART_PORT)) {
            curl_url_set(url, CURLUPART_PORT, port, 0);
        }
        curl_url_set(url, CURLUPART_QUERY, NULL, 0);
        curl_url_set(url, CURLUPART_FRAGMENT, NULL, 0);
        curl_url_get(url, CURLUPART_URL, &normal, CURLU_NO_DEFAULT_PORT);
    }
    curl_url_cleanup(url);
    free(port);
    free(whole);
    return normal;
}

bool nf_parse_server_address(const char *address, char url[NF_URL_SIZE], nf_problems *problems)
{
    char *copy = nf_string_copy(address);
    char *normal = normalise(nf_trim(copy, copy + strlen(copy)));
    size_t size = normal ? strlen(normal) : 0;
    while (size > 0 && normal[size - 1] == '/') {
        size--;
    }
    const bool ok = size > 0 && size < NF_URL_SIZE;
    if (ok) {
        snprintf(url, NF_URL_SIZE, "%.*s", (int)size, normal);
        for (char *at = strstr(url, "://") + 3; *at && *at != '/'; at++) {
            *at = nf_lower(*at); // So that one server has one account.
        }
    }
    curl_free(normal);
    free(copy);
    return ok || nf_fail(problems, NULL,
                         "\"%s\" is no server's address; write it like 192.168.1.5, "
                         "example.org:7460 or https://example.org",
                         address);
}

// ---- Connections

nf_connection *nf_connection_open(const nf_account *account)
{
    nf_connection *connection = NF_NEW(nf_connection);
    connection->account = *account;
    return connection;
}

void nf_connection_close(nf_connection *connection)
{
    if (connection && connection->multi) {
        curl_multi_cleanup(connection->multi);
    }
    free(connection);
}

// ---- Callbacks

static size_t on_header(char *line, size_t unit, size_t size, void *context)
{
    static const char name[] = NF_PROTOCOL_HEADER ":";
    transfer *t = context;
    char *copy = nf_string_copy_bytes(line, unit * size);
    if (nf_starts_with_nocase(copy, name)) {
        nf_set_label(t->reply.protocol, nf_trim(copy + strlen(name), copy + strlen(copy)));
    }
    free(copy);
    return unit * size;
}

static size_t on_body(char *bytes, size_t unit, size_t count, void *context)
{
    transfer *t = context;
    const size_t size = unit * count;
    curl_easy_getinfo(t->easy, CURLINFO_RESPONSE_CODE, &t->reply.status);
    const bool is_file = t->download && t->reply.status == NF_STATUS_OK;
    t->received += size;
    if (t->received > (size_t)(is_file ? NF_MAX_SONG_MIB : NF_MAX_MESSAGE_MIB) << 20) {
        snprintf(t->cause, sizeof t->cause, "its reply is larger than the limit");
        return 0;
    }
    if (is_file) {
        return fwrite(bytes, 1, size, t->download);
    }
    nf_text_add_bytes(&t->reply.body, bytes, size);
    return size;
}

// Our own, because on Windows a FILE cannot be passed to another library.
static size_t read_upload(char *out, size_t unit, size_t count, void *file)
{
    return fread(out, 1, unit * count, file);
}

static int on_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_put,
                       curl_off_t put)
{
    const transfer *t = context;
    t->progress->total = (size_t)(t->upload ? to_put : to_get);
    t->progress->done = (size_t)(t->upload ? put : got);
    return 0;
}

// ---- Calls

// Certificates are checked, and redirects are not followed: those are libcurl's defaults.
static void set_destination(transfer *t, const nf_account *account)
{
    char *url = nf_string_printf("%s" NF_API "%s", account->url, t->call->path);
    char *authorization = nf_string_printf("Authorization: Bearer %s", account->token);
    char *certificates = nf_environment("SSL_CERT_FILE");
    t->headers = curl_slist_append(t->headers, t->upload ? "Content-Type: application/zip"
                                                         : "Content-Type: application/json");
    t->headers = *account->token ? curl_slist_append(t->headers, authorization) : t->headers;
    curl_easy_setopt(t->easy, CURLOPT_URL, url);
    curl_easy_setopt(t->easy, CURLOPT_HTTPHEADER, t->headers);
    curl_easy_setopt(t->easy, CURLOPT_USERAGENT, "Notefall/" NOTEFALL_VERSION);
    curl_easy_setopt(t->easy, CURLOPT_PROXY,
                     ""); // One for the web would not reach a friend's machine.
    if (certificates) {
        curl_easy_setopt(t->easy, CURLOPT_CAINFO, certificates);
    }
    free(certificates);
    free(authorization);
    free(url);
}

static void set_patience(const transfer *t)
{
    const long seconds =
        t->call->patience_seconds ? t->call->patience_seconds : USUAL_PATIENCE_SECONDS;
    curl_easy_setopt(t->easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(t->easy, CURLOPT_CONNECTTIMEOUT, seconds);
    curl_easy_setopt(t->easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(t->easy, CURLOPT_LOW_SPEED_TIME, seconds);
    curl_easy_setopt(t->easy, CURLOPT_TIMEOUT,
                     t->upload || t->download ? 0L : seconds * MESSAGE_PATIENCES);
}

static void set_bodies(transfer *t)
{
    const nf_call *call = t->call;
    if (t->upload) {
        curl_easy_setopt(t->easy, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(t->easy, CURLOPT_READFUNCTION, read_upload);
        curl_easy_setopt(t->easy, CURLOPT_READDATA, t->upload);
        curl_easy_setopt(t->easy, CURLOPT_INFILESIZE_LARGE,
                         (curl_off_t)nf_file_stat(call->upload).size);
    } else if (strcmp(call->method, "POST") == 0) {
        curl_easy_setopt(t->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)t->message.count);
        curl_easy_setopt(t->easy, CURLOPT_POSTFIELDS, t->message.items ? t->message.items : "");
    }
    curl_easy_setopt(t->easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(t->easy, CURLOPT_HEADERDATA, t);
    curl_easy_setopt(t->easy, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(t->easy, CURLOPT_WRITEDATA, t);
    curl_easy_setopt(t->easy, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(t->easy, CURLOPT_XFERINFODATA, t);
    curl_easy_setopt(t->easy, CURLOPT_NOPROGRESS, (long)!(t->upload || t->download));
    curl_easy_setopt(t->easy, CURLOPT_ERRORBUFFER, t->cause);
}

static CURLcode run_transfer(CURLM *multi, const transfer *t)
{
    int running = curl_multi_add_handle(multi, t->easy) == CURLM_OK;
    while (running && !t->progress->cancelled && curl_multi_perform(multi, &running) == CURLM_OK &&
           running) {
        curl_multi_poll(multi, NULL, 0, POLL_MS, NULL);
    }
    const CURLMsg *done = curl_multi_info_read(multi, &(int){0});
    const CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, t->easy);
    return result;
}

static nf_status send_call(nf_connection *connection, transfer *t, nf_problems *problems)
{
    const char *url = connection->account.url;
    if (!connection->multi) {
        start_curl();
        connection->multi = curl_multi_init();
    }
    t->easy = curl_easy_init();
    if (!connection->multi || !t->easy) {
        nf_out_of_memory();
    }
    set_destination(t, &connection->account);
    set_patience(t);
    set_bodies(t);
    const CURLcode result = run_transfer(connection->multi, t);
    curl_easy_getinfo(t->easy, CURLINFO_RESPONSE_CODE, &t->reply.status);
    curl_easy_cleanup(t->easy);
    curl_slist_free_all(t->headers);
    if (result == CURLE_OK) {
        return nf_reply_read(&t->reply, url, t->call->reply_fields, t->call->reply, problems);
    }
    if (!t->progress->cancelled) {
        nf_fail(problems, url, "%s: %s",
                result == CURLE_PEER_FAILED_VERIFICATION ? "its certificate cannot be trusted"
                                                         : "the server cannot be reached",
                result == CURLE_COULDNT_CONNECT ? "nothing answers at that address and port"
                : *t->cause                     ? t->cause
                                                : curl_easy_strerror(result));
    }
    return NF_STATUS_NONE;
}

nf_status nf_connection_call(nf_connection *connection, const nf_call *call, nf_progress *progress,
                             nf_problems *problems)
{
    nf_progress unwatched = {0};
    transfer t = {call, progress ? progress : &unwatched,
                  .message =
                      call->fields ? nf_message_write(call->fields, call->message) : (nf_text){0},
                  .upload = call->upload ? nf_file_open(call->upload, problems) : NULL,
                  .download = call->download ? nf_stream_create(call->download, problems) : NULL};
    const bool has_files = (t.upload || !call->upload) && (t.download || !call->download);
    nf_status status = has_files ? send_call(connection, &t, problems) : NF_STATUS_NONE;
    if (t.upload) {
        fclose(t.upload);
    }
    if (t.download && !nf_stream_close(t.download, call->download, problems)) {
        status = NF_STATUS_NONE;
    }
    free(t.reply.body.items);
    free(t.message.items);
    return status;
}
