#include "screens/drafting/drafting_screen.h"

#include "draft/song_from_audio.h"
#include "files/new_song.h"
#include "os/job.h"
#include "os/path.h"
#include "screens/editor/editor_screen.h"
#include "screens/play_flow.h"
#include "ui/dialog.h"

typedef struct drafting {
    nf_app *app;
    nf_problems *problems;

    char *audio_path;
    int keys;
    nf_job *job;
    // The job owns these two while it runs.
    nf_song song;
    char *chart_path;
    nf_dialog offer;
} drafting;

static void draft_song(void *context, nf_progress *progress, nf_problems *problems)
{
    drafting *screen = context;
    const nf_new_song_options options = {.keys = screen->keys, .is_drafted = true};
    if (nf_song_from_audio(screen->audio_path, options, progress, &screen->song, problems)) {
        screen->chart_path =
            nf_song_save_to_library(&screen->song, nf_app_home(screen->app), problems);
    }
}

static void on_event(void *state, const nf_event *event)
{
    drafting *screen = state;
    nf_app *app = screen->app;
    const nf_action action =
        screen->offer.title ? nf_dialog_event(&screen->offer, event) : event->action;
    if (action == NF_ACTION_BACK) {
        nf_app_leave(app);
    } else if (screen->offer.title && action == NF_ACTION_DIALOG_PLAY) {
        const nf_play_request request = {.path = screen->chart_path,
                                         .options = nf_play_options_default(),
                                         .ruleset = nf_app_settings(app)->ruleset};
        nf_app_replace(app, nf_loading_screen(app, &request, NULL));
    } else if (screen->offer.title && action == NF_ACTION_DIALOG_EDIT) {
        nf_app_replace(
            app,
            nf_editor_screen(
                app, nf_document_open(nf_app_home(app), screen->chart_path, screen->problems), 0));
    }
}

static void make_offer(drafting *screen, int64_t wall_us)
{
    const nf_chart *first = &screen->song.items[0];
    char *folder = nf_path_folder(screen->chart_path);
    screen->offer =
        (nf_dialog){"Your song is ready",
                    .answers = {NF_HINT(DIALOG_PLAY, "Play the easiest"),
                                NF_HINT(DIALOG_EDIT, "Edit it"), NF_HINT(BACK, "Song select")},
                    .opened_us = wall_us};
    snprintf(screen->offer.text, sizeof screen->offer.text,
             "%s %s at %.5g BPM. It has %zu difficulties for %d key%s, saved with a copy of the "
             "music among your songs.",
             nf_path_name(folder), first->timing.bpms.count > 1 ? "starts" : "runs",
             first->timing.bpms.items[0].value, screen->song.count, first->keys,
             first->keys == 1 ? "" : "s");
    nf_app_import(screen->app, folder);
    free(folder);
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    drafting *screen = state;
    if (nf_job_is_done(screen->job)) {
        nf_job_finish(&screen->job, screen->problems);
        if (screen->chart_path) {
            make_offer(screen, wall_us);
        } else {
            nf_app_leave(screen->app);
        }
    }
    return (nf_screen_needs){.activity = screen->job ? NF_WAITING : NF_IDLE};
}

static void draw(const void *state, nf_ui *ui)
{
    const drafting *screen = state;
    if (screen->offer.title) {
        nf_dialog_draw(&screen->offer, ui);
    } else {
        nf_draw_wait(ui, "Finding the beat", nf_path_name(screen->audio_path),
                     nf_progress_fraction(nf_job_progress(screen->job)));
    }
}

static void close_screen(void *state)
{
    drafting *screen = state;
    nf_job_abort(&screen->job);
    nf_song_free(&screen->song);
    free(screen->chart_path);
    free(screen->audio_path);
    free(screen);
}

nf_screen nf_drafting_screen(nf_app *app, const char *audio_path, int keys)
{
    static const nf_screen_type type = {"drafting", on_event,     update,
                                        draw,       close_screen, .context = NF_CONTEXT_DIALOG};
    drafting *screen = NF_NEW(drafting);
    screen->app = app;
    screen->audio_path = nf_string_copy(audio_path);
    screen->keys = keys;
    screen->problems = nf_app_problems(app);
    screen->job = nf_job_start(draft_song, screen, NF_JOB_NORMAL);
    nf_mixer_stop(nf_app_sound(app)->mixer, 200 * NF_MS);
    return (nf_screen){&type, screen};
}
