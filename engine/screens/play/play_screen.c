#include "screens/play_flow.h"

#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/play/pause_menu.h"
#include "screens/play/play_state.h"
#include "screens/play/practice.h"
#include "ui/background.h"

// In autoplay, how long to wait for a lost audio device before going on in silence.
#define DEVICE_WAIT_US (10 * NF_SECOND)

static nf_input_source input_source(const nf_play_request *request)
{
    if (request->replay) {
        return NF_INPUT_REPLAY;
    }
    return request->autoplay ? NF_INPUT_AUTOPLAY : NF_INPUT_LIVE;
}

static void restart_pacemaker(nf_play_state *screen)
{
    const nf_play_request *request = &screen->loaded->request;
    nf_pacemaker_free(&screen->pacemaker);
    screen->lead = NAN;
    if (request->rival && !request->autoplay && !request->is_practice) {
        nf_pacemaker_start_race(&screen->pacemaker, &nf_play_state_player(screen)->play,
                                request->rival);
    } else if (screen->settings->values[NF_SET_PACEMAKER] && !request->autoplay &&
               !request->is_practice && !request->is_test_play) {
        nf_pacemaker_start(&screen->pacemaker, screen->scores);
    }
}

bool nf_play_state_start(nf_play_state *screen)
{
    const nf_play_request *request = &screen->loaded->request;
    const nf_player_spec player = {screen->loaded->chart, request->options, input_source(request),
                                   request->replay};
    const nf_session_spec spec = {.mixer = screen->sound->mixer,
                                  .track = nf_loaded_track(screen->loaded),
                                  .offsets = nf_offsets_from_settings(screen->settings),
                                  .scroll_speed = screen->settings->values[NF_SET_SPEED],
                                  .players = &player,
                                  .player_count = 1};
    nf_session session;
    if (!nf_session_start(&session, &spec, screen->problems)) {
        nf_session_free(&session);
        return false;
    }
    nf_session_free(&screen->session);
    screen->session = session;
    screen->lane_input.count = 0;
    screen->device_lost_us = 0;
    screen->dropouts_before = nf_mixer_dropouts(screen->sound->mixer);
    restart_pacemaker(screen);
    return true;
}

// Keysounds are loaded at one rate, so at another they must be loaded again.
void nf_play_state_start_lap(nf_play_state *screen)
{
    const nf_play_request *request = &screen->loaded->request;
    if (screen->loaded->audio.bank && request->options.rate != screen->session.clock.track.rate) {
        nf_app_replace(screen->app, nf_loading_screen(screen->app, request, NULL));
    } else if (!nf_play_state_start(screen)) {
        nf_app_leave(screen->app);
    }
}

void nf_play_state_pause(nf_play_state *screen, int64_t wall_us)
{
    if (!nf_session_is_paused(&screen->session)) {
        nf_session_pause(&screen->session, wall_us);
        nf_pause_menu_open(&screen->menu, wall_us);
    }
}

static void apply_timing_settings(nf_play_state *screen)
{
    screen->session.clock.offsets = nf_offsets_from_settings(screen->settings);
    screen->session.scroll_speed = screen->settings->values[NF_SET_SPEED];
}

// The config screen may have changed these at any time that play was paused.
void nf_play_state_apply_settings(nf_play_state *screen)
{
    const nf_settings *settings = screen->settings;
    bool effects = settings->values[NF_SET_SCROLL_EFFECTS];
    if (!screen->field || effects != screen->field_has_effects) {
        nf_note_field_destroy(screen->field);
        screen->field = nf_note_field_create(screen->loaded->chart, effects);
        screen->field_has_effects = effects;
    }
    screen->keymap = nf_keymap_from_settings(settings, screen->loaded->chart);
    screen->preloaded_scale = 0;
    apply_timing_settings(screen);
}

void nf_play_state_resume(nf_play_state *screen)
{
    nf_play_state_apply_settings(screen);
    screen->device_lost_us = 0;
    nf_session_resume(&screen->session, screen->problems);
}

// ---- Frames

// It borrows from the loaded chart, so it must go before that does.
static void replace_background(nf_play_state *screen, const nf_loaded_chart *loaded)
{
    nf_background_destroy(screen->background);
    screen->background =
        loaded ? nf_background_create(&loaded->media, nf_app_has_manual_clock(screen->app)) : NULL;
}

static void update_background(nf_play_state *screen)
{
    const nf_stage stage = nf_play_state_stage(screen);
    nf_background_update(screen->ui, &stage, screen->problems);
}

// The accuracy that this play had to beat, or NAN.
static double best_accuracy(const nf_play_state *screen, const nf_play *play)
{
    const nf_chart_id id = nf_chart_id_of(play->chart);
    if (play->options.start_us > id.first_us) {
        return NAN;
    }
    return nf_score_service_best_accuracy(screen->scores, id.hash, play->options.rules.name,
                                          play->options.rate);
}

static void write_report(nf_play_state *screen, const nf_play *play, const char *path)
{
    nf_text report = nf_report_write(play, nf_loaded_number(screen->loaded));
    if (!nf_file_write(path, report.items, report.count, screen->problems)) {
        nf_app_set_failed(screen->app);
    }
    screen->reported = true;
    free(report.items);
}

static void finish(nf_play_state *screen)
{
    nf_play_request *request = &screen->loaded->request;
    nf_play *play = &screen->session.players.items[0].play;
    if (request->is_practice) {
        nf_practice_end_lap(&request->practice, play, &request->options);
        nf_play_state_start_lap(screen);
        return;
    }
    if (request->replay || request->is_test_play) {
        nf_app_leave(screen->app);
        return;
    }
    const bool is_match = screen->match.role == NF_MATCH_PLAYER;
    nf_match_end(screen, false);
    if (request->course_result) {
        *request->course_result = nf_course_result_of(play);
        request->course_result = NULL; // Whatever is played from the results is not part of it.
    }
    const double best = request->autoplay ? NAN : best_accuracy(screen, play);
    const int64_t id = request->autoplay ? 0 : nf_score_service_save(screen->scores, play);
    const int64_t submission =
        nf_online_service_submit(nf_app_online(screen->app), screen->loaded, play);
    const int dropouts = nf_mixer_dropouts(screen->sound->mixer) - screen->dropouts_before;
    if (request->report_path) {
        write_report(screen, play, request->report_path);
        nf_app_leave(screen->app);
        return;
    }
    replace_background(screen, NULL);
    nf_app_replace(
        screen->app,
        nf_results_screen(screen->app, screen->loaded, play,
                          (nf_results_context){true, best, dropouts, .play_id = id,
                                               .submission = submission, .is_match = is_match}));
    screen->loaded = NULL;
}

// The music plays on undisturbed unless the save has changed what is heard.
static void reload_if_saved(nf_play_state *screen, int64_t wall_us)
{
    nf_loaded_chart *old = screen->loaded;
    nf_loaded_chart *fresh = nf_chart_reloader_poll(&screen->reloader, &old->request, wall_us);
    if (!fresh) {
        return;
    }
    const nf_track_spec track = nf_loaded_track(fresh);
    const bool sounds_same = !old->audio.bank && !fresh->audio.bank && !old->audio.hit_sounds &&
                             !fresh->audio.hit_sounds && old->audio.music_path &&
                             fresh->audio.music_path &&
                             strcmp(old->audio.music_path, fresh->audio.music_path) == 0 &&
                             old->chart->mp3_start == fresh->chart->mp3_start &&
                             !(old->request.options.modifiers & NF_ASSIST_TICK);

    if (fresh->chart->keys != old->chart->keys) {
        nf_lane_input_release_all(&screen->lane_input, &screen->session, wall_us);
    }
    nf_session_change_chart(&screen->session, fresh->chart, track, !sounds_same, screen->problems);
    nf_pacemaker_free(&screen->pacemaker);
    nf_note_field_destroy(screen->field);
    screen->field = NULL;
    screen->loaded = fresh;
    replace_background(screen, fresh);
    nf_play_state_apply_settings(screen);
    nf_loaded_free(old);
    nf_app_notify(screen->app, "Reloaded %s", nf_path_name(fresh->path));
}

static void check_music(nf_play_state *screen, int64_t wall_us)
{
    const nf_song_clock *clock = &screen->session.clock;
    const char *music_path = screen->loaded->audio.music_path;
    if (nf_song_clock_music_has_ended(clock) && music_path && !screen->warned_music_ended &&
        clock->now_us < nf_play_state_player(screen)->summary.last_us - NF_SECOND) {
        nf_warn(screen->problems, music_path,
                "the music ends before the notes do, so the file may be cut short; playing on in "
                "silence");
        screen->warned_music_ended = true;
    }
    if (nf_song_clock_is_starved(clock)) {
        nf_warn(screen->problems, screen->loaded->path,
                "the music could not be read in time; going back a little");
        nf_session_pause(&screen->session, wall_us);
        nf_play_state_resume(screen);
    }
}

static void preload_if_needed(nf_play_state *screen, unsigned skin_generation)
{
    nf_ui *ui = screen->ui;
    if (screen->preloaded_scale != nf_canvas_scale(ui->canvas) ||
        screen->preloaded_bounds.w != ui->bounds.w || screen->preloaded_skin != skin_generation) {
        const nf_stage stage = nf_play_state_stage(screen);
        nf_stage_preload(ui, &stage);
        if (screen->match.role) {
            nf_match_preload(&screen->match, ui);
        }
        screen->preloaded_scale = nf_canvas_scale(ui->canvas);
        screen->preloaded_bounds = ui->bounds;
        screen->preloaded_skin = skin_generation;
    }
}

static nf_screen_needs update_paused(nf_play_state *screen, int64_t wall_us)
{
    nf_play_state_apply_settings(screen);
    if (screen->loaded->request.autoplay && screen->device_lost_us &&
        wall_us - screen->device_lost_us > DEVICE_WAIT_US) {
        nf_play_state_resume(screen);
    }
    update_background(screen);
    return (nf_screen_needs){.activity = screen->reloader.loader || screen->match.role ? NF_WAITING
                                                                                       : NF_IDLE};
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_play_state *screen = state;
    nf_session *session = &screen->session;
    screen->sound->volume = NF_SET_MUSIC_VOLUME;
    const unsigned skin_generation = nf_app_load_skin(screen->app)->generation;
    apply_timing_settings(screen);
    if (screen->match.role) {
        nf_match_update(screen, wall_us);
    } else {
        reload_if_saved(screen, wall_us);
    }
    if (nf_session_is_paused(session)) {
        return update_paused(screen, wall_us);
    }
    check_music(screen, wall_us);
    preload_if_needed(screen, skin_generation);
    nf_session_update(session, wall_us);
    update_background(screen);

    const nf_play_request *request = &screen->loaded->request;
    const nf_play *play = &nf_play_state_player(screen)->play;
    screen->lead = nf_pacemaker_lead(&screen->pacemaker, play, screen->problems);
    if (nf_play_has_failed(play) && !request->autoplay && !request->is_practice) {
        nf_session_abort(session, wall_us);
    }
    if (nf_session_is_over(session)) {
        finish(screen);
    } else {
        nf_background_skip_clear(screen->ui, screen->background);
    }
    return (nf_screen_needs){.activity = NF_PLAYING, .mutes_menu_sounds = true};
}

static void close_screen(void *state)
{
    nf_play_state *screen = state;
    nf_app *app = screen->app;
    const char *report_path = screen->loaded ? screen->loaded->request.report_path : NULL;
    if (report_path && !screen->reported && screen->session.players.count > 0) {
        nf_fail(screen->problems, report_path,
                "not written, because play was stopped before the chart ended");
        nf_app_set_failed(app);
    }
    nf_chart_reloader_free(&screen->reloader);
    if (screen->loaded) {
        nf_match_end(screen, true);
        nf_mixer_stop(screen->sound->mixer, 200 * NF_MS);
    }
    nf_session_free(&screen->session);
    nf_pacemaker_free(&screen->pacemaker);
    nf_note_field_destroy(screen->field);
    replace_background(screen, NULL);
    nf_loaded_free(screen->loaded);
    free(screen);
}

nf_screen nf_play_screen(nf_app *app, nf_loaded_chart *loaded)
{
    static const nf_screen_type type = {"play",
                                        nf_play_state_event,
                                        update,
                                        nf_play_state_draw,
                                        close_screen,
                                        .context_for = nf_play_state_context,
                                        .look = NF_LOOK_STAGE};
    loaded = nf_loaded_if_playable(loaded, nf_app_problems(app));
    if (!loaded) {
        return (nf_screen){0};
    }
    nf_app_select_song(app, loaded->request.is_test_play ? NULL : loaded->chart_path,
                       nf_chart_text(loaded->chart, NF_TITLE));
    nf_loudness_cache_select(nf_app_sound(app)->loudness, loaded, false);
    nf_app_load_skin(app);
    nf_play_state *screen = NF_NEW(nf_play_state);
    *screen = (nf_play_state){.app = app,
                              .settings = nf_app_settings(app),
                              .problems = nf_app_problems(app),
                              .ui = nf_app_ui(app),
                              .sound = nf_app_sound(app),
                              .scores = nf_app_scores(app),
                              .loaded = loaded,
                              .match = nf_match_of(app, loaded->request.match),
                              .reloader = nf_chart_reloader_start(&loaded->request)};

    replace_background(screen, loaded);
    nf_play_state_apply_settings(screen);
    if (!nf_play_state_start(screen)) {
        close_screen(screen);
        return (nf_screen){0};
    }
    return (nf_screen){&type, screen};
}
