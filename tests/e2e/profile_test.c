// The profile, through `notefall profile`, and history brought from osu!.
#include "support/osu_files.h"
#include "support/plays.h"

#include "base/md5.h"
#include "judge/builtin_rulesets.h"
#include "os/file.h"
#include "store/history/import_history.h"

#include <cJSON.h>

#define LONG_AGO INT64_C(1700000000)
#define DAY INT64_C(86400)

static const char *profile_json(void)
{
    const result r = notefall("profile", "--json");
    assert_int_equal(r.status, 0);
    return r.out;
}

static double figure(const char *key)
{
    cJSON *root = cJSON_Parse(profile_json());
    const double number = cJSON_GetNumberValue(cJSON_GetObjectItem(root, key));
    cJSON_Delete(root);
    return number;
}

static void store(const char *ruleset, double rate, play_style style)
{
    nf_play_options options = nf_play_options_default();
    assert_true(nf_ruleset_built_in(ruleset, 0, &options.rules));
    options.rate = rate;
    store_bundled_play("undertow.json", 3, options, style, LONG_AGO);
}

TEST(only_a_better_play_raises_the_rating)
{
    assert_near(figure("rating"), 0, 0);
    store("itg", 1, (play_style){.scatter_ms = 110});
    const double first = figure("rating");
    assert_true(first > 0);
    store("osu-od0", 1,
          (play_style){.scatter_ms = 110}); // The same keys, under the widest windows.
    store("standard", 1, (play_style){.scatter_ms = 250});
    assert_near(figure("rating"), first, 0);
    store("standard", 1, (play_style){.scatter_ms = 20});
    const double accurate = figure("rating");
    assert_true(accurate > first);
    store("standard", 1.3, (play_style){.scatter_ms = 20});
    assert_true(figure("rating") > accurate * 1.2);
    assert_near(figure("plays"), 5, 0);
}

TEST(the_weak_finger_is_found_and_the_profile_can_be_rebuilt)
{
    const play_style style = {.scatter_ms = 20, .late_ms = 55, .late_lanes = 1U << 3};
    store_bundled_play("undertow.json", 3, nf_play_options_default(), style, LONG_AGO);
    store_bundled_play("pixel-rapids.json", 3, nf_play_options_default(), style, LONG_AGO + DAY);
    assert_int_equal(notefall("library", "scan").status, 0);
    const char *profile = profile_json();
    assert_contains(profile, "\"fingers\": [\n    {\"name\": \"right middle\"");
    assert_contains(profile, "\"suggestions\": [\n    {\"title\": ");
    assert_contains(profile, "{\"unix_time\": 1700086400, \"rating\": ");
    assert_string_equal(profile_json(), profile);
    write_json("home/profile.db", "damaged");
    assert_string_equal(profile_json(), profile);
}

static void write_replay(const char *path, const char *md5)
{
    nf_text bytes = osr_file((osr_spec){"1000|1|0|0,50|0|0|0,950|1|0|0,50|0|0|0,", .md5 = md5});
    write_bytes(path, bytes.items, bytes.count);
    free(bytes.items);
}

static void write_collection(const char *path, const char *name, const char *md5)
{
    nf_text bytes = {0};
    add_osu_number(&bytes, 20240101, 4);
    add_osu_number(&bytes, 1, 4);
    add_osu_string(&bytes, name);
    add_osu_number(&bytes, 1, 4);
    add_osu_string(&bytes, md5);
    write_bytes(path, bytes.items, bytes.count);
    free(bytes.items);
}

static nf_md5 write_map(void)
{
    static const char map[] = "osu file format v14\n[General]\nAudioFilename: a.mp3\nMode: 3\n"
                              "[Metadata]\nTitle:Old Song\n[Difficulty]\nCircleSize:4\n"
                              "[TimingPoints]\n0,500\n[HitObjects]\n0,0,1000,1,0\n0,0,2000,1,0\n";
    write_json("osu/Songs/1 Old/map.osu", map);
    return nf_md5_of(map, strlen(map));
}

TEST(an_osu_folder_brings_its_songs_plays_and_collections_once)
{
    const nf_md5 md5 = write_map();
    write_replay("osu/Data/r/a.osr", md5.hex);
    write_replay("osu/Replays/the same.osr", md5.hex);
    write_replay("osu/Replays/other map.osr", NULL);
    write_json("osu/Replays/bad.osr", "no replay");
    write_collection("osu/collection.db", "Warm up", md5.hex);

    result r = notefall("library", "add", "osu");
    assert_int_equal(r.status, 0);
    assert_contains(r.out,
                    "Imported 1 play and 1 collection. Imported before: 1. Replays whose charts "
                    "are not in the library: 1.");
    assert_contains(r.out, "Your name in the profile is now Ren.");
    assert_contains(r.err, "bad.osr");
    assert_contains(notefall("library", "add", "osu").out, "Imported before: 2.");
    const char *scores = notefall("scores", "--json").out;
    assert_contains(scores, "\"ruleset\": \"osu-stable\", \"accuracy\": 100");
    assert_contains(scores, "\"imported\": true");
    assert_near(figure("plays"), 1, 0);
    assert_contains(notefall("library", "search", "collection=\"warm up\" plays=1").out,
                    "Old Song");
}

TEST(one_replay_of_someone_else_is_kept_but_not_counted)
{
    write_replay("downloads/a.osr", write_map().hex);
    write_json("downloads/desktop.ini", "");
    assert_contains(notefall("library", "add", "osu/Songs", "downloads").out,
                    "Imported 1 play. To count as yours, set your name in the profile to Ren.");
    assert_contains(notefall("scores", "--json").out, "\"player\": \"Ren\"");
    assert_near(figure("plays"), 0, 0);
    assert_null(strstr(notefall("library", "list").out, "downloads"));
}

TEST(the_folder_of_a_table_is_imported_with_its_levels_in_order)
{
    const nf_md5 md5 = write_map();
    write_json("table/header.json", "{'name': 'T', 'symbol': 's', 'data_url': 'data.json'}");
    write_json("table/data.json",
               keep(nf_string_printf("[{'md5': '%s', 'level': 10}, {'md5': '%s', 'level': 5}]",
                                     md5.hex, md5.hex)));
    const result r = notefall("library", "add", "table");
    assert_contains(r.out, "Imported 2 collections.");
    assert_string_equal(r.err, "");
    nf_preferences *preferences = nf_preferences_open("home", NULL);
    assert_string_equal(nf_preferences_all(preferences, NF_PREF_COLLECTION)->items[0].key, "T s5");
    assert_non_null(nf_preferences_find(preferences, NF_PREF_COLLECTION, "T s10"));
    nf_preferences_close(preferences, NULL);
}

TEST(a_cancelled_import_goes_on_without_counting_twice)
{
    const nf_md5 md5 = write_map();
    write_replay("osu/Replays/a.osr", md5.hex);
    write_collection("osu/collection.db", "Warm up", md5.hex);
    assert_int_equal(notefall("library", "add", "osu/Songs").status, 0);
    nf_imported imported = {0};
    assert_true(
        nf_import_history("home", "osu", &(nf_progress){.cancelled = true}, &imported, NULL));
    assert_true(imported.is_unfinished);
    assert_true(nf_import_history("home", "osu", &(nf_progress){0}, &imported, NULL));
    assert_false(imported.is_unfinished);
    assert_int_equal(imported.plays, 1);
    assert_int_equal(imported.collections.count, 1);
    nf_imported_free(&imported);
}

TEST(stepmanias_courses_folder_is_imported_and_an_edited_copy_is_kept)
{
    write_json("Courses/Dans/first.crs", "#SONG:Undertow:Easy;");
    write_json("Courses/Dans/first.png", "");
    write_json("Courses/Dans/empty.crs", "#COURSE:Empty;");
    const result r = notefall("library", "add", "Courses");
    assert_contains(r.out, "Imported 1 course. Files skipped: 1.");
    assert_contains(r.err, "empty.crs: warning: a course needs at least one #SONG");
    nf_strings names = {0};
    assert_true(nf_folder_list("home/courses", &names, NULL));
    const char *copy = keep(nf_string_printf("home/courses/%s", names.items[0]));
    nf_strings_free(&names);
    write_json(copy, "#SONG:Edited;");
    assert_int_equal(notefall("library", "add", "Courses").status, 0);
    assert_string_equal(contents(copy), "#SONG:Edited;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(only_a_better_play_raises_the_rating),
        sandboxed(the_weak_finger_is_found_and_the_profile_can_be_rebuilt),
        sandboxed(an_osu_folder_brings_its_songs_plays_and_collections_once),
        sandboxed(one_replay_of_someone_else_is_kept_but_not_counted),
        sandboxed(a_cancelled_import_goes_on_without_counting_twice),
        sandboxed(stepmanias_courses_folder_is_imported_and_an_edited_copy_is_kept),
        sandboxed(the_folder_of_a_table_is_imported_with_its_levels_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
