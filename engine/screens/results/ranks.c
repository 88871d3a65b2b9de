// Draws where a play stands among other people's: in a race, a match and the leaderboard.
#include "screens/results/results.h"

#include "screens/online/board_view.h"

#include <inttypes.h>

static void draw_badge(nf_ui *ui, nf_rect *art, nf_color color, const char *text)
{
    const nf_style style = {16, NF_MEDIUM, color, NF_CENTRE, false};
    nf_rect badge = nf_cut_top(art, 36);
    badge.w = fminf(badge.w, nf_canvas_text_width(ui->canvas, style, text) + 32);
    nf_canvas_panel(ui->canvas, badge, badge.h / 2, NF_SHADE);
    nf_canvas_text(ui->canvas, nf_rect_inset(badge, 12, 0), style, text);
    nf_cut_top(art, 8);
}

// The name comes last, since it may be cut short.
static void draw_race(nf_play_comparison race, const char *rival, nf_ui *ui, nf_rect *art)
{
    const bool has_won = race.leader == 0;
    char text[NF_LABEL_SIZE + 48];
    if (race.leader == NF_TIED) {
        snprintf(text, sizeof text, "A draw with %s", rival);
    } else if (race.is_by_failure) {
        snprintf(text, sizeof text, "%s on the gauge against %s", has_won ? "Won" : "Lost", rival);
    } else {
        snprintf(text, sizeof text, "%s by %.2f%% against %s", has_won ? "Won" : "Lost",
                 fabs(race.margin), rival);
    }
    draw_badge(ui, art, has_won ? NF_GOLD : NF_TEXT, text);
}

static void draw_place_in_match(const nf_room_client *room, nf_ui *ui, nf_rect *art)
{
    static const char *const endings[] = {"st", "nd", "rd"};
    const nf_room_state *state = &room->state;
    const nf_standing *own = nf_room_standing(state, state->you);
    if (!own || room->keys.match != state->match || own->status != NF_STANDING_FINISHED) {
        return;
    }
    const int place = (int)(own - state->standings.items) + 1;
    char text[80];
    snprintf(text, sizeof text, "%d%s of %d in the match%s", place,
             place <= 3 ? endings[place - 1] : "th", (int)state->standings.count,
             state->is_playing ? ", so far" : "");
    draw_badge(ui, art, place <= 3 ? nf_rank_color(place) : NF_TEXT, text);
}

static void draw_submission(nf_submission submission, nf_ui *ui, nf_rect *art)
{
    static const char *const words[] = {
        [NF_SUBMISSION_SENDING] = "Sending to the leaderboard…",
        [NF_SUBMISSION_WAITING] = "Not sent yet; it will be tried again",
        [NF_SUBMISSION_REFUSED] = "This play cannot go on a leaderboard",
        [NF_SUBMISSION_TAKEN] = "Sent; your best keeps its rank"};
    if (submission.rank > 0) {
        char text[80];
        snprintf(text, sizeof text, "Rank %" PRId64 " on the leaderboard", submission.rank);
        draw_badge(ui, art, NF_GOLD, text);
    } else if (submission.status != NF_SUBMISSION_UNKNOWN) {
        draw_badge(ui, art, NF_TEXT_DIM, words[submission.status]);
    }
}

void nf_results_draw_ranks(const nf_results *screen, nf_ui *ui, nf_rect art)
{
    nf_online_service *online = nf_app_online(screen->app);
    const nf_room_client *room = nf_online_service_lobby(online)->room;
    if (screen->judged_as) {
        return;
    }
    nf_cut_top(&art, 24);
    if (screen->is_fresh && screen->loaded->request.rival) {
        draw_race(screen->race, screen->loaded->request.rival_name, ui, &art);
    }
    if (screen->is_match && room) {
        draw_place_in_match(room, ui, &art);
    }
    draw_submission(nf_online_service_submission(online, screen->submission), ui, &art);
}
