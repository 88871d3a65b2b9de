// Where the player is online: their server, its list of rooms, and the room that they are in or
// host. Each change is a job, and they run one at a time. Nothing but closing waits for one.
#pragma once
#include "client/room_client.h"
#include "screens/online/hosting.h"

typedef enum nf_lobby_step {
    NF_LOBBY_IDLE,
    NF_LOBBY_READ_ACCOUNT,
    NF_LOBBY_LIST_ROOMS,
    NF_LOBBY_LEAVE_ROOM,
    // The player asks for these, and waits for them.
    NF_LOBBY_HOST,
    NF_LOBBY_JOIN,
    NF_LOBBY_OPEN_ROOM,
    NF_LOBBY_ENTER_ROOM,
    NF_LOBBY_LEAVE_SERVER
} nf_lobby_step;

typedef struct nf_lobby_request {
    nf_lobby_step step;
    char name[NF_CHAT_SIZE];   // To host or to join.
    char address[NF_URL_SIZE]; // To join.
    int64_t room;              // To enter.
} nf_lobby_request;

enum { NF_CAUSE_SIZE = 400 };

// Read the first fields freely; change them only through the functions.
typedef struct nf_lobby {
    nf_account account; // On the current server; empty if there is none.
    unsigned accounts;  // Raised when that changes, or is joined again.
    nf_room_list rooms;
    bool has_rooms;                 // That list has come.
    char list_error[NF_CAUSE_SIZE]; // Why it has not.
    char error[NF_CAUSE_SIZE];      // Why the last request failed; else empty.
    nf_room_client *room;           // NULL unless the player is in one.
    nf_hosting hosting;

    const char *home;
    struct nf_lobby_task *task;
    nf_lobby_request next;
    int64_t listed_us;
    nf_room_state seen; // To tell whether the room has changed.
    bool was_connected;
} nf_lobby;

nf_lobby *nf_lobby_open(const char *home); // Borrows `home`.
void nf_lobby_close(nf_lobby *lobby);
// Returns whether it has changed.
bool nf_lobby_update(nf_lobby *lobby, int64_t wall_us, nf_problems *problems);

static inline bool nf_lobby_has_server(const nf_lobby *lobby)
{
    return *lobby->account.url;
}

// These three are for when the player is in no room.
void nf_lobby_ask(nf_lobby *lobby, const nf_lobby_request *request);
void nf_lobby_cancel(nf_lobby *lobby);
void nf_lobby_want_rooms(nf_lobby *lobby, int64_t wall_us); // Each frame that the list is shown.
nf_lobby_step nf_lobby_awaited(const nf_lobby *lobby);      // What was asked for and is not done.

void nf_lobby_leave_room(nf_lobby *lobby); // `room` is NULL at once.

const char *nf_server_label(const nf_account *account); // Its address, as people would type it.
// The worst of them as a sentence, or an empty one. They are cleared.
void nf_take_cause(nf_problems *problems, char cause[NF_CAUSE_SIZE]);
