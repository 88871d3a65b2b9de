// Each way of changing the player's data, with every write, sync and rename failing in turn, and
// with the power cut before each. The outcome must be the old state or the new, and the new
// whenever the change said that it was done.
#include "support/player_data.h"
#include "support/simulated_disk.h"

#include "os/file.h"
#include "os/tree.h"
#include "store/backups.h"
#include "store/editor/document.h"
#include "store/settings/settings_file.h"

#include <errno.h>

typedef struct scenario {
    void (*prepare)(void);
    bool (*change)(void); // Returns whether it says that it is done.
    double (*state)(void);
    double old_state, new_state;
} scenario;

static bool is_free_of_errors(nf_problems *problems)
{
    const bool ok = problems->counts[NF_ERROR] == 0;
    nf_problems_clear(problems);
    return ok;
}

static void assert_outcome(const scenario *s, bool is_done, const char *fault, size_t number)
{
    const double state = s->state();
    if (state != s->new_state && (is_done || state != s->old_state)) {
        fail_msg("%s %zu left %g%s", fault, number, state, is_done ? ", though it was done" : "");
    }
}

static void try_cuts(const scenario *s, disk_images *cuts, bool is_done)
{
    for (size_t i = 0; i < cuts->count; i++) {
        disk_image_restore(&cuts->items[i]);
        assert_outcome(s, is_done, "power cut", i);
        disk_image_free(&cuts->items[i]);
    }
    free(cuts->items);
}

static void try_every_fault(const scenario *s)
{
    s->prepare();
    disk_image before = disk_image_take();
    assert_near(s->state(), s->old_state, 0);

    disk_images cuts;
    disk_images final_cuts;
    disk_image_restore(&before);
    disk_start_recording();
    const bool is_done = s->change();
    const int calls = disk_stop(&cuts, &final_cuts);
    assert_true(is_done && calls >= 4 && cuts.count >= 3);
    print_message("%d calls, %zu power cuts\n", calls, cuts.count + final_cuts.count);
    try_cuts(s, &cuts, false);
    try_cuts(s, &final_cuts, true);

    for (int i = 0; i < 2 * calls; i++) {
        const bool for_good = i % 2;
        disk_image_restore(&before);
        disk_start_failing(i / 2, for_good ? ENOSPC : EIO, for_good);
        const bool says_done = s->change();
        disk_stop(NULL, NULL);
        assert_outcome(s, says_done, for_good ? "failing from call" : "failing call",
                       (size_t)i / 2);
    }
    disk_image_free(&before);
}

// ---- Scores

static void save_two_plays(void)
{
    assert_true(store_numbered_play(1, NULL) && store_numbered_play(2, NULL));
}

static void save_two_plays_in_version_1(void)
{
    save_two_plays();
    downgrade_home();
}

static void save_two_plays_with_no_spare_in_version_1(void)
{
    save_two_plays_in_version_1();
    nf_tree_delete("home/scores-copy.db");
}

static void save_two_plays_and_damage_the_file(void)
{
    save_two_plays();
    execute_sql("home/scores.db", "UPDATE plays SET accuracy = 100");
    execute_sql("home/scores.db", "PRAGMA user_version = 0");
}

static bool save_third_play(void)
{
    return store_numbered_play(3, NULL);
}

// The spare must have caught up as well, so the count is taken again without the main file.
static double count_plays(void)
{
    nf_problems problems = {0};
    const int count = verify_numbered_plays(&problems);
    nf_tree_delete("home/scores.db");
    assert_int_equal(stored_plays(&problems).count, count);
    assert_true(is_free_of_errors(&problems));
    return count;
}

TEST(saving_a_score)
{
    try_every_fault(&(scenario){save_two_plays, save_third_play, count_plays, 2, 3});
}

TEST(migrating_the_scores_and_saving_one)
{
    try_every_fault(&(scenario){save_two_plays_in_version_1, save_third_play, count_plays, 2, 3});
}

TEST(migrating_scores_that_have_no_spare)
{
    try_every_fault(
        &(scenario){save_two_plays_with_no_spare_in_version_1, save_third_play, count_plays, 2, 3});
}

TEST(repairing_the_scores_and_saving_one)
{
    try_every_fault(
        &(scenario){save_two_plays_and_damage_the_file, save_third_play, count_plays, 2, 3});
}

// ---- The library

static void save_first_offset(void)
{
    store_offset("song", 1, NULL);
}

static bool save_second_offset(void)
{
    nf_problems problems = {0};
    store_offset("song", 2, &problems);
    return is_free_of_errors(&problems);
}

static double read_offset(void)
{
    nf_problems problems = {0};
    const double ms = stored_offset("song", &problems);
    nf_tree_delete("home/library.db");
    assert_near(stored_offset("song", &problems), ms, 0);
    assert_true(is_free_of_errors(&problems));
    return ms;
}

TEST(backing_up_the_library_and_changing_an_offset)
{
    try_every_fault(&(scenario){save_first_offset, save_second_offset, read_offset, 1, 2});
}

static void save_both_offsets(void)
{
    save_first_offset();
    assert_true(save_second_offset());
}

static bool restore_first_offset(void)
{
    return nf_player_db_restore(LIBRARY_DB, keep(nf_backup_path_today("home", "library.db")),
                                &(int64_t){0}, NULL);
}

TEST(restoring_a_backup)
{
    try_every_fault(&(scenario){save_both_offsets, restore_first_offset, read_offset, 2, 1});
}

// ---- Settings

static void write_settings(void)
{
    write_json("home/settings.json", "{'scroll_speed': 1}");
}

static bool change_speed(void)
{
    nf_problems problems = {0};
    nf_settings settings;
    nf_settings_file *file = nf_settings_file_open("home", &settings, &problems);
    nf_settings_set(&settings, NF_SET_SPEED, 2);
    nf_settings_file_save(file, &settings);
    nf_settings_file_close(file, &problems);
    return is_free_of_errors(&problems);
}

static double read_speed(void)
{
    nf_problems problems = {0};
    nf_settings settings;
    nf_settings_load("home", &settings, &problems);
    assert_int_equal(problems.list.count, 0);
    return settings.values[NF_SET_SPEED];
}

TEST(changing_a_setting)
{
    try_every_fault(&(scenario){write_settings, change_speed, read_speed, 1, 2});
}

// ---- The editor

static void set_offset(nf_document *document, double seconds)
{
    assert_null(nf_document_edit(document, &(nf_edit){NF_EDIT_OFFSET, .value = seconds}, NULL));
}

static nf_document *open_and_recover(void)
{
    nf_document *document = nf_document_open("home", "c.json", NULL);
    assert_non_null(document);
    if (document->offer.path) {
        nf_document_resolve_recovery(document, true);
    }
    return document;
}

static void write_chart(void)
{
    write_json("c.json", "{'audio': 'a.wav', 'offset': 1, 'notes': []}");
}

static void leave_an_edit_in_the_journal(void)
{
    write_json("c.json", "{'audio': 'a.wav', 'notes': []}");
    nf_document *document = open_and_recover();
    set_offset(document, 1);
    assert_true(nf_document_close(document, false));
}

static bool edit_and_close(void)
{
    nf_document *document = open_and_recover();
    set_offset(document, 2);
    return nf_document_close(document, false);
}

static bool edit_and_save(void)
{
    char *kept;
    nf_document *document = open_and_recover();
    set_offset(document, 2);
    const bool is_saved = nf_document_save(document, &kept, NULL);
    free(kept);
    return nf_document_close(document, false) || is_saved;
}

static double read_chart_offset(void)
{
    nf_document *document = open_and_recover();
    const double seconds = (double)document->buffer.song.items[0].offset_us / NF_SECOND;
    nf_document_close(document, false);
    return seconds;
}

TEST(starting_a_journal)
{
    try_every_fault(&(scenario){write_chart, edit_and_close, read_chart_offset, 1, 2});
}

TEST(adding_to_a_journal_and_saving_the_chart)
{
    try_every_fault(
        &(scenario){leave_an_edit_in_the_journal, edit_and_save, read_chart_offset, 1, 2});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(saving_a_score),
        sandboxed(migrating_the_scores_and_saving_one),
        sandboxed(migrating_scores_that_have_no_spare),
        sandboxed(repairing_the_scores_and_saving_one),
        sandboxed(backing_up_the_library_and_changing_an_offset),
        sandboxed(restoring_a_backup),
        sandboxed(changing_a_setting),
        sandboxed(starting_a_journal),
        sandboxed(adding_to_a_journal_and_saving_the_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
