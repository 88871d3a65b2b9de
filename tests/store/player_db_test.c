// Scores and library.db survive damage to their files.
#include "support/player_data.h"
#include "support/system.h"

#include "os/file.h"
#include "os/tree.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAIN "home/scores.db"
#define COPY "home/scores-copy.db"

enum { PLAYS = 30, PAGE = 4096 };

// Where the group's setup keeps a home of PLAYS plays, so that they are saved only once.
#define FIXTURE_VARIABLE "SCORES_FIXTURE"

static int make_fixture(void **state)
{
    char *folder = make_temporary_folder();
    (void)state;
    assert_true(folder && chdir(folder) == 0);
    for (int number = 1; number <= PLAYS; number++) {
        assert_true(store_numbered_play(number, NULL));
    }
    setenv(FIXTURE_VARIABLE, folder, 1);
    free(folder);
    return chdir("/");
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
    copy_tree(keep(nf_string_printf("%s/home", getenv(FIXTURE_VARIABLE))), "home");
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

static void flip_bits(const char *path, size_t at, int bits)
{
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, (long)at, SEEK_SET) == 0);
    const int byte = fgetc(file);
    assert_true(fseek(file, (long)at, SEEK_SET) == 0 && fputc(byte ^ bits, file) != EOF);
    assert_int_equal(fclose(file), 0);
}

// Returns the problems reported, none of which is an error.
static const char *assert_all_there(int count)
{
    nf_problems problems = {0};
    assert_int_equal(verify_numbered_plays(&problems), count);
    assert_int_equal(problems.counts[NF_ERROR], 0);
    return keep(take_problems(&problems).items);
}

TEST(a_file_that_is_corrupted_emptied_or_deleted_comes_back_whole)
{
    static const char *const damage_commands[] = {
        "printf 'not a database!!' | dd of=$0 conv=notrunc", "truncate -s 20000 $0",
        "truncate -s 0 $0", "rm $0"};
    for (size_t i = 0; i < NF_COUNT(damage_commands); i++) {
        fill_home();
        assert_int_equal(run("sh", "-c", damage_commands[i], MAIN).status, 0);
        assert_contains(assert_all_there(PLAYS), "30 scores were restored");
        assert_string_equal(assert_all_there(PLAYS), "");

        assert_int_equal(run("sh", "-c", damage_commands[i], COPY).status, 0);
        assert_null(strstr(assert_all_there(PLAYS), "restored"));
        assert_int_equal(run("sh", "-c", "rm home/scores.db* && rm -f home/*.damaged*").status, 0);
        assert_contains(assert_all_there(PLAYS), "30 scores were restored");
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
    assert_contains(r.err, "30 scores were restored");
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
        assert_true(store_numbered_play(PLAYS + 1, NULL));
        assert_all_there(PLAYS + 1);
    }
}

// Where in the main file a play's row is, found by its identity and the time that follows it.
static size_t offset_of_play(int number)
{
    nf_saved_plays plays = {0};
    assert_true(nf_scores_list(SCORES_DB, &plays, NULL));
    char wanted[9] = {[8] = (char)number};
    for (int i = 0; i < 8; i++) {
        wanted[i] = (char)((uint64_t)plays.items[PLAYS - number].id >> (56 - 8 * i));
    }
    free(plays.items);
    const char *bytes = contents(MAIN);
    size_t at = size_of(MAIN) - sizeof wanted;
    while (at > 0 && memcmp(bytes + at, wanted, sizeof wanted) != 0) {
        at--;
    }
    assert_true(at > 0);
    return at;
}

TEST(with_no_copy_the_plays_on_both_sides_of_the_damage_are_saved)
{
    nf_problems problems = {0};
    fill_home();
    assert_int_equal(remove(COPY), 0);
    corrupt(MAIN, offset_of_play(PLAYS / 2) / PAGE * PAGE, PAGE);
    const size_t count = stored_plays(&problems).count;
    assert_int_equal(problems.counts[NF_ERROR], 1);
    assert_in_range(count, PLAYS - 15, PLAYS - 1); // A page holds about ten.
    assert_contains(keep(take_problems(&problems).items),
                    keep(nf_string_printf("there are now %zu scores", count)));
    const char *listed = notefall("scores", "--json").out;
    assert_true(strstr(listed, "\"unix_time\": 1}") && strstr(listed, "\"unix_time\": 30}"));
}

TEST(two_damaged_files_make_one_whole)
{
    fill_home();
    assert_int_equal(truncate(MAIN, (off_t)(size_of(MAIN) - 2 * PAGE)), 0);
    corrupt(COPY, size_of(COPY) / PAGE * 2 / 3 * PAGE, PAGE);
    const char *messages = notefall("scores").err;
    assert_contains(messages, "there are now 30 scores");
    assert_contains(messages, "the new spare has only what scores.db now has");
    assert_all_there(PLAYS);
}

// Every byte of the header, and then bytes anywhere.
TEST(no_changed_byte_alters_a_score_or_stops_the_next)
{
    enum { HEADER = 100, ELSEWHERE = 100 };
    nf_random random = {1};
    fill_home();
    const nf_saved_plays right = stored_plays(NULL);
    for (size_t i = 0; i < HEADER + ELSEWHERE; i++) {
        fill_home();
        const size_t at = i < HEADER ? i : nf_random_next(&random) % size_of(MAIN);
        flip_bits(MAIN, at, (int)nf_random_between(&random, 1, 255));
        nf_problems problems = {0};
        if (!store_numbered_play(PLAYS + 1, &problems)) {
            fail_msg("byte %zu: %s", at, keep(take_problems(&problems).items));
        }
        nf_problems_clear(&problems);
        const nf_saved_plays plays = stored_plays(NULL);
        assert_int_equal(plays.count, PLAYS + 1);
        for (size_t play = 0; play < PLAYS; play++) {
            assert_int_equal(plays.items[play + 1].id, right.items[play].id);
            assert_string_equal(plays.items[play + 1].ruleset, right.items[play].ruleset);
            assert_near(plays.items[play + 1].accuracy, right.items[play].accuracy, 0);
        }
    }
}

TEST(a_change_inside_a_score_is_noticed_and_undone)
{
    static const char *const changes[] = {
        "UPDATE plays SET max_combo = max_combo + 1 WHERE rowid = 7",
        "UPDATE plays SET inputs = zeroblob(length(inputs)) WHERE rowid = 7",
        "UPDATE rules SET json = replace(json, '0', '1')",
        "PRAGMA user_version = 0", // As .dump leaves it.
        "PRAGMA user_version = 99",
        "PRAGMA journal_mode = WAL"};
    for (size_t i = 0; i < NF_COUNT(changes); i++) {
        fill_home();
        execute_sql(MAIN, changes[i]);
        assert_contains(assert_all_there(PLAYS), "kept as scores.db.damaged");
        execute_sql(COPY, changes[i]);
        assert_contains(assert_all_there(PLAYS), "scores-copy.db: warning: this was damaged");
    }
}

TEST(the_files_of_a_newer_version_are_left_alone_and_the_command_fails)
{
    fill_home();
    execute_sql(MAIN, "PRAGMA user_version = 99");
    execute_sql(COPY, "PRAGMA user_version = 99");
    const char *before = run("cksum", MAIN, COPY).out;
    const result r = notefall("scores", "--json");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "a newer Notefall made it");
    assert_false(store_numbered_play(PLAYS + 1, NULL));
    assert_string_equal(run("cksum", MAIN, COPY).out, before);
}

TEST(plays_that_are_alike_stay_apart_and_a_repeated_save_counts_once)
{
    nf_chart chart = steady_chart(10);
    const nf_play_options options = nf_play_options_default();
    nf_play play = nf_play_replay(&chart, &options, &(nf_inputs){0});
    const nf_saved_play summary = nf_saved_play_of(&play, 5);
    for (int i = 0; i < 2; i++) {
        assert_true(store_play(&play, 5, NULL) && nf_scores_save(SCORES_DB, &play, &summary, NULL));
    }
    assert_int_equal(remove(MAIN), 0);
    assert_int_equal(stored_plays(NULL).count, 3);
    downgrade_home(); // Where the two files number them differently, and the main one lacks one.
    execute_sql(MAIN, "DELETE FROM plays WHERE id = 1; UPDATE plays SET id = id + 10");
    assert_int_equal(stored_plays(NULL).count, 3);
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(migration_is_silent_and_keeps_the_old_file)
{
    fill_home();
    downgrade_home();
    const char *before = run("sh", "-c", "cksum < " MAIN).out;
    assert_string_equal(assert_all_there(PLAYS), "");
    assert_string_equal(run("sh", "-c", "cksum < " MAIN ".old").out, before);
    assert_false(exists(COPY ".old"));
}

// 1.0.0 wrote that spare only on closing.
TEST(migration_takes_nothing_from_a_stale_spare_of_the_library)
{
    store_offset("song", 7, NULL);
    downgrade_home();
    execute_sql("home/library.db", "DELETE FROM offsets");
    assert_near(stored_offset("song", NULL), 0, 0);
}

TEST(on_a_full_disk_all_can_be_read_in_either_version_and_the_cause_is_named)
{
    for (int version = 1; version <= 2; version++) {
        nf_problems problems = {0};
        struct rlimit usual;
        fill_home();
        store_offset("song", 7, NULL);
        if (version == 1) {
            downgrade_home();
        }
        getrlimit(RLIMIT_FSIZE, &usual);
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
        const size_t count = stored_plays(&problems).count;
        const double ms = stored_offset("song", &problems);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_true(count == PLAYS && ms == 7 && problems.counts[NF_ERROR] == 0);
        assert_contains(keep(take_problems(&problems).items), "File too large");
    }
}

TEST(a_corrupted_emptied_changed_or_deleted_library_db_comes_back_from_its_spare)
{
    static const char *const damage_commands[] = {
        "printf 'not a database!!' | dd of=$0 conv=notrunc", "truncate -s 0 $0",
        "sed -i s/song/sung/ $0", "rm $0"};
    for (size_t i = 0; i < NF_COUNT(damage_commands); i++) {
        store_offset("song", (double)i + 1, NULL);
        assert_int_equal(run("sh", "-c", damage_commands[i], "home/library.db").status, 0);
        assert_contains(notefall("library", "add", "home/backups").err,
                        "its spare copy takes its place");
        assert_near(stored_offset("song", NULL), (double)i + 1, 0);
    }
}

TEST(a_library_db_that_is_deleted_under_a_running_game_comes_back)
{
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    store_offset("first", 7, NULL);
    assert_int_equal(remove("home/library.db"), 0);
    nf_preferences_set_offset_ms(preferences, "second", 8);
    nf_preferences_close(preferences, NULL);
    assert_true(stored_offset("first", NULL) == 7 && stored_offset("second", NULL) == 8);
}

TEST(with_nothing_to_restore_it_from_the_command_fails_once_and_the_library_starts_again)
{
    write_json("home/library.db", "Not a database, but it was the player's own.");
    assert_int_equal(notefall("library", "list").status, 1);
    assert_int_equal(notefall("library", "list").status, 0);
    assert_contains(contents("home/library.db.damaged"), "Not a database");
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
        assert_contains(finish_process(games[i]).out, "\"unix_time\": 30}");
    }
    assert_string_equal(assert_all_there(PLAYS), "");
    assert_false(exists(MAIN ".damaged-2"));
}

TEST(whichever_file_lags_is_brought_up_to_date)
{
    fill_home();
    execute_sql(MAIN, "DELETE FROM plays WHERE rowid > 27");
    assert_contains(assert_all_there(PLAYS), " 3 scores were restored");
    execute_sql(COPY, "DELETE FROM plays WHERE rowid > 27");
    assert_string_equal(assert_all_there(PLAYS), "");
    assert_int_equal(remove(MAIN), 0);
    assert_contains(assert_all_there(PLAYS), "30 scores were restored");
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
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    assert_string_equal(nf_preferences_value(preferences, "song"), "/media/Pack/Song/chart.json");
    nf_preferences_close(preferences, NULL);
}

TEST(rows_that_another_program_deletes_from_either_library_file_come_back)
{
    static const char *const files[] = {"home/library.db", "home/library-copy.db"};
    store_offset("song", 7, NULL);
    for (size_t i = 0; i < NF_COUNT(files); i++) {
        execute_sql(files[i], "DELETE FROM offsets");
        assert_near(stored_offset("song", NULL), 7, 0);
    }
}

TEST(a_link_to_a_disk_that_is_out_is_not_replaced_and_the_spare_is_read)
{
    fill_home();
    assert_int_equal(run("ln", "-sf", "/nowhere/scores.db", MAIN).status, 0);
    const result r = notefall("scores", "--json");
    assert_int_equal(r.status, 1);
    assert_contains(r.out, "\"unix_time\": 30}");
    assert_int_equal(run("test", "-L", MAIN).status, 0);
}

TEST(a_file_with_no_spare_gives_up_every_row_whatever_became_of_its_header)
{
    static const char *const damage_commands[] = {
        "head -c 100 /dev/zero | dd of=$0 conv=notrunc",
        "printf '\\040' | dd of=$0 conv=notrunc bs=1 seek=16", // The size of a page.
        "printf '\\002' | dd of=$0 conv=notrunc bs=1 seek=31", // How many there are.
        "tail -c +61 $0 > cut && mv cut $0"};
    for (size_t i = 0; i < NF_COUNT(damage_commands); i++) {
        fill_home();
        nf_tree_delete(COPY);
        assert_int_equal(run("sh", "-c", damage_commands[i], MAIN).status, 0);
        assert_contains(notefall("scores").err, "there are now 30 scores");
        assert_all_there(PLAYS);
    }
}

TEST(migration_warns_of_a_play_that_differs_in_the_spare_and_keeps_that)
{
    static const char *const changes[] = {"UPDATE plays SET max_combo = 999 WHERE id = 7",
                                          "UPDATE plays SET unix_time = 999 WHERE id = 7"};
    for (size_t i = 0; i < NF_COUNT(changes); i++) {
        fill_home();
        downgrade_home();
        execute_sql(MAIN, changes[i]);
        const char *before = run("sh", "-c", "cksum < " COPY).out;
        assert_contains(notefall("scores").err, "kept as scores-copy.db.old");
        assert_string_equal(run("sh", "-c", "cksum < " COPY ".old").out, before);
        assert_string_equal(notefall("scores").err, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_file_that_is_corrupted_emptied_or_deleted_comes_back_whole),
        sandboxed(the_damaged_file_is_kept_and_the_command_says_what_was_restored),
        sandboxed(no_score_is_lost_with_any_one_page),
        sandboxed(with_no_copy_the_plays_on_both_sides_of_the_damage_are_saved),
        sandboxed(two_damaged_files_make_one_whole),
        sandboxed(no_changed_byte_alters_a_score_or_stops_the_next),
        sandboxed(a_change_inside_a_score_is_noticed_and_undone),
        sandboxed(the_files_of_a_newer_version_are_left_alone_and_the_command_fails),
        sandboxed(plays_that_are_alike_stay_apart_and_a_repeated_save_counts_once),
        sandboxed(migration_is_silent_and_keeps_the_old_file),
        sandboxed(migration_takes_nothing_from_a_stale_spare_of_the_library),
        sandboxed(on_a_full_disk_all_can_be_read_in_either_version_and_the_cause_is_named),
        sandboxed(a_corrupted_emptied_changed_or_deleted_library_db_comes_back_from_its_spare),
        sandboxed(a_library_db_that_is_deleted_under_a_running_game_comes_back),
        sandboxed(
            with_nothing_to_restore_it_from_the_command_fails_once_and_the_library_starts_again),
        sandboxed(games_that_start_together_repair_once),
        sandboxed(whichever_file_lags_is_brought_up_to_date),
        sandboxed(spares_of_the_first_version_are_restored_from),
        sandboxed(rows_that_another_program_deletes_from_either_library_file_come_back),
        sandboxed(a_link_to_a_disk_that_is_out_is_not_replaced_and_the_spare_is_read),
        sandboxed(a_file_with_no_spare_gives_up_every_row_whatever_became_of_its_header),
        sandboxed(migration_warns_of_a_play_that_differs_in_the_spare_and_keeps_that),
    };
    return cmocka_run_group_tests(tests, make_fixture, delete_fixture);
}
