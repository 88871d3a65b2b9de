#include "store/scores/scores.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "formats/ruleset/ruleset_json.h"
#include "os/file.h"
#include "os/path.h"
#include "store/scores/score_recovery.h"

#include <stdio.h>

// An input is stored as eight bytes of time, low first, and one of lane, with the top bit for down.
enum { INPUT_BYTES = 9, DOWN_BIT = 0x80 };

#define MAIN_FILE "scores.db"
#define COPY_FILE "scores-copy.db"

static const char schema[] =
    "CREATE TABLE notes (hash INTEGER PRIMARY KEY, json TEXT NOT NULL);"
    "CREATE TABLE rules (hash INTEGER PRIMARY KEY, json TEXT NOT NULL);"
    "CREATE TABLE plays (id INTEGER PRIMARY KEY, unix_time INT, title TEXT, difficulty TEXT,"
    "  ruleset TEXT, letter TEXT, chart_hash INT, rate REAL, accuracy REAL, modifiers INT,"
    "  max_combo INT, start_us INT, seed INT, notes_hash INT, rules_hash INT, inputs BLOB);"
    "CREATE INDEX plays_by_chart ON plays (chart_hash);";

struct nf_scores {
    char *home;
    nf_db *db;
    nf_db *copy; // NULL if `db` was not to be had on disk.
};

static int64_t ask(nf_db *db, const char *sql)
{
    int64_t answer = 0;
    for (sqlite3_stmt *row = nf_db_query(db, sql, ""); nf_db_next(db, row);) {
        answer = sqlite3_column_int64(row, 0);
    }
    return answer;
}

// ---- Keeping two of everything

static size_t salvage(const nf_scores *scores, const char *file, int64_t first_id, nf_db *into)
{
    char *path = nf_path_join(scores->home, file);
    const size_t added = nf_recover_scores(path, first_id, into);
    free(path);
    return added;
}

// The copy comes first, since a damaged file may give a play with its input garbled.
static size_t restore(const nf_scores *scores)
{
    size_t restored = salvage(scores, COPY_FILE, 1, scores->db);
    nf_strings names = {0};
    nf_folder_list(scores->home, &names, NULL);
    NF_EACH (char *, name, names) {
        if (nf_db_is_set_aside(*name, MAIN_FILE) || nf_db_is_set_aside(*name, COPY_FILE)) {
            restored += salvage(scores, *name, 1, scores->db);
        }
    }
    nf_strings_free(&names);
    return restored;
}

// Two empty files may be all that is left of two full ones, so those do not count as in step.
static bool is_in_step(const nf_scores *scores, nf_problems *problems)
{
    const int64_t plays = ask(scores->db, "SELECT count(*) FROM plays");
    const int64_t copied = ask(scores->copy, "SELECT count(*) FROM plays");
    const bool is_sound = nf_db_check(scores->db, problems);
    return nf_db_check(scores->copy, problems) && is_sound && plays > 0 && plays == copied;
}

// It only ever adds what is missing, so it may be killed, repeated, or run by two games at once.
static void reconcile(const nf_scores *scores, nf_problems *problems)
{
    if (!scores->copy || is_in_step(scores, problems)) {
        return;
    }
    size_t restored = restore(scores);
    const bool is_damaged = nf_db_is_damaged(scores->db); // It may show only when written to.
    if (!nf_db_check(scores->db, problems) && is_damaged) {
        restored = restore(scores);
        nf_db_check(scores->db, problems);
    }
    salvage(scores, MAIN_FILE, 1, scores->copy);
    nf_db_check(scores->copy, problems);
    if (restored > 0) {
        nf_warn(problems, NULL, "%zu %s restored", restored,
                restored == 1 ? "score was" : "scores were");
    }
}

// If damage has been met, mends it and returns true: what met it should then be done again.
static bool mend(const nf_scores *scores, nf_problems *problems)
{
    const bool is_damaged = nf_db_is_damaged(scores->db);
    if (is_damaged) {
        nf_db_check(scores->db, problems);
        reconcile(scores, problems);
    }
    return is_damaged;
}

nf_scores *nf_scores_open(const char *home, nf_problems *problems)
{
    static const nf_db_spec main_spec = {MAIN_FILE, schema, .version = 1};
    static const nf_db_spec copy_spec = {COPY_FILE, schema, .version = 1};
    nf_scores *scores = NF_NEW(nf_scores);
    scores->home = nf_string_copy(home);
    scores->db = nf_db_open(home, &main_spec, problems);
    if (nf_db_is_on_disk(scores->db)) {
        scores->copy = nf_db_open(home, &copy_spec, problems);
        // A save need not wait for the disk twice: a copy that lags catches up at the next start.
        nf_db_run(scores->copy, "PRAGMA synchronous = NORMAL", "");
    }
    reconcile(scores, problems);
    return scores;
}

void nf_scores_close(nf_scores *scores)
{
    if (scores->copy) {
        nf_db_close(scores->copy);
    }
    nf_db_close(scores->db);
    free(scores->home);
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

static void insert_play(nf_db *db, const nf_play *finished, int64_t unix_time)
{
    const nf_chart *chart = finished->chart;
    const nf_play_options *options = &finished->options;
    const nf_chart_id origin = nf_chart_id_of(chart);
    nf_json_writer rules = {0};
    nf_ruleset_write(&rules, NULL, &options->rules);
    nf_text notes = write_notes(chart, origin.first_us);
    nf_text inputs = pack_inputs(&finished->inputs, origin.first_us);
    const int64_t notes_hash = (int64_t)nf_hash_string(NF_HASH_START, notes.items);
    const int64_t rules_hash = (int64_t)nf_hash_string(NF_HASH_START, rules.text.items);
    nf_db_begin(db);
    nf_db_run(db, "INSERT OR IGNORE INTO notes VALUES (?, ?)", "is", notes_hash, notes.items);
    nf_db_run(db, "INSERT OR IGNORE INTO rules VALUES (?, ?)", "is", rules_hash, rules.text.items);
    nf_db_run(db,
              "INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, iif(?, ?, NULL), ?, "
              "?, ?, ?)",
              "issssiddiiiiiiib", unix_time, nf_chart_text(chart, NF_TITLE),
              nf_chart_text(chart, NF_DIFFICULTY), options->rules.name, nf_play_letter(finished),
              (int64_t)origin.hash, options->rate, nf_play_accuracy(finished),
              (int64_t)options->modifiers, (int64_t)finished->score.max_combo,
              (int64_t)(options->start_us > origin.first_us), options->start_us - origin.first_us,
              (int64_t)options->seed, notes_hash, rules_hash, (const void *)inputs.items,
              inputs.count);
    nf_db_commit(db);
    free(inputs.items);
    free(notes.items);
    free(rules.text.items);
}

// The score is saved by now, so trouble with the copy is left for the next start to report.
static void copy_latest(const nf_scores *scores, nf_problems *problems)
{
    salvage(scores, MAIN_FILE, ask(scores->db, "SELECT last_insert_rowid()"), scores->copy);
    if (nf_db_is_damaged(scores->copy)) {
        reconcile(scores, problems);
    }
    nf_db_check(scores->copy, NULL);
}

bool nf_scores_save(nf_scores *scores, const nf_play *finished, int64_t unix_time,
                    nf_problems *problems)
{
    insert_play(scores->db, finished, unix_time);
    if (mend(scores, problems)) {
        insert_play(scores->db, finished, unix_time);
    }
    if (!nf_db_check(scores->db, problems) || !nf_db_is_on_disk(scores->db)) {
        return nf_fail(problems, NULL, "this score was not saved");
    }
    copy_latest(scores, problems);
    return true;
}

// ---- Looking back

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
    nf_saved_plays plays = select_plays(scores->db, chart_hash);
    if (mend(scores, problems)) {
        free(plays.items);
        plays = select_plays(scores->db, chart_hash);
    }
    nf_db_check(scores->db, problems);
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
        nf_db_query(scores->db,
                    "SELECT json, max(0.5, min(rate, 2)), modifiers, seed, start_us, inputs FROM "
                    "plays JOIN rules ON hash = rules_hash WHERE id = ?",
                    "i", id);
    while (nf_db_next(scores->db, row)) {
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
    mend(scores, problems); // Not tried again here, since the play may have a new id.
    return nf_db_check(scores->db, problems) &&
           (found || nf_fail(problems, NULL, "that play cannot be read"));
}
