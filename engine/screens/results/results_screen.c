#include "screens/play_flow.h"

#include "base/hash.h"
#include "chart/summary.h"
#include "files/ruleset_file.h"
#include "formats/replay/replay.h"
#include "judge/figures.h"
#include "os/file.h"
#include "os/path.h"
#include "screens/config/config_screen.h"
#include "screens/export/video_export_screen.h"
#include "screens/loading/chart_reloader.h"
#include "screens/results/graphs.h"
#include "screens/results/rating_change.h"
#include "ui/widgets.h"

#define MIN_HITS_TO_SUGGEST 30
#define REVEAL_US (450 * NF_MS)

typedef struct results_screen {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;

    nf_loaded_chart *loaded;
    nf_play play;
    int judged_as;       // 0 for as it was played, else a place in the list of rulesets, from 1.
    double suggested_ms; // To add to the song's offset; 0 for no suggestion.
    double best_before;
    int64_t play_id;
    char *player; // NULL for the player's own.
    int dropouts; // 0 once the player has raised the buffer.
    bool has_unsaved_play;
    nf_graphs graphs;
    int64_t opened_us;
    nf_chart_reloader reloader;
} results_screen;

// In the list of rulesets, the one that was played stands in for today's ruleset of that name.
static void rejudge(results_screen *screen, int direction, int64_t wall_us)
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
        screen->opened_us = wall_us - REVEAL_US / 3;
        nf_graphs_prepare(&screen->graphs, &screen->play, screen->settings);
    }
    nf_strings_free(&names);
}

static void watch(results_screen *screen)
{
    nf_play_request request = screen->loaded->request;
    request.options = screen->play.options;
    request.autoplay = true;
    request.replay = &screen->play.inputs;
    request.course_life = 0;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

static void race(results_screen *screen)
{
    nf_play_request request = screen->loaded->request;
    request.options = screen->play.options;
    request.rival = &screen->play.inputs;
    request.rival_name = screen->player;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

static void practise(results_screen *screen, nf_passage passage)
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

static void apply_suggested_offset(results_screen *screen)
{
    nf_settings *settings = screen->settings;
    nf_settings_set(settings, NF_SET_SONG_OFFSET,
                    settings->values[NF_SET_SONG_OFFSET] + screen->suggested_ms);
    nf_app_notify(screen->app, "This song's offset is now %g ms",
                  settings->values[NF_SET_SONG_OFFSET]);
    screen->suggested_ms = 0;
}

// 0 if it is the largest already.
static int next_buffer_frames(const results_screen *screen)
{
    const nf_setting_choice *choice = nf_setting_describe(NF_SET_AUDIO_BUFFER)->choices;
    while (choice->value >= 0 && choice->value <= screen->settings->values[NF_SET_AUDIO_BUFFER]) {
        choice++;
    }
    return NF_MAX(choice->value, 0);
}

// That output takes no buffer size, so the next step up from it is the usual output.
static bool is_low_latency(const results_screen *screen)
{
    return nf_audio_device_is_low_latency(nf_app_sound(screen->app)->device);
}

static void raise_buffer(results_screen *screen)
{
    const int frames = next_buffer_frames(screen);
    if (screen->dropouts > 0 && is_low_latency(screen)) {
        nf_settings_set(screen->settings, NF_SET_LOW_LATENCY, false);
        screen->dropouts = 0;
    } else if (screen->dropouts > 0 && frames > 0) {
        nf_settings_set(screen->settings, NF_SET_AUDIO_BUFFER, frames);
        nf_app_notify(screen->app,
                      "The buffer is now %d samples, and your audio offset allows for it", frames);
        screen->dropouts = 0;
    }
}

static void export_replay(results_screen *screen)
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
    results_screen *screen = state;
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
static void poll_file(results_screen *screen, int64_t wall_us)
{
    nf_loaded_chart *fresh =
        nf_chart_reloader_poll(&screen->reloader, &screen->loaded->request, wall_us);
    if (fresh) {
        nf_app_replace(screen->app, nf_play_screen(screen->app, fresh));
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    results_screen *screen = state;
    if (screen->has_unsaved_play != nf_score_service_has_unsaved(nf_app_scores(screen->app))) {
        screen->has_unsaved_play = !screen->has_unsaved_play;
        nf_app_request_redraw(screen->app);
    }
    if (screen->loaded->request.autoplay) {
        poll_file(screen, wall_us);
    }
    if (wall_us - screen->opened_us < REVEAL_US) {
        return (nf_screen_needs){.activity = NF_ANIMATING};
    }
    return (nf_screen_needs){.activity = screen->reloader.loader ? NF_WAITING : NF_IDLE};
}

// Takes its room from the right of the title's row.
static void draw_lamp(const nf_play *play, nf_ui *ui, nf_rect *row)
{
    const nf_lamp lamp = nf_play_lamp(play);
    const nf_style style =
        nf_aligned(nf_with_color(NF_HEADING_TEXT, nf_lamp_color(lamp)), NF_RIGHT);
    if (lamp == NF_LAMP_NONE) {
        return;
    }
    nf_cut_right(row, 10 + nf_canvas_text(ui->canvas, *row, style, nf_lamp_label(lamp)));
    nf_canvas_panel(ui->canvas, nf_rect_centred(nf_cut_right(row, 8), 8, 22), 3,
                    nf_lamp_color(lamp));
    nf_cut_right(row, 18);
    if (nf_play_gauge(play)) {
        const int empty = play->score.empty_presses;
        nf_cut_right(row,
                     18 + nf_canvas_textf(ui->canvas, *row, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                                          "Gauge %d%% · %d empty poor%s",
                                          nf_score_life_percent(&play->score, &play->options.rules),
                                          empty, empty == 1 ? "" : "s"));
    }
}

static void draw_heading(const results_screen *screen, nf_ui *ui, nf_rect area)
{
    const nf_chart *chart = screen->play.chart;
    const char *difficulty = nf_chart_text(chart, NF_DIFFICULTY);
    const nf_profile *profile = nf_score_service_profile(nf_app_scores(screen->app));
    nf_cut_top(&area, 26);
    if (screen->play_id && profile->latest.id == screen->play_id) {
        nf_draw_rating_change(profile, ui, nf_cut_right(&area, NF_RATING_CHANGE_WIDTH));
    }
    nf_rect title = nf_cut_top(&area, 40);
    draw_lamp(&screen->play, ui, &title);
    nf_canvas_text(ui->canvas, title, NF_TITLE_TEXT, nf_chart_text(chart, NF_TITLE));
    area = nf_cut_top(&area, 24);
    // A long difficulty must leave room for the rules and the modifiers.
    const nf_rect half = {area.x, area.y, area.w / 2, area.h};
    nf_cut_left(&area,
                18 + nf_canvas_textf(
                         ui->canvas, half,
                         nf_with_color(NF_NOTE_TEXT, nf_song_color(nf_chart_text(chart, NF_TITLE))),
                         "%s%s%s", nf_lanes_label(chart->keys, chart->scratch_lanes).text,
                         *difficulty ? " · " : "", difficulty));
    const nf_play_options *options = &screen->play.options;
    const nf_long_text unusual =
        nf_describe_play_options(options->rules.name, options->rate, options->modifiers);
    if (screen->judged_as) {
        nf_cut_left(&area,
                    18 + nf_canvas_text(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                                        "Judged again"));
    }
    if (*unusual.text) {
        nf_cut_left(&area, 18 + nf_canvas_text(ui->canvas, area,
                                               nf_with_color(NF_NOTE_TEXT, NF_TEXT), unusual.text));
    }
    if (screen->player) {
        nf_cut_left(&area,
                    18 + nf_canvas_textf(ui->canvas, area, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                                         "Played by %s", screen->player));
    }
    if (screen->loaded->request.autoplay) {
        nf_cut_left(&area, 18 + nf_canvas_text(ui->canvas, area,
                                               nf_with_color(NF_NOTE_TEXT, NF_GOLD), "Autoplay"));
    }
    nf_canvas_text(ui->canvas, area, NF_NOTE_TEXT, nf_chart_text(chart, NF_ARTIST));
}

static void draw_counts(const nf_play *play, nf_ui *ui, nf_rect area, float shown)
{
    const nf_ruleset *rules = &play->options.rules;
    const float height = fminf(40, area.h / (float)rules->grade_count);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_rect row = nf_cut_top(&area, height);
        nf_color color = nf_grade_color(rules, grade);
        int count = play->score.counts[grade];
        nf_canvas_text(ui->canvas, nf_cut_left(&row, 100), nf_with_color(NF_BODY_TEXT, color),
                       nf_grade_label(rules, grade).text);
        nf_canvas_textf(ui->canvas, nf_cut_right(&row, count > 99999 ? 90 : 62),
                        nf_tabular(NF_BODY_TEXT, NF_RIGHT), "%d", count);
        nf_meter(ui, nf_rect_centred(row, row.w, 8),
                 shown * (float)count / (float)NF_MAX(play->score.judgements, 1), color);
    }
}

// In the columns of draw_timing, which is under it.
static void draw_figures(const nf_figures *figures, nf_ui *ui, nf_rect area)
{
    const float width = area.w / NF_MAX_FIGURES;
    for (int i = 0; i < figures->count; i++) {
        nf_stat(ui, nf_cut_left(&area, width + (i == 1 ? 6 : 0)), figures->items[i].label,
                figures->items[i].shown.text);
    }
}

static void draw_timing(const nf_score *score, nf_ui *ui, nf_rect area)
{
    const float width = area.w / 3;
    char text[32];
    snprintf(text, sizeof text, "%d", score->max_combo);
    nf_stat(ui, nf_cut_left(&area, width), "Best combo", text);
    snprintf(text, sizeof text, "%+.1f ms", round(score->mean_ms * 10) / 10 + 0.0);
    nf_stat(ui, nf_cut_left(&area, width + 6), "Mean error", score->hits ? text : "–");
    snprintf(text, sizeof text, "%.1f ms", nf_score_stddev_ms(score));
    nf_stat(ui, area, "Deviation", score->hits ? text : "–");
}

static void draw_verdict(const results_screen *screen, nf_ui *ui, nf_rect area)
{
    const nf_play *play = &screen->play;
    const double best = screen->judged_as ? NAN : screen->best_before;
    const bool full_combo = nf_score_is_full_combo(&play->score);
    const char *combo = full_combo ? "Full combo · " : "";
    const nf_style style = nf_aligned(NF_NOTE_TEXT, NF_CENTRE);
    if (nf_play_has_failed(play)) {
        nf_canvas_text(ui->canvas, area, nf_with_color(style, NF_RED),
                       "Failed: the life gauge ran out");
    } else if (nf_play_accuracy(play) > best) {
        nf_canvas_textf(ui->canvas, area, nf_with_color(style, NF_GOLD), "%sNew best, up from %s",
                        combo, nf_format_accuracy(best).text);
    } else if (!isnan(best)) {
        nf_canvas_textf(ui->canvas, area, style, "%sYour best is %s", combo,
                        nf_format_accuracy(best).text);
    } else {
        nf_canvas_text(ui->canvas, area, nf_with_color(style, full_combo ? NF_GOLD : NF_TEXT_FAINT),
                       full_combo ? "Full combo" : "Accuracy");
    }
}

static void draw_score(const results_screen *screen, nf_ui *ui, nf_rect card, float shown)
{
    const nf_play *play = &screen->play;
    const char *letter = nf_play_letter(play);
    const nf_color color = nf_letter_color(letter);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    card = nf_rect_inset(card, 26, 22);
    const nf_figures figures = nf_play_figures(play);
    nf_rect top = nf_cut_top(&card, figures.count ? 124 : 150);
    nf_canvas_glow(ui->canvas, nf_rect_centred(top, 300, 190), nf_faded(color, 0.2F * shown));
    nf_canvas_text(ui->canvas, top,
                   (nf_style){124, NF_BOLD, nf_faded(color, shown), NF_CENTRE, false}, letter);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 44),
                   (nf_style){38, NF_BOLD, NF_TEXT, NF_CENTRE, false},
                   nf_format_accuracy(nf_play_accuracy(play)).text);
    draw_verdict(screen, ui, nf_cut_top(&card, 28));
    draw_timing(&play->score, ui, nf_cut_bottom(&card, 46));
    if (figures.count > 0) {
        draw_figures(&figures, ui, nf_cut_bottom(&card, 54));
    }
    draw_counts(play, ui, nf_rect_inset(card, 0, 12), shown);
}

static void draw_dropouts(const results_screen *screen, nf_ui *ui, nf_rect row)
{
    const int frames = next_buffer_frames(screen);
    nf_canvas_panel(ui->canvas, row, NF_SMALL_RADIUS, NF_PANEL);
    row = nf_rect_inset(row, 16, 0);
    if (frames > 0 || is_low_latency(screen)) {
        char label[48];
        snprintf(label, sizeof label,
                 is_low_latency(screen) ? "Turn off low latency" : "Raise the buffer to %d",
                 frames);
        const nf_hint hint = NF_HINT(RESULTS_BUFFER, label);
        nf_hint_draw(ui, nf_cut_right(&row, nf_hint_width(ui, hint)), hint);
    }
    nf_canvas_textf(ui->canvas, row, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                    "The sound dropped out %d time%s during this play.", screen->dropouts,
                    screen->dropouts == 1 ? "" : "s");
}

static void draw_unsaved(nf_ui *ui, nf_rect row)
{
    nf_canvas_panel(ui->canvas, row, NF_SMALL_RADIUS, NF_PANEL);
    nf_canvas_text(ui->canvas, nf_rect_inset(row, 16, 0), nf_with_color(NF_NOTE_TEXT, NF_RED),
                   "Your latest play is not saved. If the disk is full, free some room before you "
                   "quit, and it will be saved.");
}

static void draw(const void *state, nf_ui *ui)
{
    const results_screen *screen = state;
    const nf_hint hints[] = {
        NF_HINT(CONFIRM, "Continue"),
        NF_HINT(RESULTS_WATCH, "Watch"),
        NF_HINT(RESULTS_EXPORT, "Export"),
        NF_HINT(RESULTS_VIDEO, "Video"),
        {NF_ACTION_LEFT, "Other rules", NF_ACTION_RIGHT, .clicks_second = true},
        NF_HINT(CONFIG, "Config"),
        NF_HINT(PLAY_RESTART, screen->player ? "Race it" : "Play again")};
    const float shown = ui->reduce_motion ? 1 : nf_ease(ui->now_us - screen->opened_us, REVEAL_US);
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints) - (screen->loaded->request.course_life > 0));
    draw_heading(screen, ui, nf_cut_top(&page, 108));
    if (screen->has_unsaved_play) { // There is room for only one of the two.
        draw_unsaved(ui, nf_cut_top(&page, 40));
        nf_cut_top(&page, NF_GAP / 2);
    } else if (screen->dropouts > 0) {
        draw_dropouts(screen, ui, nf_cut_top(&page, 40));
        nf_cut_top(&page, NF_GAP / 2);
    }
    draw_score(screen, ui, nf_cut_left(&page, 380), shown);
    nf_cut_left(&page, NF_GAP);
    nf_draw_histogram(&screen->graphs, ui, nf_cut_top(&page, (page.h - 110) * 0.42F), shown,
                      screen->suggested_ms);
    nf_cut_top(&page, NF_GAP / 2);
    nf_draw_lanes(&screen->graphs, ui, nf_cut_top(&page, 110));
    nf_cut_top(&page, NF_GAP / 2);
    nf_draw_timeline(&screen->graphs, ui, page, shown);
    nf_error_banner_draw(&screen->reloader.error_banner, ui);
}

static void close_screen(void *state)
{
    results_screen *screen = state;
    nf_chart_reloader_free(&screen->reloader);
    free(screen->player);
    nf_play_free(&screen->play);
    nf_loaded_free(screen->loaded);
    free(screen);
}

nf_screen nf_results_screen(nf_app *app, nf_loaded_chart *loaded, nf_play *finished,
                            nf_results_context occasion)
{
    static const nf_screen_type type = {"results", on_event,     update,
                                        draw,      close_screen, .context = NF_CONTEXT_RESULTS};
    results_screen *screen = NF_NEW(results_screen);
    *screen = (results_screen){.app = app,
                               .settings = nf_app_settings(app),
                               .problems = nf_app_problems(app),
                               .loaded = loaded,
                               .play = *finished,
                               .best_before = occasion.best_before,
                               .play_id = occasion.play_id,
                               .player = occasion.player ? nf_string_copy(occasion.player) : NULL,
                               .dropouts = occasion.dropouts,
                               .opened_us = nf_app_now(app),
                               .reloader = nf_chart_reloader_start(&loaded->request)};
    *finished = (nf_play){0};
    screen->suggested_ms = occasion.is_fresh ? suggest_offset_ms(&screen->play) : 0;
    nf_graphs_prepare(&screen->graphs, &screen->play, screen->settings);
    return (nf_screen){&type, screen};
}
