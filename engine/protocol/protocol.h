// What a game and a server agree on: the version, the limits, and the messages about accounts and
// leaderboards. docs/server.md gives the routes.
#pragma once
#include "base/sha256.h"
#include "judge/ruleset.h"
#include "protocol/fields.h"

#define NF_PROTOCOL "1"
#define NF_PROTOCOL_HEADER "Notefall-Protocol" // On every reply.
#define NF_API "/api/" NF_PROTOCOL

enum { NF_DEFAULT_PORT = 7460 };
enum { NF_MAX_MESSAGE_MIB = 8, NF_MAX_SONG_MIB = 256 };
enum { NF_MAX_NAME_CHARACTERS = 64, NF_LABEL_SIZE = 4 * NF_MAX_NAME_CHARACTERS + 1 };
enum { NF_TOKEN_DIGITS = 64, NF_BOARD_PAGE = 100 };
#define NF_MAX_ID 9e15 // JSON's numbers are exact up to here.

// NULL, or why a player cannot be called this.
const char *nf_check_player_name(const char *name);

typedef enum nf_status {
    NF_STATUS_NONE, // No reply came, or none that could be understood.
    NF_STATUS_OK = 200,
    NF_STATUS_MALFORMED = 400,
    NF_STATUS_NO_ACCOUNT = 401,
    NF_STATUS_FORBIDDEN = 403,
    NF_STATUS_NOT_FOUND = 404,
    NF_STATUS_CONFLICT = 409,
    NF_STATUS_NO_LENGTH = 411,
    NF_STATUS_TOO_LARGE = 413,
    NF_STATUS_TOO_OFTEN = 429,
    NF_STATUS_FAILED = 500,
    NF_STATUS_BUSY = 503
} nf_status;

// The body of every reply whose status is not 200.
typedef struct nf_refusal {
    char error[1024];
} nf_refusal;

typedef struct nf_server_info {
    bool is_dedicated; // If not, it is a player's game, with one room and no leaderboards.
    bool takes_players;
} nf_server_info;

typedef struct nf_player_info {
    int64_t id;
    char name[NF_LABEL_SIZE + 4]; // With room to see that it is too long.
} nf_player_info;

// A play as the server judged it.
typedef struct nf_board_score {
    int64_t id;
    int64_t rank; // From 1; 0 if it is not its player's best.
    char player[NF_LABEL_SIZE], letter[NF_LETTER_SIZE];
    double accuracy;
    int64_t max_combo, unix_time;
    unsigned modifiers;
} nf_board_score;

typedef struct nf_receipt {
    nf_board_score score;
    bool is_new; // If not, the server had it already, and nothing has changed.
} nf_receipt;

// One page of a board.
typedef struct nf_board {
    int64_t players;
    NF_LIST(nf_board_score, NF_BOARD_PAGE) scores; // Each player's best, best first.
    nf_board_score own; // Of whoever asked; its id is 0 if they have none.
} nf_board;

// What tells one board from another.
typedef struct nf_board_key {
    nf_sha256 chart;
    char ruleset[NF_NAME_SIZE + 20]; // One of a player's own has part of its SHA-256 after a #.
    double rate;
    unsigned modifiers; // Only those that make this chart easier.
} nf_board_key;

typedef struct nf_board_request {
    nf_board_key board;
    int64_t offset; // How many scores come before the page.
} nf_board_request;

extern const nf_field nf_refusal_fields[], nf_server_info_fields[], nf_player_info_fields[],
    nf_receipt_fields[], nf_board_fields[], nf_board_request_fields[];
