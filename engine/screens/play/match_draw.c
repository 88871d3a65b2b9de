// Draws a match's standings and notices beside the lanes. Every glyph is preloaded.
#include "screens/play/play_state.h"

#include "client/room_client.h"
#include "geometry/collision.h"
#include "ui/background.h"

#include <inttypes.h>

#define ROW_HEIGHT 42.0F
#define RANK_WIDTH 24.0F
#define HINTS_HEIGHT 116.0F
#define NOTICE_HEIGHT 72.0F

#define NAME_TEXT nf_with_color(NF_NOTE_TEXT, NF_TEXT)
#define FIGURE_TEXT nf_tabular(NF_LABEL_TEXT, NF_LEFT)

enum { LINK_LOST, ROOM_CLOSED, NO_PAUSE, NO_DEVICE, WATCHER_LINK_LOST, NO_KEYS, NO_NOTICE };

static const char *const notices[] = {
    [LINK_LOST] = "Link lost, playing on",
    [ROOM_CLOSED] = "Out of the room, playing on",
    [NO_PAUSE] = "A match cannot be paused or restarted",
    [NO_DEVICE] = "Waiting for the sound device",
    [WATCHER_LINK_LOST] = "Link lost",
    [NO_KEYS] = "Waiting for their keys",
};

static const char *const statuses[] = {[NF_STANDING_PLAYING] = "",
                                       [NF_STANDING_CUT_OFF] = "cut off",
                                       [NF_STANDING_FINISHED] = "done",
                                       [NF_STANDING_LEFT] = "left"};

size_t nf_match_hints(const nf_match *match, nf_hint hints[2])
{
    if (match->role == NF_MATCH_PLAYER) {
        hints[0] = (nf_hint)NF_HINT(MATCH_LEAVE, "Leave");
        return 1;
    }
    hints[0] = (nf_hint)NF_HINT_PAIR(PLAY_SEEK_BACK, PLAY_SEEK_FORWARD, "Player");
    hints[1] = (nf_hint)NF_HINT(PLAY_PAUSE, "Back");
    return 2;
}

static int64_t shown_player(const nf_match *match)
{
    return match->role == NF_MATCH_PLAYER ? match->room->state.you : match->room->watched.player;
}

void nf_match_preload(const nf_match *match, nf_ui *ui)
{
    const nf_room_state *state = &match->room->state;
    for (int i = 0; i < state->standings.count; i++) {
        nf_canvas_preload_text(ui->canvas, NAME_TEXT, state->standings.items[i].name);
    }
    for (size_t i = 0; i < NF_COUNT(notices); i++) {
        nf_canvas_preload_text(ui->canvas, NF_NOTE_TEXT, notices[i]);
    }
    for (size_t i = 0; i < NF_COUNT(statuses); i++) {
        nf_canvas_preload_text(ui->canvas, FIGURE_TEXT, statuses[i]);
    }
    nf_canvas_preload_text(ui->canvas, NAME_TEXT, "…");
    nf_canvas_preload_text(ui->canvas, FIGURE_TEXT, "0123456789.%-−×…");
}

static int current_notice(const nf_play_state *screen, int64_t wall_us)
{
    const nf_room_client *room = screen->match.room;
    const bool is_player = screen->match.role == NF_MATCH_PLAYER;
    if (screen->device_lost_us) {
        return NO_DEVICE;
    }
    if (wall_us - screen->match.warned_us < NF_MATCH_WARNING_US) {
        return NO_PAUSE;
    }
    if (!room->is_connected) {
        return !is_player ? WATCHER_LINK_LOST : room->is_over ? ROOM_CLOSED : LINK_LOST;
    }
    return !is_player && nf_session_is_paused(&screen->session) ? NO_KEYS : NO_NOTICE;
}

// On the left, under whichever pieces of the HUD are there, and above the key hints.
static nf_rect column_of(const nf_ui *ui, const nf_stage_layout *layout)
{
    static const nf_hud_element above[] = {NF_HUD_SONG, NF_HUD_SCORE};
    nf_rect column = nf_stage_side(ui, &layout->lanes, NF_LEFT_SIDE);
    for (size_t i = 0; i < NF_COUNT(above); i++) {
        const nf_piece piece = layout->pieces[above[i]];
        const float bottom = piece.area.y + piece.area.h + 26;
        if (piece.is_shown && piece.area.x < column.x + column.w && bottom < ui->bounds.h * 0.6F) {
            nf_cut_top(&column, fmaxf(bottom - column.y, 0));
        }
    }
    nf_cut_bottom(&column, HINTS_HEIGHT);
    return column;
}

static void draw_standing(nf_ui *ui, nf_rect row, const nf_standing *standing, int place,
                          bool is_shown)
{
    const bool is_absent =
        standing->status == NF_STANDING_CUT_OFF || standing->status == NF_STANDING_LEFT;
    if (is_shown) {
        nf_canvas_fill(ui->canvas, nf_rect_inset(row, -6, 1), NF_HIGHLIGHT);
        nf_canvas_fill(ui->canvas, (nf_rect){row.x - 6, row.y + 1, 2, row.h - 2}, NF_ACCENT);
    }
    row = nf_rect_inset(row, 2, 3);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, RANK_WIDTH),
                    nf_with_color(FIGURE_TEXT, place == 1 ? NF_GOLD : NF_TEXT_FAINT), "%d", place);
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 20),
                   nf_with_color(NAME_TEXT, is_absent ? NF_TEXT_FAINT : NF_TEXT), standing->name);
    nf_canvas_text(ui->canvas, row,
                   nf_with_color(FIGURE_TEXT, is_absent ? NF_TEXT_FAINT : NF_ACCENT),
                   nf_format_accuracy(standing->accuracy).text);
    if (standing->status == NF_STANDING_PLAYING) {
        nf_canvas_textf(ui->canvas, row, nf_aligned(FIGURE_TEXT, NF_RIGHT), "%" PRId64 "×",
                        standing->combo);
    } else {
        nf_canvas_text(ui->canvas, row, nf_aligned(FIGURE_TEXT, NF_RIGHT),
                       statuses[standing->status]);
    }
}

// The leaders, and in the last row the one on the stage if they are further down. Their figures and
// their place come from the stage, since the server's are those of another moment.
static void draw_standings(const nf_play_state *screen, nf_ui *ui, nf_rect area, int rows)
{
    const nf_room_state *state = &screen->match.room->state;
    const nf_standing *listed = nf_room_standing(state, shown_player(&screen->match));
    const nf_play *play = &nf_play_state_player(screen)->play;
    nf_standing live = listed ? *listed : (nf_standing){0};
    live.accuracy = nf_play_accuracy(play);
    live.combo = play->score.combo;
    const nf_standing *order[NF_ROOM_SEATS];
    const int own = nf_order_standings(state, &live, order);
    for (int i = 0; i < rows; i++) {
        const int place = i == rows - 1 ? NF_MAX(own, i) : i;
        draw_standing(ui, nf_cut_top(&area, ROW_HEIGHT), order[place], place + 1, place == own);
    }
}

void nf_match_draw(const nf_play_state *screen, nf_ui *ui, const nf_stage *stage,
                   const nf_stage_layout *layout)
{
    const int notice = current_notice(screen, ui->now_us);
    nf_rect column = column_of(ui, layout);
    const nf_style style = nf_with_color(NF_NOTE_TEXT, NF_GOLD);
    const float notice_height =
        notice == NO_NOTICE
            ? 0
            : 6 + nf_canvas_paragraph(ui->canvas, (nf_rect){0, 0, column.w, NOTICE_HEIGHT},
                                      nf_with_color(style, (nf_color){0}), notices[notice]);
    const int rows = NF_MIN((int)screen->match.room->state.standings.count,
                            NF_MAX(1, (int)((column.h - notice_height) / ROW_HEIGHT)));
    column.h = ROW_HEIGHT * (float)rows + notice_height;
    if (nf_rects_overlap(column,
                         nf_background_bga_area(stage->background))) { // Which is never dimmed.
        nf_canvas_panel(ui->canvas, nf_rect_inset(column, -10, -8), NF_SMALL_RADIUS, NF_SHADE);
    } else {
        nf_stage_draw_backing(ui, stage, &layout->lanes, column, 1);
    }
    draw_standings(screen, ui, column, rows);
    if (notice != NO_NOTICE) {
        nf_cut_top(&column, ROW_HEIGHT * (float)rows + 6);
        column.h = NOTICE_HEIGHT;
        nf_canvas_paragraph(ui->canvas, column, style, notices[notice]);
    }
}
