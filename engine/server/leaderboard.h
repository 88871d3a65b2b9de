// server.db: players, and every score with its replay. Any thread may call these.
//
// Each player's best on each board is kept in a table of its own, so a board costs what it shows,
// however many scores there are. A save is on the disk before it returns.
#pragma once
#include "protocol/play_message.h"
#include "store/database.h"

typedef struct nf_leaderboard nf_leaderboard;

#define NF_SERVER_FILE "server.db"

// It makes the folder and the file if need be. Several processes may have it open. NULL on failure.
nf_leaderboard *nf_leaderboard_open(const char *folder, nf_problems *problems);
void nf_leaderboard_close(nf_leaderboard *leaderboard); // Accepts NULL.

// A connection that sees one moment of the file, and waits for no save. It is the caller's until
// the end, which returns whether every statement worked.
nf_db *nf_leaderboard_begin_reading(nf_leaderboard *leaderboard);
bool nf_leaderboard_end_reading(nf_leaderboard *leaderboard, nf_problems *problems);

// ---- Reading, with that connection

bool nf_takes_players(nf_db *db);
nf_player_info nf_find_player(nf_db *db, const char *token); // Its id is 0 if there is none.
int64_t nf_find_board(nf_db *db, const nf_board_key *key);   // 0 if it has never had a score.
// `player` may be 0.
void nf_read_board(nf_db *db, int64_t board, int64_t offset, int64_t player, nf_board *out);
nf_text nf_read_replay(nf_db *db, int64_t score); // An nf_play_message; empty if there is none.

// ---- Changing. Each is false only if the file failed.

typedef enum nf_registration {
    NF_REGISTERED,
    NF_REGISTERED_BEFORE, // With this token, perhaps under another name.
    NF_NAME_IS_TAKEN,
    NF_REGISTRATION_IS_CLOSED
} nf_registration;

// Sets the player's id, if they have one.
bool nf_leaderboard_register(nf_leaderboard *leaderboard, const char *token, nf_player_info *player,
                             nf_registration *result, nf_problems *problems);

// A play that has been judged.
typedef struct nf_verified_play {
    const nf_play_message *message;
    const nf_board_key *board;
    const nf_play *play;
    int64_t player;
} nf_verified_play;

bool nf_leaderboard_add(nf_leaderboard *leaderboard, nf_verified_play verified, nf_receipt *out,
                        nf_problems *problems);

// ---- The owner's commands. Naming what is not there is an error.

bool nf_leaderboard_set_open(nf_leaderboard *leaderboard, bool takes_players,
                             nf_problems *problems);
bool nf_leaderboard_remove_player(nf_leaderboard *leaderboard, const char *name,
                                  nf_problems *problems);
// Its replay goes, but the same play is not taken again.
bool nf_leaderboard_remove_score(nf_leaderboard *leaderboard, int64_t score, nf_problems *problems);
