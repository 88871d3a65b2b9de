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

bool nf_playing_start(nf_playing *screen)
{
    nf_app *app = screen->app;
    const nf_loaded *loaded = screen->loaded;
    nf_session_plan plan = {loaded->chart,         nf_loaded_track(loaded),
                            loaded->request.terms, loaded->request.autoplay,
                            &app->settings,        app->mixer,
                            loaded->request.replay};
    nf_session fresh;
    bool ok = nf_session_start(&fresh, &plan, &app->problems);
    nf_session_free(ok ? &screen->session : &fresh);
    if (ok) {
        screen->session = fresh;
        screen->hands.count = 0;
        screen->lead = NAN;
        nf_rival_free(&screen->rival);
        if (app->settings.values[NF_SET_PACE] && !plan.autoplay && !loaded->request.is_practice &&
            !loaded->request.is_trial) {
            screen->rival = nf_rival_find(app->scores, &screen->session.play, &app->problems);
        }
        screen->device_lost_us = 0;
    }
    return ok;
}

// Keysounds are loaded at one rate, so at another they must be loaded again.
void nf_playing_start_lap(nf_playing *screen)
{
    const nf_request *request = &screen->loaded->request;
    if (screen->loaded->bank && request->terms.rate != screen->session.plan.terms.rate) {
        nf_app_replace(screen->app, nf_loading_screen(screen->app, request, NULL));
    } else if (!nf_playing_start(screen)) {
        nf_app_leave(screen->app);
    }
}

void nf_playing_pause(nf_playing *screen, int64_t wall_us)
{
    if (!screen->session.paused) {
        nf_session_pause(&screen->session, wall_us);
        nf_pause_menu_open(&screen->menu, wall_us);
    }
}

// The config screen may have changed these at any time that play was paused.
void nf_playing_follow_settings(nf_playing *screen)
{
    const nf_settings *settings = &screen->app->settings;
    bool effects = settings->values[NF_SET_SCROLL_EFFECTS];
    if (!screen->field || effects != screen->field_has_effects) {
        nf_field_destroy(screen->field);
        screen->field = nf_field_create(screen->loaded->chart, effects);
        screen->field_has_effects = effects;
    }
    screen->keymap = nf_keymap_from_settings(settings, screen->loaded->chart);
    screen->warmed_scale = 0;
}

void nf_playing_resume(nf_playing *screen)
{
    nf_playing_follow_settings(screen);
    screen->device_lost_us = 0;
    nf_session_resume(&screen->session, &screen->app->problems);
}

// ---- Frames

// Returns the best accuracy that there was before it, or NAN.
static double save_score(nf_app *app, const nf_play *play)
{
    const nf_origin origin = nf_chart_origin(play->chart);
    nf_saved_plays plays = nf_scores_list(app->scores, &origin.hash, &app->problems);
    const nf_saved_play *best =
        nf_saved_plays_best(&plays, play->terms.rules.name, play->terms.rate);
    const double accuracy = best && play->terms.start_us <= origin.first_us ? best->accuracy : NAN;
    free(plays.items);
    nf_scores_save(app->scores, play, nf_unix_time(), &app->problems);
    app->scores_saved++;
    return accuracy;
}

static void finish(nf_playing *screen)
{
    nf_app *app = screen->app;
    const char *report_path = screen->loaded->request.report_path;
    if (screen->loaded->request.is_practice) {
        nf_practice_end_lap(&screen->loaded->request.practice, &screen->session.play,
                            &screen->loaded->request.terms);
        nf_playing_start_lap(screen);
        return;
    }
    if (screen->loaded->request.replay ||
        screen->loaded->request.is_trial) { // Back to where it came from.
        nf_app_leave(app);
        return;
    }
    const double best =
        screen->session.plan.autoplay ? NAN : save_score(app, &screen->session.play);
    if (!report_path) {
        nf_app_replace(app, nf_results_screen(app, screen->loaded, &screen->session.play,
                                              (nf_occasion){true, best}));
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
static void follow_file(nf_playing *screen, int64_t wall_us)
{
    nf_loaded *old = screen->loaded;
    nf_loaded *fresh = nf_reloader_poll(&screen->reloader, screen->app, &old->request, wall_us);
    if (!fresh) {
        return;
    }
    const nf_track_plan track = nf_loaded_track(fresh);
    const bool sounds_same = !old->bank && !fresh->bank && old->audio_path && fresh->audio_path &&
                             strcmp(old->audio_path, fresh->audio_path) == 0 &&
                             old->chart->mp3_start == fresh->chart->mp3_start &&
                             !(old->request.terms.modifiers & NF_ASSIST_TICK);

    if (fresh->chart->keys != old->chart->keys) {
        nf_hands_let_go(&screen->hands, &screen->session, wall_us);
    }
    nf_session_change(&screen->session, fresh->chart, &track, !sounds_same, &screen->app->problems);
    nf_rival_free(&screen->rival);
    nf_field_destroy(screen->field);
    screen->field = NULL;
    screen->loaded = fresh;
    nf_playing_follow_settings(screen);
    nf_loaded_free(old);
    nf_app_tell(screen->app, "Reloaded %s", nf_path_name(fresh->path));
}

static void watch_music(nf_playing *screen, int64_t wall_us)
{
    nf_app *app = screen->app;
    const nf_take *take = nf_mixer_take(app->mixer);
    if (nf_take_is_over(take) && screen->loaded->audio_path && !screen->has_said_music_ended &&
        screen->session.heard_us < screen->session.summary.last_us - NF_SECOND) {
        nf_warn(&app->problems, screen->loaded->audio_path,
                "the music ends before the notes do, so the file may be cut short; playing on in "
                "silence");
        screen->has_said_music_ended = true;
    }
    if (nf_take_starved(take)) {
        nf_warn(&app->problems, screen->loaded->path,
                "the music could not be read in time; going back a little");
        nf_session_pause(&screen->session, wall_us);
        nf_playing_resume(screen);
    }
}

static void keep_warm(nf_playing *screen)
{
    nf_app *app = screen->app;
    if (screen->warmed_scale != nf_canvas_scale(app->ui.canvas) ||
        screen->warmed_bounds.w != app->ui.bounds.w ||
        screen->warmed_skin != app->wardrobe.edition) {
        const nf_stage stage = nf_playing_stage(screen);
        nf_stage_warm(&app->ui, &stage);
        screen->warmed_scale = nf_canvas_scale(app->ui.canvas);
        screen->warmed_bounds = app->ui.bounds;
        screen->warmed_skin = app->wardrobe.edition;
    }
}

static nf_pace update(void *state, int64_t wall_us)
{
    nf_playing *screen = state;
    nf_app *app = screen->app;
    nf_session *session = &screen->session;
    app->volume = NF_SET_MUSIC_VOLUME;
    nf_app_dress(app);
    follow_file(screen, wall_us);
    if (session->paused) {
        nf_playing_follow_settings(screen);
        if (session->plan.autoplay && screen->device_lost_us &&
            wall_us - screen->device_lost_us > UNATTENDED_PATIENCE_US) {
            nf_playing_resume(screen);
        }
        return NF_STILL;
    }
    app->wants_quiet = true;
    watch_music(screen, wall_us);
    keep_warm(screen);
    nf_session_update(session, wall_us);
    screen->lead = nf_rival_lead(&screen->rival, &session->play);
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
    nf_playing *screen = state;
    nf_app *app = screen->app;
    const char *report_path = screen->loaded ? screen->loaded->request.report_path : NULL;
    if (report_path && !screen->reported && screen->session.play.judge) {
        nf_fail(&app->problems, report_path,
                "not written, because play was stopped before the chart ended");
        app->failed = true;
    }
    nf_reloader_free(&screen->reloader);
    if (screen->loaded) {
        nf_mixer_stop(app->mixer, 200 * NF_MS);
    }
    nf_session_free(&screen->session);
    nf_rival_free(&screen->rival);
    nf_field_destroy(screen->field);
    nf_loaded_free(screen->loaded);
    free(screen);
}

nf_screen nf_play_screen(nf_app *app, nf_loaded *loaded)
{
    static const nf_screen_type type = {"play", nf_playing_event, update, nf_playing_draw,
                                        close_screen};
    loaded = nf_loaded_if_playable(loaded, &app->problems);
    if (!loaded) {
        return (nf_screen){0};
    }
    nf_app_attend_to(app, loaded->request.is_trial ? NULL : loaded->chart_path,
                     nf_chart_text(loaded->chart, NF_TITLE));
    nf_leveller_follow(app->leveller, loaded, false);
    nf_app_dress(app);
    nf_playing *screen = NF_NEW(nf_playing);
    screen->app = app;
    screen->loaded = loaded;
    screen->reloader = nf_reloader_start(&loaded->request);

    nf_playing_follow_settings(screen);
    if (!nf_playing_start(screen)) {
        close_screen(screen);
        return (nf_screen){0};
    }
    return (nf_screen){&type, screen};
}
