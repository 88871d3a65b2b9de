// scores.db: every finished play, with the input that made it. A play is tied to its chart's
// identity and its times count from the first note, so it follows the chart through a rename, a
// move or a new offset. Each is one transaction, and nothing is ever rewritten.
#pragma once
#include "judge/lamp.h"
#include "store/player_db/player_db.h"

nf_player_db nf_scores_db(const char *home); // Borrows `home`.

typedef struct nf_saved_play {
    int64_t id; // Random, and the same in every copy of the database.
    int64_t unix_time;
    char title[160], difficulty[96], ruleset[NF_NAME_SIZE], letter[NF_LETTER_SIZE];
    char player[32]; // Of an imported play, as its game named them.
    uint64_t chart_hash, seed;
    double rate, accuracy;
    unsigned modifiers;
    int max_combo;
    bool is_whole; // It started from the beginning.
    nf_lamp lamp;  // None for a play that version 1.0.0 saved.
    bool is_imported;
    bool is_own; // See nf_saved_plays_mark_own.
} nf_saved_play;

typedef NF_ARRAY(nf_saved_play) nf_saved_plays;

nf_saved_play nf_saved_play_of(const nf_play *finished, int64_t unix_time); // With a new id.
void nf_saved_play_set_imported(nf_saved_play *play, const char *player);
// Saving under an id that is there already changes nothing, so a failed save can be tried again.
bool nf_scores_save(const nf_player_db *db, const nf_play *finished, const nf_saved_play *summary,
                    nf_problems *problems);

// A play as it is stored, for saving many in one transaction.
typedef struct nf_score_row {
    nf_saved_play summary;
    char *title, *difficulty; // Whole.
    int64_t start_us;         // From the first note; 0 for a whole play.
    nf_text notes, rules, inputs;
} nf_score_row;

typedef NF_ARRAY(nf_score_row) nf_score_rows;

nf_score_row nf_score_row_of(const nf_play *finished, const nf_saved_play *summary);
// Sets *added to how many were not there already.
bool nf_scores_save_rows(const nf_player_db *db, const nf_score_rows *rows, int *added,
                         nf_problems *problems);
void nf_score_rows_free(nf_score_rows *rows);

// Both list every play, newest first, into `out`, which the caller frees whatever the result. The
// second first checks the whole database, which takes about a second for each 300 MB.
bool nf_scores_list(const nf_player_db *db, nf_saved_plays *out, nf_problems *problems);
bool nf_scores_check_and_list(const nf_player_db *db, nf_saved_plays *out, nf_problems *problems);

// An imported play is the player's own if it has their name. osu! also keeps other people's
// replays.
void nf_saved_plays_mark_own(nf_saved_plays *plays, const char *player);
// The player's most accurate whole play under this ruleset and at this rate, or NULL.
const nf_saved_play *nf_saved_plays_best(const nf_saved_plays *plays, const char *ruleset,
                                         double rate);

// A play's options and input, for a chart whose first note is now at `first_us`.
bool nf_scores_load_replay(const nf_player_db *db, int64_t id, int64_t first_us,
                           nf_play_options *options, nf_inputs *inputs, nf_problems *problems);

// A play with the notes that it was played on, whose first is at time 0.
typedef struct nf_stored_play {
    nf_song song; // Of one chart.
    nf_play_options options;
    nf_inputs inputs;
} nf_stored_play;

// Free `out` whatever the result.
bool nf_scores_load_play(const nf_player_db *db, int64_t id, nf_stored_play *out);
void nf_stored_play_free(nf_stored_play *play);
