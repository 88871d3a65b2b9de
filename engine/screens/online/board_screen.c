#include "screens/online/board_screen.h"

#include "os/clock.h"
#include "screens/online/board_view.h"
#include "screens/play_flow.h"
#include "ui/widgets.h"

#include <inttypes.h>

#define ROW_HEIGHT 54.0F

typedef struct board_screen {
    nf_app *app;
    nf_board_cache *cache;
    const nf_lobby *lobby;

    char *path, *heading;
    nf_board_query query;
    int selected;
    nf_tween scroll;
    // The score whose replay is on its way, and what to do with it.
    nf_board_score opening;
    nf_action action;
    nf_inputs keys; // Lent to the play that watches or races them.
} board_screen;

static int count_rows(const board_screen *screen)
{
    const nf_cached_board *cached = nf_board_cache_find(screen->cache, &screen->query);
    return cached ? nf_board_rows(&cached->board) : 0;
}

static void on_event(void *state, const nf_event *event)
{
    enum { PAGE = 8 };
    board_screen *screen = state;
    const bool clicked = event->type == NF_EVENT_CLICK;
    const bool opens =
        (clicked && event->index == screen->selected) || event->action == NF_ACTION_CONFIRM ||
        event->action == NF_ACTION_RESULTS_WATCH || event->action == NF_ACTION_PLAY_RESTART;
    if (event->action == NF_ACTION_BACK) {
        nf_app_leave(screen->app);
    } else if (count_rows(screen) > 0) {
        const int wanted =
            clicked ? event->index : screen->selected + nf_event_list_step(event, PAGE);
        screen->selected = NF_CLAMP(wanted, 0, count_rows(screen) - 1);
        if (opens) {
            screen->opening = *nf_board_row(
                &nf_board_cache_find(screen->cache, &screen->query)->board, screen->selected);
            screen->action = clicked ? NF_ACTION_CONFIRM : event->action;
            nf_board_cache_want_replay(screen->cache, &screen->query, screen->opening.id);
        }
    }
}

// Takes ownership of both.
static nf_screen open_replay(board_screen *screen, nf_loaded_chart *loaded, nf_play *play)
{
    nf_app *app = screen->app;
    if (screen->action == NF_ACTION_CONFIRM) {
        nf_app_select_song(app, loaded->chart_path, nf_chart_text(loaded->chart, NF_TITLE));
        return nf_results_screen(
            app, loaded, play,
            (nf_results_context){.best_before = NAN, .player = screen->opening.player});
    }
    free(screen->keys.items);
    screen->keys = play->inputs;
    NF_CLONE_ITEMS(screen->keys);
    nf_play_free(play);
    nf_play_request *request = &loaded->request;
    request->autoplay = screen->action == NF_ACTION_RESULTS_WATCH;
    *(request->autoplay ? &request->replay : &request->rival) = &screen->keys;
    request->rival_name = screen->opening.player;
    return nf_loading_screen(app, request, loaded);
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    board_screen *screen = state;
    const bool is_loading = nf_board_cache_want(screen->cache, &screen->query, wall_us);
    nf_play play;
    nf_loaded_chart *loaded =
        nf_board_cache_take_replay(screen->cache, &play, nf_app_problems(screen->app));
    if (loaded) {
        nf_app_push(screen->app, open_replay(screen, loaded, &play));
    }
    screen->selected = NF_MAX(0, NF_MIN(screen->selected, count_rows(screen) - 1));
    nf_tween_to_row(&screen->scroll, screen->selected, count_rows(screen), ROW_HEIGHT,
                    nf_page_body(nf_app_ui(screen->app)).h, wall_us);
    return (nf_screen_needs){.activity = is_loading || nf_board_cache_awaits_replay(screen->cache)
                                             ? NF_WAITING
                                             : NF_IDLE};
}

static void draw_row(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const board_screen *screen = state;
    const nf_board *board = &nf_board_cache_find(screen->cache, &screen->query)->board;
    const nf_board_score *score = nf_board_row(board, index);
    const bool is_opening =
        nf_board_cache_awaits_replay(screen->cache) && score->id == screen->opening.id;
    nf_row(ui, row, index == screen->selected, 0, index);
    row = nf_rect_inset(row, 20, 0);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, board->own.rank > 9999 ? 100 : 60),
                    nf_tabular(nf_with_color(NF_HEADING_TEXT, nf_rank_color(score->rank)), NF_LEFT),
                    "%" PRId64, score->rank);
    nf_canvas_text(ui->canvas, nf_cut_right(&row, 160), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                   is_opening ? "Loading…" : nf_format_date(score->unix_time).text);
    nf_canvas_textf(ui->canvas, nf_cut_right(&row, 124), nf_tabular(NF_NOTE_TEXT, NF_RIGHT),
                    "%" PRId64 " combo", score->max_combo);
    nf_canvas_text(
        ui->canvas, nf_cut_right(&row, 64),
        nf_aligned(nf_with_color(NF_HEADING_TEXT, nf_letter_color(score->letter)), NF_RIGHT),
        score->letter);
    nf_canvas_text(ui->canvas, nf_cut_right(&row, 110), nf_tabular(NF_HEADING_TEXT, NF_RIGHT),
                   nf_format_accuracy(score->accuracy).text);
    if (score->modifiers) {
        row = nf_rect_inset(row, 0, 4);
        nf_canvas_text(ui->canvas, nf_cut_bottom(&row, 18), NF_LABEL_TEXT,
                       nf_describe_play_options("standard", 1, score->modifiers).text);
    }
    nf_canvas_text(ui->canvas, row,
                   nf_with_color(NF_BODY_TEXT, score->id == board->own.id ? ui->accent : NF_TEXT),
                   score->player);
}

static void draw_heading(const board_screen *screen, nf_ui *ui, nf_rect page,
                         const nf_cached_board *cached)
{
    const nf_board_query *query = &screen->query;
    nf_cut_top(&page, 30);
    nf_rect top = nf_cut_top(&page, 44);
    nf_rect line = nf_cut_top(&page, 26);
    nf_cut_left(&top, 20 + nf_canvas_text(ui->canvas, top, NF_TITLE_TEXT, "Leaderboard"));
    nf_canvas_text(ui->canvas, top, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   nf_server_label(&screen->lobby->account));
    if (cached && cached->board.own.id > 0) {
        nf_cut_right(&line, 20 + nf_canvas_textf(
                                     ui->canvas, line,
                                     nf_aligned(nf_with_color(NF_NOTE_TEXT, ui->accent), NF_RIGHT),
                                     "You are %" PRId64 " of %" PRId64, cached->board.own.rank,
                                     cached->board.players));
    }
    const nf_long_text options =
        nf_describe_play_options(query->ruleset, query->rate, query->modifiers);
    const float options_width = nf_canvas_text_width(ui->canvas, NF_NOTE_TEXT, options.text);
    const nf_rect title = {line.x, line.y, line.w - options_width - 17, line.h};
    nf_cut_left(&line, 16 + nf_canvas_text(ui->canvas, title, NF_NOTE_TEXT, screen->heading));
    nf_canvas_text(ui->canvas, line, nf_with_color(NF_NOTE_TEXT, NF_GOLD), options.text);
}

static void draw(const void *state, nf_ui *ui)
{
    const board_screen *screen = state;
    const nf_cached_board *cached = nf_board_cache_find(screen->cache, &screen->query);
    const char *absence = nf_board_absence(cached);
    const nf_hint hints[] = {NF_HINT(BACK, "Back"), NF_HINT_PAIR(UP, DOWN, "Select"),
                             NF_HINT(CONFIRM, "Results"), NF_HINT(RESULTS_WATCH, "Watch"),
                             NF_HINT(PLAY_RESTART, "Race")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, absence ? 1 : NF_COUNT(hints));
    draw_heading(screen, ui, page, cached);
    if (absence) {
        const char *advice = !cached              ? ""
                             : cached->is_offline ? "Your plays are kept, and sent when it is back."
                             : *cached->error     ? cached->error
                                              : "Finish this chart, and yours will be the first.";
        nf_draw_empty(ui, nf_page_body(ui), absence, advice);
    }
    nf_list_draw(ui, (nf_list){nf_page_body(ui), &screen->scroll, (size_t)count_rows(screen),
                               ROW_HEIGHT, draw_row, screen});
}

static void close_screen(void *state)
{
    board_screen *screen = state;
    nf_board_cache_want_replay(screen->cache, &screen->query, 0);
    free(screen->keys.items);
    free(screen->heading);
    free(screen->path);
    free(screen);
}

nf_screen nf_board_screen(nf_app *app, const nf_catalog_chart *chart)
{
    static const nf_screen_type type = {"leaderboard", on_event,     update,
                                        draw,          close_screen, .context = NF_CONTEXT_RESULTS};
    board_screen *screen = NF_NEW(board_screen);
    *screen = (board_screen){.app = app,
                             .cache = nf_online_service_boards(nf_app_online(app)),
                             .lobby = nf_online_service_lobby(nf_app_online(app)),
                             .path = nf_string_copy(chart->path),
                             .heading = nf_string_printf("%s%s%s", chart->title,
                                                         *chart->difficulty ? " · " : "",
                                                         chart->difficulty),
                             .query = nf_board_query_of(chart, nf_app_settings(app))};
    screen->query.path = screen->path;
    nf_board_cache_expire(screen->cache);
    return (nf_screen){&type, screen};
}
