#include "fuzz/online.h"

#include "client/reply.h"
#include "fuzz/invariants.h"
#include "os/scratch_folder.h"
#include "protocol/packed.h"
#include "server/room.h"
#include "server/routes.h"

// Whatever one side writes, the other must read.
static void require_readable(const nf_field *fields, const nf_text *json, size_t size)
{
    nf_problems problems = {0};
    void *message = nf_alloc(1, size);
    require_read_back(nf_message_read(fields, "reply", json, message, &problems), json, &problems);
    nf_message_free(fields, message);
    free(message);
}

void fuzz_play_message(const char *name, const nf_text *bytes)
{
    nf_problems problems = {0};
    nf_play_message message = {0};
    nf_received_play received = {0};
    const bool ok = nf_message_read(nf_play_message_fields, name, bytes, &message, &problems) &&
                    nf_play_message_unpack(&message, &received, &problems);
    require_explained(ok, &problems);
    if (ok) {
        nf_play play = nf_play_replay(&received.chart, &received.options, &received.inputs);
        require(nf_judge_is_finished(play.judge) && nf_play_accuracy(&play) <= 100.000001);
        const nf_receipt receipt = {.score.accuracy = nf_play_accuracy(&play)};
        nf_text json = nf_message_write(nf_receipt_fields, &receipt);
        require_readable(nf_receipt_fields, &json, sizeof receipt);
        free(json.items);
        nf_play_free(&play);
    }
    nf_received_play_free(&received);
    nf_play_message_free(&message);
}

// Cuts the next line off `rest`. The caller frees it.
static nf_text next_line(const char **rest)
{
    nf_text line = {0};
    nf_text_add_bytes(&line, *rest, strcspn(*rest, "\n"));
    *rest += line.count + ((*rest)[line.count] == '\n');
    return line;
}

static void sync_room(nf_room *room, int64_t player, const nf_text *json, int64_t now_us)
{
    nf_room_sync *sync = NF_NEW(nf_room_sync);
    nf_room_state *state = NF_NEW(nf_room_state);
    if (nf_message_read(nf_room_sync_fields, "sync", json, sync, NULL) &&
        !nf_room_join(room, &(nf_player_info){player, "P"}, now_us)) {
        nf_room_sync_member(room, player, sync, now_us, state, NULL);
        nf_text reply = nf_message_write(nf_room_state_fields, state);
        require_readable(nf_room_state_fields, &reply, sizeof *state);
        free(reply.items);
    }
    nf_message_free(nf_room_state_fields, state);
    nf_message_free(nf_room_sync_fields, sync);
    free(state);
    free(sync);
}

// A line is a byte that says who sends it, one that says how many seconds later, and a sync.
void fuzz_room_syncs(const char *name, const nf_text *bytes)
{
    (void)name;
    nf_room *room = NF_NEW(nf_room);
    int64_t now_us = 0;
    for (const char *rest = bytes->items; *rest;) {
        const nf_text line = next_line(&rest);
        if (line.count > 2) {
            now_us += (uint8_t)(line.items[1] - '0') * NF_SECOND;
            sync_room(room, 1 + (uint8_t)line.items[0] % 20,
                      &(nf_text){line.items + 2, line.count - 2, 0}, now_us);
        }
        free(line.items);
    }
    nf_room_free(room);
    free(room);
}

static void send_request(nf_router *router, char *line)
{
    char *path = strchr(line, ' ');
    char *body = path ? strchr(path + 1, ' ') : NULL;
    if (!body) {
        return;
    }
    *path++ = *body++ = '\0';
    nf_request request = {line, path,
                          "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", "",
                          .size = (int64_t)strlen(body)};
    nf_reply reply = nf_router_admit(router, &request);
    if (reply.status == NF_STATUS_OK) {
        nf_text_add(&request.body, body);
        reply = nf_router_answer(router, &request);
    }
    nf_router_release(router, &request);
    require(reply.status != NF_STATUS_FAILED && reply.body.count > 0);
    require(!reply.is_page || !strstr(reply.body.items, "<script"));
    free(reply.body.items);
}

// A line is a method, a path and a body.
void fuzz_requests(const char *name, const nf_text *bytes)
{
    (void)name;
    nf_scratch_folder *folder = nf_scratch_folder_create(NULL);
    require(folder);
    nf_router *router = nf_router_open((nf_router_spec){folder->path, true, NULL}, NULL);
    require(router);
    for (const char *rest = bytes->items; *rest;) {
        const nf_text line = next_line(&rest);
        send_request(router, line.items);
        free(line.items);
    }
    nf_router_close(router);
    nf_scratch_folder_delete(folder);
}

static void *read_reply(const nf_field *fields, const nf_text *bytes, size_t size)
{
    nf_problems problems = {0};
    void *message = nf_alloc(1, size);
    const nf_raw_reply reply = {bytes->count % 16 ? NF_STATUS_OK : NF_STATUS_FORBIDDEN, NF_PROTOCOL,
                                *bytes};
    require_explained(nf_reply_read(&reply, "url", fields, message, &problems) == NF_STATUS_OK,
                      &problems);
    return message;
}

// The bytes are read as every kind of reply.
void fuzz_reply(const char *name, const nf_text *bytes)
{
    (void)name;
    free(read_reply(nf_board_fields, bytes, sizeof(nf_board)));
    free(read_reply(nf_receipt_fields, bytes, sizeof(nf_receipt)));
    free(read_reply(nf_room_list_fields, bytes, sizeof(nf_room_list)));

    nf_room_state *state = read_reply(nf_room_state_fields, bytes, sizeof *state);
    nf_inputs watched = {0};
    nf_unpack_inputs(state->watched.inputs, NF_MAX_KEYS, 0, &watched);
    free(watched.items);
    nf_message_free(nf_room_state_fields, state);
    free(state);

    nf_play_message *replay = read_reply(nf_play_message_fields, bytes, sizeof *replay);
    nf_chart chart = nf_chart_make();
    nf_received_play received;
    nf_unpack_notes("0t0 0h1+300000 100000m2 50000r3+400000 900000l0", chart.keys, NF_SECOND,
                    &chart.notes);
    if (replay->rate > 0) {
        if (nf_replay_message_unpack(replay, &chart, &received, NULL)) {
            nf_play play = nf_play_replay(&received.chart, &received.options, &received.inputs);
            nf_play_free(&play);
        }
        nf_received_play_free(&received);
    }
    nf_chart_free(&chart);
    nf_play_message_free(replay);
    free(replay);
}
