// Reloading a chart that is saved during play, and dropping files on the window.
#include "support/game.h"
#include "support/sound.h"

#include "os/file.h"
#include "os/tree.h"
#include "screens/play_flow.h"
#include "screens/select/select.h"
#include "screens/select/select_screen.h"

#include <SDL.h>

static void write_chart(const char *last_note)
{
    write_json("c.json",
               keep(nf_string_printf("{'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0},\n%s]}",
                                     last_note)));
}

TEST(a_chart_saved_during_play_is_reloaded_unless_it_has_errors)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 10, 1, 1});
    write_chart("{'time': 300, 'lane': 0}");
    nf_app *app = open_game();
    const nf_play_request request = {.path = "c.json",
                                     .options = nf_play_options_default(),
                                     .autoplay = true,
                                     .report_path = "r.json"};
    nf_app_begin(app, nf_loading_screen(app, &request, NULL));
    run_to_screen(app, "play");
    const nf_music_stream *music = nf_mixer_stream(app->sound.mixer);
    write_chart("{'time': 2, 'lane': 7}");
    run_until(app, picture_has(app, NF_RED, (nf_rect){200, 10, 40, 40})); // The banner.
    write_chart("{'time': 300, 'lane': 1}, {'time': 0.5, 'lane': 2}");
    run_until(app, strstr(app->toasts.items[0].text, "Reloaded"));
    assert_false(picture_has(app, NF_RED, (nf_rect){200, 10, 40, 40}));
    assert_ptr_equal(nf_mixer_stream(app->sound.mixer), music);
    write_chart("{'time': 300, 'lane': 1, 'lenght': 2}");
    run_until(app, picture_has(app, NF_GOLD, (nf_rect){200, 10, 40, 40}));
    assert_contains(words_on_screen(app), "lenght");
    write_chart("{'time': 1.25, 'lane': 3}");
    run_until(app, app->quitting);
    assert_true(nf_app_close(app));
    assert_contains(contents("r.json"), "{\"time\": 1.25, \"lane\": 3, \"grade\": \"perfect\"");
}

TEST(a_chart_saved_after_it_has_been_watched_to_the_end_plays_again)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 10, 1, 1});
    write_chart("{'time': 1, 'lane': 1}");
    nf_app *app = open_on_a_play((nf_play_request){
        .path = "c.json", .options = nf_play_options_default(), .autoplay = true});
    run_to_screen(app, "results");
    write_chart("{'time': 2, 'lane': 17}");
    run_until(app, picture_has(app, NF_RED, (nf_rect){200, 10, 40, 40}));
    assert_string_equal(screen_name(app), "results");
    write_chart("{'time': 300, 'lane': 1}");
    run_to_screen(app, "play");
    assert_contains(words_on_screen(app), "5:00");
    assert_true(nf_app_close(app));
}

TEST(dropped_music_becomes_a_song_to_edit_and_play)
{
    assert_true(nf_folder_create("in", NULL));
    write_clicks((click_track){"in/tune.wav", WAV_16, 44100, 1, 20, 0.3, 0.4});
    assert_true(nf_file_rename("in/tune.wav", "in/My: Tune.wav", NULL));
    nf_app *app = open_game();
    nf_preferences_set_value(nf_app_library(app)->preferences, "chart", "0 6 3"); // Of six keys.
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    drop_file("in/My: Tune.wav");
    run_until(app, strstr(app->toasts.items[0].text, "with 4 charts"));
    type_keys(app, "e");
    run_to_screen(app, "editor");
    nf_tree_delete("in");
    type_keys(app, "Escape Return");
    run_to_screen(app, "play");
    assert_true(nf_app_close(app));
    const char *chart = "home/songs/My_ Tune/My_ Tune.json";
    assert_contains(contents(chart), "\"bpm\": 150");
    assert_contains(contents(chart), "\"keys\": 6");
    assert_int_equal(notefall("check", chart).status, 0);
}

TEST(dropping_a_song_in_single_chart_mode_shows_a_warning)
{
    nf_app *app = open_on_a_play((nf_play_request){.path = NF_PROJECT "/charts/example.json",
                                                   .options = nf_play_options_default()});
    drop_file("pack.osz");
    run_until(app, strstr(app->toasts.items[0].text, "pack.osz: to add songs"));
    assert_true(nf_app_close(app));
}

static void write_map(const char *title, const char *version, int x)
{
    const char *text = keep(nf_string_printf(
        "osu file format v14\n[General]\nAudioFilename: a.wav\nMode: "
        "3\n[Metadata]\nTitle:%s\nVersion:%s\n"
        "[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500\n[HitObjects]\n%d,192,1000,1,0\n",
        title, version, x));
    write_bytes(keep(nf_string_printf("set/%s [%s].osu", title, version)), text, strlen(text));
}

TEST(an_edited_set_of_maps_takes_the_place_of_the_original)
{
    write_map("Qwerty", "Easy", 64);
    write_map("Qwerty", "Hard", 192);
    write_map("Zxcvb", "Another song", 320);
    write_clicks((click_track){"set/a.wav", WAV_16, 8000, 1, 10, 1, 1});
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"set"}, 1));
    const nf_select *select = screen_state(app);
    run_until(app, select->row >= 0 && strcmp(nf_select_chart(select)->title, "Qwerty") == 0);
    const size_t songs = select->library->catalog->songs.count;
    nf_preferences_set_favourite(select->library->preferences, select->song_key, true);
    type_keys(app, "Right ctrl+e");
    run_to_screen(app, "editor");
    type_keys(app, "k ctrl+s Escape");
    run_to_screen(app, "select");
    run_until(app, strstr(nf_select_chart(select)->path, "Qwerty.json"));
    const nf_catalog *catalog = select->library->catalog;
    const nf_catalog_song *song = &catalog->songs.items[nf_select_chart(select)->song];
    assert_int_equal(catalog->songs.count, songs);
    assert_int_equal(song->count, 2);
    assert_true(song->is_favourite);
    assert_string_equal(nf_select_chart(select)->difficulty, "Hard");
    assert_int_equal(nf_select_chart(select)->summary.notes, 2);
    assert_true(nf_app_close(app));
    nf_tree_delete("set/Qwerty.json");
    notefall("library", "scan");
    assert_contains(notefall("library", "search", "qwerty", "--json").out, "[Hard].osu");
}

TEST(a_preview_starts_again_after_its_length)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 60, 1, 1});
    write_json("c.json", "{'title': 'Qwerty', 'audio': 'a.wav', 'preview': 20, 'preview_length': "
                         "4, 'notes': [{'time': 1, 'lane': 0}]}");
    nf_app *app = open_game();
    nf_app_begin(app, nf_select_screen(app, (char *[]){"c.json"}, 1));
    const nf_select *select = screen_state(app);
    const nf_mixer *mixer = app->sound.mixer;
    run_until(app, select->preview.loaded && nf_mixer_stream(mixer) &&
                       strstr(select->preview.path, "c.json"));
    int64_t latest_us = 0;
    for (int frame = 0; frame < 6 * TEST_FPS; frame++) {
        nf_app_frame(app);
        latest_us = nf_mixer_stream(mixer)
                        ? NF_MAX(latest_us, nf_mixer_song_time(mixer, nf_app_now(app)))
                        : latest_us;
    }
    assert_near(nf_seconds(latest_us), 23, 0.2); // The last second is its fade.
    assert_near(nf_seconds(nf_mixer_song_time(mixer, nf_app_now(app))), 22, 0.5);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_chart_saved_during_play_is_reloaded_unless_it_has_errors),
        sandboxed(dropped_music_becomes_a_song_to_edit_and_play),
        sandboxed(dropping_a_song_in_single_chart_mode_shows_a_warning),
        sandboxed(a_chart_saved_after_it_has_been_watched_to_the_end_plays_again),
        sandboxed(an_edited_set_of_maps_takes_the_place_of_the_original),
        sandboxed(a_preview_starts_again_after_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
