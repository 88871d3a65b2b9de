// The messages of a room. A few times a second each game sends an nf_room_sync, which says how
// things stand on its side, and gets back an nf_room_state, which says how they stand in the room.
//
// Neither says what has changed, so either may be lost or repeated with no harm. A game goes on
// asking for something until the state shows it, and the first sync after a cut is like any other.
#pragma once
#include "protocol/play_message.h"

enum { NF_ROOM_SEATS = 16, NF_MAX_ROOMS = 128, NF_MAX_ROOM_CHARTS = 64 };
enum { NF_CHAT_CHARACTERS = 250, NF_CHAT_SIZE = 4 * NF_CHAT_CHARACTERS + 1, NF_CHAT_PAGE = 20 };

typedef struct nf_room_summary {
    int64_t id, players;
    char host[NF_LABEL_SIZE], title[NF_LABEL_SIZE];
    bool is_playing;
} nf_room_summary;

typedef struct nf_room_list {
    NF_LIST(nf_room_summary, NF_MAX_ROOMS) rooms;
} nf_room_list;

typedef struct nf_room_chart {
    uint64_t hash; // nf_chart_hash, by which a library finds it.
    char difficulty[NF_LABEL_SIZE];
    int64_t keys;
    double rating;
} nf_room_chart;

// What the host has picked.
typedef struct nf_room_song {
    int64_t number; // From 1 in each room; 0 for no song.
    char title[NF_LABEL_SIZE], artist[NF_LABEL_SIZE];
    char ruleset[NF_NAME_SIZE]; // A built-in one.
    double rate;
    NF_LIST(nf_room_chart, NF_MAX_ROOM_CHARTS) charts;
} nf_room_song;

// How a player stands with that song.
typedef enum nf_seat_status {
    NF_SEAT_CHOOSING,
    NF_SEAT_LACKS_SONG,
    NF_SEAT_WANTS_SONG, // The host's game then sends it to the server.
    NF_SEAT_READY
} nf_seat_status;

typedef struct nf_seat {
    int64_t player;
    char name[NF_LABEL_SIZE];
    nf_seat_status status;
    int64_t chart; // An index into the song's.
    bool is_connected;
    bool cannot_send_song; // As their latest sync said.
} nf_seat;

typedef enum nf_standing_status {
    NF_STANDING_PLAYING,
    NF_STANDING_CUT_OFF, // They are probably playing on, and their keys will come.
    NF_STANDING_FINISHED,
    NF_STANDING_LEFT // What they did not play counts as missed.
} nf_standing_status;

// A player's part in a match, as the server has judged it so far.
typedef struct nf_standing {
    int64_t player;
    char name[NF_LABEL_SIZE], difficulty[NF_LABEL_SIZE], letter[NF_LETTER_SIZE];
    nf_standing_status status;
    uint64_t chart_hash;
    unsigned modifiers;
    double accuracy, progress; // In percent, and from 0 to 1.
    int64_t combo, max_combo, misses;
} nf_standing;

typedef struct nf_chat_line {
    int64_t number;                               // From 1 in each room.
    char name[NF_LABEL_SIZE], text[NF_CHAT_SIZE]; // With no name, it is the room that speaks.
} nf_chat_line;

// Part of a player's keys in a match. Times count from their chart's first note.
typedef struct nf_key_stream {
    int64_t match;
    int64_t from;     // How many keys come before these.
    char *inputs;     // Packed.
    int64_t until_us; // No later key will be earlier than this.
    bool is_finished, has_left;
} nf_key_stream;

typedef struct nf_room_sync {
    // The latest of each that this game has seen.
    int64_t seen_song, seen_match, seen_chat;
    nf_seat_status status; // With `seen_song`, and for the match after `seen_match`.
    int64_t chart;
    nf_play_message ready; // With no inputs. It is sent until the seat shows as ready.
    nf_key_stream keys;
    int64_t say_id; // Random, so that a line that is sent again is said once.
    char say[NF_CHAT_SIZE];
    int64_t watch, watch_from; // A player whose keys are wanted, and how many have come.
    bool leaves;
    // Only from the host.
    nf_room_song pick;     // Its number must be the next.
    int64_t start;         // The next match's number.
    int64_t kick;          // A player.
    bool cannot_send_song; // Their game lacks some of `seen_song`, or has failed to send it.
} nf_room_sync;

typedef struct nf_room_state {
    int64_t you, host;
    NF_LIST(nf_seat, NF_ROOM_SEATS) seats;
    nf_room_song song;  // Left out if it has been seen.
    int64_t song_bytes; // Of the package that can be fetched; 0 until there is one.
    int64_t match;      // The latest, from 1.
    char match_title[NF_LABEL_SIZE];
    bool is_playing;
    NF_LIST(nf_standing, NF_ROOM_SEATS) standings; // Best first.
    NF_LIST(nf_chat_line, NF_CHAT_PAGE) chat;      // The next after `seen_chat`.
    int64_t said_id;                               // The last of yours that was taken.
    int64_t keys_taken;                            // How many of yours, in `match`.
    nf_key_stream watched;
    char refusal[NF_CHAT_SIZE]; // Why some of the sync was not done; else empty.
} nf_room_state;

extern const nf_field nf_room_summary_fields[], nf_room_list_fields[], nf_room_sync_fields[],
    nf_room_state_fields[];
