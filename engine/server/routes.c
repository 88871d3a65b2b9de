#include "server/routes.h"

#include "os/clock.h"
#include "os/network.h"
#include "os/scratch_folder.h"
#include "protocol/room_messages.h"
#include "server/leaderboard.h"
#include "server/page.h"
#include "server/rate_limit.h"
#include "server/rooms.h"

#include <inttypes.h>

enum {
    SMALL_BODY = 4096,
    LARGE_BODY = NF_MAX_MESSAGE_MIB << 20,
    SONG_BODY = NF_MAX_SONG_MIB << 20
};
enum { BYTES_PER_REQUEST = 16384 }; // A body counts as one more request for each so many.
enum { SONG_COST = 250 };           // And a song as this many, either way.
enum { UNCOUNTED_BODY = 65536, MAX_BUFFERED = 128 << 20 }; // Of bodies that are still coming in.
// A body has so long to arrive, and a second more for each so many bytes that have.
enum { BODY_SECONDS = 120, BODY_BYTES_PER_SECOND = 16384 };

struct nf_router {
    nf_router_spec spec;
    nf_leaderboard *leaderboard;
    nf_scratch_folder *songs;
    nf_rooms *rooms;
    nf_rate_limit by_player, by_address, registrations;
    _Atomic(int64_t) buffered;
};

static void write_log(const nf_router *router, const char *format, ...) NF_PRINTF(2, 3);

static void write_log(const nf_router *router, const char *format, ...)
{
    if (!router->spec.log) {
        return;
    }
    nf_text event = {0};
    nf_text line = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&event, format, arguments);
    va_end(arguments);
    nf_text_add_printable(&line, event.items);
    fprintf(router->spec.log, "%s %s\n", nf_format_date(nf_unix_time()).text, line.items);
    fflush(router->spec.log);
    free(line.items);
    free(event.items);
}

// The cause names the server's own files, so it goes only to the log.
static nf_reply report_failure(const nf_router *router, nf_problems *problems)
{
    const nf_problem *cause = nf_problems_worst(problems);
    write_log(router, "error: %s: %s", cause->file, cause->message);
    nf_problems_clear(problems);
    return nf_refuse(NF_STATUS_FAILED, "the server could not use its database");
}

// Ends the reading that `reply` was made from.
static nf_reply after_reading(const nf_router *router, nf_reply reply)
{
    nf_problems problems = {0};
    if (nf_leaderboard_end_reading(router->leaderboard, &problems)) {
        return reply;
    }
    free(reply.body.items);
    return report_failure(router, &problems);
}

// ---- Routes

static nf_reply describe_server(nf_router *router, nf_request *request)
{
    (void)request;
    nf_db *db = nf_leaderboard_begin_reading(router->leaderboard);
    const nf_server_info info = {router->spec.is_dedicated, nf_takes_players(db)};
    return after_reading(router, nf_reply_with(nf_server_info_fields, &info));
}

static bool is_token(const char *text)
{
    return strlen(text) == NF_TOKEN_DIGITS && strspn(text, "0123456789abcdef") == NF_TOKEN_DIGITS;
}

static nf_reply add_player(nf_router *router, nf_request *request)
{
    nf_problems problems = {0};
    nf_player_info player = {0};
    nf_registration result;
    if (!nf_message_read(nf_player_info_fields, "request", &request->body, &player, &problems)) {
        return nf_refuse_for(NF_STATUS_MALFORMED, &problems);
    }
    nf_problems_clear(&problems);
    const char *cause =
        is_token(request->token) ? nf_check_player_name(player.name) : "a token is 64 hex digits";
    if (cause) {
        return nf_refuse(NF_STATUS_MALFORMED, "%s", cause);
    }
    if (!request->player.id &&
        !nf_rate_limit_take(&router->registrations, request->address, 1, request->now_us)) {
        return nf_refuse(NF_STATUS_TOO_OFTEN,
                         "too many accounts have been made from your address; try later");
    }
    if (!nf_leaderboard_register(router->leaderboard, request->token, &player, &result,
                                 &problems)) {
        return report_failure(router, &problems);
    }
    if (result == NF_NAME_IS_TAKEN) {
        return nf_refuse(NF_STATUS_CONFLICT, "the name \"%s\" is taken", player.name);
    }
    if (result == NF_REGISTRATION_IS_CLOSED) {
        return nf_refuse(NF_STATUS_FORBIDDEN,
                         "registration is closed: this server takes no new players");
    }
    if (result == NF_REGISTERED) {
        write_log(router, "new player: %s", player.name);
    }
    return nf_reply_with(nf_player_info_fields, &player);
}

static nf_reply judge_and_store(nf_router *router, const nf_request *request,
                                const nf_play_message *message, const nf_received_play *received)
{
    nf_problems problems = {0};
    nf_receipt receipt = {0};
    nf_play play = nf_play_replay(&received->chart, &received->options, &received->inputs);
    const nf_verified_play verified = {message, &received->board, &play, request->player.id};
    const bool ok = nf_leaderboard_add(router->leaderboard, verified, &receipt, &problems);
    nf_play_free(&play);
    if (!ok) {
        return report_failure(router, &problems);
    }
    if (receipt.is_new) {
        write_log(router, "score %" PRId64 ": %s by %s on %s [%s]", receipt.score.id,
                  nf_format_accuracy(receipt.score.accuracy).text, request->player.name,
                  message->title, message->difficulty);
    }
    return nf_reply_with(nf_receipt_fields, &receipt);
}

static nf_reply add_score(nf_router *router, nf_request *request)
{
    nf_problems problems = {0};
    nf_play_message message = {0};
    nf_received_play received = {0};
    const bool ok =
        nf_message_read(nf_play_message_fields, "request", &request->body, &message, &problems) &&
        nf_play_message_unpack(&message, &received, &problems);
    const nf_reply reply = ok ? judge_and_store(router, request, &message, &received)
                              : nf_refuse_for(NF_STATUS_MALFORMED, &problems);
    nf_problems_clear(&problems);
    nf_received_play_free(&received);
    nf_play_message_free(&message);
    return reply;
}

static nf_reply get_board(nf_router *router, nf_request *request)
{
    nf_problems problems = {0};
    nf_board_request wanted = {0};
    if (!nf_message_read(nf_board_request_fields, "request", &request->body, &wanted, &problems)) {
        return nf_refuse_for(NF_STATUS_MALFORMED, &problems);
    }
    nf_problems_clear(&problems);
    nf_board *board = NF_NEW(nf_board);
    nf_db *db = nf_leaderboard_begin_reading(router->leaderboard);
    nf_read_board(db, nf_find_board(db, &wanted.board), wanted.offset, request->player.id, board);
    const bool ok = nf_leaderboard_end_reading(router->leaderboard, &problems);
    const nf_reply reply =
        ok ? nf_reply_with(nf_board_fields, board) : report_failure(router, &problems);
    free(board);
    return reply;
}

static nf_reply get_replay(nf_router *router, nf_request *request)
{
    const nf_text replay =
        nf_read_replay(nf_leaderboard_begin_reading(router->leaderboard), request->ids[0]);
    return after_reading(router, replay.items
                                     ? (nf_reply){NF_STATUS_OK, .body = replay}
                                     : nf_refuse(NF_STATUS_NOT_FOUND, "there is no such score"));
}

static nf_reply get_front_page(nf_router *router, nf_request *request)
{
    (void)request;
    return after_reading(router, nf_front_page(nf_leaderboard_begin_reading(router->leaderboard)));
}

static nf_reply get_board_page(nf_router *router, nf_request *request)
{
    return after_reading(
        router, nf_board_page(nf_leaderboard_begin_reading(router->leaderboard), request->ids[0]));
}

static nf_reply get_player_page(nf_router *router, nf_request *request)
{
    return after_reading(
        router, nf_player_page(nf_leaderboard_begin_reading(router->leaderboard), request->ids[0]));
}

enum { NEEDS_ACCOUNT = 1, NEEDS_DEDICATED = 2, MOVES_SONG = 4 };

typedef struct nf_route {
    const char *method, *path; // A # in the path stands for a number.
    unsigned flags;
    int64_t max_body;
    nf_reply (*answer)(nf_router *router, nf_request *request);
    nf_reply (*answer_in_rooms)(nf_rooms *rooms, nf_request *request);
} nf_route;

static const nf_route routes[] = {
    {"GET", "/", NEEDS_DEDICATED, .answer = get_front_page},
    {"GET", "/board-#", NEEDS_DEDICATED, .answer = get_board_page},
    {"GET", "/player-#", NEEDS_DEDICATED, .answer = get_player_page},
    {"GET", NF_API "/server", .answer = describe_server},
    {"POST", NF_API "/players", 0, SMALL_BODY, .answer = add_player},
    {"POST", NF_API "/scores", NEEDS_ACCOUNT | NEEDS_DEDICATED, LARGE_BODY, .answer = add_score},
    {"GET", NF_API "/scores/#", NEEDS_DEDICATED, .answer = get_replay},
    {"POST", NF_API "/board", NEEDS_DEDICATED, SMALL_BODY, .answer = get_board},
    {"GET", NF_API "/rooms", NEEDS_ACCOUNT, .answer_in_rooms = nf_rooms_list},
    {"POST", NF_API "/rooms", NEEDS_ACCOUNT, SMALL_BODY, .answer_in_rooms = nf_rooms_open},
    {"POST", NF_API "/rooms/#", NEEDS_ACCOUNT, LARGE_BODY, .answer_in_rooms = nf_rooms_sync},
    {"GET", NF_API "/rooms/#/songs/#", NEEDS_ACCOUNT | MOVES_SONG,
     .answer_in_rooms = nf_rooms_get_song},
    {"PUT", NF_API "/rooms/#/songs/#", NEEDS_ACCOUNT | MOVES_SONG, SONG_BODY,
     .answer_in_rooms = nf_rooms_put_song},
};

// ---- Admitting

static bool matches(const char *pattern, const char *path, int64_t *ids)
{
    for (; *pattern; pattern++) {
        char *end = (char *)path + 1;
        if (*pattern == '#' && nf_is_digit(*path)) {
            *ids++ = strtoll(path, &end, 10);
        } else if (*pattern != *path || *pattern == '#') {
            return false;
        }
        path = end;
    }
    return !*path;
}

static nf_reply find_route(const nf_router *router, nf_request *request)
{
    const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
    for (const nf_route *route = routes; route < routes + NF_COUNT(routes); route++) {
        if (strcmp(route->method, method) == 0 &&
            matches(route->path, request->path, request->ids)) {
            if (route->flags & NEEDS_DEDICATED && !router->spec.is_dedicated) {
                return nf_refuse(
                    NF_STATUS_NOT_FOUND,
                    "this is a player's own game, which has a room but no leaderboards");
            }
            request->route = route;
            return (nf_reply){.status = NF_STATUS_OK};
        }
    }
    if (nf_starts_with_nocase(request->path, "/api/") &&
        !nf_starts_with_nocase(request->path, NF_API "/")) {
        return nf_refuse(NF_STATUS_NOT_FOUND, "this server speaks version " NF_PROTOCOL
                                              " of the protocol, and no other");
    }
    return nf_refuse(NF_STATUS_NOT_FOUND, "there is nothing here");
}

static bool is_within_rate(nf_router *router, const nf_request *request)
{
    const bool moves_song = request->route->flags & MOVES_SONG;
    const double cost =
        moves_song ? SONG_COST : 1 + floor((double)request->size / BYTES_PER_REQUEST);
    return request->player.id
               ? nf_rate_limit_take(&router->by_player, request->player.name, cost, request->now_us)
               : nf_rate_limit_take(&router->by_address, request->address, cost, request->now_us);
}

static nf_reply check_sender(nf_router *router, nf_request *request)
{
    if (is_token(request->token)) {
        nf_problems problems = {0};
        request->player =
            nf_find_player(nf_leaderboard_begin_reading(router->leaderboard), request->token);
        if (!nf_leaderboard_end_reading(router->leaderboard, &problems)) {
            return report_failure(router, &problems);
        }
    }
    if (!is_within_rate(router, request)) {
        return nf_refuse(NF_STATUS_TOO_OFTEN,
                         "you are sending more than the server's limit; wait a little");
    }
    if (request->route->flags & NEEDS_ACCOUNT && !request->player.id) {
        return nf_refuse(NF_STATUS_NO_ACCOUNT,
                         "you have no account on this server, or it was removed; join it again");
    }
    return (nf_reply){.status = NF_STATUS_OK};
}

static bool is_large_message(const nf_request *request)
{
    return !request->upload_path && request->size > UNCOUNTED_BODY;
}

static nf_reply check_room_for_body(nf_router *router, nf_request *request)
{
    if (request->route->max_body == SONG_BODY) {
        return nf_rooms_begin_upload(router->rooms, request);
    }
    return is_large_message(request) && router->buffered + request->size > MAX_BUFFERED
               ? nf_refuse(NF_STATUS_BUSY, "the server is busy; try again soon")
               : (nf_reply){.status = NF_STATUS_OK};
}

nf_reply nf_router_admit(nf_router *router, nf_request *request)
{
    nf_reply reply = find_route(router, request);
    if (reply.status != NF_STATUS_OK) {
        return reply;
    }
    if (request->size > request->route->max_body) {
        return nf_refuse(NF_STATUS_TOO_LARGE,
                         "this is larger than the server's limit of %" PRId64 " KiB",
                         request->route->max_body >> 10);
    }
    reply = check_sender(router, request);
    request->admitted_us = request->now_us;
    return reply.status == NF_STATUS_OK ? check_room_for_body(router, request) : reply;
}

// Only what has come is counted, and it must keep coming, so a slow sender takes up nobody's room.
bool nf_router_receive(nf_router *router, nf_request *request, int64_t size)
{
    request->received += size;
    bool has_room = true;
    if (request->upload_path) {
        has_room = nf_rooms_continue_upload(router->rooms, size);
    } else if (is_large_message(request)) {
        router->buffered += size;
        has_room = router->buffered <= MAX_BUFFERED;
    }
    const int64_t allowed_seconds = BODY_SECONDS + request->received / BODY_BYTES_PER_SECOND;
    return has_room && request->received <= request->size &&
           request->now_us - request->admitted_us <= allowed_seconds * NF_SECOND;
}

nf_reply nf_router_answer(nf_router *router, nf_request *request)
{
    const nf_route *route = request->route;
    return route->answer ? route->answer(router, request)
                         : route->answer_in_rooms(router->rooms, request);
}

void nf_router_release(nf_router *router, nf_request *request)
{
    if (request->upload_path) {
        nf_rooms_end_upload(router->rooms, request);
    } else if (is_large_message(request)) {
        router->buffered -= request->received;
    }
    free(request->upload_path);
    free(request->body.items);
}

// ---- Opening

static void set_limit(nf_rate_limit *limit, double burst, double per_second)
{
    limit->burst = burst;
    limit->per_second = per_second;
    limit->lock = (nf_mutex)NF_MUTEX_INIT;
    nf_secret_bytes(&limit->secret, sizeof limit->secret);
}

nf_router *nf_router_open(nf_router_spec spec, nf_problems *problems)
{
    nf_leaderboard *leaderboard = nf_leaderboard_open(spec.folder, problems);
    nf_scratch_folder *songs = leaderboard ? nf_scratch_folder_create(problems) : NULL;
    if (!songs) {
        nf_leaderboard_close(leaderboard);
        return NULL;
    }
    nf_router *router = NF_NEW(nf_router);
    router->spec = spec;
    router->leaderboard = leaderboard;
    router->songs = songs;
    router->rooms = nf_rooms_create(songs->path, spec.is_dedicated ? NF_MAX_ROOMS : 1);
    set_limit(&router->by_player, 5000, 50);
    set_limit(&router->by_address, 5000, 100);
    set_limit(&router->registrations, 1000, 0.1);
    return router;
}

void nf_router_close_rooms(nf_router *router)
{
    nf_rooms_close_all(router->rooms);
}

void nf_router_close(nf_router *router)
{
    nf_rooms_destroy(router->rooms);
    nf_scratch_folder_delete(router->songs);
    nf_leaderboard_close(router->leaderboard);
    free(router);
}
