// The calls about scores, boards and the list of rooms. See nf_connection_call; each `out` must be
// zeroed.
#pragma once
#include "client/connection.h"
#include "protocol/room_messages.h"

nf_status nf_send_play(nf_connection *connection, const nf_play_message *play, nf_receipt *out,
                       nf_progress *progress, nf_problems *problems);
nf_status nf_fetch_board(nf_connection *connection, const nf_board_request *request, nf_board *out,
                         nf_progress *progress, nf_problems *problems);
// Free `out` whatever the result. See nf_replay_message_unpack.
nf_status nf_fetch_replay(nf_connection *connection, int64_t score, nf_play_message *out,
                          nf_progress *progress, nf_problems *problems);

nf_status nf_fetch_rooms(nf_connection *connection, nf_room_list *out, nf_progress *progress,
                         nf_problems *problems);
nf_status nf_open_room(nf_connection *connection, nf_room_summary *out, nf_progress *progress,
                       nf_problems *problems); // With the player as its host.
