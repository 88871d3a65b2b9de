#include "support/player_data.h"

#include "os/tree.h"

enum { CHARTS = 5 };

static nf_chart numbered_chart(int64_t number)
{
    return steady_chart(20 + (int)(number % CHARTS));
}

bool store_play(const nf_play *finished, int64_t unix_time, nf_problems *problems)
{
    const nf_saved_play summary = nf_saved_play_of(finished, unix_time);
    return nf_scores_save(SCORES_DB, finished, &summary, problems);
}

bool store_numbered_play(int number, nf_problems *problems)
{
    nf_chart chart = numbered_chart(number);
    const nf_play_options options = nf_play_options_default();
    nf_inputs inputs = random_inputs(&(nf_random){(uint64_t)number}, &chart);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    const bool ok = store_play(&play, number, problems);
    nf_play_free(&play);
    free(inputs.items);
    nf_chart_free(&chart);
    return ok;
}

nf_saved_plays stored_plays(nf_problems *problems)
{
    nf_saved_plays plays = {0};
    nf_scores_check_and_list(SCORES_DB, &plays, problems);
    keep((char *)plays.items);
    return plays;
}

static void assert_replays(const nf_saved_play *saved)
{
    nf_chart chart = numbered_chart(saved->unix_time);
    nf_inputs played = random_inputs(&(nf_random){(uint64_t)saved->unix_time}, &chart);
    nf_play_options options;
    nf_inputs inputs = {0};
    assert_true(nf_scores_load_replay(SCORES_DB, saved->id, nf_chart_id_of(&chart).first_us,
                                      &options, &inputs, NULL));
    nf_play original = nf_play_replay(&chart, &options, &played);
    assert_near(nf_play_accuracy(&original), saved->accuracy, 0);
    assert_int_equal(original.score.max_combo, saved->max_combo);
    assert_int_equal(inputs.count, original.inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        assert_int_equal(inputs.items[i].time_us, original.inputs.items[i].time_us);
    }
    nf_play_free(&original);
    free(inputs.items);
    free(played.items);
    nf_chart_free(&chart);
}

int verify_numbered_plays(nf_problems *problems)
{
    const nf_saved_plays plays = stored_plays(problems);
    int number = (int)plays.count;
    NF_EACH (const nf_saved_play, play, plays) {
        assert_int_equal(play->unix_time, number--);
        assert_replays(play);
    }
    return (int)plays.count;
}

void store_offset(const char *key, double ms, nf_problems *problems)
{
    nf_preferences *preferences = nf_preferences_open("home", problems);
    nf_preferences_set_offset_ms(preferences, key, ms);
    nf_preferences_close(preferences, problems);
}

double stored_offset(const char *key, nf_problems *problems)
{
    nf_preferences *preferences = nf_preferences_open("home", problems);
    const double ms = nf_preferences_offset_ms(preferences, key);
    nf_preferences_close(preferences, problems);
    return ms;
}

void execute_sql(const char *path, const char *script)
{
    sqlite3 *connection = NULL;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    if (sqlite3_exec(connection, script, NULL, NULL, NULL) != SQLITE_OK) {
        fail_msg("%s: %s", path, sqlite3_errmsg(connection));
    }
    sqlite3_close(connection);
}

// The tables come from a file that 1.0.0 wrote.
static void downgrade(const char *name, const char *copy_rows)
{
    const char *path = keep(nf_string_printf("home/%s.db", name));
    if (!exists(path)) {
        return;
    }
    assert_int_equal(rename(path, "new.db"), 0);
    const char *stored = keep(nf_string_printf(NF_PROJECT "/tests/stored/1/%s.db", name));
    copy_tree(stored, path);
    execute_sql(path, keep(nf_string_printf("PRAGMA journal_mode = WAL; ATTACH 'new.db' AS new; %s",
                                            copy_rows)));
    copy_tree(path, keep(nf_string_printf("home/%s-copy.db", name)));
    nf_tree_delete("new.db");
}

void downgrade_home(void)
{
    downgrade("scores",
              "DELETE FROM plays; DELETE FROM notes; DELETE FROM rules;"
              "INSERT INTO notes SELECT hash, json FROM new.notes;"
              "INSERT INTO rules SELECT hash, json FROM new.rules;"
              "INSERT INTO plays SELECT rowid, unix_time, title, difficulty, ruleset, letter,"
              "  chart_hash, rate, accuracy, modifiers, max_combo, start_us, seed, notes_hash,"
              "  rules_hash, inputs FROM new.plays");
    downgrade("library", "DELETE FROM roots; DELETE FROM favourites; DELETE FROM offsets;"
                         "INSERT INTO roots SELECT path, unpacked FROM new.roots;"
                         "INSERT INTO favourites SELECT song FROM new.favourites;"
                         "INSERT INTO offsets SELECT key, ms FROM new.offsets");
    nf_tree_delete("home/backups");
}
