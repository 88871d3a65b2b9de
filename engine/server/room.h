// One room: its seats, its song, its chat and its latest match. It reads no clock and does no I/O.
#pragma once
#include "server/match_play.h"

// How long a game may go unheard before...
#define NF_CUT_OFF_US (3 * NF_SECOND)  // ...it shows as cut off,
#define NF_GIVE_UP_US (30 * NF_SECOND) // ...the room goes on without it, and gets another host,
#define NF_UNSEAT_US (600 * NF_SECOND) // ...and its seat is free.

enum { NF_CHAT_KEPT = 40, NF_KICKS_KEPT = 64 };

typedef struct nf_member {
    nf_player_info player;
    nf_seat_status status;
    int64_t chart;
    nf_match_play *ready; // For the next match; NULL unless they are ready.
    bool cannot_send_song;
    int64_t heard_us;
    int64_t said_id, said_us;
} nf_member;

// Zeroed is empty; its first member becomes its host.
typedef struct nf_room {
    NF_LIST(nf_member, NF_ROOM_SEATS) members; // In the order that they came.
    int64_t host;
    nf_room_song song;
    int64_t match;
    char match_title[NF_LABEL_SIZE];
    NF_LIST(nf_match_play *, NF_ROOM_SEATS) plays;
    nf_chat_line chat[NF_CHAT_KEPT]; // A ring, by number.
    int64_t chat_lines;
    int64_t kicked[NF_KICKS_KEPT]; // A ring too.
    int64_t kicks;
} nf_room;

void nf_room_free(nf_room *room);

nf_member *nf_room_member(const nf_room *room, int64_t player); // NULL if they are not in it.
// Seats the player, unless they have a seat. Returns NULL, or why they cannot have one.
const char *nf_room_join(nf_room *room, const nf_player_info *player, int64_t now_us);
void nf_room_leave(nf_room *room, int64_t player, int64_t now_us);
void nf_room_check_timeouts(nf_room *room, int64_t now_us);

// Takes a member's sync, and answers it in `out`, which is zeroed. If part of it is refused, there
// is an error, and the rest still counts.
bool nf_room_sync_member(nf_room *room, int64_t player, const nf_room_sync *sync, int64_t now_us,
                         nf_room_state *out, nf_problems *problems);

nf_room_summary nf_room_summarize(const nf_room *room, int64_t now_us); // But for its id.
size_t nf_room_count_notes(const nf_room *room);                        // See nf_match_play_size.
