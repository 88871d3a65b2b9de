#include "support/sandbox.h"

#include "files/archive.h"
#include "files/asset_paths.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/thread.h"
#include "os/tree.h"

#include <unistd.h>
#include <zip.h>

typedef struct entry {
    const char *name;
    const char *text; // NULL for the contents of the file `name`.
    enum { STORED, DEFLATED, LINK, ENCRYPTED } kind;
} entry;

static void add_entry(zip_t *zip, entry e)
{
    zip_source_t *source = e.text ? zip_source_buffer(zip, e.text, strlen(e.text), 0)
                                  : zip_source_file(zip, e.name, 0, -1);
    int64_t added = zip_file_add(zip, e.name, source, 0);
    assert_true(added >= 0);
    uint64_t index = (uint64_t)added;
    zip_set_file_compression(zip, index, e.kind == DEFLATED ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    if (e.kind == LINK) {
        zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, 0120777U << 16);
    } else if (e.kind == ENCRYPTED) {
        assert_int_equal(zip_file_set_encryption(zip, index, ZIP_EM_AES_128, "secret"), 0);
    }
}

static const char *make_zip_of(const char *path, const entry *entries)
{
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(zip);
    for (; entries->name; entries++) {
        add_entry(zip, *entries);
    }
    assert_int_equal(zip_close(zip), 0);
    return path;
}
#define make_zip(path, ...) make_zip_of(path, (const entry[]){__VA_ARGS__, {0}})

static nf_text bytes_of(const char *path)
{
    nf_text bytes = {0};
    nf_problems problems = {0};
    assert_true(nf_file_read(path, 64, &bytes, &problems));
    keep(bytes.items);
    return bytes;
}

// Sets a 32-bit field in every record of the archive's directory.
enum { CRC_FIELD = 16, SIZE_FIELD = 24 };
static const char *set_directory_field(const char *path, size_t field, uint32_t value)
{
    nf_text bytes = bytes_of(path);
    for (size_t at = 0; at + field + 4 <= bytes.count; at++) {
        for (size_t i = 0; i < 4 && memcmp(bytes.items + at, "PK\1\2", 4) == 0; i++) {
            bytes.items[at + field + i] = (char)(value >> 8 * i);
        }
    }
    write_bytes(path, bytes.items, bytes.count);
    return path;
}

static size_t count_in(const char *folder)
{
    nf_strings names = {0};
    nf_problems problems = {0};
    assert_true(!exists(folder) || nf_folder_list(folder, &names, &problems));
    size_t count = names.count;
    nf_strings_free(&names);
    return count;
}

static const char *in(const char *folder, const char *name)
{
    return keep(nf_path_join(folder, name));
}

static const char *unpack(const char *archive)
{
    nf_problems problems = {0};
    char *folder = nf_archive_unpack(archive, "home/songs", NULL, &problems);
    assert_string_equal(keep(take_problems(&problems).items), "");
    assert_non_null(folder);
    return keep(folder);
}

static void assert_refused(const char *archive, const char *reason)
{
    nf_problems problems = {0};
    assert_null(nf_archive_unpack(archive, "home/songs", NULL, &problems));
    assert_contains(keep(take_problems(&problems).items), reason);
    assert_int_equal(count_in("home/songs"), 0);
    assert_true(count_in("home") <= 1);
}

TEST(archives_are_known_by_extension)
{
    assert_true(nf_is_archive("a/b.osz") && nf_is_archive("b.QP") && nf_is_archive("b.sm.Zip"));
    assert_true(nf_is_archive("b.olz") && nf_is_archive("b.MCZ") && nf_is_archive("b.smzip"));
    assert_false(nf_is_archive("b.osu") || nf_is_archive("b.zip/c") || nf_is_archive("zip"));
}

TEST(files_land_in_a_folder_named_for_the_archive)
{
    const char *folder =
        unpack(make_zip("My Song.osz", {"a.osu", "chart", DEFLATED}, {"sb/", "", STORED},
                        {"sb\\b.png", "picture", STORED}, {"Re:Wait...ogg", "", STORED},
                        {"__MACOSX/._a.osu", "litter", STORED}));
    assert_int_equal(strlen(folder), strlen("home/songs/My Song [0123456789abcdef]"));
    assert_contains(folder, "home/songs/My Song [");
    assert_string_equal(contents(in(folder, "a.osu")), "chart");
    assert_string_equal(contents(in(folder, "sb/b.png")), "picture");
    assert_int_equal(count_in(folder), 3);
    assert_int_equal(count_in("home/songs"), 1);
    assert_true(exists("My Song.osz"));
}

TEST(an_awkward_name_still_gives_a_visible_folder)
{
    assert_contains(unpack(make_zip("..hack.osz", {"a", "1", STORED})), "songs/hack [");
    unpack(make_zip(keep(nf_string_printf("%0240d.osz", 0)), {"a", "2", STORED}));
}

TEST(the_same_contents_are_unpacked_once)
{
    const char *first = unpack(make_zip("a.osz", {"x", "1", STORED}, {"y", "2", STORED}));
    assert_string_equal(unpack("a.osz"), first);
    assert_string_equal(unpack(make_zip("b.zip", {"y", "2", DEFLATED}, {"x", "1", STORED})), first);
    assert_string_not_equal(unpack(make_zip("a.osz", {"x", "1", STORED}, {"y", "3", STORED})),
                            first);
    assert_int_equal(count_in("home/songs"), 2);
}

TEST(legacy_names_are_converted_before_backslashes_are_read)
{
    // In code page 932 the second byte of ソ is a backslash.
    const char *folder =
        unpack(make_zip("a.zip", {"\x83\x5C\x83\x93\x83\x4F\\\x82\xA0.bms", "1", STORED},
                        {"é.ogg", "2", STORED}, {"\x82\xA2.wav", "3", STORED}));
    assert_string_equal(contents(in(folder, "ソング/あ.bms")), "1");
    assert_string_equal(contents(in(folder, "é.ogg")), "2");
    assert_string_equal(contents(in(folder, "い.wav")), "3");
}

TEST(names_that_lead_outside_are_refused)
{
    const char *names[] = {"../x",
                           "a/../../x",
                           "..\\x",
                           "a/..",
                           "../",
                           "C:\\x",
                           in(getenv("NOTEFALL_HOME"), "x"),
                           keep(nf_string_printf("\\%s/x", getenv("NOTEFALL_HOME") + 1))};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        assert_refused(make_zip("a.zip", {"fine", "1", STORED}, {names[i], "", STORED}),
                       "leads outside");
    }
    assert_refused(make_zip("a.zip", {"../x", "", STORED}), "a.zip: error: the entry \"../x\"");
    assert_refused(make_zip("a.zip", {"up", "..", LINK}), "\"up\" is a link");
    assert_false(exists("home"));
}

TEST(damage_is_named_and_leaves_nothing_behind)
{
    assert_refused("none.zip", "cannot open it");
    assert_refused(make_zip("a.zip", {"x", "1", ENCRYPTED}), "\"x\" is encrypted");
    assert_refused(make_zip("a.zip", {"x/", "", STORED}), "holds no files");
    assert_refused(make_zip("a.zip", {"x", "1", STORED}, {"x/y", "2", STORED}), "cannot create");
    assert_refused(set_directory_field(make_zip("a.zip", {"x", "1", STORED}), CRC_FIELD, 7),
                   "\"x\" is damaged (CRC error)");
    nf_text whole = bytes_of(make_zip("a.zip", {"x", "1", STORED}));
    write_bytes("a.zip", whole.items, whole.count - 30);
    assert_refused("a.zip", "cut short");
}

static void add_little_endian(nf_text *out, size_t value, int size)
{
    for (int i = 0; i < size; i++) {
        nf_text_add_bytes(out, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

// Lists `count` empty files. libzip takes seconds to write so many.
static void make_directory_only_zip(const char *path, size_t count)
{
    enum { NAME_SIZE = 6, NAME_SIZE_FIELD = 28, RECORD_SIZE = 46 };
    const char record[RECORD_SIZE] = {'P', 'K', 1, 2, [NAME_SIZE_FIELD] = NAME_SIZE};
    nf_text zip = {0};
    for (size_t i = 0; i < count; i++) {
        nf_text_add_bytes(&zip, record, sizeof record);
        nf_text_printf(&zip, "%0*zu", NAME_SIZE, i);
    }
    const size_t directory_size = zip.count;
    nf_text_add_bytes(&zip, "PK\5\6\0\0\0\0", 8);
    add_little_endian(&zip, count, 2); // The counts wrap at 16 bits, as Info-ZIP's do.
    add_little_endian(&zip, count, 2);
    add_little_endian(&zip, directory_size, 4);
    add_little_endian(&zip, 0, 6); // The directory's offset, and the comment's length.
    write_bytes(path, zip.items, zip.count);
    free(zip.items);
}

TEST(limits_are_refused_by_name)
{
    make_zip("a.zip", {"x", "1", DEFLATED}, {"y", "2", DEFLATED}, {"z", "3", DEFLATED});
    assert_refused(set_directory_field("a.zip", SIZE_FIELD, 3U << 30), "limit of 8 GiB");

    nf_text deep = {0};
    for (int i = 0; i < 65; i++) {
        nf_text_add(&deep, "d/");
    }
    assert_refused(make_zip("a.zip", {keep(deep.items), "", STORED}), "limit of 64 folders");

    make_directory_only_zip("many.osz", 100000);
    assert_refused(make_zip("pack.zip", {"many.osz", NULL, STORED}), "limit of 100000 entries");
}

TEST(a_file_larger_than_its_stated_size_is_refused)
{
    make_zip("a.zip", {"x", keep(nf_string_printf("%0100000d", 0)), DEFLATED});
    assert_refused(set_directory_field("a.zip", SIZE_FIELD, 10), "\"x\" is damaged");
}

TEST(a_pack_is_opened_one_level_deep)
{
    make_zip("deep.osz", {"d.osu", "0", STORED});
    make_zip("a.osz", {"a.osu", "1", STORED}, {"deep.osz", NULL, STORED});
    make_zip("a.qp", {"a.qua", "2", STORED});
    const char *pack =
        unpack(make_zip("pack.zip", {"a.osz", NULL, STORED}, {"a.qp", NULL, DEFLATED}));
    assert_int_equal(count_in(pack), 2);
    assert_string_equal(contents(in(in(pack, nf_path_name(unpack("a.qp"))), "a.qua")), "2");
    nf_strings songs = {0};
    nf_problems problems = {0};
    assert_true(nf_folder_list(pack, &songs, &problems));
    assert_true(exists(in(in(pack, songs.items[0]), "deep.osz")) ||
                exists(in(in(pack, songs.items[1]), "deep.osz")));
    nf_strings_free(&songs);
}

TEST(a_bad_song_in_a_pack_is_named)
{
    make_zip("bad.osz", {"../x", "", STORED});
    assert_refused(make_zip("pack.zip", {"bad.osz", NULL, STORED}), "pack.zip/bad.osz: error");
}

TEST(an_abandoned_unpack_is_deleted_without_following_links)
{
    write_bytes("home/songs/.notefall-unpacking-1/sub/x", "1", 1);
    write_bytes("home/songs/.mine/x", "1", 1);
    assert_int_equal(symlink("../.mine", "home/songs/.notefall-unpacking-1/link"), 0);
    unpack(make_zip("a.zip", {"x", "1", STORED}));
    assert_int_equal(count_in("home/songs"), 2);
    assert_true(exists("home/songs/.mine/x"));
}

typedef struct attempt {
    const char *archive;
    atomic_bool cancel;
    nf_problems problems;
    char *folder;
} attempt;

static void try_unpacking(void *context)
{
    attempt *a = context;
    a->folder = nf_archive_unpack(a->archive, "home/songs", &a->cancel, &a->problems);
}

TEST(an_unpack_in_progress_is_kept_and_the_wait_can_be_cancelled)
{
    write_bytes("home/songs/.notefall-unpacking-1/x", "1", 1);
    nf_folder_lock lock = nf_folder_lock_acquire("home/songs", NULL);
    attempt a = {.archive = make_zip("a.zip", {"x", "1", STORED})};
    nf_thread *thread = nf_thread_start(try_unpacking, &a);
    nf_sleep(50 * NF_MS);
    a.cancel = true;
    nf_thread_join(thread);
    nf_folder_lock_release(lock);
    assert_null(a.folder);
    assert_contains(keep(take_problems(&a.problems).items), "cancelled");
    assert_true(exists("home/songs/.notefall-unpacking-1/x"));
    assert_int_equal(count_in("home/songs"), 1);
}

TEST(concurrent_unpacks_give_one_folder)
{
    entry big = {"x", keep(nf_string_printf("%04000000d", 0)), DEFLATED};
    attempt a = {.archive = make_zip("a.zip", big)};
    make_zip("b.zip", big);
    nf_thread *thread = nf_thread_start(try_unpacking, &a);
    const char *folder = unpack("b.zip");
    nf_thread_join(thread);
    assert_string_equal(keep(a.folder), folder);
    assert_int_equal(count_in("home/songs"), 1);
}

TEST(random_damage_gives_a_whole_folder_or_an_error)
{
    nf_random random = {1};
    make_zip("a.osz", {"a.osu", "chart chart chart", DEFLATED});
    make_zip("pack.zip", {"a.osz", NULL, STORED}, {"b/c", "sound sound sound", DEFLATED});
    for (int round = 0; round < 300; round++) {
        nf_text bytes = bytes_of("pack.zip");
        bytes.items[nf_random_next(&random) % bytes.count] = (char)nf_random_next(&random);
        write_bytes("damaged.zip", bytes.items, bytes.count);
        attempt a = {.archive = "damaged.zip"};
        try_unpacking(&a);
        assert_int_equal(a.folder == NULL, a.problems.counts[NF_ERROR] > 0);
        assert_int_equal(count_in("home/songs"), a.folder != NULL);
        nf_problems_clear(&a.problems);
        nf_tree_delete("home");
        free(a.folder);
    }
}

TEST(the_root_entry_is_passed_over)
{
    const char *folder = unpack(make_zip("a.osz", {"x", "1", STORED}));
    const char *roots[] = {"/", "\\", "//", "./"};
    for (size_t i = 0; i < NF_COUNT(roots); i++) {
        assert_string_equal(unpack(make_zip("b.osz", {roots[i], "", STORED}, {"x", "1", STORED})),
                            folder);
    }
}

TEST(a_package_holds_songs_of_any_game)
{
    make_zip("a.olz", {"a.osu", "1", STORED});
    make_zip("b.mcz", {"0/b.mc", "2", STORED});
    const char *pack =
        unpack(make_zip("p.smzip", {"a.olz", NULL, STORED}, {"b.mcz", NULL, STORED}));
    assert_string_equal(contents(in(in(pack, nf_path_name(unpack("a.olz"))), "a.osu")), "1");
    assert_string_equal(contents(in(in(pack, nf_path_name(unpack("b.mcz"))), "0/b.mc")), "2");
}

static const char *map_naming(const char *audio)
{
    return keep(nf_string_printf("osu file format v14\n[General]\nAudioFilename: %s\nMode: 3\n"
                                 "[Difficulty]\nCircleSize: 4\n[TimingPoints]\n0,500\n"
                                 "[HitObjects]\n64,0,1000,1,0\n",
                                 audio));
}

// libzip marks every name that is valid UTF-8 as such. Windows does not.
static const char *unmarked(const char *path)
{
    nf_text bytes = bytes_of(path);
    for (size_t at = 0; at + 10 <= bytes.count; at++) {
        if (memcmp(bytes.items + at, "PK\1\2", 4) == 0) {
            bytes.items[at + 9] = 0;
        }
    }
    write_bytes(path, bytes.items, bytes.count);
    return path;
}

TEST(names_are_read_in_the_code_page_that_agrees_with_the_chart)
{
    static const char *const cases[][2] = {
        {"Caf\x82.ogg", "Café.ogg"},               // CP437
        {"S\xC6o \x9Dl.ogg", "São Øl.ogg"},        // CP850
        {"\x8F\xA5\xE1\xAD\xEF.ogg", "Песня.ogg"}, // CP866
        {"\xE0\xAE\xAA.ogg", "рок.ogg"},           // CP866, and valid UTF-8.
        {"\xD2\xF4\xC0\xD6.ogg", "音乐.ogg"},      // GBK
        {"\xD5\x5C.ogg", "誠.ogg"},                // GBK, with a backslash in it.
        {"Caf\xE9.ogg", "Café.ogg"},               // CP1252
        {"\x8B\xC8.ogg", "曲.ogg"},                // CP932
        {"Café.ogg", "Café.ogg"}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const char *folder = unpack(unmarked(make_zip(
            "a.osz", {"a.osu", map_naming(cases[i][1]), DEFLATED}, {cases[i][0], "1", STORED})));
        assert_string_equal(contents(in(folder, cases[i][1])), "1");
        assert_int_equal(count_in(folder), 2);
    }
}

TEST(a_name_is_checked_as_it_is_finally_read)
{
    // In code page 932, which the others suggest, 0x83 hides the backslash after it.
    assert_refused(make_zip("a.osz", {"a.osu", map_naming("Café.ogg"), STORED},
                            {"Caf\x82.ogg", "1", STORED},
                            {"\x82\xA0\x82\xA2\x82\xA4\x83\\..\\..\\x", "2", STORED}),
                   "leads outside");
}

TEST(adding_again_corrects_names_that_were_guessed)
{
    const char *folder = unpack(
        make_zip("a.osz", {"a.osu", map_naming("Café.ogg"), STORED}, {"Caf\x82.ogg", "1", STORED}));
    assert_string_equal(folder, "home/songs/a [f7083f095853100d]"); // As 1.0.0 names it.
    assert_true(nf_file_rename(in(folder, "Café.ogg"), in(folder, "Caf‚.ogg"), NULL));
    assert_string_equal(unpack("a.osz"), folder);
    assert_string_equal(contents(in(folder, "Café.ogg")), "1");
    assert_int_equal(count_in(folder), 2);
}

TEST(a_large_library_still_unpacks_the_same_contents_once)
{
    const char *first = unpack(make_zip("a.osz", {"x", "1", STORED}));
    for (int i = 0; i < 100; i++) {
        assert_true(nf_folder_create(keep(nf_string_printf("home/songs/%d [%d]", i, i)), NULL));
    }
    const char *second = unpack(make_zip("b.osz", {"x", "2", STORED}));
    assert_true(exists("home/songs/.notefall-index"));
    const char *third = unpack(make_zip("c.osz", {"x", "3", STORED}));
    assert_string_equal(unpack(make_zip("other.osz", {"x", "1", STORED})), first);
    assert_string_equal(unpack(make_zip("other.osz", {"x", "2", STORED})), second);
    assert_string_equal(unpack(make_zip("other.osz", {"x", "3", STORED})), third);

    nf_sleep(20 * NF_MS); // A folder's time moves in steps.
    const char *renamed = keep(nf_string_printf("home/songs/Mine %s", strrchr(first, '[')));
    assert_true(nf_file_rename(first, renamed, NULL));
    nf_tree_delete(second);
    write_bytes("home/songs/.notefall-unpacking-1/x", "1", 1);
    assert_string_equal(unpack("a.osz"), renamed);
    assert_string_equal(contents(in(unpack("b.osz"), "x")), "2");
    assert_false(exists("home/songs/.notefall-unpacking-1"));
}

// Each entry holds its own name.
TEST(a_chart_finds_sounds_whose_names_windows_forbids_or_confuses)
{
    static const char *const names[] = {
        "CON",      "aux.wav",  "a:b.wav",  "dot.",    "space ",  "x./y.wav",   "what?.ogg",
        "kick.wav", "KICK.wav", "Kick.wav", "d/s.wav", "D/s.wav", "D/only.wav", "NUL/n.wav"};
    entry entries[NF_COUNT(names) + 1] = {0};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        entries[i] = (entry){names[i], names[i], STORED};
    }
    const char *folder = unpack(make_zip_of("set.osz", entries));
    nf_asset_paths *assets = nf_asset_paths_create(in(folder, "c.bms"));
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        const char *path = keep(nf_asset_paths_find(assets, names[i], NF_MEDIA_AUDIO));
        assert_non_null(path);
        assert_string_equal(contents(path), names[i]);
    }
    nf_asset_paths_destroy(assets);
    assert_int_equal(count_in(folder), NF_COUNT(names) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(archives_are_known_by_extension),
        sandboxed(files_land_in_a_folder_named_for_the_archive),
        sandboxed(an_awkward_name_still_gives_a_visible_folder),
        sandboxed(the_same_contents_are_unpacked_once),
        sandboxed(legacy_names_are_converted_before_backslashes_are_read),
        sandboxed(names_that_lead_outside_are_refused),
        sandboxed(damage_is_named_and_leaves_nothing_behind),
        sandboxed(limits_are_refused_by_name),
        sandboxed(a_file_larger_than_its_stated_size_is_refused),
        sandboxed(a_pack_is_opened_one_level_deep),
        sandboxed(a_bad_song_in_a_pack_is_named),
        sandboxed(an_abandoned_unpack_is_deleted_without_following_links),
        sandboxed(an_unpack_in_progress_is_kept_and_the_wait_can_be_cancelled),
        sandboxed(concurrent_unpacks_give_one_folder),
        sandboxed(random_damage_gives_a_whole_folder_or_an_error),
        sandboxed(the_root_entry_is_passed_over),
        sandboxed(a_package_holds_songs_of_any_game),
        sandboxed(names_are_read_in_the_code_page_that_agrees_with_the_chart),
        sandboxed(a_name_is_checked_as_it_is_finally_read),
        sandboxed(adding_again_corrects_names_that_were_guessed),
        sandboxed(a_large_library_still_unpacks_the_same_contents_once),
        sandboxed(a_chart_finds_sounds_whose_names_windows_forbids_or_confuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
