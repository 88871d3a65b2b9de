// The editor screen: notes, fields, the clipboard, external saves, export and crash recovery.
#include "support/editor.h"
#include "support/random_edits.h"
#include "support/sound.h"

#include "os/path.h"

#include <SDL.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void point_to(nf_editor *editor, float lane, double beat)
{
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    point_at(editor->app, lanes.area.x + (lane + 0.5F) * lanes.lane_width,
             (float)nf_editor_y(editor, &lanes, nf_us(beat / 2)));
}

static void drag(nf_editor *editor, float from_lane, double from_beat, float lane, double beat)
{
    point_to(editor, from_lane, from_beat);
    press_button(editor->app, SDL_BUTTON_LEFT, true);
    point_to(editor, lane, beat);
    press_button(editor->app, SDL_BUTTON_LEFT, false);
}

TEST(keys_place_and_delete_every_type_and_it_is_saved)
{
    nf_editor *editor = edit("");
    nf_app *app = editor->app;
    type_keys(app, "d 2 f Up Up t j Left y Up k r PageUp d w");
    post_key(SDL_SCANCODE_3, SDLK_3, 0, true);
    type_keys(app, "Up Up Up");
    post_key(SDL_SCANCODE_3, SDLK_3, 0, false);
    type_keys(app, "b");
    type_text(app, "240");
    type_keys(app, "Return ctrl+s");
    assert_notes(editor, "0@0 2@0.5m 3@0.666667l 0@4+1r 2@4+1");
    assert_contains(contents("c.json"), "{\"beat\": 5, \"bpm\": 240}");
    type_keys(app, "ctrl+z ctrl+z ctrl+z ctrl+y Escape Escape");
    assert_notes(editor, "0@0 2@0.5m 3@0.666667l 0@4+1r");
    assert_string_equal(editor->dialog.title, "Save your work?");
    type_keys(app, "ctrl+s");
    assert_true(nf_app_close(app));
    assert_null(strstr(contents("c.json"), "240"));
    assert_int_equal(notefall("check", "c.json").status, 0);
}

TEST(the_mouse_places_resizes_box_selects_and_deletes_notes)
{
    nf_editor *editor = edit(
        "{'beat': 0, 'lane': 0}, {'beat': 3, 'lane': 0}, {'beat': 2, 'lane': 3, 'type': 'mine'}");
    drag(editor, 1, 1.05, 1, 1.05);
    drag(editor, 2, 1, 2, 2);
    drag(editor, 2, 2, 2, 1.5); // Drags the hold's tail.
    assert_notes(editor, "0@0 1@1 2@1+0.5 3@2m 0@3");
    drag(editor, 0, 1, 0, 3.6);
    assert_notes(editor, "0@0 0@1+1.75 1@1 2@1+0.5 3@2m 0@3");
    type_keys(editor->app, "ctrl+z");
    drag(editor, 0, 0, -3, 3.5); // One motion, off the lanes and past a note.
    assert_notes(editor, "1@1 2@1+0.5 3@2m 0@2.75 0@3");
    type_keys(editor->app, "q");
    drag(editor, 0.3F, 0.5, 2.8F, 1.87); // It touches only the mine's bounding box.
    assert_int_equal(editor->selection.count, 2);
    type_keys(editor->app, "ctrl+m ctrl+Up");
    point_to(editor, 3.2F, 2.15);
    press_button(editor->app, SDL_BUTTON_RIGHT, true);
    assert_notes(editor, "1@1.25+0.5 2@1.25 3@2m 0@2.75 0@3");
    point_to(editor, 3, 2.15);
    press_button(editor->app, SDL_BUTTON_RIGHT, true);
    assert_notes(editor, "1@1.25+0.5 2@1.25 0@2.75 0@3");
    assert_true(nf_app_close(editor->app));
}

TEST(notes_are_copied_and_pasted_as_json_text)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}, {'beat': 0.3, 'lane': 1}");
    type_keys(editor->app, "ctrl+a ctrl+r ctrl+c PageUp ctrl+v");
    assert_contains(nf_window_clipboard(editor->app->window), "{\"beat\": 0, \"lane\": 0},");
    SDL_SetClipboardText("{\"beat\": 9, \"step\": 0.25, \"rows\": [\"[...\", \"]..x\"]},");
    type_keys(editor->app, "ctrl+v");
    assert_notes(editor, "0@0 1@0.25 0@4+0.25 1@4.25 3@4.25");
    assert_true(nf_app_close(editor->app));
}

TEST(keys_during_playback_snap_to_the_grid_and_a_test_play_returns)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 3}, {'beat': 18, 'lane': 0}");
    nf_app *app = editor->app;
    type_keys(app, "Space");
    run_until(app, editor->cursor.us > NF_SECOND / 2);
    const double before =
        nf_seconds(nf_song_clock_time_at(&editor->playback.clock, nf_app_now(app))) * 2;
    type_keys(app, "f");
    const double after =
        nf_seconds(nf_song_clock_time_at(&editor->playback.clock, nf_app_now(app))) * 2;
    const double beat = nf_editor_chart(editor)->notes.items[1].start.beat;
    assert_true(beat > before - 0.2 && beat < after + 0.2 && beat * 4 == round(beat * 4));
    type_keys(app, "Space End F5");
    run_to_screen(app, "play");
    assert_true(nf_mixer_song_time(app->sound.mixer, nf_app_now(app)) > 6 * NF_SECOND);
    type_keys(app, "Escape");
    assert_ptr_equal(screen_state(app), editor);
    assert_near(editor->cursor.beat, 18, 0);
    assert_true(nf_app_close(app));
    assert_string_equal(notefall("scores").out, "");
}

TEST(clicking_a_warning_moves_the_cursor_to_it)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}, {'beat': 9, 'lane': 2}, {'beat': 9.05, "
                             "'lane': 2}, {'beat': 30, 'lane': 0}");
    const nf_rect panel = nf_editor_lay_out(editor).panel;
    assert_int_equal(editor->warnings.count, 2);
    click_at(editor->app, panel.x + panel.w - 60, panel.y + 20);
    click_at(editor->app, panel.x + 100,
             nf_editor_warnings_view(panel).y + NF_WARNING_ROW_HEIGHT * 1.5F);
    assert_near(editor->cursor.beat, 30, 0);
    assert_true(nf_app_close(editor->app));
}

TEST(an_external_save_is_reloaded_unless_it_has_errors_or_edits_are_unsaved)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}");
    nf_app *app = editor->app;
    write_chart("\n{'beat': 0, 'lane': 9}");
    run_until(app, strstr(editor->error_banner.text, "c.json, line 2: lane 9"));
    assert_notes(editor, "0@0");
    write_chart("{'beat': 1, 'lane': 1}");
    run_until(app, !*editor->error_banner.text);
    type_keys(app, "k");
    assert_notes(editor, "3@0 1@1");
    write_chart("{'beat': 2.5, 'lane': 2}");
    run_until(app, editor->dialog.title);
    type_keys(app, "ctrl+t");
    assert_notes(editor, "2@2.5");
    assert_contains(contents("c.json.mine"), "\"lane\": 3");
    write_chart("oops");
    run_until(app, *editor->error_banner.text);
    write_chart("{'beat': 2.5, 'lane': 2}");
    run_until(app, !*editor->error_banner.text);
    remove("c.json");
    run_until(app, !nf_document_is_saved(editor->document));
    assert_true(nf_app_close(app));
}

TEST(no_lane_key_answers_a_question_that_loses_work)
{
    nf_editor *editor = edit("");
    nf_app *app = editor->app;
    nf_settings *settings = &app->settings.current;
    type_keys(app, "d Escape d s");
    assert_non_null(editor->dialog.title);
    settings->shortcuts.combos[NF_ACTION_DIALOG_DISCARD][1] = 'l'; // A lane from six keys up.
    strcpy(settings->keys[3].names[1][0].text, "Return");
    type_keys(app, "l Down Return");
    assert_non_null(editor->dialog.title);
    assert_on_screen(editor, "That key plays a lane");
    type_keys(app, "ctrl+d");
    assert_false(nf_app_has_screens(app) && !app->quitting);
    assert_true(nf_app_close(app));
    assert_null(strstr(contents("c.json"), "lane"));
}

TEST(a_reloads_warnings_are_listed_in_the_window)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}");
    write_chart("\n{'beat': 1, 'lane': 1, 'lenght': 2}");
    run_until(editor->app, editor->file_warnings.list.count > 0);
    assert_on_screen(editor, "The file, line 2");
    assert_on_screen(editor, "lenght");
    assert_true(nf_app_close(editor->app));
}

TEST(fields_take_what_people_type)
{
    nf_editor *editor = edit("");
    enter(editor, "ctrl+g", "00:04:500");
    assert_near(editor->cursor.beat, 9, 0);
    enter(editor, "ctrl+g", "bar 3");
    assert_near(editor->cursor.beat, 8, 0);
    enter(editor, "p", "1/2 beat");
    enter(editor, "b", "150%");
    enter(editor, "b Down Down", "7/8");
    enter(editor, "u", "１，５ｘ");
    enter(editor, "o", "250");
    assert_on_screen(editor, "250ms");
    type_text(editor->app, "250ms");
    type_keys(editor->app, "Return ctrl+b Home ctrl+PageUp ctrl+p ctrl+s");
    assert_near(editor->cursor.beat, 8, 0);
    const char *saved = contents("c.json");
    assert_contains(saved, "{\"beat\": 8, \"seconds\": 0.25}");
    assert_contains(saved, "{\"beat\": 8, \"bpm\": 180}");
    assert_contains(saved, "{\"beat\": 8, \"beats\": 3.5}");
    assert_contains(saved, "{\"beat\": 8, \"speed\": 1.5}");
    assert_contains(saved, "\"offset\": 0.25");
    assert_contains(saved, "\"preview\": 4.25");
    assert_contains(saved, "\"bookmarks\"");
    assert_true(nf_app_close(editor->app));
}

TEST(typing_goes_on_after_a_pictures_path)
{
    write_chart("");
    nf_folder_create("song", NULL);
    assert_int_equal(rename("c.json", "song/c.json") + rename("a.wav", "song/a.wav"), 0);
    nf_editor *editor = open_editor_on("song/c.json");
    nf_app *app = editor->app;
    assert_int_equal(SDL_SaveBMP(the_picture(), "my art.bmp"), 0);
    assert_int_equal(SDL_SaveBMP(the_picture(), "wide.bmp"), 0);
    setenv("HOME", keep(nf_path_resolve(".")), 1);
    type_keys(app, "Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab");
    type_text(app, "'~/my art.bmp'");
    type_keys(app, "Tab");
    run_until(app, !editor->task.job);
    assert_int_equal(editor->property, NF_PROPERTY_BANNER);
    type_text(app, "~/wide.bmp");
    type_keys(app, "ctrl+s");
    run_until(app, !editor->task.job);
    assert_contains(contents("song/c.json"), "\"background\": \"my art.bmp\"");
    assert_contains(contents("song/c.json"), "\"banner\": \"wide.bmp\"");
    assert_true(nf_app_close(app));
}

TEST(one_key_exports_the_unsaved_song_with_a_dropped_picture)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}");
    nf_app *app = editor->app;
    nf_folder_create("elsewhere", NULL);
    assert_int_equal(SDL_SaveBMP(the_picture(), "elsewhere/art.bmp"), 0);
    enter(editor, "Tab", "Tide");
    drop_file(keep(nf_path_resolve("elsewhere/art.bmp")));
    run_until(app, editor->dialog.title);
    type_keys(app, "2 ctrl+e 2");
    run_until(app, editor->report.path);
    assert_on_screen(editor, "Exported");
    assert_contains(editor->report.path, "home/exports/Tide");
    assert_contains(contents("home/exports/Tide/Tide.ssc"), "art.bmp;");
    remove("a.wav");
    type_keys(app, "Return ctrl+e 1");
    run_until(app, editor->report.path);
    assert_on_screen(editor, "Not exported");
    assert_on_screen(editor, "a.wav");
    assert_true(nf_app_close(app));
}

// Types random keys, and writes the song's fingerprint to the pipe after each. Never returns.
static void edit_until_killed(uint64_t seed, int pipe_end)
{
    static const char *const keys[] = {
        "d",           "f",      "j",      "k",      "Up",     "Up",      "Down",        "e",
        "w",           "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+m", "ctrl+Up", "ctrl+s",      "ctrl+d",
        "ctrl+Delete", "alt+Up", "ctrl+b", "ctrl+k", "ctrl+=", "ctrl+-",  "alt+shift+Up"};
    nf_random random = {seed};
    nf_editor *editor = open_editor();
    resize_window(editor->app, 640, 480);
    while (editor->dialog.title) { // Recover; and after a kill in mid-save, "save mine".
        type_keys(editor->app, "Return");
    }
    for (;;) {
        const uint64_t song = song_fingerprint(&editor->document->buffer.song);
        if (write(pipe_end, &song, sizeof song) != sizeof song) {
            _exit(1);
        }
        type_keys(editor->app, keys[nf_random_next(&random) % NF_COUNT(keys)]);
    }
}

TEST(a_kill_at_any_moment_loses_no_finished_edit)
{
    nf_random random = {8};
    int recovered = 0;
    write_chart("{'beat': 0, 'lane': 0}");
    for (uint64_t round = 0; round < 12; round++) {
        int ends[2];
        uint64_t last = 0;
        assert_int_equal(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0) {
            edit_until_killed(round, ends[1]);
        }
        close(ends[1]);
        for (int64_t keys = nf_random_between(&random, 5, 30); keys > 0; keys--) {
            assert_int_equal(read(ends[0], &last, sizeof last), sizeof last);
        }
        nf_sleep(nf_random_between(&random, 0, 5 * NF_MS));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(ends[0], &last, sizeof last) > 0) {
        }
        close(ends[0]);

        // The last key before the kill may be in the journal but not in the pipe, so the journal
        // may be one line ahead.
        nf_document *document = nf_document_open("home", "c.json", NULL);
        assert_non_null(document);
        nf_recovery journal = {0};
        nf_text bytes = {0};
        if (nf_file_read(document->autosave.journal_path, 64, &bytes, NULL)) {
            assert_true(nf_journal_replay("journal", &bytes, &journal, NULL));
            const uint64_t offered = song_fingerprint(
                document->offer.path ? &document->offer.buffer.song : &document->buffer.song);
            assert_int_equal(offered, song_fingerprint(&journal.buffer.song));
            if (offered != last) {
                for (bytes.count = journal.whole_bytes - 1; bytes.items[bytes.count - 1] != '\n';
                     bytes.count--) {
                }
                nf_recovery_free(&journal);
                assert_true(nf_journal_replay("journal", &bytes, &journal, NULL));
            }
        }
        assert_int_equal(
            song_fingerprint(journal.path ? &journal.buffer.song : &document->buffer.song), last);
        recovered += document->offer.path != NULL;
        nf_recovery_free(&journal);
        free(bytes.items);
        nf_document_close(document, false);
    }
    assert_true(recovered > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(keys_place_and_delete_every_type_and_it_is_saved),
        sandboxed(the_mouse_places_resizes_box_selects_and_deletes_notes),
        sandboxed(notes_are_copied_and_pasted_as_json_text),
        sandboxed(keys_during_playback_snap_to_the_grid_and_a_test_play_returns),
        sandboxed(clicking_a_warning_moves_the_cursor_to_it),
        sandboxed(an_external_save_is_reloaded_unless_it_has_errors_or_edits_are_unsaved),
        sandboxed(a_kill_at_any_moment_loses_no_finished_edit),
        sandboxed(no_lane_key_answers_a_question_that_loses_work),
        sandboxed(a_reloads_warnings_are_listed_in_the_window),
        sandboxed(fields_take_what_people_type),
        sandboxed(typing_goes_on_after_a_pictures_path),
        sandboxed(one_key_exports_the_unsaved_song_with_a_dropped_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
