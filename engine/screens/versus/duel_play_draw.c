// Draws the two stages, and between them who plays, who leads and how far the song has got.
#include "screens/versus/duel_play.h"

#include "gameplay/comparison.h"
#include "screens/play/pause_menu.h"
#include "ui/hud.h"

#define LEAD_HEIGHT 62.0F
#define SONG_HEIGHT 58.0F
#define NOTICE_HEIGHT 46.0F
#define HALF_METER_MARGIN 2.0 // The lead that fills half of a side of the meter.
#define MARGIN_TEXT nf_tabular(NF_HEADING_TEXT, NF_CENTRE)

nf_stage nf_duel_screen_stage(const nf_duel_screen *screen, int side)
{
    const nf_session *session = &screen->session;
    const nf_player *player = &session->players.items[side];
    const nf_versus_side *chosen = &screen->versus->sides[side];
    return (nf_stage){.scene = {&player->play, screen->fields[side], &chosen->keymap,
                                nf_song_clock_draw_time(&session->clock),
                                chosen->settings.values[NF_SET_SPEED], nf_player_keys_down(player),
                                session->judging_waits && session->clock.is_running},
                      .settings = &chosen->settings,
                      .summary = &player->summary,
                      .background = screen->background,
                      .half = side ? NF_RIGHT_SIDE : NF_LEFT_SIDE};
}

void nf_duel_screen_preload(const nf_duel_screen *screen, nf_ui *ui)
{
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_stage stage = nf_duel_screen_stage(screen, side);
        nf_stage_preload(ui, &stage);
        nf_canvas_preload_text(ui->canvas, NF_NOTE_TEXT, screen->duel->sides[side].name);
    }
    nf_hud_preload_song(ui);
    nf_canvas_preload_text(ui->canvas, MARGIN_TEXT, "0123456789+.%");
    nf_canvas_preload_text(ui->canvas, NF_NOTE_TEXT, "Level leads Failed");
}

static void draw_heading(const nf_duel_screen *screen, nf_ui *ui, nf_rect area, int side)
{
    const nf_duel_side *own = &screen->duel->sides[side];
    const bool has_failed = nf_play_has_failed(&screen->session.players.items[side].play);
    nf_canvas_fill(ui->canvas, nf_cut_top(&area, 3), nf_side_color(side));
    nf_cut_top(&area, 4);
    nf_canvas_text(ui->canvas, nf_cut_top(&area, 26),
                   nf_with_color(NF_HEADING_TEXT, nf_side_color(side)), own->name);
    if (has_failed) {
        nf_canvas_text(ui->canvas, nf_cut_top(&area, 20), nf_with_color(NF_NOTE_TEXT, NF_RED),
                       "Failed");
    } else {
        nf_canvas_textf(ui->canvas, nf_cut_top(&area, 20), NF_LABEL_TEXT, "%s%s",
                        own->source == NF_INPUT_REPLAY ? "▶ " : "",
                        nf_versus_chart_of(screen->versus, side)->label);
    }
}

// A bar that grows from the middle towards whoever leads: quickly at first, and never to its end.
static void draw_lead(const nf_duel_screen *screen, nf_ui *ui, nf_rect area)
{
    const nf_player *players = screen->session.players.items;
    const nf_play_comparison now = nf_compare_plays(&players[0].play, &players[1].play);
    const nf_rect track = nf_cut_top(&area, 10);
    const float middle = track.x + track.w / 2;
    const double margin = fabs(now.margin);
    nf_canvas_fill(ui->canvas, track, NF_RAISED);
    nf_cut_top(&area, 6);
    if (now.leader == NF_TIED) {
        nf_canvas_text(ui->canvas, nf_cut_top(&area, 22), nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
                       "Level");
    } else {
        const nf_color color = nf_side_color(now.leader);
        const float length =
            track.w / 2 * (now.is_by_failure ? 1 : (float)(margin / (margin + HALF_METER_MARGIN)));
        nf_canvas_fill(ui->canvas,
                       (nf_rect){now.leader ? middle : middle - length, track.y, length, track.h},
                       color);
        nf_canvas_textf(ui->canvas, nf_cut_top(&area, 22),
                        nf_aligned(nf_with_color(NF_NOTE_TEXT, color), NF_CENTRE), "%s leads",
                        screen->duel->sides[now.leader].name);
        if (!now.is_by_failure) {
            nf_canvas_textf(ui->canvas, area, nf_with_color(MARGIN_TEXT, color), "+%.2f%%", margin);
        }
    }
    nf_canvas_fill(ui->canvas, nf_rect_centred(track, 2, 18), NF_TEXT);
}

static void draw_notice(const nf_session *session, nf_ui *ui, nf_rect area)
{
    const nf_song_clock *clock = &session->clock;
    const nf_player *players = session->players.items;
    const nf_hint pause = NF_HINT(PLAY_PAUSE, "Pause");
    if (nf_session_can_skip_intro(session)) {
        nf_button(ui, nf_rect_centred(area, 220, area.h), (nf_hint)NF_HINT(PLAY_SKIP, "Skip intro"),
                  false);
    } else if (session->judging_waits) {
        nf_draw_run_up(ui, area,
                       nf_seconds(session->paused_at_us - clock->now_us) / clock->track.rate);
    } else if (clock->now_us < NF_MIN(players[0].summary.first_us, players[1].summary.first_us)) {
        nf_hint_draw(ui, nf_rect_centred(area, nf_hint_width(ui, pause), 32), pause);
    }
}

static void draw_middle(const nf_duel_screen *screen, nf_ui *ui, const nf_stage *stages,
                        const nf_stage_layout *layouts)
{
    nf_rect column = {0};
    for (int side = 0; side < NF_SIDES; side++) {
        const nf_rect score = layouts[side].pieces[NF_HUD_SCORE].area;
        const nf_rect heading = {score.x, score.y - NF_HALF_HEADING, score.w, NF_HALF_HEADING - 16};
        draw_heading(screen, ui, heading, side);
        column = nf_rect_union(column, score);
    }
    const nf_rect lead = {column.x, column.y + column.h + 26, column.w, LEAD_HEIGHT};
    nf_rect song = {column.x, ui->bounds.h - 20 - SONG_HEIGHT, column.w, SONG_HEIGHT};
    const nf_rect notice = {column.x, song.y - 22 - NOTICE_HEIGHT, column.w, NOTICE_HEIGHT};
    nf_stage_draw_backing(ui, stages, &layouts->lanes, lead, 1);
    draw_lead(screen, ui, lead);
    nf_stage_draw_backing(ui, stages, &layouts->lanes, song, 1);
    nf_canvas_text(ui->canvas, nf_cut_top(&song, 26), nf_aligned(NF_NOTE_TEXT, NF_CENTRE),
                   screen->versus->title);
    nf_hud_draw_progress(ui->canvas, &song,
                         &stages[stages[1].summary->last_us > stages[0].summary->last_us]);
    if (!nf_session_is_paused(&screen->session)) {
        draw_notice(&screen->session, ui, notice);
    }
}

void nf_duel_screen_draw(const void *state, nf_ui *ui)
{
    const nf_duel_screen *screen = state;
    const nf_stage stages[] = {nf_duel_screen_stage(screen, 0), nf_duel_screen_stage(screen, 1)};
    const nf_stage_layout layouts[] = {nf_stage_lay_out(ui, &stages[0]),
                                       nf_stage_lay_out(ui, &stages[1])};
    ui->lanes = nf_rect_union(layouts[0].lanes.area, layouts[1].lanes.area);
    nf_stage_draw_halves(ui, stages);
    draw_middle(screen, ui, stages, layouts);
    if (nf_session_is_paused(&screen->session)) {
        nf_pause_menu_draw(&screen->menu, ui,
                           nf_audio_device_is_lost(nf_app_sound(screen->app)->device));
    }
}
