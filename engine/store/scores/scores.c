#include "store/scores/scores.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "formats/ruleset/ruleset_json.h"
#include "store/mirrored_db.h"
#include "store/scores/score_recovery.h"

#include <stdio.h>

// An input is stored as eight bytes of time, low first, and one of lane, with the top bit for down.
enum { INPUT_BYTES = 9, DOWN_BIT = 0x80 };

#define MAIN_FILE "scores.db"

static const char schema[] =
    "CREATE TABLE notes (hash INTEGER PRIMARY KEY, json TEXT NOT NULL);"
    "CREATE TABLE rules (hash INTEGER PRIMARY KEY, json TEXT NOT NULL);"
    "CREATE TABLE plays (id INTEGER PRIMARY KEY, unix_time INT, title TEXT, difficulty TEXT,"
    "  ruleset TEXT, letter TEXT, chart_hash INT, rate REAL, accuracy REAL, modifiers INT,"
    "  max_combo INT, start_us INT, seed INT, notes_hash INT, rules_hash INT, inputs BLOB);"
    "CREATE INDEX plays_by_chart ON plays (chart_hash);";

struct nf_scores {
    nf_mirrored_db *db;
    nf_db *reader; // The main file of `db`.
};

nf_scores *nf_scores_open(const char *home, nf_problems *problems)
{
    // Ids count up from 1 and no play is deleted, so the last id is the number of plays.
    static const nf_mirrored_db_spec spec = {
        {MAIN_FILE, schema, .version = 1, .spare = "scores-copy.db"},
        .summary = "SELECT id FROM plays ORDER BY id DESC LIMIT 1",
        .salvage = nf_recover_scores};
    nf_scores *scores = NF_NEW(nf_scores);
    scores->db = nf_mirrored_db_open(home, &spec, problems);
    scores->reader = nf_mirrored_db_main(scores->db);
    return scores;
}

void nf_scores_close(nf_scores *scores)
{
    nf_mirrored_db_close(scores->db);
    free(scores);
}

// ---- Saving

// The notes as they were played, modifiers and all, as a chart of our own with no sound.
static nf_text write_notes(const nf_chart *chart, int64_t first_us)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_ONE_LINE);
    nf_write_integer(&out, "keys", chart->keys);
    nf_write_list(&out, "sounds", NF_ONE_LINE);
    nf_write_close(&out);
    nf_write_list(&out, "notes", NF_ONE_LINE);
    NF_EACH (const nf_note, note, chart->notes) {
        nf_write_note(&out, note, first_us);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}

static nf_text pack_inputs(const nf_inputs *inputs, int64_t first_us)
{
    nf_text packed = {0};
    nf_text_add(&packed, "");
    NF_EACH (const nf_input, input, *inputs) {
        uint8_t bytes[INPUT_BYTES] = {[8] = (uint8_t)(input->lane | (input->down ? DOWN_BIT : 0))};
        for (int i = 0; i < 8; i++) {
            bytes[i] = (uint8_t)((uint64_t)(input->time_us - first_us) >> 8 * i);
        }
        nf_text_add_bytes(&packed, bytes, sizeof bytes);
    }
    return packed;
}

static void insert_play(nf_mirrored_db *db, const nf_play *finished, int64_t unix_time)
{
    const nf_chart *chart = finished->chart;
    const nf_play_options *options = &finished->options;
    const nf_chart_id chart_id = nf_chart_id_of(chart);
    nf_json_writer rules = {0};
    nf_ruleset_write(&rules, NULL, &options->rules);
    nf_text notes = write_notes(chart, chart_id.first_us);
    nf_text inputs = pack_inputs(&finished->inputs, chart_id.first_us);
    const int64_t notes_hash = (int64_t)nf_hash_string(NF_HASH_START, notes.items);
    const int64_t rules_hash = (int64_t)nf_hash_string(NF_HASH_START, rules.text.items);
    nf_mirrored_db_begin(db);
    nf_mirrored_db_write(db, "INSERT OR IGNORE INTO notes VALUES (?, ?)", "is", notes_hash,
                         notes.items);
    nf_mirrored_db_write(db, "INSERT OR IGNORE INTO rules VALUES (?, ?)", "is", rules_hash,
                         rules.text.items);
    nf_mirrored_db_write(
        db,
        "INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, iif(?, ?, NULL), ?, "
        "?, ?, ?)",
        "issssiddiiiiiiib", unix_time, nf_chart_text(chart, NF_TITLE),
        nf_chart_text(chart, NF_DIFFICULTY), options->rules.name, nf_play_letter(finished),
        (int64_t)chart_id.hash, options->rate, nf_play_accuracy(finished),
        (int64_t)options->modifiers, (int64_t)finished->score.max_combo,
        (int64_t)(options->start_us > chart_id.first_us), options->start_us - chart_id.first_us,
        (int64_t)options->seed, notes_hash, rules_hash, (const void *)inputs.items, inputs.count);
    nf_mirrored_db_commit(db);
    free(inputs.items);
    free(notes.items);
    free(rules.text.items);
}

bool nf_scores_save(nf_scores *scores, const nf_play *finished, int64_t unix_time,
                    nf_problems *problems)
{
    insert_play(scores->db, finished, unix_time);
    if (nf_mirrored_db_repair(scores->db, problems)) {
        insert_play(scores->db, finished, unix_time);
    }
    if (!nf_mirrored_db_check(scores->db, problems) || !nf_db_is_on_disk(scores->reader)) {
        return nf_fail(problems, NULL, "this score was not saved");
    }
    return true;
}

// ---- Reading

static void copy_column(char *out, size_t size, sqlite3_stmt *row, int column)
{
    const char *text = nf_db_text(row, column);
    snprintf(out, size, "%.*s", (int)nf_utf8_fit(text, size - 1), text);
}

#define SELECT_PLAYS                                                                               \
    "SELECT id, unix_time, title, difficulty, ruleset, letter, chart_hash, rate, accuracy, "       \
    "modifiers, max_combo, start_us IS NULL FROM plays "
#define NEWEST_FIRST " ORDER BY unix_time DESC, id DESC" // A restored play has a new id.

static nf_saved_plays select_plays(nf_db *db, const uint64_t *chart_hash)
{
    nf_saved_plays plays = {0};
    sqlite3_stmt *row = chart_hash
                            ? nf_db_query(db, SELECT_PLAYS "WHERE chart_hash = ?" NEWEST_FIRST, "i",
                                          (int64_t)*chart_hash)
                            : nf_db_query(db, SELECT_PLAYS NEWEST_FIRST, "");
    while (nf_db_next(db, row)) {
        nf_saved_play play = {.id = sqlite3_column_int64(row, 0),
                              .unix_time = sqlite3_column_int64(row, 1),
                              .chart_hash = (uint64_t)sqlite3_column_int64(row, 6),
                              .rate = sqlite3_column_double(row, 7),
                              .accuracy = sqlite3_column_double(row, 8),
                              .modifiers = (unsigned)sqlite3_column_int(row, 9),
                              .max_combo = sqlite3_column_int(row, 10),
                              .is_whole = sqlite3_column_int(row, 11)};
        copy_column(play.title, sizeof play.title, row, 2);
        copy_column(play.difficulty, sizeof play.difficulty, row, 3);
        copy_column(play.ruleset, sizeof play.ruleset, row, 4);
        copy_column(play.letter, sizeof play.letter, row, 5);
        NF_PUSH(plays, play);
    }
    return plays;
}

nf_saved_plays nf_scores_list(nf_scores *scores, const uint64_t *chart_hash, nf_problems *problems)
{
    nf_saved_plays plays = select_plays(scores->reader, chart_hash);
    if (nf_mirrored_db_repair(scores->db, problems)) {
        free(plays.items);
        plays = select_plays(scores->reader, chart_hash);
    }
    nf_mirrored_db_check(scores->db, problems);
    return plays;
}

const nf_saved_play *nf_saved_plays_best(const nf_saved_plays *plays, const char *ruleset,
                                         double rate)
{
    const nf_saved_play *best = NULL;
    NF_EACH (const nf_saved_play, play, *plays) {
        bool comparable =
            play->is_whole && play->rate == rate && nf_equal_nocase(play->ruleset, ruleset);
        best = comparable && (!best || play->accuracy >= best->accuracy) ? play : best;
    }
    return best;
}

static void unpack_inputs(sqlite3_stmt *row, int column, int64_t first_us, nf_inputs *out)
{
    const uint8_t *bytes = sqlite3_column_blob(row, column);
    for (int left = sqlite3_column_bytes(row, column); left >= INPUT_BYTES;
         left -= INPUT_BYTES, bytes += INPUT_BYTES) {
        uint64_t time = 0;
        for (int i = 0; i < 8; i++) {
            time |= (uint64_t)bytes[i] << 8 * i;
        }
        NF_PUSH(*out, (nf_input){(int64_t)(time + (uint64_t)first_us), bytes[8] % DOWN_BIT,
                                 bytes[8] >= DOWN_BIT});
    }
}

static bool read_rules(const char *text, nf_ruleset *out, nf_problems *problems)
{
    nf_json json = nf_json_open(MAIN_FILE, &(nf_text){(char *)text, strlen(text), 0}, problems);
    bool ok = json.root && nf_ruleset_read(&json, json.root, out);
    nf_json_close(&json);
    return ok;
}

bool nf_scores_load_replay(nf_scores *scores, int64_t id, int64_t first_us,
                           nf_play_options *options, nf_inputs *inputs, nf_problems *problems)
{
    bool found = false;
    sqlite3_stmt *row =
        nf_db_query(scores->reader,
                    "SELECT json, max(0.5, min(rate, 2)), modifiers, seed, start_us, inputs FROM "
                    "plays JOIN rules ON hash = rules_hash WHERE id = ?",
                    "i", id);
    while (nf_db_next(scores->reader, row)) {
        *options = nf_play_options_default();
        found = read_rules(nf_db_text(row, 0), &options->rules, problems);
        options->rate = sqlite3_column_double(row, 1);
        options->modifiers = (unsigned)sqlite3_column_int(row, 2);
        options->seed = (uint64_t)sqlite3_column_int64(row, 3);
        options->start_us = sqlite3_column_type(row, 4) == SQLITE_NULL
                                ? -NF_FOREVER
                                : first_us + sqlite3_column_int64(row, 4);
        unpack_inputs(row, 5, first_us, inputs);
    }
    // It is not tried again after a repair, since the play may have a new id.
    nf_mirrored_db_repair(scores->db, problems);
    return nf_mirrored_db_check(scores->db, problems) &&
           (found || nf_fail(problems, NULL, "that play cannot be read"));
}
