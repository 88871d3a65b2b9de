// The editor as a screen: dispatches events, and updates playback and the view.
#include "screens/editor/editor_screen.h"

#include "os/path.h"
#include "screens/editor/editor.h"
#include "store/editor/import.h"

#define EDGE_SCROLL 9.0 // Screens a second, for each screen's height that a drag is past the edge.

static void seek_to(nf_editor *editor, int64_t us)
{
    nf_editor_go_to(
        editor, nf_grid_nearest(nf_editor_chart(editor), nf_moment_at(us), nf_snaps[editor->snap]));
}

static void on_click(nf_editor *editor, const nf_event *event)
{
    const int way = event->along < 0.5F ? -1 : 1;
    switch (event->area) {
    case NF_EDITOR_PROPERTY:
        nf_editor_open_property(editor, event->index);
        break;
    case NF_EDITOR_WARNING:
        if (event->index < (int)editor->warnings.count) {
            nf_editor_show_warning(editor, event->index);
        }
        break;
    case NF_EDITOR_SNAP:
        nf_editor_change_snap(editor, way);
        break;
    case NF_EDITOR_RATE:
        nf_editor_change_rate(editor, way);
        break;
    case NF_EDITOR_CHART:
        nf_editor_set_chart(editor, event->index);
        break;
    default:
        nf_editor_show_tab(editor, event->index);
    }
}

// Returns whether the event that ended it may go on to do what it does.
static bool finish_typing(nf_editor *editor)
{
    return nf_editor_close_property(editor) && !editor->task.job;
}

static void on_pointer(nf_editor *editor, const nf_event *event)
{
    if (event->type == NF_EVENT_CLICK && !finish_typing(editor)) {
        return;
    }
    if (event->area == NF_EDITOR_LANES) {
        nf_editor_pointer(editor, event);
    } else if (event->area == NF_EDITOR_WAVEFORM) {
        nf_editor_waveform_pointer(editor, event);
    } else if (event->area == NF_EDITOR_OVERVIEW && event->type != NF_EVENT_RELEASE) {
        const double along = 0.5 + nf_editor_steps_in_time(editor, 1) * (0.5 - event->along);
        seek_to(editor,
                editor->first_us + llround(along * (double)(editor->last_us - editor->first_us)));
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(editor, event);
    }
}

static void on_wheel(nf_editor *editor, const nf_event *event)
{
    const nf_ui *ui = editor->ui;
    const nf_rect list = nf_editor_warnings_view(nf_editor_lay_out(editor).panel);
    if (editor->tab == NF_WARNINGS_TAB && nf_rect_contains(list, ui->pointer_x, ui->pointer_y)) {
        const float max = NF_WARNING_ROW_HEIGHT * (float)nf_editor_warning_count(editor) - list.h;
        const float wanted =
            editor->warnings_scroll.to + NF_WARNING_ROW_HEIGHT * (float)event->steps;
        nf_tween_to(&editor->warnings_scroll, fmaxf(0, fminf(wanted, max)), event->wall_us);
    } else if (event->ctrl) {
        nf_editor_zoom(editor, -event->steps);
    } else if (finish_typing(editor)) {
        nf_editor_step(editor, -event->steps);
    }
}

static bool is_modal(const nf_editor *editor)
{
    return editor->dialog.title || editor->task.job || editor->report.path || editor->help_since_us;
}

static void on_help_event(nf_editor *editor, const nf_event *event)
{
    const bool turns = event->action == NF_ACTION_NEXT || event->action == NF_ACTION_PREVIOUS ||
                       event->action == NF_ACTION_LEFT || event->action == NF_ACTION_RIGHT;
    if (turns) {
        editor->help_page = !editor->help_page;
    } else if (event->type == NF_EVENT_ACTION ||
               (event->type == NF_EVENT_KEY_DOWN && !event->repeat)) {
        editor->help_since_us = 0;
    }
}

static nf_context context_for(const void *state, const nf_event *event)
{
    (void)event;
    const nf_editor *editor = state;
    if (is_modal(editor)) {
        return NF_CONTEXT_DIALOG;
    }
    return editor->property == NF_NO_PROPERTY ? NF_CONTEXT_EDITOR : NF_CONTEXT_TEXT_BOX;
}

static void on_event(void *state, const nf_event *event)
{
    nf_editor *editor = state;
    const bool is_button = event->type == NF_EVENT_ACTION;
    const bool ends_typing = event->action == NF_ACTION_BACK ||
                             event->action == NF_ACTION_CONFIRM || event->action == NF_ACTION_NEXT;
    if (editor->dialog.title) {
        nf_editor_answer(editor, event);
    } else if (editor->task.job) {
        nf_job_cancel(event->action == NF_ACTION_BACK ? editor->task.job : NULL);
    } else if (editor->report.path) {
        nf_editor_report_event(editor, event);
    } else if (editor->help_since_us) {
        on_help_event(editor, event);
    } else if (event->type == NF_EVENT_DROP) {
        nf_editor_drop(editor, event->path);
    } else if (event->type == NF_EVENT_CLICK || event->type == NF_EVENT_DRAG ||
               event->type == NF_EVENT_RELEASE) {
        on_pointer(editor, event);
    } else if (event->type == NF_EVENT_WHEEL) {
        on_wheel(editor, event);
    } else if (event->type == NF_EVENT_AUDIO_LOST) {
        nf_editor_play(editor, false);
    } else if (editor->property != NF_NO_PROPERTY && (!is_button || ends_typing)) {
        nf_editor_type(editor, event);
    } else if (finish_typing(editor) && !nf_editor_enter_note(editor, event)) {
        nf_editor_run(editor, event);
    }
}

// Dragging past the top or the bottom of the lanes scrolls the view.
static void scroll_with_pointer(nf_editor *editor, int64_t elapsed_us)
{
    const nf_lanes lanes = nf_editor_lay_out(editor).lanes;
    const float y = editor->ui->pointer_y;
    const double past = y - NF_CLAMP(y, lanes.area.y, lanes.area.y + lanes.area.h);
    if (past != 0 && !editor->playback.clock.is_running) {
        const double by_us = -past / lanes.dist / editor->zoom * EDGE_SCROLL *
                             (double)NF_MIN(elapsed_us, 50 * NF_MS);
        editor->now_us =
            NF_CLAMP(editor->now_us + llround(by_us), editor->first_us, editor->last_us);
        nf_editor_go_to(editor, nf_moment_at(editor->now_us));
    }
}

// Returns whether the spectrogram is still being made.
static bool update_views(nf_editor *editor)
{
    const nf_editor_layout layout = nf_editor_lay_out(editor);
    const nf_rect area = layout.waveform;
    if (layout.playfield.w > 0) {
        nf_playfield_pane_update(&editor->pane, nf_editor_chart(editor), editor->now_us);
    }
    return editor->shows_spectrogram &&
           nf_spectrogram_view_update(&editor->spectrogram, &editor->playback, editor->ui->canvas,
                                      area, nf_editor_time_at(editor, &layout.lanes, area.y),
                                      nf_editor_time_at(editor, &layout.lanes, area.y + area.h));
}

static nf_activity activity_of(const nf_editor *editor, bool awaits_spectrogram)
{
    if (editor->playback.clock.is_running || editor->gesture.kind) {
        return NF_ANIMATING;
    }
    const bool waits =
        awaits_spectrogram || editor->task.job || nf_playback_is_busy(&editor->playback);
    return waits ? NF_WAITING : NF_IDLE;
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_editor *editor = state;
    nf_app *app = editor->app;
    nf_playback *playback = &editor->playback;
    editor->sound->volume = NF_SET_MUSIC_VOLUME;
    nf_app_load_skin(app);
    nf_editor_poll_task(editor);
    nf_editor_poll_file(editor, wall_us);
    if (nf_playback_update(playback, wall_us)) {
        nf_editor_play(editor, playback->clock.is_running);
    }
    if (editor->music_us != nf_playback_music_us(playback)) {
        nf_editor_refresh(editor);
    }
    editor->keymap = nf_keymap_from_settings(editor->settings, nf_editor_chart(editor));
    if (editor->gesture.kind) {
        scroll_with_pointer(editor, wall_us - editor->ui->now_us);
    }
    nf_editor_update_time(editor, wall_us);
    nf_editor_update_gesture(editor);
    const bool awaits_spectrogram = update_views(editor);
    return (nf_screen_needs){
        .activity = activity_of(editor, awaits_spectrogram),
        .takes_drops = !is_modal(editor),
        .text_input = editor->property != NF_NO_PROPERTY && !editor->dialog.title,
        .mutes_menu_sounds = true,
        .blocks_screen_saver = playback->clock.is_running,
        .toast_margin =
            is_modal(editor) ? 0 : editor->ui->bounds.w - nf_editor_lay_out(editor).panel.x};
}

static void close_document(nf_editor *editor)
{
    nf_document_check_disk(editor->document);
    const bool folder_is_gone = editor->document->folder_is_gone;
    const bool has_edits = !nf_document_is_saved(editor->document) && !editor->discards;
    char *path = nf_string_copy(editor->document->path);
    if (!nf_document_close(editor->document, editor->discards)) {
        nf_fail(editor->problems, path,
                "the last edits are lost: the journal could not be written");
        nf_app_set_failed(editor->app);
    } else if (has_edits) {
        nf_warn(editor->problems, path,
                "unsaved edits are kept, and will be offered when you next edit this%s",
                folder_is_gone ? ", here or where it has been moved to" : "");
    }
    free(path);
}

// Quitting needs no question while the journal has every edit. A second try quits regardless.
static bool may_quit(void *state)
{
    nf_editor *editor = state;
    if ((editor->dialog.title && editor->question == NF_ASK_QUIT) ||
        nf_document_ensure_on_disk(editor->document)) {
        return true;
    }
    nf_editor_abort_task(editor);
    nf_editor_ask(editor, NF_ASK_QUIT);
    return false;
}

static void close_screen(void *state)
{
    nf_editor *editor = state;
    nf_document *document = editor->document;
    nf_song_clock_pause(&editor->playback.clock, nf_app_now(editor->app), NF_QUICK_FADE_US);
    nf_editor_abort_task(editor);
    nf_editor_close_report(editor);
    nf_spectrogram_view_free(&editor->spectrogram);
    nf_playfield_pane_free(&editor->pane);
    nf_playback_free(&editor->playback);
    nf_editor_end_gesture(editor);
    if (editor->has_saved) {
        nf_library_service_index_file(nf_app_library(editor->app), document->path,
                                      nf_app_now(editor->app));
    }
    close_document(editor);
    nf_note_field_destroy(editor->field);
    nf_onsets_free(&editor->onsets);
    nf_problems_clear(&editor->file_warnings);
    free(editor->dropped_picture);
    free(editor->scroll.items);
    free(editor->warnings.items);
    free(editor->selection.items);
    free(editor);
}

static void explain_import(nf_app *app, const nf_document *document)
{
    char *original = nf_import_stem(document->origin);
    char *own = nf_path_stem(document->path);
    if (strcmp(original, own) != 0) {
        nf_app_notify(app,
                      "%s.json is there already. To go on with earlier work, edit that instead",
                      original);
    }
    nf_app_notify(app, "The original stays as it is. Saving makes %s.json", own);
    free(own);
    free(original);
}

nf_screen nf_editor_screen(nf_app *app, nf_document *document, int chart)
{
    static const nf_screen_type type = {"editor",
                                        on_event,
                                        update,
                                        nf_editor_draw,
                                        close_screen,
                                        .context_for = context_for,
                                        .may_quit = may_quit,
                                        .look = NF_LOOK_PLAIN};
    if (!document) {
        return (nf_screen){0};
    }
    nf_editor *editor = NF_NEW(nf_editor);
    *editor = (nf_editor){.app = app,
                          .settings = nf_app_settings(app),
                          .problems = nf_app_problems(app),
                          .ui = nf_app_ui(app),
                          .window = nf_app_window(app),
                          .sound = nf_app_sound(app),
                          .document = document,
                          .chart = chart};
    editor->playback = nf_playback_make(editor->sound, editor->settings, editor->problems);
    editor->zoom = 0.5;
    editor->snap = 3; // Quarters of a beat.
    editor->property = NF_NO_PROPERTY;
    editor->warning = -1;
    nf_mixer_stop(editor->sound->mixer, 100 * NF_MS);
    nf_editor_refresh(editor);
    const nf_chart *opened = nf_editor_chart(editor);
    editor->cursor = opened->notes.count ? opened->notes.items[0].start : nf_grid_moment(opened, 0);
    editor->now_us = editor->cursor.us;
    editor->shows_playfield =
        opened->groups.items[0].scroll.count + opened->groups.items[0].zoom.count > 0;
    if (document->offer.path) {
        nf_editor_ask(editor, NF_ASK_RECOVER);
    } else if (document->is_imported) {
        explain_import(app, document);
    }
    return (nf_screen){&type, editor};
}
