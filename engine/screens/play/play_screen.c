#include "screens/play/play_screen.h"

#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/loading/loading_screen.h"
#include "screens/play/pause_menu.h"
#include "screens/play/play_state.h"
#include "screens/play/practice.h"
#include "screens/results/results_screen.h"

// With nobody at the keys, a lost device is waited for this long; then play goes on in silence.
#define UNATTENDED_PATIENCE_US (10 * NF_SECOND)

bool nf_play_state_start(nf_play_state *screen)
{
    nf_app *app = screen->app;
    const nf_loaded_chart *loaded = screen->loaded;
    nf_session_plan plan = {loaded->chart,           nf_loaded_track(loaded),
                            loaded->request.options, loaded->request.autoplay,
                            &app->settings,          app->mixer,
                            loaded->request.replay};
    nf_session fresh;
    bool ok = nf_session_start(&fresh, &plan, &app->problems);
    nf_session_free(ok ? &screen->session : &fresh);
    if (ok) {
        screen->session = fresh;
        screen->lane_input.count = 0;
        screen->lead = NAN;
        nf_pacemaker_free(&screen->pacemaker);
        if (app->settings.values[NF_SET_PACEMAKER] && !plan.autoplay &&
            !loaded->request.is_practice && !loaded->request.is_test_play) {
            screen->pacemaker =
                nf_pacemaker_find(app->scores, &screen->session.play, &app->problems);
        }
        screen->device_lost_us = 0;
    }
    return ok;
}

// Keysounds are loaded at one rate, so at another they must be loaded again.
void nf_play_state_start_lap(nf_play_state *screen)
{
    const nf_play_request *request = &screen->loaded->request;
    if (screen->loaded->bank && request->options.rate != screen->session.plan.options.rate) {
        nf_app_replace(screen->app, nf_loading_screen(screen->app, request, NULL));
    } else if (!nf_play_state_start(screen)) {
        nf_app_leave(screen->app);
    }
}

void nf_play_state_pause(nf_play_state *screen, int64_t wall_us)
{
    if (!screen->session.paused) {
        nf_session_pause(&screen->session, wall_us);
        nf_pause_menu_open(&screen->menu, wall_us);
    }
}

// The config screen may have changed these at any time that play was paused.
void nf_play_state_follow_settings(nf_play_state *screen)
{
    const nf_settings *settings = &screen->app->settings;
    bool effects = settings->values[NF_SET_SCROLL_EFFECTS];
    if (!screen->field || effects != screen->field_has_effects) {
        nf_note_field_destroy(screen->field);
        screen->field = nf_note_field_create(screen->loaded->chart, effects);
        screen->field_has_effects = effects;
    }
    screen->keymap = nf_keymap_from_settings(settings, screen->loaded->chart);
    screen->preloaded_scale = 0;
}

void nf_play_state_resume(nf_play_state *screen)
{
    nf_play_state_follow_settings(screen);
    screen->device_lost_us = 0;
    nf_session_resume(&screen->session, &screen->app->problems);
}

// ---- Frames

// Returns the best accuracy that there was before it, or NAN.
static double save_score(nf_app *app, const nf_play *play)
{
    const nf_chart_id origin = nf_chart_id_of(play->chart);
    nf_saved_plays plays = nf_scores_list(app->scores, &origin.hash, &app->problems);
    const nf_saved_play *best =
        nf_saved_plays_best(&plays, play->options.rules.name, play->options.rate);
    const double accuracy =
        best && play->options.start_us <= origin.first_us ? best->accuracy : NAN;
    free(plays.items);
    nf_scores_save(app->scores, play, nf_unix_time(), &app->problems);
    app->scores_saved++;
    return accuracy;
}

static void finish(nf_play_state *screen)
{
    nf_app *app = screen->app;
    const char *report_path = screen->loaded->request.report_path;
    if (screen->loaded->request.is_practice) {
        nf_practice_end_lap(&screen->loaded->request.practice, &screen->session.play,
                            &screen->loaded->request.options);
        nf_play_state_start_lap(screen);
        return;
    }
    if (screen->loaded->request.replay ||
        screen->loaded->request.is_test_play) { // Back to where it came from.
        nf_app_leave(app);
        return;
    }
    const double best =
        screen->session.plan.autoplay ? NAN : save_score(app, &screen->session.play);
    if (!report_path) {
        nf_app_replace(app, nf_results_screen(app, screen->loaded, &screen->session.play,
                                              (nf_results_context){true, best}));
        screen->loaded = NULL;
        return;
    }
    nf_text report = nf_report_write(&screen->session.play, nf_loaded_number(screen->loaded));
    app->failed = !nf_file_write(report_path, report.items, report.count, &app->problems);
    screen->reported = true;
    free(report.items);
    nf_app_leave(app);
}

// The music plays on undisturbed unless the save has changed what is heard.
static void follow_file(nf_play_state *screen, int64_t wall_us)
{
    nf_loaded_chart *old = screen->loaded;
    nf_loaded_chart *fresh =
        nf_chart_reloader_poll(&screen->reloader, screen->app, &old->request, wall_us);
    if (!fresh) {
        return;
    }
    const nf_track_spec track = nf_loaded_track(fresh);
    const bool sounds_same = !old->bank && !fresh->bank && old->audio_path && fresh->audio_path &&
                             strcmp(old->audio_path, fresh->audio_path) == 0 &&
                             old->chart->mp3_start == fresh->chart->mp3_start &&
                             !(old->request.options.modifiers & NF_ASSIST_TICK);

    if (fresh->chart->keys != old->chart->keys) {
        nf_lane_input_release_all(&screen->lane_input, &screen->session, wall_us);
    }
    nf_session_change(&screen->session, fresh->chart, &track, !sounds_same, &screen->app->problems);
    nf_pacemaker_free(&screen->pacemaker);
    nf_note_field_destroy(screen->field);
    screen->field = NULL;
    screen->loaded = fresh;
    nf_play_state_follow_settings(screen);
    nf_loaded_free(old);
    nf_app_notify(screen->app, "Reloaded %s", nf_path_name(fresh->path));
}

static void watch_music(nf_play_state *screen, int64_t wall_us)
{
    nf_app *app = screen->app;
    const nf_music_stream *stream = nf_mixer_stream(app->mixer);
    if (nf_music_stream_is_over(stream) && screen->loaded->audio_path &&
        !screen->has_said_music_ended &&
        screen->session.heard_us < screen->session.summary.last_us - NF_SECOND) {
        nf_warn(&app->problems, screen->loaded->audio_path,
                "the music ends before the notes do, so the file may be cut short; playing on in "
                "silence");
        screen->has_said_music_ended = true;
    }
    if (nf_music_stream_starved(stream)) {
        nf_warn(&app->problems, screen->loaded->path,
                "the music could not be read in time; going back a little");
        nf_session_pause(&screen->session, wall_us);
        nf_play_state_resume(screen);
    }
}

static void keep_warm(nf_play_state *screen)
{
    nf_app *app = screen->app;
    if (screen->preloaded_scale != nf_canvas_scale(app->ui.canvas) ||
        screen->preloaded_bounds.w != app->ui.bounds.w ||
        screen->preloaded_skin != app->skin_manager.generation) {
        const nf_stage stage = nf_play_state_stage(screen);
        nf_stage_preload(&app->ui, &stage);
        screen->preloaded_scale = nf_canvas_scale(app->ui.canvas);
        screen->preloaded_bounds = app->ui.bounds;
        screen->preloaded_skin = app->skin_manager.generation;
    }
}

static nf_activity update(void *state, int64_t wall_us)
{
    nf_play_state *screen = state;
    nf_app *app = screen->app;
    nf_session *session = &screen->session;
    app->volume = NF_SET_MUSIC_VOLUME;
    nf_app_load_skin(app);
    follow_file(screen, wall_us);
    if (session->paused) {
        nf_play_state_follow_settings(screen);
        if (session->plan.autoplay && screen->device_lost_us &&
            wall_us - screen->device_lost_us > UNATTENDED_PATIENCE_US) {
            nf_play_state_resume(screen);
        }
        return NF_IDLE;
    }
    app->wants_quiet = true;
    watch_music(screen, wall_us);
    keep_warm(screen);
    nf_session_update(session, wall_us);
    screen->lead = nf_pacemaker_lead(&screen->pacemaker, &session->play);
    if (nf_play_has_failed(&session->play) && !session->plan.autoplay &&
        !screen->loaded->request.is_practice) {
        nf_session_give_up(session);
    }
    if (nf_session_is_over(session)) {
        finish(screen);
    }
    return NF_PLAYING;
}

static void close_screen(void *state)
{
    nf_play_state *screen = state;
    nf_app *app = screen->app;
    const char *report_path = screen->loaded ? screen->loaded->request.report_path : NULL;
    if (report_path && !screen->reported && screen->session.play.judge) {
        nf_fail(&app->problems, report_path,
                "not written, because play was stopped before the chart ended");
        app->failed = true;
    }
    nf_chart_reloader_free(&screen->reloader);
    if (screen->loaded) {
        nf_mixer_stop(app->mixer, 200 * NF_MS);
    }
    nf_session_free(&screen->session);
    nf_pacemaker_free(&screen->pacemaker);
    nf_note_field_destroy(screen->field);
    nf_loaded_free(screen->loaded);
    free(screen);
}

nf_screen nf_play_screen(nf_app *app, nf_loaded_chart *loaded)
{
    static const nf_screen_type type = {"play", nf_play_state_event, update, nf_play_state_draw,
                                        close_screen};
    loaded = nf_loaded_if_playable(loaded, &app->problems);
    if (!loaded) {
        return (nf_screen){0};
    }
    nf_app_select_song(app, loaded->request.is_test_play ? NULL : loaded->chart_path,
                       nf_chart_text(loaded->chart, NF_TITLE));
    nf_loudness_cache_select(app->loudness_cache, loaded, false);
    nf_app_load_skin(app);
    nf_play_state *screen = NF_NEW(nf_play_state);
    screen->app = app;
    screen->loaded = loaded;
    screen->reloader = nf_chart_reloader_start(&loaded->request);

    nf_play_state_follow_settings(screen);
    if (!nf_play_state_start(screen)) {
        close_screen(screen);
        return (nf_screen){0};
    }
    return (nf_screen){&type, screen};
}
