// Timing by hand: tapping a tempo, choosing where a tempo is used, halving and doubling it, and
// moving a beat.
#include "screens/editor/editor.h"

#include "edit/edit_chart.h"

enum { WHOLE_SONG, FROM_HERE, IN_PASSAGE };

void nf_editor_tap(nf_editor *editor, int64_t wall_us)
{
    const nf_song_clock *clock = &editor->playback.clock;
    if (editor->taps_are_live != clock->is_running) {
        editor->taps.count = 0;
    }
    editor->taps_are_live = clock->is_running;
    nf_taps_add(&editor->taps, clock->is_running ? nf_song_clock_time_at(clock, wall_us) : wall_us);
    nf_editor_show_tab(editor, NF_TIMING_TAB);
}

void nf_editor_use_taps(nf_editor *editor, int unused)
{
    (void)unused;
    if (editor->taps.count < NF_ENOUGH_TAPS) {
        nf_app_notify(editor->app, "Play the music, and tap %s on at least %d beats",
                      nf_app_key_name(editor->app, NF_ACTION_EDITOR_TAP).text, NF_ENOUGH_TAPS);
        return;
    }
    nf_steady_beat beat = nf_taps_fit(&editor->taps);
    if (!editor->taps_are_live) {
        beat.beat_us = editor->cursor.us;
    }
    nf_editor_offer_beat(editor, beat,
                         editor->taps_are_live
                             ? "The first tap is taken for the start of a bar."
                             : "The music was not playing, so the cursor is taken for a beat.");
}

bool nf_editor_set_timing(nf_editor *editor, const nf_timing *timing, int64_t offset_us)
{
    return nf_editor_apply(
        editor, (nf_edit){NF_EDIT_TIMING, .value = nf_seconds(offset_us), .timing = *timing},
        false);
}

static nf_steady_beat nearest_to(nf_steady_beat steady, int64_t us)
{
    const double beats = round(nf_seconds(us - steady.beat_us) * steady.bpm / 60);
    return (nf_steady_beat){steady.bpm, steady.beat_us + nf_us(beats * 60 / steady.bpm)};
}

// Where the old beats and the new are out of step, one beat takes up the difference. That mostly
// means that the music changes somewhere else, so it is not left for the author to come upon.
static void explain_join(nf_editor *editor, int64_t join_us, const char *verb)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = round(nf_grid_beat(chart, nf_moment_at(join_us))) - 1;
    const double bpm = nf_chart_bpm_at(chart, beat);
    const double before = nf_chart_bpm_at(chart, beat - 1);
    const double after = nf_chart_bpm_at(chart, beat + 1);
    if (bpm > 1.05 * fmax(before, after) || bpm < 0.95 * fmin(before, after)) {
        nf_app_notify(editor->app,
                      "The beat at %s is now %.0f BPM, to join two tempos. If the music changes "
                      "elsewhere, undo and %s there",
                      nf_format_clock(nf_grid_moment(chart, beat).us).text, bpm, verb);
    }
}

static void use_beat(nf_editor *editor, int where)
{
    const nf_passage passage = nf_editor_selected_span(editor);
    const nf_steady_beat steady = nf_passage_has_length(passage)
                                      ? nearest_to(editor->offered, passage.from.us)
                                      : editor->offered;
    nf_chart header = nf_chart_copy_header(nf_editor_chart(editor));
    const char *refusal = NULL;
    if (where == WHOLE_SONG) {
        nf_chart_replace_tempo(&header, editor->offered);
    } else {
        refusal = nf_chart_splice_tempo(&header, steady,
                                        where == IN_PASSAGE ? passage.until.us : NF_FOREVER);
    }
    if (refusal) {
        nf_app_notify(editor->app, "%s", refusal);
    } else if (nf_editor_set_timing(editor, &header.timing, header.offset_us)) {
        editor->taps.count = 0;
        nf_app_notify(editor->app, "The tempo is now %g BPM. %s checks it by ear", steady.bpm,
                      nf_app_key_name(editor->app, NF_ACTION_EDITOR_METRONOME).text);
        explain_join(editor, steady.beat_us, "start");
        if (where == IN_PASSAGE) {
            explain_join(editor, passage.until.us, "end");
        }
    }
    nf_chart_free(&header);
}

void nf_editor_offer_beat(nf_editor *editor, nf_steady_beat beat, const char *source)
{
    const nf_passage passage = nf_editor_selected_span(editor);
    const bool has_passage = nf_passage_has_length(passage);
    nf_dialog dialog = {"Use this tempo?",
                        .answers = {NF_HINT(DIALOG_FIRST, "In the whole song"),
                                    NF_HINT(DIALOG_SECOND, "From there on"),
                                    NF_HINT(DIALOG_THIRD, "In the passage only"),
                                    NF_HINT(BACK, "Cancel")},
                        .selected = has_passage ? IN_PASSAGE : WHOLE_SONG};
    if (!has_passage) {
        dialog.answers[IN_PASSAGE] = dialog.answers[IN_PASSAGE + 1];
        dialog.answers[IN_PASSAGE + 1] = (nf_hint){0};
    }
    snprintf(dialog.text, sizeof dialog.text,
             "%g BPM, with a beat at %s. %s Notes keep their times.", beat.bpm,
             nf_format_clock((has_passage ? nearest_to(beat, passage.from.us) : beat).beat_us).text,
             source);
    editor->offered = beat;
    nf_editor_offer(editor, dialog, use_beat);
}

// A passage is widened to whole beats, and to an even number for halving, so that the beats after
// it stay on the grid.
void nf_editor_scale_tempo(nf_editor *editor, int doubles)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_passage passage = editor->passage;
    const double first = fmax(floor(nf_grid_beat(chart, passage.from) + 1e-3), 0);
    const double unit = doubles ? 1 : 2;
    const double beats = unit * ceil((nf_grid_beat(chart, passage.until) - first) / unit - 1e-3);
    const bool is_whole =
        !nf_passage_has_length(passage) || (first == 0 && passage.until.us >= editor->last_us);
    nf_edit edit = {NF_EDIT_SCALE_TEMPO, .value = doubles ? 2 : 0.5};
    if (!is_whole) {
        edit.at = nf_grid_moment(chart, first);
        edit.until = nf_grid_moment(chart, first + fmax(beats, unit));
    }
    if (nf_editor_apply(editor, edit, false)) {
        nf_app_notify(editor->app, "%s the tempo of the %s. Notes keep their times",
                      doubles ? "Doubled" : "Halved", is_whole ? "whole song" : "passage");
    }
}

nf_moment nf_editor_nearest_beat(const nf_editor *editor)
{
    return isnan(editor->cursor.beat) ? nf_grid_nearest(nf_editor_chart(editor), editor->cursor, 1)
                                      : editor->cursor;
}

void nf_editor_nudge_beat(nf_editor *editor, int ms)
{
    const nf_moment beat = nf_editor_nearest_beat(editor);
    nf_editor_apply(
        editor, (nf_edit){NF_EDIT_MOVE_BEAT, .at = beat, .value = nf_seconds(beat.us + ms * NF_MS)},
        false);
}
