#include "screens/play_flow.h"

#include "base/hash.h"
#include "chart/summary.h"
#include "files/ruleset_file.h"
#include "formats/replay/replay.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/config/config_screen.h"
#include "screens/export/video_export_screen.h"
#include "screens/results/results.h"

#define MIN_HITS_TO_SUGGEST 30

// In the list of rulesets, the one that was played stands in for today's ruleset of that name.
static void rejudge(nf_results *screen, int direction, int64_t wall_us)
{
    const nf_ruleset *played = &screen->loaded->request.options.rules;
    nf_strings names = {0};
    nf_ruleset_list(&names);
    const int count = (int)names.count + 1;
    do {
        screen->judged_as = (screen->judged_as + direction + count) % count;
    } while (screen->judged_as > 0 &&
             strcmp(names.items[screen->judged_as - 1], played->name) == 0);
    nf_play_options options = screen->loaded->request.options;
    if (screen->judged_as == 0 ||
        nf_ruleset_load(names.items[screen->judged_as - 1], screen->play.chart->osu_od,
                        &options.rules, screen->problems)) {
        nf_play again = nf_play_replay(screen->play.chart, &options, &screen->play.inputs);
        nf_play_free(&screen->play);
        screen->play = again;
        screen->graphs = (nf_graphs){0};
        screen->opened_us = wall_us - NF_REVEAL_US / 3;
        nf_graphs_prepare(&screen->graphs, &screen->play, screen->settings);
    }
    nf_strings_free(&names);
}

static void watch(nf_results *screen)
{
    nf_play_request request = screen->loaded->request;
    request.options = screen->play.options;
    request.autoplay = true;
    request.replay = &screen->play.inputs;
    request.course_life = 0;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

static void race(nf_results *screen)
{
    nf_play_request request = screen->loaded->request;
    request.options = screen->play.options;
    request.rival = &screen->play.inputs;
    request.rival_name = screen->player;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

static void practise(nf_results *screen, nf_passage passage)
{
    nf_play_request request = screen->loaded->request;
    request.options.start_us = passage.from_us;
    request.options.end_us = passage.until_us;
    request.is_practice = true;
    request.course_life = 0;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

// An offset is suggested only if the mean error is large beside its standard error.
static double suggest_offset_ms(const nf_play *play)
{
    const nf_score *score = &play->score;
    bool clear = score->hits >= MIN_HITS_TO_SUGGEST &&
                 fabs(score->mean_ms) > fmax(3, 3 * nf_score_stddev_ms(score) / sqrt(score->hits));
    return clear ? round(score->mean_ms * play->options.rate) : 0;
}

static void apply_suggested_offset(nf_results *screen)
{
    nf_settings *settings = screen->settings;
    nf_settings_set(settings, NF_SET_SONG_OFFSET,
                    settings->values[NF_SET_SONG_OFFSET] + screen->suggested_ms);
    nf_app_notify(screen->app, "This song's offset is now %g ms",
                  settings->values[NF_SET_SONG_OFFSET]);
    screen->suggested_ms = 0;
}

int nf_results_next_buffer(const nf_results *screen)
{
    const nf_setting_choice *choice = nf_setting_describe(NF_SET_AUDIO_BUFFER)->choices;
    while (choice->value >= 0 && choice->value <= screen->settings->values[NF_SET_AUDIO_BUFFER]) {
        choice++;
    }
    return NF_MAX(choice->value, 0);
}

bool nf_results_is_low_latency(const nf_results *screen)
{
    return nf_audio_device_is_low_latency(nf_app_sound(screen->app)->device);
}

static void raise_buffer(nf_results *screen)
{
    const int frames = nf_results_next_buffer(screen);
    if (screen->dropouts > 0 && nf_results_is_low_latency(screen)) {
        nf_settings_set(screen->settings, NF_SET_LOW_LATENCY, false);
        screen->dropouts = 0;
    } else if (screen->dropouts > 0 && frames > 0) {
        nf_settings_set(screen->settings, NF_SET_AUDIO_BUFFER, frames);
        nf_app_notify(screen->app,
                      "The buffer is now %d samples, and your audio offset allows for it", frames);
        screen->dropouts = 0;
    }
}

static void export_replay(nf_results *screen)
{
    nf_app *app = screen->app;
    char *folder = nf_path_join(nf_app_home(app), "replays");
    char *stem = nf_file_name_from(nf_chart_text(screen->play.chart, NF_TITLE));
    const char *player =
        screen->player ? screen->player : nf_preferences_player(nf_app_library(app)->preferences);
    nf_text report = nf_report_write_named(&screen->play, nf_loaded_number(screen->loaded), player);
    // Named for its contents, so that it can replace only itself.
    char *path = nf_string_printf("%s/%s %s %016llx.json", folder, stem,
                                  nf_format_accuracy(nf_play_accuracy(&screen->play)).text,
                                  (unsigned long long)nf_hash_string(NF_HASH_START, report.items));
    if (nf_folder_create(folder, screen->problems) &&
        nf_file_write(path, report.items, report.count, screen->problems)) {
        nf_app_notify(app, "The replay is in %s", path);
    }
    free(path);
    free(report.items);
    free(stem);
    free(folder);
}

static void on_event(void *state, const nf_event *event)
{
    nf_results *screen = state;
    nf_app *app = screen->app;
    switch (event->action) {
    case NF_ACTION_CONFIRM:
    case NF_ACTION_BACK:
        nf_mixer_stop(nf_app_sound(app)->mixer, 200 * NF_MS);
        nf_app_leave(app);
        break;
    case NF_ACTION_PLAY_RESTART:
        if (screen->player) {
            race(screen);
        } else if (screen->is_match) {
            nf_app_notify(app, "A match is played again from its room");
        } else if (screen->loaded->request.course_life > 0) {
            nf_app_notify(app, NF_NO_RESTART_IN_COURSE);
        } else { // The chart is read again, so that an author hears the edit that was just saved.
            nf_app_replace(app, nf_loading_screen(app, &screen->loaded->request, NULL));
        }
        break;
    case NF_ACTION_LEFT:
    case NF_ACTION_RIGHT:
        rejudge(screen, nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT), event->wall_us);
        break;
    case NF_ACTION_RESULTS_WATCH:
        watch(screen);
        break;
    case NF_ACTION_RESULTS_PRACTISE:
        if (screen->graphs.analysis.worst_count > 0) {
            practise(screen, screen->graphs.analysis.worst[0]);
        }
        break;
    case NF_ACTION_RESULTS_OFFSET:
        if (screen->suggested_ms != 0) {
            apply_suggested_offset(screen);
        }
        break;
    case NF_ACTION_RESULTS_BUFFER:
        raise_buffer(screen);
        break;
    case NF_ACTION_RESULTS_EXPORT:
        export_replay(screen);
        break;
    case NF_ACTION_RESULTS_VIDEO:
        nf_app_push(app, nf_video_export_screen(app, screen->loaded, &screen->play));
        break;
    case NF_ACTION_CONFIG:
        nf_app_push(app, nf_config_screen(app, screen->play.chart));
        break;
    default:
        if (event->type == NF_EVENT_CLICK) {
            practise(screen, nf_timeline_passage(&screen->graphs, event->along));
        }
    }
}

// An author who is watching a chart sees each save, even one made after the last note.
static void poll_file(nf_results *screen, int64_t wall_us)
{
    nf_loaded_chart *fresh =
        nf_chart_reloader_poll(&screen->reloader, &screen->loaded->request, wall_us);
    if (fresh) {
        nf_app_replace(screen->app, nf_play_screen(screen->app, fresh));
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_results *screen = state;
    if (screen->has_unsaved_play != nf_score_service_has_unsaved(nf_app_scores(screen->app))) {
        screen->has_unsaved_play = !screen->has_unsaved_play;
        nf_app_request_redraw(screen->app);
    }
    if (screen->loaded->request.autoplay) {
        poll_file(screen, wall_us);
    }
    const nf_ui *ui = nf_app_ui(screen->app);
    const int64_t moving_us =
        *nf_results_occasion(screen).text ? NF_REVEAL_US + NF_CONFETTI_US : NF_REVEAL_US;
    nf_screen_needs needs = {screen->reloader.loader ? NF_WAITING : NF_IDLE,
                             .art_area = nf_results_art_area(ui)};
    if (!ui->reduce_motion && wall_us - screen->opened_us < moving_us) {
        needs.activity = NF_ANIMATING;
    }
    nf_art_service_choose(nf_app_art(screen->app), screen->loaded->chart_path, 0, wall_us);
    return needs;
}

static void close_screen(void *state)
{
    nf_results *screen = state;
    nf_chart_reloader_free(&screen->reloader);
    free(screen->player);
    nf_play_free(&screen->play);
    nf_loaded_free(screen->loaded);
    free(screen);
}

static nf_play_comparison compare_with_rival(const nf_play *play, const nf_inputs *inputs)
{
    nf_play rival = nf_play_replay(play->chart, &play->options, inputs);
    const nf_play_comparison outcome = nf_compare_plays(play, &rival);
    nf_play_free(&rival);
    return outcome;
}

nf_screen nf_results_screen(nf_app *app, nf_loaded_chart *loaded, nf_play *finished,
                            nf_results_context occasion)
{
    static const nf_screen_type type = {
        "results", on_event, update, nf_results_draw, close_screen, .context = NF_CONTEXT_RESULTS};
    nf_results *screen = NF_NEW(nf_results);
    *screen = (nf_results){.app = app,
                           .settings = nf_app_settings(app),
                           .problems = nf_app_problems(app),
                           .loaded = loaded,
                           .play = *finished,
                           .best_before = occasion.best_before,
                           .play_id = occasion.play_id,
                           .submission = occasion.submission,
                           .is_match = occasion.is_match,
                           .is_fresh = occasion.is_fresh,
                           .player = occasion.player ? nf_string_copy(occasion.player) : NULL,
                           .dropouts = occasion.dropouts,
                           .opened_us = nf_app_now(app),
                           .reloader = nf_chart_reloader_start(&loaded->request)};
    *finished = (nf_play){0};
    if (occasion.is_fresh && loaded->request.rival) {
        screen->race = compare_with_rival(&screen->play, loaded->request.rival);
    }
    screen->suggested_ms = occasion.is_fresh ? suggest_offset_ms(&screen->play) : 0;
    nf_graphs_prepare(&screen->graphs, &screen->play, screen->settings);
    return (nf_screen){&type, screen};
}
