#include "screens/history/history_screen.h"

#include "os/clock.h"
#include "screens/app/replay_loader.h"
#include "screens/play_flow.h"
#include "ui/widgets.h"

#define ROW_HEIGHT 54.0F

typedef struct history_screen {
    nf_app *app;
    nf_problems *problems;
    nf_ui *ui;
    nf_score_service *scores;

    char *path, *heading;
    nf_short_text number;
    int64_t first_us;
    uint64_t hash;
    nf_saved_plays plays;
    unsigned scores_generation; // The scores' generation when `plays` was read.
    nf_saved_play opening;
    nf_replay_loader replay; // Of the play that is being opened.
    int selected;
    nf_tween scroll;
} history_screen;

static void open_play(history_screen *screen)
{
    nf_app *app = screen->app;
    const nf_play_request request = {
        .path = screen->path, .chart = screen->number.text, .options = screen->replay.options};
    nf_loaded_chart *loaded = nf_load_chart(&request, screen->problems);
    const nf_chart_id origin = loaded ? nf_chart_id_of(loaded->chart) : (nf_chart_id){0};
    if (loaded && origin.hash == screen->hash && origin.first_us == screen->first_us) {
        nf_app_select_song(app, loaded->chart_path, nf_chart_text(loaded->chart, NF_TITLE));
        nf_play play =
            nf_play_replay(loaded->chart, &loaded->request.options, &screen->replay.inputs);
        nf_app_push(
            app, nf_results_screen(app, loaded, &play,
                                   (nf_results_context){.best_before = NAN,
                                                        .player = screen->opening.is_own
                                                                      ? NULL
                                                                      : screen->opening.player}));
    } else if (loaded) {
        nf_fail(screen->problems, screen->path,
                "this has changed since the last scan; %s in song select scans again",
                nf_app_key_name(screen->app, NF_ACTION_SELECT_RESCAN).text);
        nf_loaded_free(loaded);
    }
}

static void on_event(void *state, const nf_event *event)
{
    enum { PAGE = 8 };
    history_screen *screen = state;
    const bool clicked = event->type == NF_EVENT_CLICK;
    if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_SELECT_SCORES) {
        nf_app_leave(screen->app);
    } else if (screen->plays.count > 0) {
        int wanted = clicked ? event->index : screen->selected + nf_event_list_step(event, PAGE);
        screen->selected = NF_CLAMP(wanted, 0, (int)screen->plays.count - 1);
        if (clicked || event->action == NF_ACTION_CONFIRM) {
            screen->opening = screen->plays.items[screen->selected];
            nf_replay_loader_start(&screen->replay, nf_app_home(screen->app), screen->opening.id,
                                   screen->first_us);
        }
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    history_screen *screen = state;
    const unsigned generation = nf_score_service_generation(screen->scores);
    if (screen->scores_generation != generation) {
        free(screen->plays.items);
        screen->plays = nf_score_service_plays(screen->scores, screen->hash);
        screen->scores_generation = generation;
        screen->selected = NF_MAX(0, NF_MIN(screen->selected, (int)screen->plays.count - 1));
        nf_app_request_redraw(screen->app);
    }
    if (nf_replay_loader_poll(&screen->replay, screen->problems)) {
        open_play(screen);
    }
    nf_tween_to_row(&screen->scroll, screen->selected, (int)screen->plays.count, ROW_HEIGHT,
                    nf_page_body(screen->ui).h, wall_us);
    return (nf_screen_needs){
        .activity = !nf_score_service_is_current(screen->scores) || screen->replay.job ? NF_WAITING
                                                                                       : NF_IDLE};
}

static void draw_row(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const history_screen *screen = state;
    const nf_saved_play *play = &screen->plays.items[index];
    const bool is_best = play == nf_saved_plays_best(&screen->plays, play->ruleset, play->rate);
    nf_row(ui, row, index == screen->selected, 0, index);
    nf_draw_lamp(ui, (nf_rect){row.x + 8, row.y + 12, 5, row.h - 24}, play->lamp);
    row = nf_rect_inset(row, 24, 0);
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 48),
                   nf_with_color(NF_HEADING_TEXT, nf_letter_color(play->letter)), play->letter);
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 100), nf_tabular(NF_HEADING_TEXT, NF_RIGHT),
                   nf_format_accuracy(play->accuracy).text);
    const char *extent = play->is_whole ? "" : "Part";
    nf_canvas_text(ui->canvas, nf_cut_left(&row, 76),
                   nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_GOLD), NF_CENTRE),
                   is_best ? "Best" : extent);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, 120), NF_NOTE_TEXT, "%d combo", play->max_combo);
    nf_canvas_text(ui->canvas, nf_cut_right(&row, 170), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                   nf_format_date(play->unix_time).text);
    if (play->is_imported) {
        nf_cut_right(&row,
                     12 + nf_canvas_textf(ui->canvas, row, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                                          "Imported · %s", play->player));
    }
    nf_canvas_text(ui->canvas, row, NF_NOTE_TEXT,
                   nf_describe_play_options(play->ruleset, play->rate, play->modifiers).text);
}

static void draw(const void *state, nf_ui *ui)
{
    const history_screen *screen = state;
    const nf_hint hints[] = {NF_HINT(BACK, "Back"), NF_HINT_PAIR(UP, DOWN, "Select"),
                             NF_HINT(CONFIRM, "Results and replay")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, screen->plays.count ? NF_COUNT(hints) : 1);
    nf_cut_top(&page, 30);
    nf_canvas_text(ui->canvas, nf_cut_top(&page, 44), NF_TITLE_TEXT, "Scores");
    nf_canvas_text(ui->canvas, nf_cut_top(&page, 26), NF_NOTE_TEXT, screen->heading);
    const nf_rect view = nf_page_body(ui);

    if (nf_score_service_is_current(screen->scores) && screen->plays.count == 0) {
        nf_draw_empty(ui, view, "No scores yet",
                      "Finish this chart, and the play will be here with its replay.");
    }
    nf_list_draw(
        ui, (nf_list){view, &screen->scroll, screen->plays.count, ROW_HEIGHT, draw_row, screen});
}

static void close_screen(void *state)
{
    history_screen *screen = state;
    nf_replay_loader_free(&screen->replay);
    free(screen->plays.items);
    free(screen->heading);
    free(screen->path);
    free(screen);
}

nf_screen nf_history_screen(nf_app *app, const nf_catalog_chart *chart)
{
    static const nf_screen_type type = {"history", on_event,     update,
                                        draw,      close_screen, .context = NF_CONTEXT_HISTORY};
    history_screen *screen = NF_NEW(history_screen);
    *screen = (history_screen){.app = app,
                               .problems = nf_app_problems(app),
                               .ui = nf_app_ui(app),
                               .scores = nf_app_scores(app),
                               .path = nf_string_copy(chart->path),
                               .heading = nf_string_printf("%s%s%s", chart->title,
                                                           *chart->difficulty ? " · " : "",
                                                           chart->difficulty),
                               .number = nf_format_decimal(chart->number, 0),
                               .first_us = chart->summary.first_us,
                               .hash = chart->hash};
    return (nf_screen){&type, screen};
}
