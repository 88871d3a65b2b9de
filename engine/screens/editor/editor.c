#include "screens/editor/editor.h"

#include "chart/summary.h"

#define GLIDE_US (90 * NF_MS)
#define ROOM_WITHOUT_MUSIC_US (60 * NF_SECOND)

static void update_duration(nf_editor *editor)
{
    const nf_chart *chart = nf_editor_chart(editor);
    int64_t last_us = chart->cues.count ? NF_LAST(chart->cues).at.us : 0;
    NF_EACH (const nf_note, note, chart->notes) {
        last_us = NF_MAX(last_us, note->end.us);
    }
    editor->music_us = nf_playback_music_us(&editor->playback);
    editor->first_us = NF_MIN(chart->notes.count ? chart->notes.items[0].start.us : 0, 0);
    editor->last_us = editor->music_us == NF_UNKNOWN_LENGTH
                          ? NF_MIN(last_us + ROOM_WITHOUT_MUSIC_US, NF_MAX_TIME_US)
                          : NF_MAX(last_us, editor->music_us);
    memset(editor->density, 0, sizeof editor->density);
    NF_EACH (const nf_note, note, chart->notes) {
        uint16_t *count = &editor->density[(note->start.us - editor->first_us) * NF_OVERVIEW_BINS /
                                           (editor->last_us - editor->first_us + 1)];
        *count += *count < UINT16_MAX;
    }
}

void nf_editor_refresh(nf_editor *editor)
{
    editor->chart = NF_MIN(editor->chart, (int)editor->document->buffer.song.count - 1);
    const nf_chart *chart = nf_editor_chart(editor);
    nf_playback_load(&editor->playback, chart, editor->document->path);
    update_duration(editor);
    nf_note_field_destroy(editor->field);
    editor->field = nf_note_field_create_bare(chart);
    free(editor->scroll.items);
    editor->scroll = nf_scroll_build(chart, &chart->groups.items[0]);
    nf_playfield_pane_free(&editor->pane);
    free(editor->warnings.items);
    editor->warnings = nf_lint_chart(chart, editor->music_us);
    editor->warning = NF_MIN(editor->warning, (int)editor->warnings.count - 1);
    editor->keymap = nf_keymap_from_settings(editor->settings, chart);
}

void nf_editor_select(nf_editor *editor, nf_notes selection)
{
    free(editor->selection.items);
    editor->selection = selection;
}

// A gesture or a note entry in progress refers to the notes before the edit.
static void cancel_input(nf_editor *editor)
{
    nf_editor_end_gesture(editor);
    nf_editor_select(editor, (nf_notes){0});
}

// The cursor and the passage stay with the notes while the timing changes under them.
static nf_moment carried_over(const nf_chart *chart, nf_moment moment, bool keeps_time)
{
    if (isnan(moment.beat)) {
        return moment;
    }
    if (!keeps_time) {
        return nf_grid_moment(chart, moment.beat);
    }
    const int snap = nf_grid_snap_of(chart, nf_moment_at(moment.us));
    return nf_grid_nearest(chart, nf_moment_at(moment.us), snap < NF_SNAPS ? nf_snaps[snap] : 1);
}

static void after_edit(nf_editor *editor, bool keeps_times)
{
    memset(editor->entries, 0, sizeof editor->entries);
    nf_editor_refresh(editor);
    const nf_chart *chart = nf_editor_chart(editor);
    nf_editor_set_passage(editor, carried_over(chart, editor->passage.from, keeps_times),
                          carried_over(chart, editor->passage.until, keeps_times));
    nf_editor_go_to(editor, carried_over(chart, editor->cursor, keeps_times));
}

void nf_editor_set_chart(nf_editor *editor, int chart)
{
    cancel_input(editor);
    editor->chart = chart;
    editor->draft_rating = 0;
    after_edit(editor, false);
    nf_editor_show_tab(editor, editor->tab);
}

void nf_editor_reveal(nf_editor *editor, const nf_undo_step *step)
{
    const nf_notes *notes = step->removed.count ? &step->removed : &step->added;
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    const double y = nf_editor_y(editor, &lanes, notes->items[0].start.us);
    if (!editor->playback.clock.is_running &&
        (y < lanes.area.y || y > lanes.area.y + lanes.area.h)) {
        nf_editor_go_to(editor, notes->items[0].start);
    }
}

bool nf_editor_apply(nf_editor *editor, nf_edit edit, bool selects)
{
    edit.chart = editor->chart;
    const char *refusal = nf_document_edit(editor->document, &edit, editor->problems);
    if (refusal) {
        nf_app_notify(editor->app, "%s", refusal);
        return false;
    }
    const nf_undo_step *step = editor->document->buffer.last_step;
    cancel_input(editor);
    const bool has_removed_chart = step->kind == NF_STEP_INSERT;
    editor->chart = NF_MAX(step->chart - has_removed_chart, 0);
    if (edit.kind == NF_EDIT_REMOVE_CHART) {
        nf_app_notify(editor->app, "Removed the difficulty \"%s\". %s brings it back",
                      nf_chart_text(&step->saved_charts.items[0].chart, NF_DIFFICULTY),
                      nf_app_key_name(editor->app, NF_ACTION_EDITOR_UNDO).text);
    }
    if (edit.kind == NF_EDIT_BOOKMARK) { // They are dropped while listening, which must not skip.
        nf_editor_refresh(editor);
        return true;
    }
    if (step->kind != NF_STEP_NOTES) {
        after_edit(editor, step->kind == NF_STEP_CHARTS);
        return true;
    }
    nf_editor_refresh(editor);
    editor->passage = (nf_passage){0};
    if (selects) { // When a step is undone, its added notes are the ones that were removed.
        editor->selection = step->removed;
        NF_CLONE_ITEMS(editor->selection);
    }
    if (edit.kind != NF_EDIT_NOTES) { // An undo out of view would seem to have done nothing.
        nf_editor_reveal(editor, step);
    }
    return true;
}

bool nf_editor_replace_notes(nf_editor *editor, nf_notes removed, nf_notes added, bool selects)
{
    const bool ok = nf_editor_apply(
        editor, (nf_edit){NF_EDIT_NOTES, .removed = removed, .added = added}, selects);
    free(removed.items);
    free(added.items);
    return ok;
}

nf_note nf_editor_note(const nf_editor *editor, int lane, nf_moment from, nf_moment to)
{
    const bool is_drawn_out = from.us != to.us;
    nf_note note = {from, from, .lane = (uint8_t)lane, .type = (uint8_t)editor->tool};
    if (editor->tool == NF_TAP || editor->tool == NF_SELECT_TOOL) {
        note.type = is_drawn_out ? NF_HOLD : NF_TAP;
    }
    if (nf_note_is_long(&note)) {
        const nf_chart *chart = nf_editor_chart(editor);
        to = is_drawn_out ? to : nf_grid_moment(chart, nf_grid_beat(chart, from) + 1);
        note.start = from.us < to.us ? from : to;
        note.end = from.us < to.us ? to : from;
    }
    return note;
}

// ---- Time

void nf_editor_go_to(nf_editor *editor, nf_moment moment)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const int64_t first_us = NF_MIN(editor->first_us, chart->offset_us);
    if (moment.us < first_us || moment.us > editor->last_us) {
        const bool early = moment.us < first_us;
        const nf_moment edge = nf_moment_at(early ? first_us : editor->last_us);
        const int snap = nf_snaps[editor->snap];
        moment = nf_grid_step(chart, nf_grid_step(chart, edge, snap, early ? -1 : 1), snap,
                              early ? 1 : -1);
        moment = llabs(moment.us) > NF_MAX_TIME_US ? edge : moment;
    }
    editor->cursor = moment;
    editor->glide_from_us = editor->now_us;
    editor->glide_since_us = nf_app_now(editor->app);
    if (editor->playback.clock.is_running) {
        nf_playback_play(&editor->playback, chart, moment.us, editor->last_us);
    }
}

nf_moment nf_editor_cursor_on_grid(const nf_editor *editor)
{
    return editor->playback.clock.is_running
               ? nf_grid_nearest(nf_editor_chart(editor), editor->cursor, nf_snaps[editor->snap])
               : editor->cursor;
}

void nf_editor_play(nf_editor *editor, bool playing)
{
    const nf_chart *chart = nf_editor_chart(editor);
    if (playing) {
        nf_playback_play(&editor->playback, chart, editor->cursor.us, editor->last_us);
    } else if (editor->playback.clock.is_running) {
        nf_song_clock_pause(&editor->playback.clock, nf_app_now(editor->app), NF_QUICK_FADE_US);
        nf_editor_go_to(editor, nf_grid_nearest(chart, editor->cursor, nf_snaps[editor->snap]));
    }
}

void nf_editor_update_time(nf_editor *editor, int64_t wall_us)
{
    if (editor->playback.clock.is_running) {
        editor->now_us = nf_playback_draw_time(&editor->playback);
        editor->cursor = nf_moment_at(editor->now_us);
        if (editor->now_us > editor->last_us) {
            nf_editor_play(editor, false);
        }
        return;
    }
    const double left =
        editor->ui->reduce_motion ? 0 : 1 - nf_ease(wall_us - editor->glide_since_us, GLIDE_US);
    editor->now_us =
        editor->cursor.us + llround((double)(editor->glide_from_us - editor->cursor.us) * left);
}
