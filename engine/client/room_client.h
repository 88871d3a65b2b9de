// A player's side of a room. Each sync with the server is a job, and nothing here waits for one, so
// a slow or broken link costs no frame. It tries for as long as it exists, and is back in the room
// at the first sync that gets through.
#pragma once
#include "client/song_transfer.h"
#include "protocol/room_messages.h"

// The keys of the player who is being watched. Times count from their chart's first note.
typedef struct nf_watched_play {
    int64_t player; // 0 for nobody.
    nf_inputs inputs;
    int64_t until_us; // All before this have come; -NF_FOREVER at first.
    bool is_finished;
} nf_watched_play;

// Read the first fields freely; change them only through the functions.
typedef struct nf_room_client {
    nf_room_state state; // The latest, always with its song. `you` is 0 until there has been one.
    NF_ARRAY(nf_chat_line) chat; // Oldest first.
    bool is_connected;           // The server has answered lately.
    bool is_over;                // The player has left, or was refused with an error.
    nf_seat_status status;       // What the player wants, which their seat may not show yet.
    int64_t chart;
    // The match that they were ready for has begun, and they have not finished it: play it.
    bool is_in_match;
    nf_watched_play watched;

    nf_account account;
    int64_t room;
    nf_room_sync next;             // What only the next sync that gets through is to say.
    NF_ARRAY(nf_chat_line) unsaid; // Each `number` is its id.
    nf_inputs inputs;              // Of the match, from its first note.
    nf_key_stream keys;            // The same but for the inputs.
    struct nf_sync_job *sync;
    int64_t sent_us, heard_us;
    bool has_news;                             // Something is worth a sync before the usual time.
    bool has_news_of_status, has_news_of_song; // They have changed since the last sync began.
    nf_strings chart_files;                    // Of the song that this player picked...
    int64_t picked_song;                       // ...and its number.
    char *received_folder;
    nf_song_transfer *transfer;
    bool is_fetching; // With that transfer, and not sending.
    int64_t retry_transfer_us;
    NF_ARRAY(nf_job *) discards; // Each destroys a transfer, which waits for it and for the disk.
} nf_room_client;

// `received_folder` is where the library unpacks archives; see nf_song_transfer_spec.
nf_room_client *nf_room_client_open(const nf_account *account, int64_t room,
                                    const char *received_folder);
void nf_room_client_destroy(nf_room_client *client); // Without a word to the server. Accepts NULL.
// Call it every frame, on every screen. Returns whether a new state has come.
bool nf_room_client_update(nf_room_client *client, int64_t wall_us, nf_problems *problems);
// Go on updating until `is_over`, or for as long as that is worth waiting for.
void nf_room_client_leave(nf_room_client *client);

const nf_seat *nf_room_seat(const nf_room_state *state, int64_t player);         // Or NULL.
const nf_standing *nf_room_standing(const nf_room_state *state, int64_t player); // Or NULL.
int nf_room_count_ready(const nf_room_state *state);

// Lists the standings best first, with `live` in place of that player's. Returns its index, or -1
// if they have none.
int nf_order_standings(const nf_room_state *state, const nf_standing *live,
                       const nf_standing *out[NF_ROOM_SEATS]);

static inline bool nf_room_client_is_host(const nf_room_client *client)
{
    return client->state.you && client->state.you == client->state.host;
}

// ---- Between matches. A new song or match sets the status back to choosing.

void nf_room_client_say(nf_room_client *client, const char *text);
void nf_room_client_set_status(nf_room_client *client, nf_seat_status status,
                               int64_t chart); // Any but ready.
// For chart number `index` of the room's song. See nf_play_message_of for the other two.
void nf_room_client_set_ready(nf_room_client *client, int64_t index, const nf_chart *chart,
                              const nf_play_options *options);
// While the song is on its way, from 0 to 1; else NAN.
float nf_room_client_transfer_fraction(const nf_room_client *client);
// The song's package, once a player who wants it has it. It lasts until the next song; else NULL.
const char *nf_room_client_package(const nf_room_client *client);

// Only the host's count. The song's number is filled in. `chart_files` are for those who lack it.
void nf_room_client_pick(nf_room_client *client, const nf_room_song *song,
                         const nf_strings *chart_files);
// For a host who has taken over a room, and has the song that was picked before.
void nf_room_client_offer_song(nf_room_client *client, const nf_strings *chart_files);
void nf_room_client_start(nf_room_client *client); // With those who are ready.
void nf_room_client_kick(nf_room_client *client, int64_t player);

// ---- In a match

void nf_room_client_report(nf_room_client *client, const nf_play *play); // Every frame.
// With all of its keys. `play` is NULL if it could not be started.
void nf_room_client_finish(nf_room_client *client, const nf_play *play, bool has_left);
void nf_room_client_watch(nf_room_client *client, int64_t player); // 0 for nobody.
