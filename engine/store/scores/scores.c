#include "store/scores/scores.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "formats/json/read.h"
#include "formats/ruleset/ruleset_json.h"
#include "os/clock.h"
#include "store/player_db/checksum.h"

#include <stdio.h>

// An input is stored as eight bytes of time, low first, and one of lane, with the top bit for down.
enum { INPUT_BYTES = 9, DOWN_BIT = 0x80 };

#define MAIN_FILE "scores.db"

// The columns of `plays`, in order.
enum {
    ID,
    UNIX_TIME,
    TITLE,
    DIFFICULTY,
    RULESET,
    LETTER,
    CHART_HASH,
    RATE,
    ACCURACY,
    MODIFIERS,
    MAX_COMBO,
    START_US,
    SEED,
    NOTES_HASH,
    RULES_HASH,
    INPUTS
};

nf_player_db nf_scores_db(const char *home)
{
    static const nf_table tables[] = {
        {"plays",
         "id INT UNIQUE NOT NULL, unix_time INT NOT NULL CHECK (typeof(unix_time) = 'integer'), "
         "title TEXT, difficulty TEXT, ruleset TEXT, letter TEXT, chart_hash INT, "
         "rate REAL CHECK (typeof(rate) = 'real'), accuracy REAL, modifiers INT, max_combo INT, "
         "start_us INT, seed INT, notes_hash INT, rules_hash INT, "
         "inputs BLOB CHECK (typeof(inputs) = 'blob'), checksum INT",
         .since_version = 1, .identity_columns = 1 << UNIX_TIME | 1 << CHART_HASH | 1 << ACCURACY},
        {"notes", "hash INTEGER PRIMARY KEY, json TEXT NOT NULL, checksum INT", .since_version = 1},
        {"rules", "hash INTEGER PRIMARY KEY, json TEXT NOT NULL, checksum INT", .since_version = 1},
        // Apart from `plays`, where reading them would mean reading past the inputs.
        {"details", "id INT UNIQUE NOT NULL, lamp INT, imported_player TEXT, checksum INT",
         .since_version = 2},
        {0}};
    static const nf_schema schema = {MAIN_FILE, "scores-copy.db",       .version = 2,
                                     tables,    .is_append_only = true, .row_name = "score"};
    return (nf_player_db){home, &schema, NULL};
}

static void copy_text(char *out, size_t size, const char *text)
{
    snprintf(out, size, "%.*s", (int)nf_utf8_fit(text, size - 1), text);
}

static void set_texts(nf_saved_play *play, const char *title, const char *difficulty,
                      const char *ruleset, const char *letter)
{
    copy_text(play->title, sizeof play->title, title);
    copy_text(play->difficulty, sizeof play->difficulty, difficulty);
    copy_text(play->ruleset, sizeof play->ruleset, ruleset);
    copy_text(play->letter, sizeof play->letter, letter);
}

// ---- Saving

// The notes as they were played, modifiers and all, as a chart of our own with no sound.
static nf_text write_notes(const nf_chart *chart, int64_t first_us)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_ONE_LINE);
    nf_write_integer(&out, "keys", chart->keys);
    if (chart->scratch_lanes) {
        nf_write_list(&out, "scratch_lanes", NF_ONE_LINE);
        for (int lane = 0; lane < chart->keys; lane++) {
            if (chart->scratch_lanes >> lane & 1) {
                nf_write_integer(&out, NULL, lane);
            }
        }
        nf_write_close(&out);
    }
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

nf_saved_play nf_saved_play_of(const nf_play *finished, int64_t unix_time)
{
    const nf_play_options *options = &finished->options;
    const nf_chart_id chart_id = nf_chart_id_of(finished->chart);
    uint64_t random;
    sqlite3_randomness(sizeof random, &random);
    nf_saved_play play = {.id = (int64_t)nf_hash_integer(random, nf_wall_us()),
                          .unix_time = unix_time,
                          .chart_hash = chart_id.hash,
                          .seed = options->seed,
                          .rate = options->rate,
                          .accuracy = nf_play_accuracy(finished),
                          .modifiers = options->modifiers,
                          .max_combo = finished->score.max_combo,
                          .is_whole = options->start_us <= chart_id.first_us,
                          .lamp = nf_play_lamp(finished),
                          .is_own = true};
    set_texts(&play, nf_chart_text(finished->chart, NF_TITLE),
              nf_chart_text(finished->chart, NF_DIFFICULTY), options->rules.name,
              nf_play_letter(finished));
    return play;
}

void nf_saved_play_set_imported(nf_saved_play *play, const char *player)
{
    play->is_imported = true;
    copy_text(play->player, sizeof play->player, player);
}

nf_score_row nf_score_row_of(const nf_play *finished, const nf_saved_play *summary)
{
    const nf_chart *chart = finished->chart;
    const int64_t first_us = nf_chart_id_of(chart).first_us;
    nf_json_writer rules = {0};
    nf_ruleset_write(&rules, NULL, &finished->options.rules);
    return (nf_score_row){*summary,
                          nf_string_copy(nf_chart_text(chart, NF_TITLE)),
                          nf_string_copy(nf_chart_text(chart, NF_DIFFICULTY)),
                          summary->is_whole ? 0 : finished->options.start_us - first_us,
                          write_notes(chart, first_us),
                          rules.text,
                          pack_inputs(&finished->inputs, first_us)};
}

void nf_score_rows_free(nf_score_rows *rows)
{
    NF_EACH (nf_score_row, row, *rows) {
        free(row->title);
        free(row->difficulty);
        free(row->notes.items);
        free(row->rules.items);
        free(row->inputs.items);
    }
    free(rows->items);
    *rows = (nf_score_rows){0};
}

#define PLAY_VALUES                                                                                \
    "?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, nullif(?12, 0), ?13, ?14, ?15, ?16"

// Returns whether it was new.
static bool insert_row(nf_db *db, const nf_score_row *row)
{
    const nf_saved_play *play = &row->summary;
    const int64_t notes_hash = (int64_t)nf_hash_string(NF_HASH_START, row->notes.items);
    const int64_t rules_hash = (int64_t)nf_hash_string(NF_HASH_START, row->rules.items);
    nf_db_run(db, "INSERT OR IGNORE INTO notes VALUES (?1, ?2, checksum(?1, ?2))", "is", notes_hash,
              row->notes.items);
    nf_db_run(db, "INSERT OR IGNORE INTO rules VALUES (?1, ?2, checksum(?1, ?2))", "is", rules_hash,
              row->rules.items);
    nf_db_run(db, "INSERT OR IGNORE INTO details VALUES (?1, ?2, ?3, checksum(?1, ?2, ?3))", "iis",
              play->id, (int64_t)play->lamp, play->is_imported ? play->player : NULL);
    return nf_db_run(db,
                     "INSERT INTO plays VALUES (" PLAY_VALUES ", checksum(" PLAY_VALUES
                     ")) ON CONFLICT DO NOTHING RETURNING 1",
                     "iissssiddiiiiiib", play->id, play->unix_time, row->title, row->difficulty,
                     play->ruleset, play->letter, (int64_t)play->chart_hash, play->rate,
                     play->accuracy, (int64_t)play->modifiers, (int64_t)play->max_combo,
                     row->start_us, (int64_t)play->seed, notes_hash, rules_hash,
                     (const void *)row->inputs.items, row->inputs.count);
}

typedef struct insertion {
    const nf_score_rows *rows;
    int added;
} insertion;

static void insert_rows(nf_db *db, void *context)
{
    insertion *all = context;
    int added = 0;
    NF_EACH (const nf_score_row, row, *all->rows) {
        added += insert_row(db, row);
    }
    all->added = NF_MAX(all->added, added);
}

bool nf_scores_save_rows(const nf_player_db *db, const nf_score_rows *rows, int *added,
                         nf_problems *problems)
{
    insertion all = {rows, 0};
    const bool ok = nf_player_db_write(db, insert_rows, &all, problems);
    *added = ok ? all.added : 0;
    return ok;
}

bool nf_scores_save(const nf_player_db *db, const nf_play *finished, const nf_saved_play *summary,
                    nf_problems *problems)
{
    nf_score_rows rows = {0};
    NF_PUSH(rows, nf_score_row_of(finished, summary));
    const bool ok = nf_scores_save_rows(db, &rows, &(int){0}, problems) ||
                    nf_fail(problems, NULL, "this score was not saved");
    nf_score_rows_free(&rows);
    return ok;
}

// ---- Reading

static int newest_first(const void *left, const void *right)
{
    return NF_COMPARE(((const nf_saved_play *)right)->unix_time,
                      ((const nf_saved_play *)left)->unix_time);
}

void nf_saved_plays_mark_own(nf_saved_plays *plays, const char *player)
{
    NF_EACH (nf_saved_play, play, *plays) {
        play->is_own = !play->is_imported || nf_equal_nocase(play->player, player);
    }
}

// It stops short of the inputs, which are most of the file.
static void select_plays(nf_db *db, void *context)
{
    enum { LAMP = SEED + 1, IMPORTED_PLAYER };
    nf_saved_plays *plays = context;
    plays->count = 0;
    sqlite3_stmt *row = nf_db_query(
        db,
        "SELECT id, unix_time, title, difficulty, ruleset, letter, chart_hash, rate, accuracy, "
        "modifiers, max_combo, start_us, seed, lamp, imported_player "
        "FROM plays LEFT JOIN details USING (id) ORDER BY plays.rowid DESC",
        "");
    while (nf_db_next(db, row)) {
        nf_saved_play play = {.id = sqlite3_column_int64(row, ID),
                              .unix_time = sqlite3_column_int64(row, UNIX_TIME),
                              .chart_hash = (uint64_t)sqlite3_column_int64(row, CHART_HASH),
                              .seed = (uint64_t)sqlite3_column_int64(row, SEED),
                              .rate = sqlite3_column_double(row, RATE),
                              .accuracy = sqlite3_column_double(row, ACCURACY),
                              .modifiers = (unsigned)sqlite3_column_int(row, MODIFIERS),
                              .max_combo = sqlite3_column_int(row, MAX_COMBO),
                              .is_whole = sqlite3_column_type(row, START_US) == SQLITE_NULL};
        set_texts(&play, nf_db_text(row, TITLE), nf_db_text(row, DIFFICULTY),
                  nf_db_text(row, RULESET), nf_db_text(row, LETTER));
        play.lamp = (nf_lamp)((unsigned)sqlite3_column_int(row, LAMP) % NF_LAMPS);
        if (sqlite3_column_type(row, IMPORTED_PLAYER) != SQLITE_NULL) {
            nf_saved_play_set_imported(&play, nf_db_text(row, IMPORTED_PLAYER));
        }
        NF_PUSH(*plays, play);
    }
    NF_SORT(*plays, newest_first);
    nf_saved_plays_mark_own(plays, "");
}

bool nf_scores_list(const nf_player_db *db, nf_saved_plays *out, nf_problems *problems)
{
    return nf_player_db_read(db, select_plays, out, problems);
}

bool nf_scores_check_and_list(const nf_player_db *db, nf_saved_plays *out, nf_problems *problems)
{
    return nf_player_db_check_and_read(db, select_plays, out, problems);
}

const nf_saved_play *nf_saved_plays_best(const nf_saved_plays *plays, const char *ruleset,
                                         double rate)
{
    const nf_saved_play *best = NULL;
    NF_EACH (const nf_saved_play, play, *plays) {
        bool comparable = play->is_own && play->is_whole && play->rate == rate &&
                          nf_equal_nocase(play->ruleset, ruleset);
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

typedef struct stored_replay {
    int64_t id, first_us;
    bool wants_notes;
    nf_play_options *options;
    nf_inputs *inputs;
    char *rules, *notes; // NULL if they are not there.
} stored_replay;

// The hash came from this file, so a text that is not there has been lost.
static void select_text(nf_db *db, const char *sql, int64_t hash, char **out)
{
    for (sqlite3_stmt *row = nf_db_query(db, sql, "i", hash); nf_db_next_checked(db, row);) {
        free(*out);
        *out = nf_string_copy(nf_db_text(row, 1));
    }
    if (!*out) {
        nf_db_set_damaged(db);
    }
}

static void select_replay(nf_db *db, void *context)
{
    stored_replay *replay = context;
    nf_play_options *options = replay->options;
    int64_t notes_hash = 0;
    int64_t rules_hash = 0;
    sqlite3_stmt *row = nf_db_query(db, "SELECT * FROM plays WHERE id = ?", "i", replay->id);
    while (nf_db_next_checked(db, row)) {
        *options = nf_play_options_default();
        options->rate = NF_CLAMP(sqlite3_column_double(row, RATE), NF_MIN_RATE, NF_MAX_RATE);
        options->modifiers = (unsigned)sqlite3_column_int(row, MODIFIERS);
        options->seed = (uint64_t)sqlite3_column_int64(row, SEED);
        options->start_us = sqlite3_column_type(row, START_US) == SQLITE_NULL
                                ? -NF_FOREVER
                                : replay->first_us + sqlite3_column_int64(row, START_US);
        replay->inputs->count = 0;
        unpack_inputs(row, INPUTS, replay->first_us, replay->inputs);
        notes_hash = sqlite3_column_int64(row, NOTES_HASH);
        rules_hash = sqlite3_column_int64(row, RULES_HASH);
    }
    select_text(db, "SELECT * FROM rules WHERE hash = ?", rules_hash, &replay->rules);
    if (replay->wants_notes) {
        select_text(db, "SELECT * FROM notes WHERE hash = ?", notes_hash, &replay->notes);
    }
}

static bool read_notes(const char *text, nf_song *out)
{
    const nf_text bytes = {(char *)text, strlen(text), 0};
    return nf_json_chart_read(&(nf_import){.name = MAIN_FILE, .bytes = &bytes}, out) == NF_READ_OK;
}

bool nf_scores_load_replay(const nf_player_db *db, int64_t id, int64_t first_us,
                           nf_play_options *options, nf_inputs *inputs, nf_problems *problems)
{
    stored_replay replay = {id, first_us, .options = options, .inputs = inputs};
    nf_player_db_read(db, select_replay, &replay, problems);
    const bool ok = (replay.rules && read_rules(replay.rules, &options->rules, problems)) ||
                    nf_fail(problems, NULL, "that play cannot be read");
    free(replay.rules);
    return ok;
}

// It does not repair the file, or one play whose notes are lost would cost a whole check each time.
bool nf_scores_load_play(const nf_player_db *db, int64_t id, nf_stored_play *out)
{
    stored_replay replay = {id, 0, true, &out->options, .inputs = &out->inputs};
    const bool ok = nf_player_db_try_read(db, select_replay, &replay) &&
                    read_rules(replay.rules, &out->options.rules, NULL) &&
                    read_notes(replay.notes, &out->song);
    free(replay.rules);
    free(replay.notes);
    return ok;
}

void nf_stored_play_free(nf_stored_play *play)
{
    nf_song_free(&play->song);
    free(play->inputs.items);
}
