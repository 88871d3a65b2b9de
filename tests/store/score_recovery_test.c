// Scores and library.db survive damage to their files.
#include "support/sandbox.h"

#include "os/file.h"
#include "os/tree.h"
#include "store/library/library_db.h"
#include "store/scores/scores.h"

#include <unistd.h>

#define MAIN "home/scores.db"
#define COPY "home/scores-copy.db"

enum { PLAYS = 60, CHARTS = 5, PAGE = 4096 };

// Play number `when`, which is also its time, is of chart `when % CHARTS`.
static bool add_play(nf_scores *scores, int when, nf_problems *problems)
{
    nf_chart chart = steady_chart(20 + when % CHARTS);
    const nf_play_options options = nf_play_options_default();
    nf_inputs inputs = random_inputs(&(nf_random){(uint64_t)when}, &chart);
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    const bool ok = nf_scores_save(scores, &play, when, problems);
    nf_play_free(&play);
    free(inputs.items);
    nf_chart_free(&chart);
    return ok;
}

// Where the group's setup keeps a home of PLAYS plays, so that they are saved only once.
#define FIXTURE_VARIABLE "SCORES_FIXTURE"

static int make_fixture(void **state)
{
    char folder[] = "/tmp/notefall-test-XXXXXX";
    nf_problems problems = {0};
    (void)state;
    assert_non_null(mkdtemp(folder));
    nf_scores *scores = nf_scores_open(folder, &problems);
    for (int when = 1; when <= PLAYS; when++) {
        assert_true(add_play(scores, when, &problems));
    }
    nf_scores_close(scores);
    assert_int_equal(problems.list.count, 0);
    return setenv(FIXTURE_VARIABLE, folder, 1);
}

static int delete_fixture(void **state)
{
    (void)state;
    nf_tree_delete(getenv(FIXTURE_VARIABLE));
    return 0;
}

static void fill_home(void)
{
    nf_tree_delete("home");
    assert_int_equal(run("cp", "-R", getenv(FIXTURE_VARIABLE), "home").status, 0);
}

static size_t size_of(const char *path)
{
    return (size_t)nf_file_stat(path).size;
}

// In place, so that whoever has the file open sees it.
static void corrupt(const char *path, size_t from, size_t size)
{
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, (long)from, SEEK_SET) == 0);
    for (size_t i = 0; i < size; i++) {
        fputc('x', file);
    }
    assert_int_equal(fclose(file), 0);
}

static void assert_replays(nf_scores *scores, const nf_saved_play *saved)
{
    nf_chart chart = steady_chart(20 + (int)saved->unix_time % CHARTS);
    nf_play_options options;
    nf_inputs inputs = {0};
    assert_true(nf_scores_load_replay(scores, saved->id, nf_chart_id_of(&chart).first_us, &options,
                                      &inputs, NULL));
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    assert_near(nf_play_accuracy(&play), saved->accuracy, 0);
    nf_play_free(&play);
    free(inputs.items);
    nf_chart_free(&chart);
}

// Plays 1 to `count` are there, once each, and replay exactly. Returns the problems reported.
static const char *assert_all_there(int count)
{
    nf_problems problems = {0};
    nf_scores *scores = nf_scores_open("home", &problems);
    const nf_saved_plays plays = nf_scores_list(scores, NULL, &problems);
    assert_int_equal(plays.count, count);
    NF_EACH (const nf_saved_play, play, plays) {
        assert_int_equal(play->unix_time, count--);
        assert_replays(scores, play);
    }
    free(plays.items);
    nf_scores_close(scores);
    return keep(take_problems(&problems).items);
}

static size_t count_plays(nf_problems *problems)
{
    nf_scores *scores = nf_scores_open("home", problems);
    const nf_saved_plays plays = nf_scores_list(scores, NULL, problems);
    free(plays.items);
    nf_scores_close(scores);
    return plays.count;
}

TEST(a_file_that_is_corrupted_emptied_or_deleted_comes_back_whole)
{
    static const char *const damage_commands[] = {
        "printf 'not a database!!' | dd of=$0 conv=notrunc", "truncate -s 20000 $0",
        "truncate -s 0 $0", "rm $0"};
    for (size_t i = 0; i < NF_COUNT(damage_commands); i++) {
        fill_home();
        assert_int_equal(run("sh", "-c", damage_commands[i], MAIN).status, 0);
        assert_contains(assert_all_there(PLAYS), "60 scores were restored");
        assert_string_equal(assert_all_there(PLAYS), "");

        assert_int_equal(run("sh", "-c", damage_commands[i], COPY).status, 0);
        assert_null(strstr(assert_all_there(PLAYS), "restored"));
        assert_int_equal(run("sh", "-c", "rm home/scores.db* && rm -f home/*.damaged*").status, 0);
        assert_contains(assert_all_there(PLAYS), "60 scores were restored");
    }
}

TEST(the_damaged_file_is_kept_and_the_command_says_what_was_restored)
{
    fill_home();
    corrupt(MAIN, 0, 100);
    const char *bytes = contents(MAIN);
    const size_t size = size_of(MAIN);
    const result r = notefall("scores", "--json");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "kept as scores.db.damaged");
    assert_contains(r.err, "60 scores were restored");
    assert_contains(r.out, "\"unix_time\": 1}");
    assert_memory_equal(contents(MAIN ".damaged"), bytes, size);
}

// Some pages are met on opening, some on saving, some on listing, and some not at all.
TEST(no_score_is_lost_with_any_one_page)
{
    fill_home();
    for (size_t at = 0, size = size_of(MAIN); at < size; at += PAGE) {
        fill_home();
        corrupt(MAIN, at, PAGE);
        nf_scores *scores = nf_scores_open("home", NULL);
        assert_true(add_play(scores, PLAYS + 1, NULL));
        nf_scores_close(scores);
        assert_all_there(PLAYS + 1);
    }
}

TEST(with_no_copy_the_plays_on_both_sides_of_the_damage_are_saved)
{
    nf_problems problems = {0};
    fill_home();
    assert_int_equal(remove(COPY), 0);
    corrupt(MAIN, size_of(MAIN) / PAGE * 2 / 3 * PAGE, PAGE);
    const size_t count = count_plays(&problems);
    assert_in_range(count, PLAYS - 15, PLAYS - 1); // A page holds about ten.
    assert_contains(keep(take_problems(&problems).items),
                    keep(nf_string_printf("%zu scores were restored", count)));
    const char *listed = notefall("scores", "--json").out;
    assert_true(strstr(listed, "\"unix_time\": 1}") && strstr(listed, "\"unix_time\": 60}"));
}

TEST(two_damaged_files_make_one_whole)
{
    fill_home();
    assert_int_equal(truncate(MAIN, (off_t)(size_of(MAIN) - 2 * PAGE)), 0);
    corrupt(COPY, size_of(COPY) / PAGE * 2 / 3 * PAGE, PAGE);
    assert_contains(assert_all_there(PLAYS), "60 scores were restored");
}

TEST(a_running_game_reopens_scores_that_another_has_repaired)
{
    fill_home();
    nf_scores *first = nf_scores_open("home", NULL);
    corrupt(MAIN, 0, 100);
    assert_int_equal(notefall("scores").status, 0);
    assert_true(add_play(first, PLAYS + 1, NULL));
    nf_scores_close(first);
    assert_string_equal(assert_all_there(PLAYS + 1), "");
    assert_false(exists(MAIN ".damaged-2"));
}

// The game has two connections to library.db, so this needs no second copy of it.
TEST(a_running_game_reopens_a_repaired_library_db)
{
    nf_library_db_close(nf_library_db_open("home", NULL));
    nf_library_db *first = nf_library_db_open("home", NULL);
    corrupt("home/library.db", 0, 100);
    assert_contains(notefall("library", "list").err, "kept as library.db.damaged");
    nf_library_db_set_offset_ms(first, "song", 7, NULL);
    nf_library_db_close(first);
    nf_library_db *second = nf_library_db_open("home", NULL);
    assert_near(nf_library_db_offset_ms(second, "song"), 7, 0);
    nf_library_db_close(second);
}

static double stored_offset(const char *key, nf_problems *problems)
{
    nf_library_db *library_db = nf_library_db_open("home", problems);
    const double ms = nf_library_db_offset_ms(library_db, key);
    nf_library_db_close(library_db);
    return ms;
}

TEST(a_corrupted_or_emptied_library_db_comes_back_from_its_spare)
{
    for (int turn = 1; turn <= 4; turn++) {
        nf_problems problems = {0};
        nf_library_db *library_db = nf_library_db_open("home", NULL);
        nf_library_db_set_offset_ms(library_db, "song", turn, NULL);
        nf_library_db_close(library_db);
        if (turn % 2) {
            corrupt("home/library.db", 0, 100);
        } else {
            write_bytes("home/library.db", "", 0);
        }
        assert_near(stored_offset("song", &problems), turn, 0);
        assert_contains(nf_problems_worst(&problems)->message, "its spare copy takes its place");
        nf_problems_clear(&problems);
    }
}

TEST(a_damaged_library_db_does_not_spoil_its_spare)
{
    nf_library_db *library_db = nf_library_db_open("home", NULL);
    nf_library_db_set_offset_ms(library_db, "song", 7, NULL);
    nf_library_db_close(library_db);
    library_db = nf_library_db_open("home", NULL);
    nf_library_db_set_value(library_db, "a change", "that leaves the last two pages alone", NULL);
    corrupt("home/library.db", (long)nf_file_stat("home/library.db").size - 2 * 4096L, 2 * 4096);
    nf_library_db_close(library_db);
    assert_near(stored_offset("song", NULL), 7, 0);
}

TEST(with_its_spare_corrupted_too_the_library_db_starts_again)
{
    nf_library_db_close(nf_library_db_open("home", NULL));
    corrupt("home/library.db", 0, 100);
    corrupt("home/library-copy.db", 0, 100);
    nf_library_db *library_db = nf_library_db_open("home", NULL);
    nf_library_db_set_offset_ms(library_db, "song", 7, NULL);
    nf_library_db_close(library_db);
    assert_near(stored_offset("song", NULL), 7, 0);
}

TEST(games_that_start_together_repair_once)
{
    process games[4];
    fill_home();
    corrupt(MAIN, 0, 100);
    for (size_t i = 0; i < NF_COUNT(games); i++) {
        games[i] = start(NF_PROGRAM, "scores", "--json");
    }
    for (size_t i = 0; i < NF_COUNT(games); i++) {
        assert_contains(finish_process(games[i]).out, "\"unix_time\": 60}");
    }
    assert_string_equal(assert_all_there(PLAYS), "");
    assert_false(exists(MAIN ".damaged-2"));
}

static sqlite3 *open_and_execute(const char *path, const char *sql)
{
    sqlite3 *connection = NULL;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    return connection;
}

TEST(whichever_file_lags_is_brought_up_to_date)
{
    fill_home();
    sqlite3_close(open_and_execute(MAIN, "DELETE FROM plays WHERE id > 57"));
    assert_contains(assert_all_there(PLAYS), " 3 scores were restored");
    sqlite3_close(open_and_execute(COPY, "DELETE FROM plays WHERE id > 57"));
    assert_int_equal(count_plays(NULL), PLAYS);
    assert_int_equal(remove(MAIN), 0);
    assert_contains(assert_all_there(PLAYS), "60 scores were restored");
}

// Waiting would end in a "database is locked" problem, as the locks are not released meanwhile.
TEST(one_handle_reads_while_another_writes)
{
    nf_problems problems = {0};
    fill_home();
    nf_scores *reader = nf_scores_open("home", &problems);
    nf_scores *writer = nf_scores_open("home", &problems);
    assert_true(add_play(writer, PLAYS + 1, &problems));
    nf_scores_close(writer);
    sqlite3 *main_lock = open_and_execute(MAIN, "BEGIN IMMEDIATE; DELETE FROM plays");
    sqlite3 *copy_lock = open_and_execute(COPY, "BEGIN IMMEDIATE; DELETE FROM plays");
    const nf_saved_plays plays = nf_scores_list(reader, NULL, &problems);
    assert_int_equal(plays.count, PLAYS + 1);
    assert_int_equal(count_plays(&problems), PLAYS + 1);
    assert_string_equal(keep(take_problems(&problems).items), "");
    free(plays.items);
    sqlite3_close(copy_lock);
    sqlite3_close(main_lock);
    nf_scores_close(reader);
}

TEST(a_change_is_in_the_spare_before_closing)
{
    fill_home();
    nf_scores *scores = nf_scores_open("home", NULL);
    nf_library_db *library_db = nf_library_db_open("home", NULL);
    assert_true(add_play(scores, PLAYS + 1, NULL));
    nf_library_db_set_offset_ms(library_db, "song", 7, NULL);
    assert_int_equal(run("sh", "-c", "mkdir spares && cp home/*-copy.db* spares").status, 0);
    nf_library_db_close(library_db);
    nf_scores_close(scores);
    nf_tree_delete("home");
    assert_int_equal(rename("spares", "home"), 0);
    assert_contains(assert_all_there(PLAYS + 1), "61 scores were restored");
    assert_near(stored_offset("song", NULL), 7, 0);
}

// Version 1.0.0 wrote the spares in the format of the main files.
TEST(spares_of_the_first_version_are_restored_from)
{
    assert_int_equal(run("sh", "-c",
                         "mkdir home && for name in scores library; do "
                         "cat \"$0/$name.db\" > home/$name-copy.db; echo this is not a database > "
                         "home/$name.db; done",
                         NF_PROJECT "/tests/stored/1")
                         .status,
                     0);
    assert_contains(notefall("scores", "--json").out, "\"unix_time\": 1700000000}");
    nf_library_db *library_db = nf_library_db_open("home", NULL);
    assert_string_equal(keep(nf_library_db_get_value(library_db, "song")),
                        "/media/Pack/Song/chart.json");
    nf_library_db_close(library_db);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_file_that_is_corrupted_emptied_or_deleted_comes_back_whole),
        sandboxed(the_damaged_file_is_kept_and_the_command_says_what_was_restored),
        sandboxed(no_score_is_lost_with_any_one_page),
        sandboxed(with_no_copy_the_plays_on_both_sides_of_the_damage_are_saved),
        sandboxed(two_damaged_files_make_one_whole),
        sandboxed(a_running_game_reopens_scores_that_another_has_repaired),
        sandboxed(a_running_game_reopens_a_repaired_library_db),
        sandboxed(games_that_start_together_repair_once),
        sandboxed(a_corrupted_or_emptied_library_db_comes_back_from_its_spare),
        sandboxed(a_damaged_library_db_does_not_spoil_its_spare),
        sandboxed(with_its_spare_corrupted_too_the_library_db_starts_again),
        sandboxed(whichever_file_lags_is_brought_up_to_date),
        sandboxed(one_handle_reads_while_another_writes),
        sandboxed(a_change_is_in_the_spare_before_closing),
        sandboxed(spares_of_the_first_version_are_restored_from),
    };
    return cmocka_run_group_tests(tests, make_fixture, delete_fixture);
}
