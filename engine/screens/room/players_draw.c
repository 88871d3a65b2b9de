// Draws the room's seats, or the standings of its latest match.
#include "screens/room/room.h"

#include "screens/online/board_view.h"

#include <inttypes.h>

enum { SEAT_COLUMNS = 2, SEAT_ROWS = NF_ROOM_SEATS / SEAT_COLUMNS };

typedef struct status_look {
    const char *word;
    nf_color color;
} status_look;

static status_look seat_look(const nf_room_state *state, const nf_seat *seat)
{
    const status_look looks[] = {[NF_SEAT_CHOOSING] = {"Not ready", NF_TEXT_FAINT},
                                 [NF_SEAT_LACKS_SONG] = {"Lacks the song", NF_ORANGE},
                                 [NF_SEAT_WANTS_SONG] = {"Getting the song", NF_CYAN},
                                 [NF_SEAT_READY] = {"Ready", NF_GREEN}};
    const nf_standing *standing = nf_room_standing(state, seat->player);
    if (!seat->is_connected) {
        return (status_look){"Link lost", NF_RED};
    }
    return standing && standing->status < NF_STANDING_FINISHED ? (status_look){"Playing", NF_GOLD}
                                                               : looks[seat->status];
}

static void draw_seat(const nf_room_view *room, nf_ui *ui, nf_rect area, int index)
{
    const nf_room_state *state = &room->client->state;
    const nf_seat *seat = &state->seats.items[index];
    const status_look look = seat_look(state, seat);
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, NF_CARD);
    nf_row(ui, area, seat->player == room->selected, NF_ROOM_PLAYER, index);
    nf_canvas_panel(ui->canvas, (nf_rect){area.x + 9, area.y + 9, 4, area.h - 18}, 2, look.color);
    area = nf_rect_centred(area, area.w - 24, 36);
    nf_cut_left(&area, 10);
    nf_rect top = nf_cut_top(&area, 20);
    if (seat->player == state->host) {
        nf_cut_right(&top,
                     8 + nf_canvas_text(ui->canvas, top,
                                        nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_GOLD), NF_RIGHT),
                                        "Host"));
    }
    nf_canvas_text(ui->canvas, top,
                   (nf_style){16, NF_MEDIUM, seat->player == state->you ? ui->accent : NF_TEXT,
                              NF_LEFT, false},
                   seat->name);
    nf_cut_left(&area, 10 + nf_canvas_text(ui->canvas, area,
                                           nf_with_color(NF_LABEL_TEXT, look.color), look.word));
    if (seat->chart < state->song.charts.count) {
        nf_canvas_text(ui->canvas, area, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                       state->song.charts.items[seat->chart].difficulty);
    }
}

static void draw_seats(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const float width = (area.w + 6) / SEAT_COLUMNS;
    const float height = (area.h + 4) / SEAT_ROWS;
    for (int i = 0; i < NF_ROOM_SEATS; i++) {
        const int row = i / SEAT_COLUMNS;
        const nf_rect seat = {area.x + width * (float)(i % SEAT_COLUMNS),
                              area.y + height * (float)row, width - 6, height - 4};
        if (i < room->client->state.seats.count) {
            draw_seat(room, ui, seat, i);
        } else {
            nf_canvas_outline(ui->canvas, seat, NF_SMALL_RADIUS + 2, 1,
                              nf_faded(NF_HIGHLIGHT, 0.7F));
        }
    }
}

// ---- Standings

static void draw_outcome(nf_ui *ui, nf_rect area, const nf_standing *standing, nf_style style)
{
    if (standing->status == NF_STANDING_PLAYING) {
        nf_meter(ui, nf_rect_centred(nf_cut_right(&area, 44), 44, 5), (float)standing->progress,
                 ui->accent);
    } else if (standing->status == NF_STANDING_FINISHED) {
        nf_canvas_text(
            ui->canvas, area,
            nf_aligned(nf_with_color(style, nf_letter_color(standing->letter)), NF_RIGHT),
            standing->letter);
    } else {
        nf_canvas_text(ui->canvas, area,
                       nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_ORANGE), NF_RIGHT),
                       standing->status == NF_STANDING_LEFT ? "Left" : "Cut off");
    }
}

// A tall row has a second line, and a low one only what fits beside the name.
static void draw_standing(const nf_room_view *room, nf_ui *ui, nf_rect row, int index)
{
    const nf_room_state *state = &room->client->state;
    const nf_standing *standing = &state->standings.items[index];
    const bool is_tall = row.h >= 42;
    const nf_style style =
        is_tall ? NF_HEADING_TEXT : (nf_style){15, NF_MEDIUM, NF_TEXT, NF_LEFT, false};
    nf_row(ui, row, standing->player == room->selected, NF_ROOM_PLAYER, index);
    row = nf_rect_inset(row, 12, 0);
    nf_canvas_textf(ui->canvas, nf_cut_left(&row, 32),
                    nf_tabular(nf_with_color(style, nf_rank_color(index + 1)), NF_LEFT), "%d",
                    index + 1);
    draw_outcome(ui, nf_cut_right(&row, 58), standing, style);
    nf_canvas_text(ui->canvas, nf_cut_right(&row, is_tall ? 104 : 80), nf_tabular(style, NF_RIGHT),
                   nf_format_accuracy(standing->accuracy).text);
    char figures[64];
    snprintf(figures, sizeof figures, "%" PRId64 " combo · %" PRId64 " missed", standing->max_combo,
             standing->misses);
    row = is_tall ? nf_rect_centred(row, row.w, 40) : row;
    nf_rect detail = is_tall ? nf_cut_bottom(&row, 17) : nf_cut_right(&row, row.w / 2);
    if (is_tall) {
        nf_cut_left(&detail, 10 + nf_canvas_text(ui->canvas, detail, NF_LABEL_TEXT, figures));
    }
    nf_canvas_text(ui->canvas, detail, nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM),
                   standing->difficulty);
    nf_canvas_text(ui->canvas, row,
                   nf_with_color(is_tall ? NF_BODY_TEXT : style,
                                 standing->player == state->you ? ui->accent : NF_TEXT),
                   standing->name);
}

static void draw_standings(const nf_room_view *room, nf_ui *ui, nf_rect card)
{
    const nf_room_state *state = &room->client->state;
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 8, 6);
    nf_rect heading = nf_rect_inset(nf_cut_top(&card, 30), 12, 0);
    nf_cut_left(
        &heading,
        16 + nf_canvas_text(ui->canvas, heading,
                            nf_with_color(NF_LABEL_TEXT, state->is_playing ? NF_GOLD : NF_TEXT_DIM),
                            state->is_playing ? "Live standings" : "Final standings"));
    nf_canvas_text(ui->canvas, heading, nf_aligned(NF_LABEL_TEXT, NF_RIGHT), state->match_title);
    const float height = fminf(54, card.h / (float)NF_MAX(state->standings.count, 1));
    for (int i = 0; i < state->standings.count; i++) {
        draw_standing(room, ui, nf_cut_top(&card, height), i);
    }
}

void nf_room_draw_players(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    if (room->shows_standings) {
        draw_standings(room, ui, area);
    } else {
        draw_seats(room, ui, area);
    }
}
