// Draws the online screen: the player's name, hosting and joining on the left, and the server on
// the right.
#include "screens/online/online_state.h"

#include "ui/widgets.h"

#define PADDING 20.0F
#define FIELD_HEIGHT 38.0F
#define SERVER_HEADER_HEIGHT 156.0F

static nf_rect left_column(nf_rect *page)
{
    nf_cut_top(page, 104);
    nf_cut_bottom(page, 68);
    const nf_rect column = nf_cut_left(page, NF_CLAMP(page->w * 0.4F, 410, 500));
    nf_cut_left(page, NF_GAP);
    return column;
}

nf_rect nf_online_list_area(const nf_ui *ui)
{
    nf_rect page = nf_page(ui);
    left_column(&page);
    page = nf_rect_inset(page, PADDING, 16);
    nf_cut_top(&page, SERVER_HEADER_HEIGHT);
    return page;
}

// Returns its inside, under the heading.
static nf_rect draw_card(const nf_online_state *screen, nf_ui *ui, nf_rect card, int item,
                         const char *heading)
{
    nf_canvas_panel(ui->canvas, card, NF_SMALL_RADIUS + 2, NF_CARD);
    nf_row(ui, card, screen->focus == item, NF_ONLINE_FOCUSES, item);
    card = nf_rect_inset(card, PADDING, 14);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 32), NF_HEADING_TEXT, heading);
    return card;
}

static void draw_button(const nf_online_state *screen, nf_ui *ui, nf_rect area, int item,
                        const char *label)
{
    const bool is_lit = screen->focus == item;
    const bool is_hot = nf_ui_clickable(ui, area, NF_ONLINE_ACTS, item);
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS,
                    nf_color_mix(is_lit ? ui->accent : NF_HIGHLIGHT, NF_TEXT, is_hot ? 0.14F : 0));
    nf_canvas_text(ui->canvas, area,
                   (nf_style){16, NF_BOLD, is_lit ? NF_BACKDROP : NF_TEXT, NF_CENTRE, false},
                   label);
}

static void draw_field(nf_ui *ui, nf_rect area, const nf_text_box *box, bool has_focus,
                       const char *example)
{
    if (has_focus) {
        nf_text_box_draw(box, ui, area);
    } else {
        nf_canvas_panel(ui->canvas, area, 6, nf_faded(NF_INSET, 0.7F));
        nf_canvas_outline(ui->canvas, area, 6, 1, NF_TRACK);
        nf_canvas_text(ui->canvas, nf_rect_inset(area, 8, 0), nf_with_color(NF_NOTE_TEXT, NF_TEXT),
                       box->text);
    }
    if (!*box->text && !(has_focus && *ui->composition.text)) {
        nf_canvas_text(ui->canvas, nf_rect_inset(area, 13, 0),
                       nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT), example);
    }
}

static void draw_progress(const nf_lobby *lobby, nf_ui *ui, nf_rect area)
{
    static const char *const doing[] = {[NF_LOBBY_IDLE] = "",
                                        [NF_LOBBY_HOST] = "Opening your room…",
                                        [NF_LOBBY_JOIN] = "Joining…",
                                        [NF_LOBBY_OPEN_ROOM] = "Opening a room…",
                                        [NF_LOBBY_ENTER_ROOM] = "Going in…",
                                        [NF_LOBBY_LEAVE_SERVER] = "Leaving…"};
    const bool has_failed = *lobby->error;
    nf_canvas_paragraph(ui->canvas, area,
                        nf_with_color(NF_NOTE_TEXT, has_failed ? NF_RED : ui->accent),
                        has_failed ? lobby->error : doing[nf_lobby_awaited(lobby)]);
}

static void draw_choices(const nf_online_state *screen, nf_ui *ui, nf_rect column)
{
    nf_rect card = draw_card(screen, ui, nf_cut_top(&column, 104), NF_ONLINE_NAME, "Your name");
    draw_field(ui, nf_cut_bottom(&card, FIELD_HEIGHT), &screen->name,
               screen->focus == NF_ONLINE_NAME, "What the others will see");
    nf_cut_top(&column, 12);
    card = draw_card(screen, ui, nf_cut_top(&column, 130), NF_ONLINE_HOST, "Host a room");
    nf_rect buttons = nf_cut_right(&card, 84);
    draw_button(screen, ui, nf_cut_bottom(&buttons, FIELD_HEIGHT), NF_ONLINE_HOST, "Host");
    nf_cut_right(&card, 10);
    nf_canvas_paragraph(ui->canvas, card, NF_NOTE_TEXT,
                        "For up to 16 players who can reach this computer. It lasts until you "
                        "leave, and has no leaderboards.");
    nf_cut_top(&column, 12);
    card = draw_card(screen, ui, nf_cut_top(&column, 190), NF_ONLINE_ADDRESS, "Join by address");
    nf_rect row = nf_cut_bottom(&card, FIELD_HEIGHT);
    draw_button(screen, ui, nf_cut_right(&row, 84), NF_ONLINE_ADDRESS, "Join");
    nf_cut_right(&row, 10);
    draw_field(ui, row, &screen->address, screen->focus == NF_ONLINE_ADDRESS,
               "Type or paste an address");
    nf_canvas_paragraph(ui->canvas, card, NF_NOTE_TEXT,
                        "A friend's room, or a dedicated server. Once you join a server, every "
                        "play that you finish "
                        "is sent there, for anyone to see and watch, until you leave it.");
    nf_cut_top(&column, 10);
    draw_progress(screen->lobby, ui, nf_rect_inset(column, PADDING, 0));
}

// ---- The server

static void draw_room(const void *state, nf_ui *ui, nf_rect row, int index)
{
    const nf_online_state *screen = state;
    const nf_room_summary *room = &screen->lobby->rooms.rooms.items[index];
    const bool is_full = room->players >= NF_ROOM_SEATS;
    nf_row(ui, row, screen->focus == NF_ONLINE_ROOMS + index, NF_ONLINE_ACTS,
           NF_ONLINE_ROOMS + index);
    row = nf_rect_inset(row, 14, 6);
    nf_rect right = nf_cut_right(&row, 84);
    nf_canvas_textf(ui->canvas, nf_cut_top(&right, 26),
                    nf_tabular(nf_with_color(NF_NOTE_TEXT, is_full ? NF_RED : NF_TEXT), NF_RIGHT),
                    "%d of %d", (int)room->players, NF_ROOM_SEATS);
    nf_canvas_text(
        ui->canvas, right,
        nf_aligned(nf_with_color(NF_LABEL_TEXT, room->is_playing ? NF_GOLD : NF_GREEN), NF_RIGHT),
        room->is_playing ? "Playing" : "Waiting");
    nf_canvas_text(ui->canvas, nf_cut_top(&row, 26), NF_BODY_TEXT, room->host);
    nf_canvas_text(ui->canvas, row, NF_NOTE_TEXT, *room->title ? room->title : "No song yet");
}

static void draw_placeholder(nf_ui *ui, nf_rect area, const char *heading, const char *advice)
{
    nf_rect box = nf_rect_centred(area, fminf(area.w, 380), 200);
    nf_draw_logo(ui, nf_rect_centred(nf_cut_top(&box, 80), 72, 72), 0.3F);
    nf_canvas_text(ui->canvas, nf_cut_top(&box, 40), nf_aligned(NF_HEADING_TEXT, NF_CENTRE),
                   heading);
    nf_canvas_paragraph(ui->canvas, box, nf_aligned(NF_NOTE_TEXT, NF_CENTRE), advice);
}

static void draw_server(const nf_online_state *screen, nf_ui *ui, nf_rect card)
{
    const nf_lobby *lobby = screen->lobby;
    const int unsent = nf_online_service_unsent(nf_app_online(screen->app));
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 32), NF_HEADING_TEXT,
                   nf_server_label(&lobby->account));
    nf_canvas_textf(ui->canvas, nf_cut_top(&card, 24), NF_NOTE_TEXT, "Your plays go here as %s",
                    lobby->account.name);
    nf_cut_top(&card, 12);
    nf_rect row = nf_cut_top(&card, 42);
    row.w = fminf(row.w, 420);
    draw_button(screen, ui, nf_cut_right(&row, 170), NF_ONLINE_LEAVE, "Leave the server");
    nf_cut_right(&row, 10);
    draw_button(screen, ui, row, NF_ONLINE_OPEN, "Open a room");
    nf_cut_top(&card, 14);
    row = nf_cut_top(&card, 26);
    nf_canvas_text(ui->canvas, row, NF_LABEL_TEXT, "Rooms");
    if (unsent > 0) {
        nf_canvas_textf(ui->canvas, row,
                        nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_GOLD), NF_RIGHT),
                        "%d play%s waiting to be sent", unsent, unsent == 1 ? " is" : "s are");
    }
    const nf_rect view = nf_online_list_area(ui);
    if (*lobby->list_error) {
        draw_placeholder(ui, view, "The rooms cannot be listed", lobby->list_error);
    } else if (!lobby->has_rooms) {
        draw_placeholder(ui, view, "Looking for rooms…", "");
    } else if (lobby->rooms.rooms.count == 0) {
        draw_placeholder(ui, view, "No room is open",
                         "Open one, and the server's other players will see it here.");
    }
    nf_list_draw(ui, (nf_list){view, &screen->scroll, (size_t)lobby->rooms.rooms.count,
                               NF_ONLINE_ROOM_HEIGHT, draw_room, screen});
}

void nf_online_draw(const void *state, nf_ui *ui)
{
    static const char *const deeds[] = {"Next", "Host", "Join", "Open a room", "Leave the server",
                                        "Go in"};
    const nf_online_state *screen = state;
    const bool waits = nf_lobby_awaited(screen->lobby) != NF_LOBBY_IDLE;
    const nf_hint hints[] = {NF_HINT(BACK, waits ? "Cancel" : "Back"),
                             NF_HINT_PAIR(UP, DOWN, "Select"),
                             NF_HINT(CONFIRM, deeds[NF_MIN(screen->focus, NF_ONLINE_ROOMS)])};
    nf_rect page = nf_page(ui);
    nf_rect frame = page;
    nf_footer(ui, &frame, hints, waits ? 1 : NF_COUNT(hints));
    nf_cut_top(&frame, 22);
    nf_canvas_text(ui->canvas, nf_cut_top(&frame, 44), NF_TITLE_TEXT, "Online");
    nf_canvas_text(ui->canvas, nf_cut_top(&frame, 26), NF_NOTE_TEXT,
                   "Play together in a room, and compare scores on a server's leaderboards.");
    draw_choices(screen, ui, left_column(&page));
    nf_canvas_panel(ui->canvas, page, NF_RADIUS, NF_CARD);
    page = nf_rect_inset(page, PADDING, 16);
    if (nf_lobby_has_server(screen->lobby)) {
        draw_server(screen, ui, page);
    } else {
        draw_placeholder(ui, page, "You are on no server",
                         "The game makes no connection until you host or join. Anyone can run a "
                         "server, with \"notefall serve\".");
    }
}
