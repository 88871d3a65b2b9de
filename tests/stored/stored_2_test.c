// The folder 2/ holds one of each file whose format release 1.1.0 added or changed. Every later
// release must open them: never write them again.
#include "support/online.h"
#include "support/player_data.h"

#include "client/outbox.h"
#include "files/skin_arrangement.h"
#include "files/song_file.h"
#include "formats/journal/journal.h"
#include "judge/builtin_rulesets.h"
#include "os/file.h"
#include "store/library/collections.h"
#include "store/settings/settings_file.h"

static int enter_old_home(void **state)
{
    if (enter_sandbox(state) != 0) {
        return -1;
    }
    copy_tree(NF_PROJECT "/tests/stored/2", "home");
    return 0;
}

static void assert_no_problems(nf_problems *problems)
{
    assert_string_equal(keep(take_problems(problems).items), "");
}

static nf_song_file opened(const char *path)
{
    nf_problems problems = {0};
    nf_song_file file;
    assert_true(nf_song_file_open(path, (nf_read_options){0}, &file, &problems));
    assert_no_problems(&problems);
    return file;
}

TEST(the_chart_and_its_package)
{
    static const char *const paths[] = {"home/chart.json", "home/song.nfz"};
    for (size_t i = 0; i < NF_COUNT(paths); i++) {
        nf_song_file file = opened(paths[i]);
        const nf_chart *chart = file.song.items;
        assert_string_equal(nf_chart_text(chart, NF_TAGS), "one two");
        assert_string_equal(nf_chart_text(chart, NF_REPLACES), i == 0 ? "old.osu" : "");
        assert_int_equal(chart->preview_length_us, 9 * NF_SECOND);
        assert_near(chart->osu_hp, 7.5, 0);
        assert_int_equal(chart->kiai.items[0].until.us, 1750 * NF_MS);
        assert_int_equal(chart->bookmarks.items[0].us, 1250 * NF_MS);
        assert_true(chart->notes.count == 4 && chart->notes.items[2].type == NF_MINE);
        nf_song_file_close(&file);
    }
}

TEST(the_settings_and_the_arrangement)
{
    nf_problems problems = {0};
    nf_settings settings;
    nf_settings_load("home", &settings, &problems);
    assert_near(settings.values[NF_SET_S_RANDOM], 1, 0);
    assert_int_equal(nf_bindings_count(&settings.shortcuts, NF_ACTION_PLAY_RESTART), 0);
    assert_int_equal(nf_bindings_count_changed(&settings.shortcuts), 2);
    const nf_arrangement arrangement = nf_arrangement_load("bars", &problems);
    assert_true(nf_adjustment_equal(arrangement.pieces[NF_HUD_COMBO],
                                    (nf_adjustment){12, -40, 50, NF_AS_IN_SKIN}));
    assert_int_equal(arrangement.pieces[NF_HUD_DANCER].visibility, NF_HIDDEN);
    assert_no_problems(&problems);
}

// The spares are not stored, so each database is also made whole again, with a warning.
TEST(the_score_and_the_library)
{
    const nf_saved_plays plays = stored_plays(NULL);
    assert_true(plays.count == 1 && plays.items->lamp == NF_LAMP_CLEAR);
    nf_stored_play stored = {0};
    assert_true(nf_scores_load_play(SCORES_DB, plays.items->id, &stored));
    nf_play play = nf_play_replay(stored.song.items, &stored.options, &stored.inputs);
    assert_near(nf_play_accuracy(&play), 10, 1e-9);
    nf_play_free(&play);
    nf_stored_play_free(&stored);

    nf_preferences *preferences = nf_preferences_open("home", NULL);
    const nf_preference *collection =
        nf_preferences_find(preferences, NF_PREF_COLLECTION, "Warm-up 夜");
    assert_non_null(collection);
    assert_true(
        nf_collection_has(collection, &(nf_catalog_chart){.hash = plays.items->chart_hash}));
    assert_string_equal(nf_preferences_player(preferences), "Ren");
    nf_preferences_close(preferences, NULL);
}

// It sets the HP, a bookmark and a ramp, and doubles the tempo.
TEST(the_journal)
{
    nf_problems problems = {0};
    nf_text bytes = {0};
    nf_recovery work = {0};
    assert_true(nf_file_read("home/journal", 1, &bytes, &problems) &&
                nf_journal_replay("journal", &bytes, &work, &problems));
    assert_no_problems(&problems);
    const nf_chart *chart = work.buffer.song.items;
    assert_int_equal(work.unsaved_edits, 4);
    assert_near(chart->osu_hp, 6, 0);
    assert_int_equal(chart->bookmarks.count, 2);
    assert_near(NF_LAST(chart->groups.items[0].scroll).speed, 2, 0);
    assert_near(chart->timing.bpms.items[0].value, 240, 0);
    assert_int_equal(NF_LAST(chart->notes).start.us, 2250 * NF_MS);
    nf_recovery_free(&work);
    free(bytes.items);
}

static const char *outbox_of(const nf_account *account)
{
    const char *owner = keep(nf_string_printf("%s %s", account->url, account->name));
    return keep(nf_string_printf("home/outbox/%.16s", nf_sha256_of(owner).hex));
}

TEST(the_account_its_outbox_and_its_server)
{
    nf_problems problems = {0};
    nf_account account;
    assert_true(nf_current_account("home", &account, &problems));
    copy_tree("home/server", "server");
    nf_server *server = start_server(0, true);
    const char *old_outbox = outbox_of(&account); // Of the port that the server had then.
    assert_true(nf_parse_server_address(nf_server_address(server).text, account.url, &problems));
    assert_true(nf_file_rename(old_outbox, outbox_of(&account), &problems));
    assert_int_equal(nf_outbox_send("home", &account, NULL, &problems).last.score.id, 2);

    nf_song_file file = opened("home/chart.json");
    nf_play_options options = nf_play_options_default();
    assert_true(nf_ruleset_built_in("itg", -1, &options.rules));
    nf_connection *connection = nf_connection_open(&account);
    nf_board *board = NF_NEW(nf_board);
    nf_play_message replay = {0};
    nf_fetch_board(connection, &(nf_board_request){nf_board_key_of(file.song.items, &options), 0},
                   board, NULL, &problems);
    assert_string_equal(board->own.player, "Ren");
    assert_near(board->own.accuracy, 10, 1e-9);
    nf_fetch_replay(connection, board->own.id, &replay, NULL, &problems);
    assert_no_problems(&problems);
    assert_string_equal(replay.inputs, "10000+0 40000-0 480000+1 480000-1");
    nf_play_message_free(&replay);
    free(board);
    nf_connection_close(connection);
    nf_song_file_close(&file);
    nf_server_stop(server);
}

#define in_old_home(test) cmocka_unit_test_setup_teardown(test, enter_old_home, leave_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_old_home(the_chart_and_its_package),
        in_old_home(the_settings_and_the_arrangement),
        in_old_home(the_score_and_the_library),
        in_old_home(the_journal),
        in_old_home(the_account_its_outbox_and_its_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
