// Draws the play screen: the stage, hints, the pacemaker and the pause menu.
#include "screens/play/play_state.h"

#include "screens/play/pause_menu.h"
#include "screens/play/practice.h"

#define SPEED_NOTICE_US (1500 * NF_MS)
#define HINTS_STAY_US (2 * NF_SECOND)
#define HINTS_FADE_US (600 * NF_MS)
#define HINT_ROW 32.0F
#define PRACTICE_HEIGHT 240.0F
#define PRACTICE_LAP_HEIGHT 24.0F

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
        return request->rival_name ? request->rival_name : "Replay";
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
    const char *label = *screen->match.label ? screen->match.label : mode_label(request);
    return (nf_stage){playfield,
                      screen->settings,
                      &player->summary,
                      screen->background,
                      label,
                      .is_crowded = request->is_practice};
}

// The hints stay until the first note has gone by, and again for a moment after a pause.
static float hints_opacity(const nf_play_state *screen, const nf_ui *ui, int64_t now_us)
{
    const nf_session *session = &screen->session;
    const nf_player *player = nf_play_state_player(screen);
    if (nf_session_is_paused(session) ||
        ui->now_us - screen->match.warned_us < NF_MATCH_WARNING_US) {
        return 1;
    }
    const int64_t first_us = NF_MAX(player->summary.first_us, player->play.options.start_us);
    const int64_t left_us = NF_MAX(first_us, session->paused_at_us) + HINTS_STAY_US - now_us;
    return ui->reduce_motion ? (float)(left_us > 0)
                             : (float)NF_CLAMP((double)left_us / HINTS_FADE_US, 0, 1);
}

// Returns how many.
static size_t solo_hints(const nf_play_state *screen, nf_hint hints[3])
{
    const nf_play_request *request = &screen->loaded->request;
    size_t count = 0;
    if (!(request->course_life > 0)) {
        hints[count++] = (nf_hint)NF_HINT(PLAY_RESTART, request->is_test_play ? "Back" : "Restart");
    }
    hints[count++] = (nf_hint)NF_HINT(PLAY_PAUSE, request->is_test_play ? "Back" : "Pause");
    if (request->autoplay && !nf_session_is_paused(&screen->session)) {
        hints[count++] = (nf_hint)NF_HINT_PAIR(PLAY_SEEK_BACK, PLAY_SEEK_FORWARD, "Seek");
    }
    return count;
}

static void draw_hints(const nf_play_state *screen, nf_ui *ui, const nf_stage *stage,
                       const nf_lanes *lanes, float opacity)
{
    nf_hint hints[4] = {NF_HINT_PAIR(SLOWER, FASTER, "Speed")};
    const size_t count = 1 + (screen->match.role ? nf_match_hints(&screen->match, hints + 1)
                                                 : solo_hints(screen, hints + 1));
    nf_rect side = nf_stage_side(ui, lanes, NF_LEFT_SIDE);
    nf_rect list = nf_cut_bottom(&side, HINT_ROW * (float)count);
    float widest = 0;
    for (size_t i = 0; i < count; i++) {
        widest = fmaxf(widest, nf_hint_width(ui, hints[i]));
    }
    nf_stage_draw_backing(ui, stage, lanes,
                          (nf_rect){list.x, list.y, fminf(widest, list.w), list.h}, opacity);
    for (size_t i = 0; i < count; i++) {
        nf_hint_draw_faded(ui, nf_cut_bottom(&list, HINT_ROW), hints[i], opacity);
    }
}

// It shows with the hints, and when it has just been changed.
static void draw_speed(const nf_play_state *screen, nf_ui *ui, const nf_stage *stage,
                       const nf_lanes *lanes, float opacity)
{
    const double speed = screen->settings->values[NF_SET_SPEED];
    const bool changed =
        screen->speed_changed_us && ui->now_us - screen->speed_changed_us < SPEED_NOTICE_US;
    nf_rect side = nf_stage_side(ui, lanes, NF_RIGHT_SIDE);
    nf_rect area = nf_cut_bottom(&side, 44);
    area.w = fminf(area.w, 130);
    opacity = changed ? 1 : opacity;
    if (opacity > 0) {
        nf_stage_draw_backing(ui, stage, lanes, area, opacity);
        nf_canvas_text(ui->canvas, nf_cut_top(&area, 12),
                       nf_with_color(NF_LABEL_TEXT, nf_faded(NF_TEXT_FAINT, opacity)),
                       "Scroll speed");
        nf_canvas_textf(ui->canvas, area,
                        nf_with_color(nf_tabular(NF_NOTE_TEXT, NF_LEFT),
                                      nf_faded(changed ? NF_ACCENT : NF_TEXT_FAINT, opacity)),
                        "%.2f · %.0f ms", speed, 1000 / speed);
    }
}

static void draw_sides(const nf_play_state *screen, nf_ui *ui, const nf_stage *stage,
                       const nf_stage_layout *layout)
{
    const nf_play_request *request = &screen->loaded->request;
    const float opacity =
        screen->match.role == NF_MATCH_WATCHER ? 1 : hints_opacity(screen, ui, stage->scene.now_us);
    if (opacity > 0) {
        draw_hints(screen, ui, stage, &layout->lanes, opacity);
    }
    draw_speed(screen, ui, stage, &layout->lanes, opacity);
    if (screen->match.role) {
        nf_match_draw(screen, ui, stage, layout);
    }
    if (request->is_practice) {
        nf_rect side = nf_stage_side(ui, &layout->lanes, NF_RIGHT_SIDE);
        nf_cut_top(&side, 230); // Below the score.
        side.h = PRACTICE_HEIGHT +
                 PRACTICE_LAP_HEIGHT * (float)NF_MIN(request->practice.laps, NF_LAPS_SHOWN);
        nf_stage_draw_backing(ui, stage, &layout->lanes, side, 1);
        nf_practice_draw(&request->practice, ui, side, &screen->session);
    } else if (!isnan(screen->lead) || request->rival) {
        nf_stage_draw_pacemaker(ui, stage, layout,
                                request->rival_name ? request->rival_name : "your best",
                                isnan(screen->lead) ? 0 : screen->lead);
    }
}

void nf_play_state_draw(const void *state, nf_ui *ui)
{
    const nf_play_state *screen = state;
    const nf_session *session = &screen->session;
    const nf_stage stage = nf_play_state_stage(screen);
    const nf_stage_layout layout = nf_stage_lay_out(ui, &stage);
    const nf_lanes *lanes = &layout.lanes;
    const nf_rect notice = nf_rect_around(lanes->area.x + lanes->area.w / 2,
                                          (float)(lanes->judge_y - lanes->dist * 0.72), 220, 48);
    ui->lanes = lanes->area;
    nf_stage_draw(ui, &stage);
    draw_sides(screen, ui, &stage, &layout);
    nf_error_banner_draw(&screen->reloader.error_banner, ui);
    if (screen->match.role == NF_MATCH_WATCHER) {
        return;
    }
    if (nf_session_is_paused(session) && !screen->match.role) {
        nf_pause_menu_draw(&screen->menu, ui, nf_audio_device_is_lost(screen->sound->device));
    } else if (nf_session_can_skip_intro(session)) {
        nf_button(ui, notice, (nf_hint)NF_HINT(PLAY_SKIP, "Skip intro"), false);
    } else if (session->judging_waits) {
        nf_draw_run_up(ui, notice,
                       nf_seconds(session->paused_at_us - session->clock.now_us) /
                           session->clock.track.rate);
    }
}
