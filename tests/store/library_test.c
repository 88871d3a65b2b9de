#include "support/player_data.h"

#include "os/file.h"
#include "store/library/browse.h"
#include "store/library/index.h"

#include <signal.h>
#include <unistd.h>
#include <zip.h>

static const char *osu(const char *title, const char *version, int mode)
{
    return keep(nf_string_printf(
        "osu file format v14\n[General]\nAudioFilename: a.mp3\nMode: %d\n[Metadata]\nTitle:%s\n"
        "TitleUnicode:夜のカフェ\nArtist:Mötley\nCreator:Ｍａｐｐｅｒ\nVersion:%s\n[Difficulty]"
        "\nCircleSize:7\n"
        "[TimingPoints]\n0,500\n[HitObjects]\n0,0,200000,1,0\n",
        mode, title, version));
}

static void write_simfile(const char *path, const char *title, const char *rows)
{
    write_json(path, keep(nf_string_printf(
                         "#TITLE:%s;#ARTIST:Zed;#BPMS:0=120;#NOTES:dance-single::Easy:1::%s;",
                         title, rows)));
}

static void write_library(void)
{
    write_json("lib/Pack A/Cafe/1.osu", osu("Yoru no Café", "Calm", 3));
    write_json("lib/Pack A/Cafe/2.osu", osu("Yoru no Café", "Wild", 3));
    write_json("lib/Pack A/Cafe/taiko.osu", osu("Yoru no Café", "Drums", 1));
    write_simfile("lib/Pack B/Drop/d.SM", "100% _Drop_",
                  "1000\n0100\n0010\n0001\n1000\n0100\n0010\n0001");
    write_simfile("lib/Pack B/Both/old.sm", "Lossy", "1000");
    write_json("lib/Pack B/Both/new.ssc",
               "#TITLE:Both;#BPMS:0=120;#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:1000;");
    write_json("lib/package.json", "{'name': 'notes', 'notes': 'none'}");
    write_json("lib/broken.json", "{'audio': 'a',\n'notes': [}");
}

static void write_zip(const char *path, const char *name, const char *text)
{
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    assert_true(zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
}

static int count_matches(const char *text)
{
    result r = notefall("library", "search", "--json", "--", text);
    int count = 0;
    assert_int_equal(r.status, 0);
    for (const char *at = r.out; (at = strstr(at, "\"path\": ")); at++) {
        count++;
    }
    return count;
}

TEST(a_folder_is_indexed_in_place_and_search_ignores_case_and_accents)
{
    const int bundled = count_matches("");
    assert_true(bundled >= 15);
    write_library();
    assert_int_equal(symlink("..", "lib/Pack A/loop"), 0);
    const char *before = run("find", "lib", "-printf", "%p %T@\n").out;
    result r = notefall("library", "add", "lib", "lib/Pack A");
    assert_int_equal(r.status, 0);
    assert_contains(r.err, "lib/broken.json:2:11: warning: expected");
    assert_contains(r.out, "Broken files skipped: 1.");
    assert_string_equal(run("find", "lib", "-printf", "%p %T@\n").out, before);
    assert_int_equal(count_matches(""), bundled + 4);
    static const struct {
        const char *text;
        int count;
    } cases[] = {
        {"CAFE", 2},       {"夜の", 2},        {"ｶﾌｪ", 2}, {"かふぇ", 2}, {"motley mapper", 2},
        {"wild　yoru", 1}, {"pack b both", 1}, {"%", 1},   {"_", 1},      {"' OR 1=1 --", 0},
        {"lossy", 0},      {"drums", 0}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        if (count_matches(cases[i].text) != cases[i].count) {
            fail_msg("\"%s\" found %d", cases[i].text, count_matches(cases[i].text));
        }
    }
    assert_int_equal(notefall("library", "remove", "lib/").status, 0);
    assert_int_equal(count_matches(""), bundled + 2);
    assert_contains(notefall("library", "remove", "lib").err, "never added");
    assert_contains(notefall("library", "add", "lib/package.json").err, "that can be played");
    assert_int_equal(notefall("library", "add", "nowhere").status, 1);
}

TEST(a_scan_notices_what_changed)
{
    write_library();
    notefall("library", "add", "lib");
    write_simfile("lib/Pack B/Drop/d.SM", "Retitled", "1000");
    write_simfile("lib/Pack C/New/n.sm", "Newcomer", "1000");
    write_json("lib/broken.json", "{'title': 'Mended', 'audio': 'a', 'notes': []}");
    assert_int_equal(remove("lib/Pack A/Cafe/2.osu"), 0);
    assert_string_equal(notefall("library", "scan").err, "");
    assert_int_equal(
        count_matches("retitled") + count_matches("newcomer") + count_matches("mended"), 3);
    assert_int_equal(count_matches("drop") + count_matches("wild"), 0);
}

TEST(an_archive_is_unpacked_once_and_opens_like_a_chart)
{
    zip_t *zip = zip_open("set.osz", ZIP_CREATE, NULL);
    const char *maps[] = {osu("Zipped", "Drums", 1), osu("Zipped", "Calm", 3)};
    for (size_t i = 0; i < NF_COUNT(maps); i++) {
        assert_true(zip_file_add(zip, i ? "b.osu" : "a.osu",
                                 zip_source_buffer(zip, maps[i], strlen(maps[i]), 0), 0) >= 0);
    }
    assert_int_equal(zip_close(zip), 0);
    result r = notefall("inspect", "set.osz");
    assert_contains(r.out, "Chart 1: Zipped by Mötley [Calm]");
    assert_false(strstr(r.out, "Drums") || *r.err || exists("home"));
    copy_tree("set.osz", "COPY.ZIP");
    notefall("library", "add", "set.osz");
    notefall("library", "add", "COPY.ZIP");
    assert_int_equal(count_matches("zipped"), 1);
    assert_int_equal(notefall("library", "remove", "set.osz").status, 0);
    assert_int_equal(count_matches("zipped"), 0);
    assert_true(exists("set.osz"));
}

TEST(a_killed_scan_and_a_damaged_index_lose_nothing)
{
    for (int i = 0; i < 400; i++) {
        write_simfile(keep(nf_string_printf("lib/p/%d/s.sm", i)), "Many", "1000");
    }
    process first = start(NF_PROGRAM, "library", "add", "lib");
    await(nf_file_stat("home/index.db-wal").size > 60000 ||
          nf_file_stat("home/index.db").size > 60000);
    kill(first.id, SIGKILL);
    finish_process(first);
    assert_int_equal(notefall("library", "scan").status, 0);
    assert_int_equal(count_matches("many"), 400);

    const size_t size = (size_t)nf_file_stat("home/index.db").size;
    char *bytes = (char *)contents("home/index.db");
    memset(bytes + size / 2, 'x', size / 4);
    write_bytes("home/index.db", bytes, size);
    assert_int_equal(count_matches("many"), 400);
    write_json("home/index.db", "This is no database.");
    assert_int_equal(count_matches("many"), 400);

    write_json("home/library.db", "Nor is this, but it was the player's own.");
    assert_contains(notefall("library", "scan").err, "kept as library.db.damaged");
    assert_true(exists("home/library.db.damaged"));
}

// The titles in the list, without the bundled songs'. A heading is its pack in brackets.
static const char *listing(const nf_catalog *catalog, nf_query query)
{
    nf_browse browse = {0};
    nf_text out = {0};
    nf_text_add(&out, "");
    query.text = "pack";
    nf_browse_run(&browse, catalog, &query);
    NF_EACH (const nf_browse_row, row, browse.rows) {
        const nf_catalog_chart *chart = &catalog->charts.items[row->chart];
        nf_text_printf(&out, row->is_heading ? "[%s] " : "%.4s ",
                       row->is_heading ? chart->pack : chart->title);
    }
    nf_browse_free(&browse);
    return keep(out.items);
}

TEST(the_list_filters_sorts_and_groups)
{
    write_library();
    notefall("library", "add", "lib");
    nf_problems problems = {0};
    nf_preferences *preferences = nf_preferences_open("home", &problems);
    nf_db *index = nf_index_open("home", &problems);
    nf_catalog *catalog = nf_catalog_load(index, LIBRARY_DB, &problems);
    assert_non_null(catalog);
    assert_string_equal(listing(catalog, (nf_query){0}), "100% Both Yoru ");
    assert_string_equal(listing(catalog, (nf_query){.order = NF_BY_ARTIST}), "Both Yoru 100% ");
    assert_string_equal(listing(catalog, (nf_query){.order = NF_BY_LENGTH}), "Both 100% Yoru ");
    assert_string_equal(listing(catalog, (nf_query){.grouping = NF_GROUP_PACK}),
                        "[Pack A] Yoru [Pack B] 100% Both ");
    assert_string_equal(listing(catalog, (nf_query){.keys = 7}), "Yoru ");
    assert_string_equal(listing(catalog, (nf_query){.seconds = {1, 200}}), "100% ");
    assert_string_equal(listing(catalog, (nf_query){.rating = {0.3, 0}}), "100% ");
    nf_preferences_set_favourite(preferences, keep(realpath("lib/Pack B/Both/new.ssc", NULL)),
                                 true);
    nf_catalog_mark_favourites(catalog, preferences);
    assert_string_equal(listing(catalog, (nf_query){.subset = NF_FAVOURITES}), "Both ");
    assert_int_equal(problems.list.count, 0);
    nf_catalog_free(catalog);
    nf_db_close(index);
    nf_preferences_close(preferences, NULL);
}

TEST(a_chart_is_found_as_deep_as_archives_may_put_it)
{
    nf_text path = {0};
    for (int depth = 0; depth <= 129; depth++) {
        nf_text_add(&path, "d/");
    }
    nf_text_add(&path, "c.json");
    write_json(keep(path.items),
               "{'title': 'Buried', 'audio': 'a', 'notes': [{'time': 1, 'lane': 0}]}");
    assert_int_equal(notefall("library", "add", "d").status, 0);
    assert_contains(notefall("library", "search", "buried").out, "Buried");
}

TEST(a_scan_notices_a_changed_pack_ini)
{
    write_simfile("lib/Pack/Song/s.sm", "Synced", "1000");
    notefall("library", "add", "lib");
    static const struct {
        const char *ini;
        int first_us;
    } steps[] = {{"[Group]\nVersion=1\nSyncOffset=ITG", 9000},
                 {"[Group]\nVersion=1\nSyncOffset=NULL", 0}};
    for (size_t i = 0; i < NF_COUNT(steps); i++) {
        write_json("lib/Pack/Pack.ini", steps[i].ini);
        assert_int_equal(notefall("library", "scan").status, 0);
        nf_db *index = nf_index_open("home", NULL);
        sqlite3_stmt *row =
            nf_db_query(index, "SELECT first_us FROM charts WHERE title = 'Synced'", "");
        assert_true(nf_db_next(index, row));
        assert_int_equal(sqlite3_column_int(row, 0), steps[i].first_us);
        assert_false(nf_db_next(index, row));
        nf_db_close(index);
    }
}

TEST(a_song_has_one_row_and_its_charts_are_found_by_name)
{
    static const char dwi[] = "#TITLE:Twin;#BPM:60;#SINGLE:BASIC:1:4;";
    write_json("lib/p/Alone/a.dwi", dwi);
    write_json("lib/p/Both/other name.DWI", dwi);
    write_simfile("lib/p/Both/a.sm", "Twin", "1000");
    write_json("lib/p/Named/a.ssc",
               "#TITLE:Named;#NOTES:dance-single:Zigzag:Edit:::1;"
               "#NOTEDATA:;#STEPSTYPE:dance-single;#DIFFICULTY:Hard;#CHARTNAME:Quagga;#NOTES:1;");
    assert_string_equal(notefall("library", "add", "lib").err, "");
    assert_int_equal(count_matches("twin"), 2);
    assert_int_equal(count_matches("zigzag edit"), 1);
    assert_int_equal(count_matches("quagga hard"), 1);
}

TEST(a_song_that_cannot_be_played_is_listed_once_with_the_reason)
{
    write_simfile("lib/p/New/a.sm", "New", "1000");
    write_json("lib/p/New/a.sma", "");
    write_json("lib/p/New/couple.sm", "#NOTES:dance-couple:::::1;");
    write_json("lib/p/Old/1.ksf", "");
    write_json("lib/p/Old/2.ksf", "");
    write_json("lib/p/Old/package.json", "{'name': 'notes'}");
    write_json("lib/p/Taiko/a.osu", osu("Taiko", "Drums", 1));
    for (int scan = 0; scan < 2; scan++) {
        result r = scan ? notefall("library", "scan") : notefall("library", "add", "lib");
        assert_int_equal(r.status, 0);
        assert_contains(r.err, "Old/1.ksf: warning: Notefall does not read Kick It Up's .ksf");
        assert_contains(r.err, "dance-couple");
        assert_contains(r.err, "osu!taiko");
        assert_contains(r.out, "songs. Songs of other formats or modes skipped: 3.");
    }
    write_simfile("lib/p/Old/a.sm", "Old", "1000");
    assert_null(strstr(notefall("library", "scan").err, "ksf"));
}

TEST(archives_in_a_folder_are_listed_until_their_songs_are_in_the_library)
{
    write_json("lib/torn.osz", "Not a zip.");
    write_zip("lib/one.osz", "a.osu", osu("One", "Calm", 3));
    write_zip("lib/two.OSZ", "a.osu", osu("Two", "Calm", 3)); // The same name and size.
    write_zip("lib/tax.zip", "tax.txt", "No song.");
    result r = notefall("library", "add", "lib");
    assert_contains(r.err, "one.osz: warning: an archive inside a folder is not unpacked; drop");
    assert_contains(r.err, "torn.osz: warning: ");
    assert_contains(r.out, "songs. Archives skipped: 3.\n");
    r = notefall("library", "add", "lib/one.osz");
    assert_true(!strstr(r.err, "one.osz") && strstr(r.err, "two.OSZ"));
    write_json("lib/Two/renamed.osu", osu("Two", "Calm", 3));
    assert_contains(notefall("library", "scan").out, "Archives skipped: 1.");
    assert_contains(notefall("library", "remove", "lib/one.osz").err, "one.osz: warning");
}

TEST(no_archive_of_a_batch_that_cannot_be_recorded_counts_as_added)
{
    char *paths[] = {"one.osz", "nowhere", "two.osz"};
    write_zip(paths[0], "a.osu", osu("One", "Calm", 3));
    write_zip(paths[2], "a.osu", osu("Two", "Calm", 3));
    nf_strings roots = nf_library_db_add(LIBRARY_DB, paths, NF_COUNT(paths), NULL, NULL);
    assert_true(roots.items[0] && !roots.items[1] && roots.items[2]);
    nf_strings_free(&roots);
    assert_int_equal(count_matches("motley"), 2);

    nf_problems problems = {0};
    execute_sql("home/library.db", "PRAGMA user_version = 99");
    execute_sql("home/library-copy.db", "PRAGMA user_version = 99");
    roots = nf_library_db_add(LIBRARY_DB, paths, NF_COUNT(paths), NULL, &problems);
    assert_false(roots.items[0] || roots.items[1] || roots.items[2]);
    nf_strings_free(&roots);
    const char *messages = keep(take_problems(&problems).items);
    assert_contains(messages, "one.osz: error: this was not added");
    assert_contains(messages, "two.osz: error: this was not added");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_folder_is_indexed_in_place_and_search_ignores_case_and_accents),
        sandboxed(a_scan_notices_what_changed),
        sandboxed(an_archive_is_unpacked_once_and_opens_like_a_chart),
        sandboxed(a_killed_scan_and_a_damaged_index_lose_nothing),
        sandboxed(the_list_filters_sorts_and_groups),
        sandboxed(a_chart_is_found_as_deep_as_archives_may_put_it),
        sandboxed(a_scan_notices_a_changed_pack_ini),
        sandboxed(a_song_has_one_row_and_its_charts_are_found_by_name),
        sandboxed(a_song_that_cannot_be_played_is_listed_once_with_the_reason),
        sandboxed(archives_in_a_folder_are_listed_until_their_songs_are_in_the_library),
        sandboxed(no_archive_of_a_batch_that_cannot_be_recorded_counts_as_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
