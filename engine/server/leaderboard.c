#include "server/leaderboard.h"

#include "base/fold.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/thread.h"

#include <inttypes.h>

enum { VERSION = 1 };

// Ids are never used twice, since rooms and pages go on naming those that were removed.
static const char schema[] =
    "CREATE TABLE settings (takes_players INT NOT NULL);"
    "INSERT INTO settings VALUES (1);"
    "CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,"
    "  folded_name TEXT UNIQUE NOT NULL, token_sha256 TEXT UNIQUE NOT NULL, unix_time INT,"
    "  scores INT DEFAULT 0);"
    "CREATE INDEX players_by_scores ON players (scores);"
    "CREATE TABLE charts (id INTEGER PRIMARY KEY, sha256 TEXT UNIQUE NOT NULL, title TEXT,"
    "  artist TEXT, difficulty TEXT, keys INT);"
    "CREATE TABLE chart_notes (chart INTEGER PRIMARY KEY, message TEXT NOT NULL);"
    "CREATE TABLE boards (id INTEGER PRIMARY KEY, chart INT, ruleset TEXT, rate REAL,"
    "  modifiers INT, players INT DEFAULT 0, UNIQUE (chart, ruleset, rate, modifiers));"
    "CREATE INDEX boards_by_players ON boards (players);"
    "CREATE TABLE scores (id INTEGER PRIMARY KEY AUTOINCREMENT, board INT, player INT,"
    "  sha256 TEXT, accuracy REAL, letter TEXT, max_combo INT, modifiers INT, unix_time INT,"
    "  is_removed INT DEFAULT 0, UNIQUE (player, sha256));"
    "CREATE INDEX scores_by_player ON scores (player);"
    "CREATE TABLE replays (score INTEGER PRIMARY KEY, message TEXT NOT NULL);"
    "CREATE TABLE bests (player INT, board INT, score INT, accuracy REAL,"
    "  PRIMARY KEY (player, board)) WITHOUT ROWID;"
    "CREATE INDEX bests_in_order ON bests (board, accuracy DESC, score);"
    "CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN"
    "  UPDATE boards SET players = players + 1 WHERE id = new.board; END;"
    "CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN"
    "  UPDATE boards SET players = players - 1 WHERE id = old.board; END";

typedef struct connection {
    nf_db *db;
    nf_mutex lock;
} connection;

struct nf_leaderboard {
    connection reader, writer;
};

static nf_db *begin_writing(nf_leaderboard *leaderboard)
{
    nf_mutex_lock(&leaderboard->writer.lock);
    nf_db_begin(leaderboard->writer.db);
    return leaderboard->writer.db;
}

static bool end_transaction(connection *c, nf_problems *problems)
{
    nf_db_commit(c->db);
    const bool ok = nf_db_check(c->db, problems);
    nf_mutex_unlock(&c->lock);
    return ok;
}

nf_db *nf_leaderboard_begin_reading(nf_leaderboard *leaderboard)
{
    nf_mutex_lock(&leaderboard->reader.lock);
    nf_db_execute(leaderboard->reader.db, "BEGIN");
    return leaderboard->reader.db;
}

bool nf_leaderboard_end_reading(nf_leaderboard *leaderboard, nf_problems *problems)
{
    return end_transaction(&leaderboard->reader, problems);
}

static bool create_tables(nf_leaderboard *leaderboard, const char *path, nf_problems *problems)
{
    nf_db *db = begin_writing(leaderboard);
    const int version = nf_db_version(db);
    if (version == 0) {
        nf_db_execute(db, schema);
    }
    if (version <= VERSION) {
        nf_db_set_version(db, VERSION); // Also finds out now if the file cannot be written.
    }
    return end_transaction(&leaderboard->writer, problems) &&
           (version <= VERSION ||
            nf_fail(problems, path, "this is of version %d, from a newer Notefall", version));
}

nf_leaderboard *nf_leaderboard_open(const char *folder, nf_problems *problems)
{
    if (!nf_folder_create(folder, problems)) {
        return NULL;
    }
    if (!nf_folder_is_writable(folder)) {
        nf_fail(problems, folder, "this folder is read-only, so no score could be saved");
        return NULL;
    }
    char *path = nf_path_join(folder, NF_SERVER_FILE);
    nf_leaderboard *leaderboard = NF_NEW(nf_leaderboard);
    leaderboard->writer =
        (connection){nf_db_connect(path, NF_DB_CREATE_WITH_LOG, NULL), NF_MUTEX_INIT};
    if (create_tables(leaderboard, path, problems)) {
        leaderboard->reader =
            (connection){nf_db_connect(path, NF_DB_CREATE_WITH_LOG, NULL), NF_MUTEX_INIT};
    } else {
        nf_leaderboard_close(leaderboard);
        leaderboard = NULL;
    }
    free(path);
    return leaderboard;
}

void nf_leaderboard_close(nf_leaderboard *leaderboard)
{
    if (leaderboard) {
        nf_db_close(leaderboard->reader.db);
        nf_db_close(leaderboard->writer.db);
        free(leaderboard);
    }
}

// ---- Reading

#define query_integer(db, ...) nf_db_integer(db, nf_db_query(db, __VA_ARGS__))

bool nf_takes_players(nf_db *db)
{
    return query_integer(db, "SELECT takes_players FROM settings", "");
}

nf_player_info nf_find_player(nf_db *db, const char *token)
{
    nf_player_info player = {0};
    const nf_sha256 hash = nf_sha256_of(token);
    sqlite3_stmt *row =
        nf_db_query(db, "SELECT id, name FROM players WHERE token_sha256 = ?", "s", hash.hex);
    while (nf_db_next(db, row)) {
        player.id = sqlite3_column_int64(row, 0);
        nf_set_label(player.name, nf_db_text(row, 1));
    }
    return player;
}

int64_t nf_find_board(nf_db *db, const nf_board_key *key)
{
    return query_integer(db,
                         "SELECT boards.id FROM charts JOIN boards ON chart = charts.id"
                         " WHERE sha256 = ? AND ruleset = ? AND rate = ? AND modifiers = ?",
                         "ssdi", key->chart.hex, key->ruleset, key->rate, (int64_t)key->modifiers);
}

#define SCORE_COLUMNS                                                                              \
    "scores.id, name, letter, scores.accuracy, max_combo, scores.unix_time, modifiers"

static nf_board_score read_score(sqlite3_stmt *row, int64_t rank)
{
    nf_board_score score = {.id = sqlite3_column_int64(row, 0),
                            .rank = rank,
                            .accuracy = sqlite3_column_double(row, 3),
                            .max_combo = sqlite3_column_int64(row, 4),
                            .unix_time = sqlite3_column_int64(row, 5),
                            .modifiers = (unsigned)sqlite3_column_int(row, 6)};
    nf_set_label(score.player, nf_db_text(row, 1));
    nf_set_label(score.letter, nf_db_text(row, 2));
    return score;
}

// Of two that are equal, the earlier is ahead.
static nf_board_score find_score(nf_db *db, int64_t id)
{
    nf_board_score score = {0};
    sqlite3_stmt *row = nf_db_query(
        db,
        "SELECT " SCORE_COLUMNS ", (SELECT 1"
        "   + (SELECT count(*) FROM bests WHERE board = own.board AND accuracy > own.accuracy)"
        "   + (SELECT count(*) FROM bests WHERE board = own.board AND accuracy = own.accuracy"
        "      AND score < own.score)"
        "  FROM bests AS own"
        "  WHERE own.player = scores.player AND own.board = scores.board AND own.score = scores.id)"
        " FROM scores JOIN players ON players.id = scores.player WHERE scores.id = ?",
        "i", id);
    while (nf_db_next(db, row)) {
        score = read_score(row, sqlite3_column_int64(row, 7));
    }
    return score;
}

void nf_read_board(nf_db *db, int64_t board, int64_t offset, int64_t player, nf_board *out)
{
    out->players = query_integer(db, "SELECT players FROM boards WHERE id = ?", "i", board);
    sqlite3_stmt *row = nf_db_query(db,
                                    "SELECT " SCORE_COLUMNS " FROM"
                                    "  (SELECT score, accuracy FROM bests WHERE board = ?"
                                    "   ORDER BY accuracy DESC, score LIMIT ? OFFSET ?) AS page"
                                    " CROSS JOIN scores ON scores.id = page.score"
                                    " CROSS JOIN players ON players.id = scores.player"
                                    " ORDER BY page.accuracy DESC, page.score",
                                    "iii", board, (int64_t)NF_BOARD_PAGE, offset);
    for (; nf_db_next(db, row); out->scores.count++) {
        out->scores.items[out->scores.count] = read_score(row, offset + out->scores.count + 1);
    }
    out->own =
        find_score(db, query_integer(db, "SELECT score FROM bests WHERE player = ? AND board = ?",
                                     "ii", player, board));
}

nf_text nf_read_replay(nf_db *db, int64_t score)
{
    nf_text replay = {0};
    sqlite3_stmt *row = nf_db_query(db, "SELECT message FROM replays WHERE score = ?", "i", score);
    while (nf_db_next(db, row)) {
        nf_text_add(&replay, nf_db_text(row, 0));
    }
    return replay;
}

// ---- Players

static int64_t find_name(nf_db *db, const char *name)
{
    char *folded = nf_fold_name(name);
    const int64_t id =
        query_integer(db, "SELECT id FROM players WHERE folded_name = ?", "s", folded);
    free(folded);
    return id;
}

static nf_registration add_player(nf_db *db, const char *token, nf_player_info *player)
{
    const nf_player_info known = nf_find_player(db, token);
    if (known.id) {
        *player = known;
        return NF_REGISTERED_BEFORE;
    }
    if (!nf_takes_players(db)) {
        return NF_REGISTRATION_IS_CLOSED;
    }
    if (find_name(db, player->name)) {
        return NF_NAME_IS_TAKEN;
    }
    char *folded = nf_fold_name(player->name);
    const nf_sha256 hash = nf_sha256_of(token);
    player->id = query_integer(db,
                               "INSERT INTO players (name, folded_name, token_sha256, unix_time) "
                               "VALUES (?, ?, ?, ?) RETURNING id",
                               "sssi", player->name, folded, hash.hex, nf_unix_time());
    free(folded);
    return NF_REGISTERED;
}

bool nf_leaderboard_register(nf_leaderboard *leaderboard, const char *token, nf_player_info *player,
                             nf_registration *result, nf_problems *problems)
{
    *result = add_player(begin_writing(leaderboard), token, player);
    return end_transaction(&leaderboard->writer, problems);
}

// ---- Scores

// What the judge is given, and nothing else: a play is the same under another title or offset.
static nf_sha256 name_play(nf_verified_play v)
{
    const nf_play_message *m = v.message;
    char *text =
        nf_string_printf("%s %s %.0f %u %" PRIu64 "\n%s", v.board->chart.hex, v.board->ruleset,
                         v.board->rate * 1e6, m->modifiers, m->seed, m->inputs ? m->inputs : "");
    const nf_sha256 name = nf_sha256_of(text);
    free(text);
    return name;
}

static int64_t find_or_add_chart(nf_db *db, nf_verified_play v)
{
    const nf_play_message *m = v.message;
    int64_t chart =
        query_integer(db, "SELECT id FROM charts WHERE sha256 = ?", "s", v.board->chart.hex);
    if (!chart) {
        nf_play_message notes = *m;
        notes.inputs = NULL;
        nf_text text = nf_message_write(nf_play_message_fields, &notes);
        chart = query_integer(db, "INSERT INTO charts VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
                              "ssssi", v.board->chart.hex, m->title, m->artist, m->difficulty,
                              m->chart.keys);
        nf_db_run(db, "INSERT INTO chart_notes VALUES (?, ?)", "is", chart, text.items);
        free(text.items);
    }
    return chart;
}

static int64_t find_or_add_board(nf_db *db, nf_verified_play v)
{
    const int64_t board = nf_find_board(db, v.board);
    return board ? board
                 : query_integer(db,
                                 "INSERT INTO boards (chart, ruleset, rate, modifiers)"
                                 " VALUES (?, ?, ?, ?) RETURNING id",
                                 "isdi", find_or_add_chart(db, v), v.board->ruleset, v.board->rate,
                                 (int64_t)v.board->modifiers);
}

// A chart keeps its title only while it has a score, so the owner can be rid of a bad one.
static void retitle_unused_chart(nf_db *db, nf_verified_play v)
{
    nf_db_run(db,
              "UPDATE charts SET title = ?, artist = ?, difficulty = ? WHERE sha256 = ?"
              " AND NOT EXISTS (SELECT 1 FROM boards WHERE chart = charts.id AND players > 0)",
              "ssss", v.message->title, v.message->artist, v.message->difficulty,
              v.board->chart.hex);
}

static int64_t add_score(nf_db *db, nf_verified_play v, const char *name, const char *replay)
{
    retitle_unused_chart(db, v);
    const int64_t board = find_or_add_board(db, v);
    const double accuracy = nf_play_accuracy(v.play);
    const int64_t score = query_integer(
        db, "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id", "iisdsiii",
        board, v.player, name, accuracy, nf_play_letter(v.play), (int64_t)v.play->score.max_combo,
        (int64_t)v.message->modifiers, nf_unix_time());
    nf_db_run(db, "INSERT INTO replays VALUES (?, ?)", "is", score, replay);
    nf_db_run(db,
              "INSERT INTO bests VALUES (?1, ?2, ?3, ?4)"
              " ON CONFLICT DO UPDATE SET score = ?3, accuracy = ?4 WHERE ?4 > accuracy",
              "iiid", v.player, board, score, accuracy);
    nf_db_run(db, "UPDATE players SET scores = scores + 1 WHERE id = ?", "i", v.player);
    return score;
}

bool nf_leaderboard_add(nf_leaderboard *leaderboard, nf_verified_play verified, nf_receipt *out,
                        nf_problems *problems)
{
    const nf_sha256 name = name_play(verified);
    nf_play_message without_chart = *verified.message;
    memset(&without_chart.chart, 0, sizeof without_chart.chart);
    nf_text replay = nf_message_write(nf_play_message_fields, &without_chart);

    nf_db *db = begin_writing(leaderboard);
    int64_t score = query_integer(db, "SELECT id FROM scores WHERE player = ? AND sha256 = ?", "is",
                                  verified.player, name.hex);
    // The owner may have removed the player since their token was checked.
    out->is_new =
        !score && query_integer(db, "SELECT id FROM players WHERE id = ?", "i", verified.player);
    score = out->is_new ? add_score(db, verified, name.hex, replay.items) : score;
    out->score = find_score(db, score);
    free(replay.items);
    return end_transaction(&leaderboard->writer, problems);
}

// ---- The owner's commands

bool nf_leaderboard_set_open(nf_leaderboard *leaderboard, bool takes_players, nf_problems *problems)
{
    nf_db *db = begin_writing(leaderboard);
    nf_db_run(db, "UPDATE settings SET takes_players = ?", "i", (int64_t)takes_players);
    return end_transaction(&leaderboard->writer, problems);
}

bool nf_leaderboard_remove_player(nf_leaderboard *leaderboard, const char *name,
                                  nf_problems *problems)
{
    nf_db *db = begin_writing(leaderboard);
    const int64_t player = find_name(db, name);
    nf_db_run(db, "DELETE FROM replays WHERE score IN (SELECT id FROM scores WHERE player = ?)",
              "i", player);
    nf_db_run(db, "DELETE FROM scores WHERE player = ?", "i", player);
    nf_db_run(db, "DELETE FROM bests WHERE player = ?", "i", player);
    nf_db_run(db, "DELETE FROM players WHERE id = ?", "i", player);
    return end_transaction(&leaderboard->writer, problems) &&
           (player || nf_fail(problems, NULL, "there is no player called \"%s\"", name));
}

bool nf_leaderboard_remove_score(nf_leaderboard *leaderboard, int64_t score, nf_problems *problems)
{
    nf_db *db = begin_writing(leaderboard);
    const int64_t board = query_integer(db, "SELECT board FROM scores WHERE id = ?", "i", score);
    const int64_t player = query_integer(
        db, "UPDATE scores SET is_removed = 1 WHERE id = ? AND NOT is_removed RETURNING player",
        "i", score);
    nf_db_run(db, "DELETE FROM replays WHERE score = ?", "i", score);
    nf_db_run(db, "UPDATE players SET scores = scores - 1 WHERE id = ?", "i", player);
    nf_db_run(db, "DELETE FROM bests WHERE player = ? AND board = ?", "ii", player, board);
    nf_db_run(
        db,
        "INSERT INTO bests SELECT player, board, id, accuracy FROM scores"
        " WHERE player = ? AND board = ? AND NOT is_removed ORDER BY accuracy DESC, id LIMIT 1",
        "ii", player, board);
    return end_transaction(&leaderboard->writer, problems) &&
           (player || nf_fail(problems, NULL, "there is no score %" PRId64, score));
}
