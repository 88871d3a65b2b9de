#include "support/player_data.h"

#include "os/path.h"
#include "os/tree.h"
#include "store/backups.h"
#include "store/settings/settings_file.h"

static void backdate(const char *file, const char *date)
{
    const char *path = keep(nf_string_printf("%s/%s.%s", keep(nf_backup_folder("home", file)), date,
                                             nf_path_extension(file)));
    assert_int_equal(rename(keep(nf_backup_path_today("home", file)), path), 0);
}

TEST(three_days_and_the_first_of_three_months_are_kept)
{
    static const char *const dates[] = {"2019-12-30", "2020-01-05", "2020-01-20", "2020-04-02",
                                        "2020-04-09", "2020-05-01", "2020-05-02", "2020-05-03",
                                        "2020-05-04", "2020-05-05"};
    write_json("home/backups/scores/notes.txt", "Not ours.");
    for (size_t i = 0; i < NF_COUNT(dates); i++) {
        write_json(keep(nf_string_printf("home/backups/scores/%s.db", dates[i])), "");
        nf_backups_prune("home", "scores.db");
    }
    assert_string_equal(notefall("backup", "list").out,
                        "2020-05-05 scores\n2020-05-04 scores\n2020-05-03 scores\n"
                        "2020-05-01 scores\n2020-04-02 scores\n2020-01-05 scores\n");
    assert_true(exists("home/backups/scores/notes.txt"));
}

TEST(a_backup_is_made_only_when_something_has_changed)
{
    stored_plays(NULL);
    assert_string_equal(notefall("backup", "list").out, "There are no backups yet.\n");
    store_numbered_play(1, NULL);
    stored_plays(NULL);
    backdate("scores.db", "2020-01-01");
    stored_plays(NULL);
    assert_string_equal(notefall("backup", "list").out, "2020-01-01 scores\n");
    store_numbered_play(2, NULL);
    stored_plays(NULL);
    assert_true(exists(keep(nf_backup_path_today("home", "scores.db"))));
}

TEST(deleted_scores_are_offered_back_and_join_those_played_since)
{
    store_numbered_play(1, NULL);
    stored_plays(NULL);
    backdate("scores.db", "2020-01-01");
    nf_tree_delete("home/scores.db");
    nf_tree_delete("home/scores-copy.db");
    assert_contains(notefall("scores").err, "\"notefall backup restore 2020-01-01 scores\"");
    store_numbered_play(2, NULL);
    assert_int_equal(stored_plays(NULL).count, 1);
    const result r = notefall("backup", "restore", "2020-06-01", "scores");
    assert_string_equal(r.out, "Restored the scores of 2020-01-01: 1 play was added.\n");
    assert_string_equal(r.err, "");
    assert_contains(notefall("backup", "restore", "2020-02-29", "scores").out, ": 0 plays were");
    assert_contains(notefall("backup", "restore", "2021-02-29", "scores").err, "is not a date");
    assert_contains(notefall("backup", "restore", "2021-13-01", "scores").err, "is not a date");
    assert_int_equal(verify_numbered_plays(NULL), 2);
    nf_tree_delete("home/scores.db");
    nf_tree_delete("home/scores-copy.db");
    assert_string_equal(notefall("backup", "restore", "2020-06-01", "scores").err, "");
    assert_contains(notefall("backup", "--help").out, "YYYY-MM-DD");
}

TEST(with_both_files_ruined_the_backup_is_used_and_the_loss_is_an_error)
{
    store_numbered_play(1, NULL);
    stored_plays(NULL);
    backdate("scores.db", "2020-01-01");
    store_numbered_play(2, NULL);
    write_json("home/scores.db", "");
    write_json("home/scores-copy.db", "Nothing like a database.");
    const result r = notefall("scores");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "the backup of 2020-01-01");
    assert_int_equal(verify_numbered_plays(NULL), 1);
}

TEST(an_earlier_library_and_settings_can_be_put_back)
{
    nf_settings settings;
    store_offset("song", 1, NULL);
    store_offset("song", 2, NULL);
    backdate("library.db", "2020-01-01");
    write_json("home/settings.json", "{'scroll_speed': 1.5}");
    nf_settings_file *file = nf_settings_file_open("home", &settings, NULL);
    nf_settings_set(&settings, NF_SET_SPEED, 3);
    nf_settings_file_save(file, &settings);
    nf_settings_file_close(file, NULL);
    backdate("settings.json", "2020-01-01");

    assert_int_equal(notefall("backup", "restore", "2020-01-01", "library").status, 0);
    assert_int_equal(notefall("backup", "restore", "2020-01-01", "settings").status, 0);
    nf_settings_load("home", &settings, NULL);
    assert_near(settings.values[NF_SET_SPEED], 1.5, 0);
    assert_near(stored_offset("song", NULL), 1, 0);
    assert_true(exists("home/library.db.replaced") && exists("home/settings.json.replaced"));
    assert_contains(notefall("backup", "restore", "2019-12-31", "library").err, "no backup");
    assert_contains(notefall("backup", "restore", "../x", "library").err, "is not a date");
}

TEST(restoring_prunes_nothing_and_refuses_a_damaged_backup)
{
    static const char *const dates[] = {"2020-01-01", "2020-01-02", "2020-01-03", "2020-01-04"};
    for (size_t i = 0; i < NF_COUNT(dates); i++) {
        store_offset("song", (double)i + 1, NULL);
        stored_offset("song", NULL);
        nf_tree_delete(keep(nf_backup_path_today("home", "library.db")));
        assert_int_equal(run("cp", "home/library.db",
                             keep(nf_string_printf("home/backups/library/%s.db", dates[i])))
                             .status,
                         0);
    }
    assert_int_equal(notefall("backup", "restore", "2020-01-02", "library").status, 0);
    assert_true(exists("home/backups/library/2020-01-02.db"));
    write_json("home/backups/scores/2020-01-01.db", "Not a database.");
    assert_contains(notefall("backup", "restore", "2020-01-01", "scores").err, "is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(three_days_and_the_first_of_three_months_are_kept),
        sandboxed(a_backup_is_made_only_when_something_has_changed),
        sandboxed(deleted_scores_are_offered_back_and_join_those_played_since),
        sandboxed(with_both_files_ruined_the_backup_is_used_and_the_loss_is_an_error),
        sandboxed(an_earlier_library_and_settings_can_be_put_back),
        sandboxed(restoring_prunes_nothing_and_refuses_a_damaged_backup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
