#include "screens/playlists/course_screen.h"

#include "screens/play_flow.h"
#include "screens/playlists/playlist_row.h"

typedef enum verdict { UNDER_WAY, PASSED, BELOW_MARK, OUT_OF_LIFE, GIVEN_UP, ENDED } verdict;

typedef struct course_screen {
    nf_app *app;
    nf_playlist playlist;
    nf_course_result *results; // One for each entry.
    char *ruleset;             // As it was at the first chart.
    int next;
    bool is_away; // The next chart has been started.
    verdict verdict;
    nf_tween scroll;
} course_screen;

static int count_of(const course_screen *screen)
{
    return (int)screen->playlist.entries.count;
}

static double accuracy_of(const course_screen *screen)
{
    return nf_course_accuracy(screen->results, screen->playlist.entries.count);
}

static double life_of(const course_screen *screen)
{
    return screen->next > 0 ? screen->results[screen->next - 1].life : 1;
}

static void play_next(course_screen *screen, int64_t wall_us)
{
    const nf_playlist_entry *entry = &screen->playlist.entries.items[screen->next];
    const nf_short_text number = nf_format_decimal(entry->number, 0);
    nf_play_request request =
        nf_play_request_of(entry->path, number.text, nf_app_settings(screen->app), wall_us);
    request.course_result = &screen->results[screen->next];
    if (screen->playlist.is_course) {
        if (screen->next == 0) {
            free(screen->ruleset);
            screen->ruleset = nf_string_copy(request.ruleset);
        }
        request.ruleset = screen->ruleset;
        request.options.rate = 1;
        request.options.modifiers = nf_course_modifiers(request.options.modifiers);
        request.course_life = life_of(screen);
    }
    screen->is_away = true;
    nf_app_push(screen->app, nf_loading_screen(screen->app, &request, NULL));
}

static verdict judge_course(const course_screen *screen, const nf_course_result *latest)
{
    const bool is_over = screen->next == count_of(screen);
    if (!screen->playlist.is_course) {
        return is_over ? ENDED : UNDER_WAY;
    }
    if (!latest->is_played || latest->has_failed) {
        return latest->is_played ? OUT_OF_LIFE : GIVEN_UP;
    }
    if (!is_over) {
        return UNDER_WAY;
    }
    return accuracy_of(screen) >= screen->playlist.pass_mark ? PASSED : BELOW_MARK;
}

// Only the top screen runs, so the first call after a chart was started is on the way back from it.
static void take_result(course_screen *screen)
{
    if (!screen->is_away) {
        return;
    }
    const nf_course_result *latest = &screen->results[screen->next];
    screen->is_away = false;
    screen->next += latest->is_played;
    screen->verdict = judge_course(screen, latest);
    if (screen->verdict == PASSED) {
        nf_course_record_pass(nf_app_library(screen->app)->preferences, screen->playlist.id,
                              accuracy_of(screen));
    }
}

static void start_again(course_screen *screen)
{
    memset(screen->results, 0, screen->playlist.entries.count * sizeof *screen->results);
    screen->next = 0;
    screen->verdict = UNDER_WAY;
}

static void on_event(void *state, const nf_event *event)
{
    course_screen *screen = state;
    take_result(screen);
    if (event->action == NF_ACTION_BACK) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_CONFIRM && screen->verdict == UNDER_WAY) {
        play_next(screen, event->wall_us);
    } else if (event->action == NF_ACTION_CONFIRM) {
        start_again(screen);
    } else if (!screen->playlist.is_course && screen->verdict == UNDER_WAY) {
        const int step = nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN);
        screen->next = NF_CLAMP(screen->next + step, 0, count_of(screen) - 1);
        screen->results[screen->next].is_played &= step == 0;
    }
}

// ---- Drawing

typedef struct layout {
    nf_rect header, list, card, footer;
} layout;

static layout lay_out(const nf_ui *ui)
{
    layout l;
    l.list = nf_page(ui);
    l.header = nf_cut_top(&l.list, 108);
    l.footer = nf_cut_bottom(&l.list, 68);
    l.card = nf_cut_right(&l.list, 340);
    l.card.h = fminf(l.card.h, 300);
    nf_cut_right(&l.list, NF_GAP + 10);
    return l;
}

static void draw_row(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const course_screen *screen = state;
    const nf_course_result *result = &screen->results[index];
    nf_row(ui, row, index == screen->next && screen->verdict == UNDER_WAY, NF_AREA_BLOCK, 0);
    const nf_rect figure = nf_rect_inset(nf_cut_right(&row, 120), 14, 0);
    const nf_color color = result->has_failed ? NF_RED : NF_TEXT;
    nf_canvas_text(
        ui->canvas, figure,
        nf_tabular(nf_with_color(NF_HEADING_TEXT, result->is_played ? color : NF_TRACK), NF_RIGHT),
        result->is_played ? nf_format_accuracy(result->accuracy).text : "–");
    nf_draw_playlist_entry(ui, row, &screen->playlist.entries.items[index], index);
}

static void draw_verdict(const course_screen *screen, nf_ui *ui, nf_rect *card)
{
    static const char *const words[][2] = {[PASSED] = {"Passed", "Every chart, on one gauge"},
                                           [BELOW_MARK] = {"Failed", "Below the pass mark"},
                                           [OUT_OF_LIFE] = {"Failed", "The life gauge ran out"},
                                           [GIVEN_UP] = {"Stopped", "A chart was not finished"},
                                           [ENDED] = {"Finished", "That was the last chart"}};
    const nf_rect title = nf_cut_top(card, 64);
    const nf_rect reason = nf_cut_top(card, 28);
    nf_style style = {42, NF_BOLD, NF_TEXT, NF_CENTRE, false};
    if (screen->verdict == UNDER_WAY) {
        nf_canvas_textf(ui->canvas, title, style, "%d of %d", screen->next + 1, count_of(screen));
        nf_canvas_text(ui->canvas, reason, nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
                       screen->playlist.entries.items[screen->next].title);
        return;
    }
    style.color = screen->verdict == PASSED || screen->verdict == ENDED ? NF_GREEN : NF_RED;
    nf_canvas_text(ui->canvas, title, style, words[screen->verdict][0]);
    nf_canvas_text(ui->canvas, reason, nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
                   words[screen->verdict][1]);
}

static void draw_bar(nf_ui *ui, nf_rect area, const char *label, double percent, nf_color color)
{
    nf_cut_top(&area, 22);
    const nf_rect line = nf_cut_top(&area, 32);
    nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT, label);
    nf_canvas_text(ui->canvas, line, nf_tabular(NF_HEADING_TEXT, NF_RIGHT),
                   isnan(percent) ? "–" : nf_format_accuracy(percent).text);
    nf_meter(ui, nf_cut_top(&area, 8), (float)fmax(percent, 0) / 100, color);
}

static void draw_card(const course_screen *screen, nf_ui *ui, nf_rect card)
{
    const double accuracy = accuracy_of(screen);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 26, 26);
    draw_verdict(screen, ui, &card);
    draw_bar(ui, nf_cut_top(&card, 76), "Accuracy", accuracy != 0 ? accuracy : NAN,
             accuracy >= screen->playlist.pass_mark ? NF_GREEN : NF_ORANGE);
    if (screen->playlist.is_course) {
        draw_bar(ui, nf_cut_top(&card, 76), "Life", 100 * life_of(screen), ui->accent);
    }
}

static void draw(const void *state, nf_ui *ui)
{
    const course_screen *screen = state;
    const bool is_under_way = screen->verdict == UNDER_WAY;
    const nf_hint hints[] = {NF_HINT(CONFIRM, is_under_way ? "Play" : "Start again"),
                             NF_HINT(BACK, "Leave"), NF_HINT_PAIR(UP, DOWN, "Skip")};
    layout l = lay_out(ui);
    nf_cut_top(&l.header, 26);
    nf_canvas_text(ui->canvas, nf_cut_top(&l.header, 40), NF_TITLE_TEXT, screen->playlist.name);
    nf_canvas_text(ui->canvas, nf_cut_top(&l.header, 24), NF_NOTE_TEXT,
                   nf_describe_playlist(&screen->playlist).text);
    nf_list_draw(ui, (nf_list){l.list, &screen->scroll, screen->playlist.entries.count,
                               NF_PLAYLIST_ROW_HEIGHT, draw_row, screen});
    draw_card(screen, ui, l.card);
    nf_footer(ui, &l.footer, hints,
              NF_COUNT(hints) - (screen->playlist.is_course || !is_under_way));
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    course_screen *screen = state;
    take_result(screen);
    nf_tween_to_row(&screen->scroll, NF_MIN(screen->next, count_of(screen) - 1), count_of(screen),
                    NF_PLAYLIST_ROW_HEIGHT, lay_out(nf_app_ui(screen->app)).list.h, wall_us);
    return (nf_screen_needs){.activity = NF_IDLE};
}

static void close_screen(void *state)
{
    course_screen *screen = state;
    take_result(screen); // The window may be closed on the last chart's results.
    nf_playlist_free(&screen->playlist);
    free(screen->results);
    free(screen->ruleset);
    free(screen);
}

nf_screen nf_course_screen(nf_app *app, nf_playlist playlist)
{
    static const nf_screen_type type = {"course", on_event,     update,
                                        draw,     close_screen, .context = NF_CONTEXT_COURSE};
    course_screen *screen = NF_NEW(course_screen);
    screen->app = app;
    screen->playlist = playlist;
    screen->results = nf_alloc(playlist.entries.count, sizeof *screen->results);
    return (nf_screen){&type, screen};
}
