#include "screens/play/play_screen.h"

#include "core/modifiers.h"
#include "formats/report.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/config/config_screen.h"
#include "screens/play/hands.h"
#include "screens/play/loading_screen.h"
#include "screens/play/pause_menu.h"
#include "screens/play/practice.h"
#include "screens/play/reloader.h"
#include "screens/play/rival.h"
#include "screens/results/results_screen.h"
#include "ui/stage.h"

#define SEEK_US (5 * NF_SECOND)
#define SPEED_NOTICE_US (1500 * NF_MS)
// With nobody at the keys, a lost device is waited for this long; then play goes on in silence.
#define UNATTENDED_PATIENCE_US (10 * NF_SECOND)

typedef struct play_screen {
    nf_app *app;
    nf_loaded *loaded;
    nf_session session;
    nf_field *field;
    bool field_has_effects;
    nf_keymap keymap;
    nf_dialog menu;
    nf_hands hands;
    nf_reloader reloader;
    nf_rival rival;
    double lead;            // Over the rival; NAN if there is none.
    int64_t device_lost_us; // 0 unless the pause is the device's doing.
    int64_t speed_changed_us;
    nf_rect warmed_bounds; // With the next two, what all that may be drawn has been made for.
    float warmed_scale;
    unsigned warmed_skin;
    bool reported;
} play_screen;

static bool start(play_screen *screen)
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
static void start_lap(play_screen *screen)
{
    const nf_request *request = &screen->loaded->request;
    if (screen->loaded->bank && request->terms.rate != screen->session.plan.terms.rate) {
        nf_app_replace(screen->app, nf_loading_screen(screen->app, request, NULL));
    } else if (!start(screen)) {
        nf_app_leave(screen->app);
    }
}

static void pause_play(play_screen *screen, int64_t wall_us)
{
    if (!screen->session.paused) {
        nf_session_pause(&screen->session, wall_us);
        nf_pause_menu_open(&screen->menu, wall_us);
    }
}

// The config screen may have changed these at any time that play was paused.
static void follow_settings(play_screen *screen)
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

static void resume(play_screen *screen)
{
    follow_settings(screen);
    screen->device_lost_us = 0;
    nf_session_resume(&screen->session, &screen->app->problems);
}

// ---- Events

static void open_config(play_screen *screen, int64_t wall_us)
{
    pause_play(screen, wall_us);
    screen->device_lost_us = 0;
    nf_hands_let_go(&screen->hands, &screen->session, wall_us); // Their releases will go elsewhere.
    nf_app_push(screen->app, nf_config_screen(screen->app, screen->loaded->chart));
}

static void on_command(play_screen *screen, SDL_Keycode key, int64_t wall_us)
{
    const bool paused = screen->session.paused;
    if (screen->loaded->request.is_trial && ((key == SDLK_ESCAPE && !paused) || key == SDLK_F5)) {
        nf_app_leave(screen->app);
    } else if (key == SDLK_ESCAPE && paused) {
        resume(screen);
    } else if (key == SDLK_ESCAPE) {
        pause_play(screen, wall_us);
    } else if (key == SDLK_F5) {
        follow_settings(screen);
        start(screen);
    } else if (key == SDLK_F2) {
        open_config(screen, wall_us);
    } else if (key == SDLK_BACKSPACE && paused) {
        nf_app_leave(screen->app);
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        nf_session_seek(&screen->session, key == SDLK_LEFT ? -SEEK_US : SEEK_US,
                        &screen->app->problems);
    } else if (key == SDLK_RETURN || key == SDLK_SPACE) {
        nf_session_skip(&screen->session, &screen->app->problems);
    }
}

// What a key asks for, if it is not just playing its lane.
static SDL_Keycode meaning_of(const play_screen *screen, const nf_event *event, int lane)
{
    // Lanes come before shortcuts, but with no note in sight Enter may as well skip too.
    const bool skips = event->key == SDLK_RETURN && nf_session_can_skip(&screen->session);
    if (event->role == NF_PAD_START && !screen->session.paused) {
        return SDLK_ESCAPE;
    }
    if (screen->session.paused || skips) {
        return event->key;
    }
    // A dancer's foot strays onto the corners of a pad, and that must not stop the song.
    return lane >= 0 || nf_control_pad(event->control) ? SDLK_UNKNOWN : event->key;
}

static void on_key(play_screen *screen, const nf_event *event)
{
    const int lane = nf_hands_key(&screen->hands, &screen->session, &screen->keymap, event);
    SDL_Keycode key = meaning_of(screen, event, lane);
    if (event->type == NF_EVENT_KEY_UP || key == SDLK_UNKNOWN) {
        return;
    }
    if (nf_app_speed_keys(screen->app, event)) {
        screen->speed_changed_us = event->wall_us;
    } else if (!event->repeat) {
        // The key under Escape restarts, as in other games, whatever is printed on it.
        key = event->control == SDL_SCANCODE_GRAVE && lane < 0 ? SDLK_F5 : key;
        on_command(screen, screen->session.paused ? nf_dialog_key(&screen->menu, key) : key,
                   event->wall_us);
    }
}

static void on_event(void *state, const nf_event *event)
{
    play_screen *screen = state;
    nf_request *request = &screen->loaded->request;
    const bool steers = request->is_practice && !screen->session.paused &&
                        nf_keymap_lane(&screen->keymap, event) < 0;
    if (steers && nf_practice_event(&request->practice, event, &screen->session, &request->terms)) {
        start_lap(screen);
    } else if (event->type == NF_EVENT_TOUCH || event->type == NF_EVENT_TOUCH_END) {
        const nf_lanes lanes =
            nf_stage_lanes(&screen->app->ui, screen->keymap.lanes, &screen->app->settings);
        nf_hands_touch(&screen->hands, &screen->session, &lanes, event);
    } else if (event->type == NF_EVENT_PAD_REMOVED &&
               nf_control_pad(event->control) == screen->hands.pad) {
        pause_play(screen, event->wall_us);
    } else if (event->type == NF_EVENT_KEY_DOWN || event->type == NF_EVENT_KEY_UP) {
        on_key(screen, event);
    } else if (event->type == NF_EVENT_FOCUS_LOST && !screen->session.plan.autoplay) {
        pause_play(screen, event->wall_us);
        screen->device_lost_us = 0; // Nobody is there to play on when it comes back.
    } else if (event->type == NF_EVENT_AUDIO_LOST && !screen->session.paused) {
        pause_play(screen, event->wall_us);
        screen->device_lost_us = event->wall_us;
    } else if (event->type == NF_EVENT_AUDIO_BACK && screen->device_lost_us) {
        resume(screen);
    }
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

static void finish(play_screen *screen)
{
    nf_app *app = screen->app;
    const char *report_path = screen->loaded->request.report_path;
    if (screen->loaded->request.is_practice) {
        nf_practice_end_lap(&screen->loaded->request.practice, &screen->session.play,
                            &screen->loaded->request.terms);
        start_lap(screen);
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
static void follow_file(play_screen *screen, int64_t wall_us)
{
    nf_loaded *old = screen->loaded;
    if (screen->reloader.fetch) {
        nf_app_stir(screen->app);
    }
    nf_loaded *fresh = nf_reloader_poll(&screen->reloader, &old->request, wall_us);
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
    follow_settings(screen);
    nf_loaded_free(old);
    nf_app_tell(screen->app, "Reloaded %s", nf_path_name(fresh->path));
}

static nf_stage stage_of(const play_screen *screen)
{
    const nf_session *session = &screen->session;
    const nf_settings *settings = &screen->app->settings;
    nf_scene scene = {&session->play,
                      screen->field,
                      &screen->keymap,
                      nf_session_picture_time(session),
                      settings->values[NF_SET_SPEED],
                      session->plan.autoplay ? nf_play_keys_down(&session->play) : session->down};
    return (nf_stage){scene,
                      settings,
                      &session->summary,
                      screen->loaded->background,
                      screen->loaded->request.is_trial ? "Test play"
                      : session->plan.replay           ? "Replay"
                      : session->plan.autoplay         ? "Autoplay"
                                                       : NULL,
                      screen->loaded->request.is_practice};
}

static void keep_warm(play_screen *screen)
{
    nf_app *app = screen->app;
    if (screen->warmed_scale != nf_canvas_scale(app->ui.canvas) ||
        screen->warmed_bounds.w != app->ui.bounds.w ||
        screen->warmed_skin != app->wardrobe.edition) {
        const nf_stage stage = stage_of(screen);
        nf_stage_warm(&app->ui, &stage);
        screen->warmed_scale = nf_canvas_scale(app->ui.canvas);
        screen->warmed_bounds = app->ui.bounds;
        screen->warmed_skin = app->wardrobe.edition;
    }
}

static nf_pace update(void *state, int64_t wall_us)
{
    play_screen *screen = state;
    nf_app *app = screen->app;
    nf_session *session = &screen->session;
    app->volume = NF_SET_MUSIC_VOLUME;
    nf_app_dress(app);
    follow_file(screen, wall_us);
    if (session->paused) {
        follow_settings(screen);
        if (session->plan.autoplay && screen->device_lost_us &&
            wall_us - screen->device_lost_us > UNATTENDED_PATIENCE_US) {
            resume(screen);
        }
        return NF_STILL;
    }
    app->wants_quiet = true;
    if (nf_take_starved(nf_mixer_take(app->mixer))) {
        nf_warn(&app->problems, screen->loaded->path,
                "the music could not be read in time; going back a little");
        nf_session_pause(session, wall_us);
        resume(screen);
    }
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

static void draw_hints(const play_screen *screen, nf_ui *ui, const nf_lanes *lanes)
{
    const bool is_trial = screen->loaded->request.is_trial;
    const nf_hint hints[] = {{"F3 F4", "Speed", 0},
                             {"F5", is_trial ? "Back" : "Restart", SDLK_F5},
                             {"Esc", is_trial ? "Back" : "Pause", SDLK_ESCAPE},
                             {"← →", "Seek", 0}};
    const double speed = screen->app->settings.values[NF_SET_SPEED];
    nf_rect side = nf_stage_side(ui, lanes, NF_LEFT_SIDE);
    for (size_t i = 0; i < NF_COUNT(hints) - !screen->session.plan.autoplay; i++) {
        nf_hint_draw(ui, nf_cut_bottom(&side, 32), hints[i]);
    }
    bool changed = ui->now_us - screen->speed_changed_us < SPEED_NOTICE_US;
    side = nf_stage_side(ui, lanes, NF_RIGHT_SIDE);
    nf_canvas_textf(ui->canvas, nf_cut_bottom(&side, 32),
                    nf_in(nf_figures(NF_NOTE_TEXT, NF_LEFT), changed ? NF_ACCENT : NF_INK_FAINT),
                    "%.2f · %.0f ms", speed, 1000 / speed);
    nf_canvas_text(ui->canvas, nf_cut_bottom(&side, 12), NF_LABEL_TEXT, "Scroll speed");
}

static void draw(const void *state, nf_ui *ui)
{
    const play_screen *screen = state;
    const nf_session *session = &screen->session;
    const nf_stage stage = stage_of(screen);
    const nf_lanes lanes = nf_stage_lanes(ui, screen->keymap.lanes, stage.settings);
    const nf_rect notice = nf_rect_around(lanes.area.x + lanes.area.w / 2,
                                          (float)(lanes.judge_y - lanes.dist * 0.72), 220, 48);
    nf_stage_draw(ui, &stage);
    draw_hints(screen, ui, &lanes);
    nf_rect side = nf_stage_side(ui, &lanes, NF_RIGHT_SIDE);
    nf_cut_top(&side, 230); // Below the counts.
    if (screen->loaded->request.is_practice) {
        nf_practice_draw(&screen->loaded->request.practice, ui, side, session);
    } else if (!isnan(screen->lead)) {
        nf_canvas_text(ui->canvas, nf_cut_top(&side, 18), NF_LABEL_TEXT, "Against your best");
        nf_canvas_textf(
            ui->canvas, nf_cut_top(&side, 28),
            nf_figures(nf_in(NF_HEADING_TEXT, screen->lead < 0 ? NF_RED : NF_GREEN), NF_LEFT),
            "%+.2f%%", screen->lead);
    }
    nf_banner_draw(&screen->reloader.mistake, ui);
    if (session->paused) {
        nf_pause_menu_draw(&screen->menu, ui, nf_output_is_lost(screen->app->output));
    } else if (nf_session_can_skip(session)) {
        nf_button(ui, notice, (nf_hint){"Enter", "Skip intro", SDLK_RETURN}, false);
    } else if (session->catching_up) {
        nf_draw_run_up(ui, notice,
                       nf_seconds(session->paused_at_us - session->heard_us) /
                           session->plan.terms.rate);
    }
}

static void close_screen(void *state)
{
    play_screen *screen = state;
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
    static const nf_screen_type type = {"play", on_event, update, draw, close_screen};
    if (loaded && loaded->chart->notes.count == 0) {
        nf_fail(&app->problems, loaded->path, "this chart has no notes to play");
        nf_loaded_free(loaded);
        loaded = NULL;
    }
    if (!loaded) {
        return (nf_screen){0};
    }
    nf_app_attend_to(app, loaded->request.is_trial ? NULL : loaded->chart_path,
                     nf_chart_text(loaded->chart, NF_TITLE));
    nf_app_level(app, loaded, false);
    nf_app_dress(app);
    play_screen *screen = NF_NEW(play_screen);
    screen->app = app;
    screen->loaded = loaded;
    screen->reloader = nf_reloader_start(&loaded->request);

    follow_settings(screen);
    if (!start(screen)) {
        close_screen(screen);
        return (nf_screen){0};
    }
    return (nf_screen){&type, screen};
}
