#include "screens/drafting/drafting_screen.h"

#include "analysis/song_from_audio.h"
#include "files/new_song.h"
#include "os/clock.h"
#include "os/path.h"
#include "os/thread.h"
#include "screens/editor/editor_screen.h"
#include "screens/loading/loading_screen.h"
#include "ui/dialog.h"

typedef struct drafting {
    nf_app *app;
    char *audio_path;
    nf_thread *thread;
    nf_progress progress;
    atomic_bool done; // After this, the thread has let go of the next three.
    nf_song song;
    char *chart_path;
    nf_problems problems;
    nf_dialog offer;
} drafting;

static void work(void *context)
{
    drafting *job = context;
    if (nf_song_from_audio(job->audio_path, NF_NEW_SONG_DRAFTED, &job->progress, &job->song,
                           &job->problems)) {
        job->chart_path = nf_song_save_to_library(&job->song, job->app->home, &job->problems);
    }
    job->done = true;
}

static void on_event(void *state, const nf_event *event)
{
    drafting *job = state;
    nf_app *app = job->app;
    if (event->type != NF_EVENT_KEY_DOWN || event->repeat) {
        return;
    }
    const SDL_Keycode key = job->offer.title ? nf_dialog_key(&job->offer, event->key) : event->key;
    if (key == SDLK_ESCAPE) {
        nf_app_leave(app);
    } else if (job->offer.title && key == SDLK_p) {
        const nf_play_request request = {.path = job->chart_path,
                                         .options = nf_play_options_default(),
                                         .ruleset = app->settings.ruleset};
        nf_app_replace(app, nf_loading_screen(app, &request, NULL));
    } else if (job->offer.title && key == SDLK_e) {
        nf_app_replace(
            app,
            nf_editor_screen(app, nf_document_open(app->home, job->chart_path, &app->problems), 0));
    }
}

static void make_offer(drafting *job, int64_t wall_us)
{
    const nf_chart *first = &job->song.items[0];
    char *folder = nf_path_folder(job->chart_path);
    job->offer = (nf_dialog){"Your song is ready",
                             .answers = {{"P", "Play the easiest", SDLK_p},
                                         {"E", "Edit it", SDLK_e},
                                         {"Esc", "Song select", SDLK_ESCAPE}},
                             .opened_us = wall_us};
    snprintf(job->offer.text, sizeof job->offer.text,
             "%s runs at %g BPM. Four difficulties are drafted, and saved with a copy of the music "
             "among your songs.",
             nf_path_name(folder), first->timing.bpms.items[0].value);
    nf_app_add_to_library(job->app, folder);
    free(folder);
}

static nf_activity update(void *state, int64_t wall_us)
{
    drafting *job = state;
    if (job->thread && job->done) {
        nf_thread_join(job->thread);
        job->thread = NULL;
        nf_problems_move(&job->problems, &job->app->problems);
        if (job->chart_path) {
            make_offer(job, wall_us);
        } else {
            nf_app_leave(job->app);
        }
    }
    return job->thread ? NF_WAITING : NF_IDLE;
}

static void draw(const void *state, nf_ui *ui)
{
    const drafting *job = state;
    if (job->offer.title) {
        nf_dialog_draw(&job->offer, ui);
    } else {
        nf_draw_wait(ui, "Finding the beat", nf_path_name(job->audio_path),
                     nf_progress_fraction(&job->progress));
    }
}

static void close_screen(void *state)
{
    drafting *job = state;
    job->progress.cancelled = true;
    nf_thread_join(job->thread);
    nf_problems_clear(&job->problems);
    nf_song_free(&job->song);
    free(job->chart_path);
    free(job->audio_path);
    free(job);
}

nf_screen nf_edit_buffering_screen(nf_app *app, const char *audio_path)
{
    static const nf_screen_type type = {"drafting", on_event, update, draw, close_screen};
    drafting *job = NF_NEW(drafting);
    job->app = app;
    job->audio_path = nf_string_copy(audio_path);
    job->thread = nf_thread_start(work, job);
    nf_mixer_stop(app->mixer, 200 * NF_MS);
    return (nf_screen){&type, job};
}
