// The folder 1/ holds one of each file that a player keeps, in the first version of its format.
// Every later release must open them: never write them again, but add a folder for a new version.
#include "support/player_data.h"
#include "support/sandbox.h"

#include "files/ruleset_file.h"
#include "files/song_file.h"
#include "formats/journal/journal.h"
#include "os/file.h"
#include "skin/skin.h"
#include "store/library/library_db.h"
#include "store/library/song_keys.h"
#include "store/scores/scores.h"
#include "store/settings/settings_file.h"

#define SONG "/media/Pack/Song/chart.json"

// On a copy, because opening a database writes beside it.
static int enter_old_home(void **state)
{
    const char *old_home = NF_PROJECT "/tests/stored/1";
    if (enter_sandbox(state) != 0) {
        return -1;
    }
    copy_tree(old_home, "home");
    return 0;
}

static void assert_no_problems(nf_problems *problems)
{
    assert_string_equal(keep(take_problems(problems).items), "");
}

static nf_song old_song(void)
{
    nf_problems problems = {0};
    nf_song song = {0};
    assert_true(nf_song_read("home/chart.json", (nf_read_options){0}, &song, &problems) ==
                NF_READ_OK);
    assert_no_problems(&problems);
    return song;
}

TEST(the_chart)
{
    static const struct {
        int start_ms, end_ms, lane, type;
    } notes[] = {{250, 250, 0, NF_TAP},
                 {500, 1000, 1, NF_HOLD},
                 {2250, 2500, 2, NF_ROLL},
                 {3000, 3000, 3, NF_MINE},
                 {4000, 4000, 0, NF_LIFT}};
    nf_song song = old_song();
    assert_string_equal(nf_chart_text(song.items, NF_TITLE), "Sample 夜");
    assert_int_equal(song.items->notes.count, NF_COUNT(notes));
    for (size_t i = 0; i < NF_COUNT(notes); i++) {
        const nf_note *note = &song.items->notes.items[i];
        assert_int_equal(note->start.us, notes[i].start_ms * NF_MS);
        assert_int_equal(note->end.us, notes[i].end_ms * NF_MS);
        assert_int_equal(note->lane, notes[i].lane);
        assert_int_equal(note->type, notes[i].type);
    }
    nf_song_free(&song);
}

TEST(the_settings)
{
    nf_problems problems = {0};
    nf_settings settings;
    nf_settings_load("home", &settings, &problems);
    assert_no_problems(&problems);
    assert_near(settings.values[NF_SET_SPEED], 2.5, 0);
    assert_near(settings.values[NF_SET_AUDIO_OFFSET], -12, 0);
    assert_near(settings.values[NF_SET_UPSCROLL], 1, 0);
    assert_string_equal(settings.skin, "sample");
    assert_string_equal(settings.ruleset, "tight");
    assert_string_equal(settings.keys[nf_key_layout_for(4, 0)].names[0][0].text, "A");
    assert_string_equal(settings.keys[nf_key_layout_for(4, 0)].names[1][2].text,
                        "Pad 3F2A Button 4");
}

TEST(the_score_is_found_by_its_chart_and_replays_alike)
{
    nf_problems problems = {0};
    nf_song song = old_song();
    const nf_chart_id origin = nf_chart_id_of(song.items);
    const nf_saved_plays plays = stored_plays(&problems);
    assert_true(plays.count == 1 && plays.items->chart_hash == origin.hash);
    assert_int_equal(plays.items->unix_time, 1700000000);
    assert_string_equal(plays.items->ruleset, "tight");
    nf_play_options options;
    nf_inputs inputs = {0};
    assert_true(nf_scores_load_replay(SCORES_DB, plays.items->id, origin.first_us, &options,
                                      &inputs, &problems));
    assert_true(inputs.count == 4 && inputs.items[2].time_us == 530 * NF_MS);
    nf_play play = nf_play_replay(song.items, &options, &inputs);
    assert_near(nf_play_accuracy(&play), plays.items->accuracy, 0);
    assert_no_problems(&problems);
    nf_play_free(&play);
    free(inputs.items);
    nf_song_free(&song);
}

TEST(the_library)
{
    nf_problems problems = {0};
    nf_roots roots = {0};
    nf_preferences *preferences = nf_preferences_open("home", &problems);
    assert_true(nf_library_db_roots(LIBRARY_DB, &roots, &problems) && roots.count == 2);
    assert_string_equal(roots.items[1].path, "/media");
    const nf_preference_list *favourites = nf_preferences_all(preferences, NF_PREF_FAVOURITE);
    assert_true(favourites->count == 1);
    assert_string_equal(favourites->items[0].key, keep(nf_song_key(SONG, "Sample 夜")));
    assert_near(nf_preferences_offset_ms(preferences, keep(nf_pack_key(SONG))), -9, 0);
    assert_string_equal(nf_preferences_value(preferences, "song"), SONG);
    nf_preferences_close(preferences, &problems);
    assert_no_problems(&problems);
    nf_roots_free(&roots);
}

TEST(the_replay_needs_no_ruleset_file_and_gives_the_same_report)
{
    assert_int_equal(remove("home/rulesets/tight.json"), 0);
    const result r = notefall("judge", "home/chart.json", "--inputs", "home/replay.json", "--json");
    assert_string_equal(r.err, "");
    assert_string_equal(without_lamp(r.out), contents("home/replay.json"));
}

TEST(the_ruleset)
{
    nf_problems problems = {0};
    nf_ruleset rules;
    assert_true(nf_ruleset_load("tight", -1, &rules, &problems));
    assert_no_problems(&problems);
    assert_int_equal(rules.grade_count, 3);
    assert_string_equal(rules.grades[1].name, "near");
    assert_int_equal(rules.grades[1].window_us, 60 * NF_MS);
    assert_true(rules.grades[2].value.breaks_combo);
}

TEST(the_skin)
{
    nf_problems problems = {0};
    nf_skin *skin = nf_skin_load("sample", NULL, &problems);
    assert_no_problems(&problems);
    assert_string_equal(nf_skin_spec_of(skin)->name, "Sample");
    assert_near(nf_skin_part(skin, NF_PART_TAP, 4, 0)->width, 0.5, 0);
    assert_int_equal(nf_skin_variant_for(skin, 4)->lane_colors[1], 0x4FD6FF);
    assert_true(nf_skin_variant_for(skin, 7)->colors_by_snap &&
                !nf_skin_variant_for(skin, 4)->colors_by_snap);
    nf_skin_destroy(skin);
}

// It has a new artist, a save, a new roll, and a change to seven lanes that was undone.
TEST(the_journal)
{
    nf_problems problems = {0};
    nf_text bytes = {0};
    nf_recovery work = {0};
    assert_true(nf_file_read("home/journal", 1, &bytes, &problems) &&
                nf_journal_replay("journal", &bytes, &work, &problems));
    assert_no_problems(&problems);
    const nf_chart *chart = work.buffer.song.items;
    assert_string_equal(work.path, SONG);
    assert_int_equal(work.unsaved_edits, 3);
    assert_string_equal(nf_chart_text(chart, NF_ARTIST), "Someone");
    assert_int_equal(chart->keys, 4);
    assert_int_equal(NF_LAST(chart->notes).type, NF_ROLL);
    assert_int_equal(NF_LAST(chart->notes).end.us, 6 * NF_SECOND);
    nf_recovery_free(&work);
    free(bytes.items);
}

#define in_old_home(test) cmocka_unit_test_setup_teardown(test, enter_old_home, leave_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_old_home(the_chart),
        in_old_home(the_settings),
        in_old_home(the_score_is_found_by_its_chart_and_replays_alike),
        in_old_home(the_library),
        in_old_home(the_replay_needs_no_ruleset_file_and_gives_the_same_report),
        in_old_home(the_ruleset),
        in_old_home(the_skin),
        in_old_home(the_journal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
