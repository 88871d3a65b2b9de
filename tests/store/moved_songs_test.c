// Favourites and offsets follow a song or a pack that is moved.
#include "support/player_data.h"

#include "files/bundled_data.h"
#include "os/file.h"
#include "os/path.h"
#include "store/library/index.h"
#include "store/library/moved_songs.h"
#include "store/library/song_keys.h"

#include <signal.h>
#include <sys/resource.h>

// `time` makes its notes unlike another song's.
static void write_song(const char *path, int time)
{
    write_json(path, keep(nf_string_printf("{'title': 'T', 'audio': 'a.wav', 'notes': [{'time': 1, "
                                           "'lane': 0}, {'time': %d, 'lane': 1}]}",
                                           time)));
}

static const char *absolute(const char *path)
{
    return keep(nf_path_join(keep(nf_path_resolve(".")), path));
}

static void scan(void)
{
    assert_int_equal(notefall("library", "add", "lib").status, 0);
}

static void move(const char *from, const char *to)
{
    nf_folder_create(keep(nf_path_folder(to)), NULL);
    assert_int_equal(rename(from, to), 0);
}

static void mark(const char *key, double ms)
{
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    nf_preferences_set_favourite(preferences, absolute(key), !nf_is_pack_key(key));
    nf_preferences_set_offset_ms(preferences, absolute(key), ms);
    nf_preferences_close(preferences, NULL);
}

static void assert_marked(const char *key, double ms)
{
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    assert_near(nf_preferences_offset_ms(preferences, absolute(key)), ms, 0);
    assert_int_equal(nf_preferences_find(preferences, NF_PREF_FAVOURITE, absolute(key)) != NULL,
                     ms != 0 && !nf_is_pack_key(key));
    nf_preferences_close(preferences, NULL);
}

TEST(a_song_is_followed_through_a_rename_and_a_time_outside_the_library)
{
    write_song("lib/A/Song/c.json", 2);
    write_song("lib/A/Other/c.json", 3);
    mark("lib/A/Song/c.json", 7);
    scan();
    move("lib/A/Song", "elsewhere");
    scan();
    move("elsewhere", "lib/B/Renamed");
    scan();
    assert_marked("lib/B/Renamed/c.json", 7);
    store_offset(absolute("lib/B/Renamed/c.json"), 3, NULL); // The old one is not copied again.
    scan();
    assert_marked("lib/B/Renamed/c.json", 3);
    assert_marked("lib/A/Other/c.json", 0);
}

TEST(a_song_with_a_file_to_each_chart_is_followed)
{
    write_json("lib/#1/Song/a.bms", "#TITLE A/B\n#BPM 120\n#00111:0101\n");
    mark("lib/#1/Song/#a/b", 7);
    scan();
    move("lib/#1/Song", "lib/#2/New");
    scan();
    assert_marked("lib/#2/New/#a/b", 7);
}

TEST(a_copy_takes_nothing_from_a_song_that_is_still_there)
{
    write_song("other/Song/c.json", 2);
    write_song("lib/Song/c.json", 2);
    mark("other/Song/c.json", 7);
    assert_int_equal(notefall("library", "add", "other").status, 0);
    assert_int_equal(notefall("library", "remove", "other").status, 0);
    scan();
    assert_marked("other/Song/c.json", 7);
    assert_marked("lib/Song/c.json", 0);
}

TEST(a_pack_keeps_its_offset_when_renamed_but_not_when_merged_into_a_larger_one)
{
    write_song("lib/A/1/c.json", 2);
    write_song("lib/Big/2/c.json", 3);
    write_song("lib/Big/3/c.json", 4);
    mark("lib/A/", -9);
    scan();
    move("lib/A", "lib/B");
    scan();
    assert_marked("lib/B/", -9);
    move("lib/B/1", "lib/Big/1");
    nf_folder_delete_if_empty("lib/B");
    scan();
    assert_marked("lib/Big/", 0);
}

TEST(what_was_moved_before_the_upgrade_is_found_by_name)
{
    write_song("lib/Pack/Song/c.json", 2);
    write_song("lib/Pack/Other/c.json", 3);
    mark("old/Pack/Song/c.json", 7);
    mark("old/Pack/", -9);
    downgrade_home();
    scan();
    assert_marked("lib/Pack/Song/c.json", 7);
    assert_marked("lib/Pack/", -9);
    assert_marked("lib/Pack/Other/c.json", 0);
}

TEST(a_pack_renamed_before_the_upgrade_is_found_by_the_old_index)
{
    write_song("lib/Deeper/New/Song/c.json", 2);
    mark("lib/Old/", -9);
    downgrade_home();
    execute_sql(
        "home/index.db",
        keep(nf_string_printf("PRAGMA user_version = 1; CREATE TABLE charts AS SELECT "
                              "'%s' AS path, '%s' AS song",
                              absolute("lib/Old/Song/c.json"), absolute("lib/Old/Song/c.json"))));
    assert_int_equal(notefall("library", "list").status, 0); // It replaces that index.
    scan();
    assert_marked("lib/Deeper/New/", -9);
}

TEST(with_no_old_index_a_renamed_pack_follows_its_songs)
{
    write_song("lib/New/Song/c.json", 2);
    write_song("lib/New/Other/c.json", 3);
    mark("lib/Old/Song/c.json", 7);
    mark("lib/Old/", -9);
    downgrade_home();
    scan();
    assert_marked("lib/New/", -9);
}

TEST(a_bundled_song_is_followed_though_the_old_release_is_still_installed)
{
    write_song("old/charts/undertow.json", 2);
    mark("old/charts/undertow.json", 7);
    assert_int_equal(notefall("library", "scan").status, 0);
    assert_marked(keep(nf_path_join(keep(nf_bundled_charts()), "undertow.json")), 7);
}

TEST(failing_to_save_what_was_worked_out_is_no_error)
{
    nf_problems problems = {0};
    write_song("lib/Pack/Song/c.json", 2);
    scan();
    mark("old/Pack/Song/c.json", 7);
    nf_db *index = nf_index_open("home", NULL);
    nf_catalog *catalog = nf_catalog_load(index, LIBRARY_DB, NULL);
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    nf_follow_moved_songs(preferences, catalog);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    nf_preferences_close(preferences, &problems);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(problems.list.count, 0);
    assert_marked("lib/Pack/Song/c.json", 0);
    nf_catalog_free(catalog);
    nf_db_close(index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_song_is_followed_through_a_rename_and_a_time_outside_the_library),
        sandboxed(a_song_with_a_file_to_each_chart_is_followed),
        sandboxed(a_copy_takes_nothing_from_a_song_that_is_still_there),
        sandboxed(a_pack_keeps_its_offset_when_renamed_but_not_when_merged_into_a_larger_one),
        sandboxed(what_was_moved_before_the_upgrade_is_found_by_name),
        sandboxed(a_pack_renamed_before_the_upgrade_is_found_by_the_old_index),
        sandboxed(with_no_old_index_a_renamed_pack_follows_its_songs),
        sandboxed(a_bundled_song_is_followed_though_the_old_release_is_still_installed),
        sandboxed(failing_to_save_what_was_worked_out_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
