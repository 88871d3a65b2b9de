// Draws the play screen: the stage, hints, the pacemaker and the pause menu.
#include "screens/play/play_state.h"

#include "screens/play/pause_menu.h"
#include "screens/play/practice.h"

#define SPEED_NOTICE_US (1500 * NF_MS)

// NULL for an ordinary play.
static const char *mode_label(const nf_play_request *request)
{
    if (request->is_test_play) {
        return "Test play";
    }
    if (request->course_life > 0) {
        return "Course";
    }
    if (request->replay) {
        return "Replay";
    }
    return request->autoplay ? "Autoplay" : NULL;
}

nf_stage nf_play_state_stage(const nf_play_state *screen)
{
    const nf_session *session = &screen->session;
    const nf_player *player = nf_play_state_player(screen);
    const nf_play_request *request = &screen->loaded->request;
    const nf_playfield_state playfield = {&player->play,
                                          screen->field,
                                          &screen->keymap,
                                          nf_song_clock_draw_time(&session->clock),
                                          screen->settings->values[NF_SET_SPEED],
                                          nf_player_keys_down(player),
                                          .is_run_up = session->judging_waits &&
                                                       !nf_session_is_paused(session)};
    return (nf_stage){playfield,           screen->settings,
                      &player->summary,    screen->background,
                      mode_label(request), request->is_practice};
}

static void draw_hints(const nf_play_state *screen, nf_ui *ui, const nf_lanes *lanes)
{
    const bool is_test_play = screen->loaded->request.is_test_play;
    const nf_hint hints[] = {NF_HINT_PAIR(SLOWER, FASTER, "Speed"),
                             NF_HINT(PLAY_RESTART, is_test_play ? "Back" : "Restart"),
                             NF_HINT(PLAY_PAUSE, is_test_play ? "Back" : "Pause"),
                             NF_HINT_PAIR(PLAY_SEEK_BACK, PLAY_SEEK_FORWARD, "Seek")};
    const double speed = screen->settings->values[NF_SET_SPEED];
    nf_rect side = nf_stage_side(ui, lanes, NF_LEFT_SIDE);
    for (size_t i = 0; i < NF_COUNT(hints) - !screen->loaded->request.autoplay; i++) {
        if (hints[i].action != NF_ACTION_PLAY_RESTART ||
            !(screen->loaded->request.course_life > 0)) {
            nf_hint_draw(ui, nf_cut_bottom(&side, 32), hints[i]);
        }
    }
    bool changed = ui->now_us - screen->speed_changed_us < SPEED_NOTICE_US;
    side = nf_stage_side(ui, lanes, NF_RIGHT_SIDE);
    nf_canvas_textf(
        ui->canvas, nf_cut_bottom(&side, 32),
        nf_with_color(nf_tabular(NF_NOTE_TEXT, NF_LEFT), changed ? NF_ACCENT : NF_TEXT_FAINT),
        "%.2f · %.0f ms", speed, 1000 / speed);
    nf_canvas_text(ui->canvas, nf_cut_bottom(&side, 12), NF_LABEL_TEXT, "Scroll speed");
}

void nf_play_state_draw(const void *state, nf_ui *ui)
{
    const nf_play_state *screen = state;
    const nf_session *session = &screen->session;
    const nf_stage stage = nf_play_state_stage(screen);
    const nf_lanes lanes = nf_stage_lanes(ui, screen->loaded->chart, stage.settings);
    const nf_rect notice = nf_rect_around(lanes.area.x + lanes.area.w / 2,
                                          (float)(lanes.judge_y - lanes.dist * 0.72), 220, 48);
    nf_stage_draw(ui, &stage);
    draw_hints(screen, ui, &lanes);
    nf_rect side = nf_stage_side(ui, &lanes, NF_RIGHT_SIDE);
    nf_cut_top(&side, 230 + nf_stage_figures_height(&stage)); // Below the score.
    if (screen->loaded->request.is_practice) {
        nf_practice_draw(&screen->loaded->request.practice, ui, side, session);
    } else if (!isnan(screen->lead) || screen->loaded->request.rival) {
        const char *rival = screen->loaded->request.rival_name;
        nf_canvas_textf(ui->canvas, nf_cut_top(&side, 18), NF_LABEL_TEXT, "Against %s",
                        rival ? rival : "your best");
        nf_canvas_textf(
            ui->canvas, nf_cut_top(&side, 28),
            nf_tabular(nf_with_color(NF_HEADING_TEXT, screen->lead < 0 ? NF_RED : NF_GREEN),
                       NF_LEFT),
            "%+.2f%%", isnan(screen->lead) ? 0 : screen->lead);
    }
    nf_error_banner_draw(&screen->reloader.error_banner, ui);
    if (nf_session_is_paused(session)) {
        nf_pause_menu_draw(&screen->menu, ui, nf_audio_device_is_lost(screen->sound->device));
    } else if (nf_session_can_skip_intro(session)) {
        nf_button(ui, notice, (nf_hint)NF_HINT(PLAY_SKIP, "Skip intro"), false);
    } else if (session->judging_waits) {
        nf_draw_run_up(ui, notice,
                       nf_seconds(session->paused_at_us - session->clock.now_us) /
                           session->clock.track.rate);
    }
}
