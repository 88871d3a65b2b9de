// The editor along the song: places, passages, tempo, the sound's views and scroll effects.
#include "support/editor.h"
#include "support/sound.h"

#include <SDL.h>

TEST(places_are_shown_as_the_clock_shows_them)
{
    nf_editor *editor = edit("");
    nf_short_text buffer;
    enter(editor, "b", "145");
    enter(editor, "ctrl+g", "beat 1");
    type_keys(editor->app, "ctrl+p");
    assert_string_equal(nf_editor_property(editor, NF_PROPERTY_PREVIEW, &buffer), "0:00.414");
    assert_string_equal(nf_editor_property(editor, NF_PROPERTY_BEAT_TIME, &buffer), "0:00.414");
    type_keys(editor->app, "shift+b Return"); // What is shown is rounded, but moves nothing.
    assert_int_equal(nf_editor_chart(editor)->timing.bpms.count, 1);
    assert_true(nf_app_close(editor->app));
}

TEST(a_passage_becomes_the_preview_in_one_step)
{
    nf_editor *editor = edit("");
    enter(editor, "ctrl+g", "2");
    type_keys(editor->app, "[");
    enter(editor, "ctrl+g", "3.5");
    type_keys(editor->app, "] ctrl+p");
    assert_int_equal(nf_editor_chart(editor)->preview_us, 2 * NF_SECOND);
    assert_int_equal(nf_editor_chart(editor)->preview_length_us, 1500 * NF_MS);
    type_keys(editor->app, "ctrl+z");
    assert_int_equal(nf_editor_chart(editor)->preview_us, -1);
    assert_int_equal(nf_editor_chart(editor)->preview_length_us, 0);
    assert_true(nf_app_close(editor->app));
}

TEST(the_timing_tab_goes_between_tempo_changes_and_stops)
{
    nf_editor *editor = edit("");
    nf_app *app = editor->app;
    type_keys(app, "PageUp ctrl+b PageUp");
    enter(editor, "b", "150");
    enter(editor, "PageUp p", "250ms");
    type_keys(app, "PageUp ctrl+PageDown");
    assert_near(editor->cursor.beat, 12, 0);
    type_keys(app, "ctrl+PageDown");
    assert_near(editor->cursor.beat, 8, 0);
    type_keys(app, "ctrl+PageDown ctrl+PageDown");
    assert_near(editor->cursor.beat, 4, 0);
    type_keys(app, "alt+Left ctrl+PageUp");
    assert_near(editor->cursor.beat, 4, 0);
    assert_true(nf_app_close(app));
}

static void drag_on_waveform(nf_editor *editor, double from_second, double second)
{
    const nf_editor_layout l = nf_editor_lay_out(editor);
    point_at(editor->app, l.waveform.x + 20,
             (float)nf_editor_y(editor, &l.lanes, nf_us(from_second)));
    press_button(editor->app, SDL_BUTTON_LEFT, true);
    point_at(editor->app, l.waveform.x + 20, (float)nf_editor_y(editor, &l.lanes, nf_us(second)));
    press_button(editor->app, SDL_BUTTON_LEFT, false);
}

TEST(the_waveform_moves_beats_and_selects_passages)
{
    nf_editor *editor = edit("");
    drag_on_waveform(editor, 1, 1.1);
    assert_int_equal(nf_chart_at_beat(nf_editor_chart(editor), 1).us, 500 * NF_MS);
    assert_near(nf_seconds(nf_chart_at_beat(nf_editor_chart(editor), 2).us), 1.1, 0.005);
    type_keys(editor->app, "ctrl+z");
    drag_on_waveform(editor, 0.25, 1.25);
    type_keys(editor->app, "ctrl+k ctrl+s");
    assert_contains(contents("c.json"), "{\"beat\": 0.5, \"length\": 2}");
    assert_true(nf_app_close(editor->app));
}

TEST(a_tempo_is_tapped_along_with_the_music)
{
    nf_editor *editor = edit("");
    nf_app *app = editor->app;
    type_keys(app, "Space");
    const int64_t first_us = nf_app_now(app) + NF_SECOND;
    for (int tap = 0; tap < 8; tap++) {
        run_until(app, nf_app_now(app) >= first_us + 400 * NF_MS * tap);
        type_keys(app, "i");
    }
    type_keys(app, "shift+i Return");
    assert_near(nf_editor_chart(editor)->timing.bpms.items[0].value, 150, 0.01);
    assert_true(nf_app_close(app));
}

TEST(the_playfield_shows_a_ramp_and_the_timeline_does_not)
{
    nf_editor *editor = edit("{'beat': 0, 'lane': 0}, {'beat': 1, 'lane': 1}");
    enter(editor, "Left Left Left shift+Up shift+Up shift+u", "0.5 to 2");
    type_keys(editor->app, "Home Home");
    const nf_field_view view = {0, 1, 0, 1, -9, 9};
    nf_visible_note seen[2];
    assert_true(nf_editor_lay_out(editor).playfield.w > 0);
    assert_int_equal(nf_note_field_notes(editor->pane.field, &view, seen, 2), 2);
    assert_near(seen[0].y + seen[1].y, -0.25, 1e-9);
    assert_int_equal(nf_note_field_notes(editor->field, &view, seen, 2), 2);
    assert_near(seen[0].y + seen[1].y, -0.5, 1e-9);
    assert_on_screen(editor, "0.5× ramp");
    assert_true(nf_app_close(editor->app));
}

static nf_editor *edit_music_at_150(const char *notes)
{
    write_chart(notes);
    write_clicks((click_track){"a.wav", WAV_16, 22050, 1, 20, 0.4, 0.4});
    return open_editor();
}

TEST(a_passage_is_timed_and_then_drafted_as_one_edit)
{
    nf_editor *editor = edit_music_at_150("{'beat': 0, 'lane': 0}, {'time': 19, 'lane': 0}");
    nf_app *app = editor->app;
    type_keys(app,
              "PageUp shift+PageUp shift+PageUp shift+PageUp shift+PageUp shift+PageUp ctrl+t");
    run_until(app, editor->dialog.title);
    type_keys(app, "3");
    assert_near(nf_chart_bpm_at(nf_editor_chart(editor), 10), 150, 0.01);
    assert_near(nf_chart_bpm_at(nf_editor_chart(editor), 1), 120, 0);
    enter(editor, "ctrl+f", "3");
    run_until(app, !editor->task.job);
    assert_true(editor->selection.count > 8);
    assert_int_equal(nf_editor_chart(editor)->notes.count, editor->selection.count + 2);
    assert_true(editor->selection.items[0].start.us >= 2 * NF_SECOND - 10 * NF_MS);
    assert_true(NF_LAST(editor->selection).end.us < 12 * NF_SECOND);
    type_keys(app, "ctrl+z");
    assert_int_equal(nf_editor_chart(editor)->notes.count, 2);
    type_keys(app, "ctrl+shift+t");
    run_until(app, !editor->task.job);
    assert_int_equal(nf_editor_chart(editor)->timing.bpms.count, 1);
    assert_near(nf_chart_bpm_at(nf_editor_chart(editor), 0), 150, 0.01);
    assert_true(nf_app_close(app));
}

TEST(an_odd_beat_that_joins_two_tempos_is_pointed_out)
{
    nf_editor *editor = edit_music_at_150("");
    enter(editor, "o", "200ms"); // Bar 2 starts half way between two clicks.
    enter(editor, "ctrl+g", "bar 2");
    type_keys(editor->app, "shift+PageUp shift+PageUp shift+PageUp shift+PageUp ctrl+t");
    run_until(editor->app, editor->dialog.title);
    type_keys(editor->app, "3");
    assert_contains(editor->app->toasts.items[1].text, "The beat at 0:01.700");
    assert_contains(editor->app->toasts.items[0].text, "undo and end there");
    assert_true(nf_app_close(editor->app));
}

TEST(the_spectrogram_has_each_attack_within_two_milliseconds)
{
    nf_editor *editor = edit_music_at_150("");
    type_keys(editor->app, "F10");
    const nf_spectrogram *spectrogram = editor->spectrogram.spectrogram;
    run_until(editor->app, nf_spectrogram_is_done(spectrogram));
    for (int64_t us = 400 * NF_MS; us < 19 * NF_SECOND; us += 400 * NF_MS) {
        uint8_t before[NF_SPECTROGRAM_BANDS];
        uint8_t after[NF_SPECTROGRAM_BANDS];
        nf_spectrogram_between(spectrogram, us - 40 * NF_MS, us - 4 * NF_MS, before);
        nf_spectrogram_between(spectrogram, us, us + 2 * NF_MS, after);
        int most_before = 0;
        int most_after = 0;
        for (int band = 0; band < NF_SPECTROGRAM_BANDS; band++) {
            most_before = NF_MAX(most_before, before[band]);
            most_after = NF_MAX(most_after, after[band]);
        }
        assert_int_equal(most_before, 0);
        assert_true(most_after > 60);
    }
    assert_true(nf_app_close(editor->app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(places_are_shown_as_the_clock_shows_them),
        sandboxed(a_passage_becomes_the_preview_in_one_step),
        sandboxed(the_timing_tab_goes_between_tempo_changes_and_stops),
        sandboxed(the_waveform_moves_beats_and_selects_passages),
        sandboxed(a_tempo_is_tapped_along_with_the_music),
        sandboxed(the_playfield_shows_a_ramp_and_the_timeline_does_not),
        sandboxed(a_passage_is_timed_and_then_drafted_as_one_edit),
        sandboxed(an_odd_beat_that_joins_two_tempos_is_pointed_out),
        sandboxed(the_spectrogram_has_each_attack_within_two_milliseconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
