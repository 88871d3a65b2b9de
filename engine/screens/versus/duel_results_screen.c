// Compares the two plays: the winner, a score card for each, and the lead over time.
#include "screens/versus/duel.h"

#include "screens/results/score_card.h"
#include "screens/versus/lead_graph.h"
#include "ui/widgets.h"

#define MAX_WIDTH 1200.0F
#define HEADING_HEIGHT 58.0F
#define MAX_CARD_HEIGHT 440.0F
#define MIN_GRAPH_HEIGHT 116.0F
#define MAX_GRAPH_HEIGHT 240.0F

typedef struct results {
    nf_duel *duel;
    nf_play_comparison outcome;
    nf_lead_history history;
    unsigned scores_generation;
    int64_t opened_us;
} results;

static void on_event(void *state, const nf_event *event)
{
    nf_versus *versus = ((results *)state)->duel->versus;
    if (event->action == NF_ACTION_PLAY_RESTART) {
        nf_app_replace(versus->app, nf_duel_loading_screen(versus));
    } else if (event->action == NF_ACTION_CONFIRM || event->action == NF_ACTION_BACK) {
        versus->is_over = event->action == NF_ACTION_BACK;
        nf_mixer_stop(nf_app_sound(versus->app)->mixer, 200 * NF_MS);
        nf_app_leave(versus->app);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    results *screen = state;
    nf_versus *versus = screen->duel->versus;
    const bool is_busy = nf_people_update(&versus->people, false, nf_app_problems(versus->app));
    if (screen->scores_generation != nf_people_generation(&versus->people)) {
        screen->scores_generation = nf_people_generation(&versus->people);
        nf_app_request_redraw(versus->app);
    }
    if (wall_us - screen->opened_us < NF_REVEAL_US) {
        return (nf_screen_needs){.activity = NF_ANIMATING};
    }
    return (nf_screen_needs){.activity = is_busy ? NF_WAITING : NF_IDLE};
}

// ---- Drawing

static void draw_winner(const results *screen, nf_ui *ui, nf_rect area)
{
    const nf_play_comparison outcome = screen->outcome;
    const nf_duel_side *sides = screen->duel->sides;
    const nf_style style = nf_aligned(NF_TITLE_TEXT, NF_CENTRE);
    nf_cut_top(&area, 14);
    const nf_rect line = nf_cut_top(&area, 40);
    char reason[96] = "";
    if (outcome.leader == NF_TIED) {
        nf_canvas_text(ui->canvas, line, style, "A draw");
    } else {
        nf_canvas_textf(ui->canvas, line, nf_with_color(style, nf_side_color(outcome.leader)),
                        "%s wins", sides[outcome.leader].name);
        if (outcome.is_by_failure) {
            snprintf(reason, sizeof reason, " · %.63s failed", sides[!outcome.leader].name);
        } else {
            snprintf(reason, sizeof reason, " · %.2f%% ahead", fabs(outcome.margin));
        }
    }
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 22), nf_aligned(NF_NOTE_TEXT, NF_CENTRE), "%s%s",
                    screen->duel->versus->title, reason);
}

// What has become of the play. Returns the width of the text.
static float draw_record(const nf_duel_side *side, nf_ui *ui, nf_rect line)
{
    static const char *const unsaved[] = {
        [NF_INPUT_LIVE] = "Not saved", [NF_INPUT_AUTOPLAY] = "", [NF_INPUT_REPLAY] = "Replay"};
    const nf_style style = nf_aligned(NF_NOTE_TEXT, NF_RIGHT);
    if (!side->scores) {
        const char *note = unsaved[side->source];
        return nf_canvas_text(ui->canvas, line, style, strcmp(note, side->name) == 0 ? "" : note);
    }
    if (nf_score_service_has_unsaved(side->scores)) {
        return nf_canvas_text(ui->canvas, line, nf_with_color(style, NF_RED),
                              "Could not be saved yet");
    }
    const nf_profile *profile = nf_score_service_profile(side->scores);
    const float gain = profile->rating.overall - profile->latest.rating_before.overall;
    if (profile->latest.id != side->play_id) {
        return 0;
    }
    return gain < 0.005F
               ? nf_canvas_textf(ui->canvas, line, style, "Rating %.2f", profile->rating.overall)
               : nf_canvas_textf(ui->canvas, line, nf_with_color(style, NF_GREEN),
                                 "Rating %.2f (%+.2f)", profile->rating.overall, gain);
}

static void draw_side(const results *screen, nf_ui *ui, nf_rect area, int index)
{
    const nf_duel_side *side = &screen->duel->sides[index];
    const nf_play_options *options = &side->play.options;
    const nf_long_text how =
        nf_describe_play_options(options->rules.name, options->rate, options->modifiers);
    nf_rect heading = nf_cut_top(&area, HEADING_HEIGHT);
    nf_canvas_fill(ui->canvas, nf_cut_top(&heading, 3), nf_side_color(index));
    nf_cut_top(&heading, 4);
    nf_rect line = nf_cut_top(&heading, 28);
    nf_cut_right(&line, 12 + draw_record(side, ui, line));
    nf_canvas_text(ui->canvas, line, nf_with_color(NF_HEADING_TEXT, nf_side_color(index)),
                   side->name);
    nf_canvas_textf(ui->canvas, heading, NF_NOTE_TEXT, "%s%s%s",
                    nf_versus_chart_of(screen->duel->versus, index)->label, *how.text ? " · " : "",
                    how.text);
    nf_score_card_draw(&(nf_score_card){&side->play, side->best_before, screen->opened_us}, ui,
                       area);
}

static void draw(const void *state, nf_ui *ui)
{
    const results *screen = state;
    const nf_hint hints[] = {NF_HINT(PLAY_RESTART, "Play again"),
                             NF_HINT(CONFIRM, "Change the set-up"), NF_HINT(BACK, "Song select")};
    nf_rect page = nf_page(ui);
    page = nf_rect_centred(page, fminf(page.w, MAX_WIDTH), page.h);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    draw_winner(screen, ui, nf_cut_top(&page, 84));
    const nf_rect both =
        nf_cut_top(&page, fminf(page.h - MIN_GRAPH_HEIGHT, HEADING_HEIGHT + MAX_CARD_HEIGHT));
    for (int side = 0; side < NF_SIDES; side++) {
        nf_rect area = both;
        draw_side(screen, ui, (side ? nf_cut_right : nf_cut_left)(&area, (both.w - NF_GAP) / 2),
                  side);
    }
    nf_cut_top(&page, NF_GAP / 2);
    page.h = fminf(page.h, MAX_GRAPH_HEIGHT);
    nf_lead_graph_draw(&screen->history, screen->duel, ui, page,
                       nf_ui_ease(ui, screen->opened_us, NF_REVEAL_US));
}

static void close_screen(void *state)
{
    nf_duel_free(((results *)state)->duel);
    free(state);
}

nf_screen nf_duel_results_screen(nf_duel *duel)
{
    static const nf_screen_type type = {
        "side-by-side-results",       on_event, update, draw, close_screen,
        .context = NF_CONTEXT_RESULTS};
    const nf_play *left = &duel->sides[0].play;
    const nf_play *right = &duel->sides[1].play;
    results *screen = NF_NEW(results);
    *screen = (results){duel, nf_compare_plays(left, right), nf_lead_history_of(left, right),
                        .opened_us = nf_app_now(duel->versus->app)};
    return (nf_screen){&type, screen};
}
