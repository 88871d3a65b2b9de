#include "client/calls.h"

#include <inttypes.h>

nf_status nf_send_play(nf_connection *connection, const nf_play_message *play, nf_receipt *out,
                       nf_progress *progress, nf_problems *problems)
{
    const nf_call call = {"POST", "/scores",         nf_play_message_fields,
                          play,   nf_receipt_fields, .reply = out};
    return nf_connection_call(connection, &call, progress, problems);
}

nf_status nf_fetch_board(nf_connection *connection, const nf_board_request *request, nf_board *out,
                         nf_progress *progress, nf_problems *problems)
{
    const nf_call call = {"POST",  "/board",        nf_board_request_fields,
                          request, nf_board_fields, .reply = out};
    return nf_connection_call(connection, &call, progress, problems);
}

nf_status nf_fetch_replay(nf_connection *connection, int64_t score, nf_play_message *out,
                          nf_progress *progress, nf_problems *problems)
{
    char *path = nf_string_printf("/scores/%" PRId64, score);
    const nf_call call = {"GET", path, .reply_fields = nf_play_message_fields, .reply = out};
    const nf_status status = nf_connection_call(connection, &call, progress, problems);
    free(path);
    return status;
}

nf_status nf_fetch_rooms(nf_connection *connection, nf_room_list *out, nf_progress *progress,
                         nf_problems *problems)
{
    const nf_call call = {"GET", "/rooms", .reply_fields = nf_room_list_fields, .reply = out};
    return nf_connection_call(connection, &call, progress, problems);
}

nf_status nf_open_room(nf_connection *connection, nf_room_summary *out, nf_progress *progress,
                       nf_problems *problems)
{
    const nf_call call = {"POST", "/rooms", .reply_fields = nf_room_summary_fields, .reply = out};
    return nf_connection_call(connection, &call, progress, problems);
}
