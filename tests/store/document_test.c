#include "support/random_edits.h"
#include "support/sandbox.h"

#include "files/song_file.h"
#include "os/clock.h"
#include "os/path.h"
#include "store/editor/document.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static nf_document *open_document(const char *path)
{
    nf_problems problems = {0};
    nf_document *document = nf_document_open("home", path, &problems);
    assert_non_null(document);
    nf_problems_clear(&problems);
    return document;
}

static void retitle(nf_document *document, const char *title, nf_problems *problems)
{
    assert_null(nf_document_edit(
        document, &(nf_edit){NF_EDIT_TEXT, .field = NF_TITLE, .text = title}, problems));
}

static const char *title_of(const nf_edit_buffer *buffer)
{
    return nf_chart_text(&buffer->song.items[0], NF_TITLE);
}

// Returns the name of the copy that was kept, or "".
static const char *save(nf_document *document)
{
    char *kept;
    assert_true(nf_document_save(document, &kept, NULL));
    return kept ? keep(kept) : "";
}

#define PLAIN(title) "{'title': '" title "', 'audio': 'a.wav', 'notes': []}"

TEST(what_was_typed_is_kept_before_the_first_rewrite_and_unknown_keys_stay)
{
    write_json("c.json", "{'audio': 'a.wav', 'mood': 'blue', // Why.\n 'bpm': 60, 'notes': "
                         "[{'beat': 0, 'rows': ['x...']}]}");
    const char *typed = contents("c.json");
    nf_document *document = open_document("c.json");
    assert_true(document->loses_style);
    retitle(document, "New", NULL);
    assert_string_equal(save(document), "c.json.original");
    assert_string_equal(contents("c.json.original"), typed);
    assert_contains(contents("c.json"), "\"mood\": \"blue\"");
    assert_string_equal(save(document), "");
    nf_document_close(document, false);
    assert_string_equal(run("sh", "-c", "cat home/editor/*/*").out,
                        typed); // A backup, and no journal.
}

TEST(an_older_journal_is_recovered_and_is_not_added_to)
{
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Mine", NULL);
    const char *path = keep(nf_string_copy(document->autosave.journal_path));
    nf_document_close(document, false);
    char *journal = nf_string_copy(contents(path));
    assert_memory_equal(journal, "{\"format\": 3,", 13);
    *strchr(journal, '3') = '2';
    assert_true(nf_file_write(path, journal, strlen(journal), NULL));
    free(journal);

    document = open_document("c.json");
    nf_document_resolve_recovery(document, true);
    assert_string_equal(title_of(&document->buffer), "Mine");
    assert_null(nf_document_edit(document, &(nf_edit){NF_EDIT_HP, .value = 7}, NULL));
    nf_document_close(document, false);
    assert_memory_equal(contents(path), "{\"format\": 3,", 13);
    document = open_document("c.json");
    assert_string_equal(title_of(&document->offer.buffer), "Mine");
    assert_near(document->offer.buffer.song.items[0].osu_hp, 7, 0);
    nf_document_close(document, false);
}

TEST(a_change_outside_clobbers_neither_side)
{
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Mine", NULL);
    write_json("c.json", PLAIN("Their first"));
    await(nf_document_poll(document, nf_wall_us()));
    assert_string_equal(save(document), "c.json.outside");
    assert_contains(contents("c.json.outside"), "Their first");
    assert_contains(contents("c.json"), "Mine");

    char *kept;
    retitle(document, "Mine again", NULL);
    write_json("c.json", PLAIN("Their second"));
    assert_true(nf_document_reload(document, &kept, NULL));
    assert_contains(contents(keep(kept)), "Mine again");
    assert_string_equal(title_of(&document->buffer), "Their second");
    nf_document_close(document, false);
}

TEST(an_import_is_saved_beside_the_original_and_over_nothing)
{
    const char *steps = "#TITLE:T;#MUSIC:a.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;";
    write_json("pack/t.sm", steps);
    write_json("pack/t.json", "someone else");
    nf_document *document = open_document("pack/t.sm");
    retitle(document, "Edited", NULL);
    save(document);
    retitle(document, "Later", NULL);
    nf_document_close(document, false);
    assert_string_equal(contents("pack/t.sm"), steps);
    assert_string_equal(contents("pack/t.json"), "someone else");
    document = open_document("pack/t.sm");
    nf_document_resolve_recovery(document, true);
    assert_string_equal(save(document), "");
    assert_contains(notefall("inspect", "pack/t 2.json").out, "Later");
    nf_document_close(document, false);
}

TEST(work_comes_back_when_its_file_is_gone_and_is_set_aside_when_declined)
{
    nf_problems problems = {0};
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Unsaved", NULL);
    assert_null(nf_document_open("home", "c.json", &problems));
    assert_contains(keep(take_problems(&problems).items), "open in another copy");
    nf_document_close(document, false);
    remove("c.json");
    document = open_document("c.json");
    assert_string_equal(title_of(&document->buffer), "Unsaved");
    nf_document_close(document, false);
    write_json("c.json", PLAIN("Old"));
    document = open_document("c.json");
    nf_document_resolve_recovery(document, false);
    assert_string_equal(title_of(&document->buffer), "Old");
    nf_document_close(document, false);
    assert_contains(run("sh", "-c", "cat home/editor/*/journal.discarded").out, "Unsaved");
}

TEST(a_full_disk_is_reported_and_the_journal_catches_up_afterwards)
{
    nf_problems problems = {0};
    char *kept;
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "One", &problems);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){document->autosave.written + 9, usual.rlim_max});
    retitle(document, "Two", &problems);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){9, usual.rlim_max});
    const bool saved = nf_document_save(document, &kept, &problems);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(contents("c.json"), "Old");
    const char *messages = keep(take_problems(&problems).items);
    assert_contains(messages, "edits are not being journalled");
    assert_contains(messages, "c.json: error: not saved: ");
    retitle(document, "Three", &problems);
    nf_document_close(document, false);
    document = open_document("c.json");
    assert_int_equal(document->offer.unsaved_edits, 3);
    assert_string_equal(title_of(&document->offer.buffer), "Three");
    nf_document_close(document, false);
}

// Permissions mean nothing to root.
static void drop_root(void)
{
    enum { NOBODY = 65534 };
    assert_int_equal(
        run("sh", "-c", "mkdir -p home && chmod a+rwx . home && chmod -R a=rX pack").status, 0);
    assert_true(geteuid() != 0 || seteuid(NOBODY) == 0);
}

static void unlock_pack(void)
{
    assert_true(seteuid(getuid()) == 0 && chmod("pack", 0755) == 0);
}

static void assert_finds_its_music(const char *chart_path, const char *title, const char *music)
{
    nf_song song;
    assert_true(nf_song_read(chart_path, (nf_read_options){0}, &song, NULL) == NF_READ_OK);
    assert_string_equal(nf_chart_text(song.items, NF_TITLE), title);
    assert_true(nf_path_is_same(
        keep(nf_path_join(keep(nf_path_folder(chart_path)), nf_chart_text(song.items, NF_AUDIO))),
        music));
    nf_song_free(&song);
}

TEST(a_chart_in_a_read_only_folder_is_saved_among_the_players_songs)
{
    nf_problems problems = {0};
    char *kept;
    write_json("pack/c.json", PLAIN("Old"));
    write_json("pack/a.wav", "");
    const char *original = contents("pack/c.json");
    drop_root();
    nf_document *document = open_document("pack/c.json");
    retitle(document, "New", &problems);
    const bool saved = nf_document_save(document, &kept, &problems);
    nf_document_close(document, false);
    unlock_pack();
    assert_true(saved && !kept && problems.list.count == 0);
    assert_string_equal(contents("pack/c.json"), original);
    assert_string_equal(run("ls", "-A", "pack").out, "a.wav\nc.json\n");
    assert_finds_its_music("home/songs/c/c.json", "New", "pack/a.wav");
}

// Run as a program of its own, since what is installed goes by where the program is.
static int retitle_and_save(const char *path)
{
    nf_document *document = open_document(path);
    retitle(document, "New", NULL);
    save(document);
    nf_document_close(document, false);
    return 0;
}

TEST(an_installed_chart_is_left_for_upgrades_to_replace)
{
    const char *chart = "prefix/share/games/notefall/charts/c.json";
    write_json(chart, PLAIN("Old"));
    write_json("prefix/share/games/notefall/charts/a.wav", "");
    assert_true(nf_folder_create("prefix/bin", NULL));
    assert_int_equal(run("cp", keep(nf_path_resolve("/proc/self/exe")), "prefix/bin/edit").status,
                     0);
    assert_int_equal(run("prefix/bin/edit", chart).status, 0);
    assert_contains(contents(chart), "Old");
    assert_finds_its_music("home/songs/c/c.json", "New",
                           "prefix/share/games/notefall/charts/a.wav");
}

TEST(a_folder_that_is_locked_while_editing_is_reported_and_loses_nothing)
{
    nf_problems problems = {0};
    char *kept;
    write_json("pack/c.json", PLAIN("Old"));
    nf_document *document = open_document("pack/c.json");
    retitle(document, "New", NULL);
    drop_root();
    const bool saved = nf_document_save(document, &kept, &problems);
    unlock_pack();
    assert_false(saved || nf_document_is_saved(document));
    assert_contains(keep(take_problems(&problems).items), "cannot write it: Permission denied");
    assert_contains(contents("pack/c.json"), "Old");
    save(document);
    assert_contains(contents("pack/c.json"), "New");
    nf_document_close(document, false);
}

// The work names its music from where it was to be saved, so that is where it must go.
TEST(work_begun_in_a_read_only_folder_keeps_its_music_once_that_is_unlocked)
{
    write_json("pack/c.json", PLAIN("Old"));
    write_json("pack/a.wav", "");
    drop_root();
    nf_document *document = open_document("pack/c.json");
    retitle(document, "New", NULL);
    nf_document_close(document, false);
    unlock_pack();
    document = open_document("pack/c.json");
    nf_document_resolve_recovery(document, true);
    save(document);
    assert_finds_its_music(document->path, "New", "pack/a.wav");
    nf_document_close(document, false);
}

TEST(work_comes_back_to_a_folder_whose_name_is_not_utf8)
{
    static const char *const paths[][2] = {{"caf\xE9/t.sm", "caf\xE9/t.json"},
                                           {"caf\xE9/c.json", "caf\xE9/c.json"}};
    write_json(paths[0][0], "#MUSIC:a.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;");
    write_json(paths[1][0], PLAIN("Old"));
    for (size_t i = 0; i < NF_COUNT(paths); i++) {
        nf_document *document = open_document(paths[i][0]);
        retitle(document, "New", NULL);
        nf_document_close(document, false);
        document = open_document(paths[i][0]);
        nf_document_resolve_recovery(document, true);
        save(document);
        nf_document_close(document, false);
        assert_contains(contents(paths[i][1]), "New");
    }
}

static void retitle_on_a_full_disk(nf_document *document, const char *title, bool then_close)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    retitle(document, title, NULL);
    const bool is_kept =
        then_close ? nf_document_close(document, false) : nf_document_ensure_on_disk(document);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_kept);
}

TEST(closing_writes_what_a_full_disk_held_up_or_says_that_it_cannot)
{
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle_on_a_full_disk(document, "Kept", false);
    assert_true(nf_document_close(document, false));
    document = open_document("c.json");
    nf_document_resolve_recovery(document, true);
    assert_string_equal(title_of(&document->buffer), "Kept");
    retitle_on_a_full_disk(document, "Lost", true);
}

TEST(a_save_does_not_make_again_a_folder_that_was_renamed)
{
    static const char *const paths[] = {"song/c.json", "song/t.sm"};
    write_json(paths[0], PLAIN("Old"));
    write_json(paths[1], "#MUSIC:a.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;");
    for (size_t i = 0; i < NF_COUNT(paths); i++) {
        nf_problems problems = {0};
        char *kept;
        nf_document *document = open_document(paths[i]);
        retitle(document, "New", NULL);
        assert_int_equal(rename("song", "renamed"), 0);
        assert_false(nf_document_save(document, &kept, &problems) || exists("song"));
        assert_contains(keep(take_problems(&problems).items), "its folder has been moved");
        assert_int_equal(rename("renamed", "song"), 0);
        save(document);
        nf_document_close(document, false);
    }
}

// What a kill would leave: the journal, replayed, must be the song.
static void assert_journal_has(const nf_document *document)
{
    nf_recovery recovery = {0};
    nf_autosave_recover(&document->autosave, &recovery, NULL);
    assert_int_equal(recovery.saved_version == nf_edit_buffer_version(&recovery.buffer),
                     nf_document_is_saved(document));
    assert_string_equal(title_of(&recovery.buffer), title_of(&document->buffer));
    nf_recovery_free(&recovery);
}

TEST(a_long_journal_starts_again_and_still_follows_undo_and_redo_past_its_start)
{
    enum { EDITS = 12 };
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    for (int i = 0; i < EDITS; i++) {
        document->journal_limit = 400;
        retitle(document, nf_format_decimal(i, 0).text, NULL);
        assert_true(nf_file_stat(document->autosave.journal_path).size < 500);
        assert_journal_has(document);
        if (i == EDITS / 2) {
            save(document);
        }
    }
    for (int i = 0; i < 2 * EDITS; i++) {
        const nf_edit edit = {.kind = i < EDITS ? NF_EDIT_UNDO : NF_EDIT_REDO};
        assert_null(nf_document_edit(document, &edit, NULL));
        assert_journal_has(document);
    }
    nf_document_close(document, false);
}

typedef struct disk {
    atomic_bool is_stuck, is_waited_for;
    atomic_long synced_bytes; // Of the last file that was synced.
} disk;

static disk *the_disk(void)
{
    static disk only;
    return &only;
}

// Stands in for the C library's.
int fsync(int fd)
{
    struct stat status = {0};
    fstat(fd, &status);
    for (int tries = 0; the_disk()->is_stuck && tries < 10000; tries++) {
        the_disk()->is_waited_for = true;
        nf_sleep(NF_MS);
    }
    the_disk()->is_waited_for = false;
    the_disk()->synced_bytes = status.st_size;
    return (int)syscall(SYS_fsync, fd);
}

TEST(edits_are_synced_but_do_not_wait_for_it)
{
    needs_posix();
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Starts the journal", NULL);
    the_disk()->is_stuck = true;
    retitle(document, "One", NULL);
    await(the_disk()->is_waited_for);
    retitle(document, "Two", NULL);
    assert_true(the_disk()->is_waited_for); // Still, though both edits are done.
    assert_contains(contents(document->autosave.journal_path), "Two");
    the_disk()->is_stuck = false;
    await(the_disk()->synced_bytes == (long)document->autosave.written);
    nf_document_close(document, false);
}

static bool offers_work(const char *folder, const char *name)
{
    nf_document *document = open_document(keep(nf_path_join(folder, name)));
    const bool offers = document->offer.path != NULL;
    nf_document_close(document, false);
    return offers;
}

TEST(work_is_offered_where_its_folder_has_gone_but_not_to_a_copy)
{
    static const char *const names[] = {"c.json", "t.sm"};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        write_json("song/c.json", PLAIN("Old"));
        write_json("song/t.sm", "#MUSIC:a.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;");
        write_json("other/c.json", PLAIN("Other"));
        write_json("other/t.sm", "#MUSIC:b.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;");
        copy_tree("song", "moved");
        nf_document *document = open_document(keep(nf_path_join("song", names[i])));
        retitle(document, "New", NULL);
        nf_document_close(document, false);
        assert_false(offers_work("moved", names[i]));
        nf_tree_delete("song");
        assert_false(offers_work("other", names[i]));
        assert_true(offers_work("moved", names[i]));
        document = open_document(keep(nf_path_join("moved", names[i])));
        nf_document_resolve_recovery(document, true);
        assert_string_equal(save(document), "");
        nf_document_close(document, false);
        assert_contains(contents(i ? "moved/t.json" : "moved/c.json"), "New");
        nf_tree_delete("moved");
    }
}

TEST(a_renamed_folder_is_followed_and_an_older_copy_is_not_taken_for_it)
{
    write_json("pack/song/c.json", PLAIN("Old"));
    copy_tree("pack/song", "pack/copy");
    nf_document *document = open_document("pack/song/c.json");
    retitle(document, "New", NULL);
    assert_int_equal(rename("pack/song", "away"), 0);
    nf_document_check_disk(document);
    assert_true(document->folder_is_gone);
    assert_int_equal(rename("away", "pack/renamed"), 0);
    nf_document_check_disk(document);
    assert_false(document->folder_is_gone);
    assert_journal_has(document);
    save(document);
    nf_document_close(document, false);
    assert_contains(contents("pack/renamed/c.json"), "New");
    assert_false(offers_work("pack/copy", "c.json"));
}

TEST(the_oldest_steps_are_dropped_and_the_journal_follows_what_is_left)
{
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    for (int i = 0; i < 12; i++) {
        document->journal_limit = i == 9 ? 0 : SIZE_MAX; // It starts again among the steps kept.
        retitle(document, nf_format_decimal(i, 0).text, NULL);
        document->undo_limit = 5 * document->buffer.last_step->bytes;
        assert_journal_has(document);
    }
    for (int i = 0; i < 10; i++) {
        const nf_edit edit = {.kind = i < 5 ? NF_EDIT_UNDO : NF_EDIT_REDO};
        assert_null(nf_document_edit(document, &edit, NULL));
        assert_journal_has(document);
        assert_false(nf_document_is_saved(document));
        if (i == 4) {
            assert_string_equal(title_of(&document->buffer), "6");
            assert_non_null(nf_document_edit(document, &edit, NULL));
        }
    }
    nf_document_close(document, false);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        return retitle_and_save(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        sandboxed(what_was_typed_is_kept_before_the_first_rewrite_and_unknown_keys_stay),
        sandboxed(a_change_outside_clobbers_neither_side),
        sandboxed(an_import_is_saved_beside_the_original_and_over_nothing),
        sandboxed(work_comes_back_when_its_file_is_gone_and_is_set_aside_when_declined),
        sandboxed(a_full_disk_is_reported_and_the_journal_catches_up_afterwards),
        sandboxed(a_chart_in_a_read_only_folder_is_saved_among_the_players_songs),
        sandboxed(a_folder_that_is_locked_while_editing_is_reported_and_loses_nothing),
        sandboxed(work_begun_in_a_read_only_folder_keeps_its_music_once_that_is_unlocked),
        sandboxed(work_comes_back_to_a_folder_whose_name_is_not_utf8),
        sandboxed(edits_are_synced_but_do_not_wait_for_it),
        sandboxed(an_installed_chart_is_left_for_upgrades_to_replace),
        sandboxed(closing_writes_what_a_full_disk_held_up_or_says_that_it_cannot),
        sandboxed(a_save_does_not_make_again_a_folder_that_was_renamed),
        sandboxed(a_long_journal_starts_again_and_still_follows_undo_and_redo_past_its_start),
        sandboxed(work_is_offered_where_its_folder_has_gone_but_not_to_a_copy),
        sandboxed(a_renamed_folder_is_followed_and_an_older_copy_is_not_taken_for_it),
        sandboxed(the_oldest_steps_are_dropped_and_the_journal_follows_what_is_left),
        sandboxed(an_older_journal_is_recovered_and_is_not_added_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
