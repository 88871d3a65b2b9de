// Lays out the room, and draws its header, chat and footer.
#include "screens/room/room.h"

#define SPEAKER_WIDTH 130.0F

nf_room_layout nf_room_lay_out(const nf_ui *ui)
{
    nf_room_layout l;
    nf_rect page = nf_page(ui);
    l.footer = nf_cut_bottom(&page, 68);
    nf_rect left = nf_cut_left(&page, fminf(page.w * 0.53F, 760));
    nf_cut_top(&left, 14);
    l.header = nf_cut_top(&left, 80);
    l.players = nf_cut_top(&left, NF_CLAMP(left.h * 0.5F, 352, 440));
    nf_cut_top(&left, 10);
    l.chat = left;
    nf_cut_left(&page, 1.5F * NF_GAP);
    l.song = nf_cut_bottom(&page, NF_CLAMP(page.h * 0.64F, 460, 600));
    const float edge = left.x + left.w + 4;
    l.art = (nf_rect){edge, 0, ui->bounds.w - edge, l.song.y + 44};
    return l;
}

static void draw_address(const nf_room_view *room, nf_ui *ui, nf_rect line)
{
    const nf_strings *addresses = &room->lobby->hosting.addresses;
    const nf_hint copy = NF_HINT(ROOM_COPY_ADDRESS, "Copy");
    nf_hint_draw(ui, nf_cut_right(&line, nf_hint_width(ui, copy)), copy);
    nf_cut_right(&line, 12);
    if (addresses->count == 0) {
        nf_canvas_textf(ui->canvas, line, NF_NOTE_TEXT, "At %s",
                        nf_server_label(&room->client->account));
        return;
    }
    const nf_style style = {15, NF_BOLD, ui->accent, NF_LEFT, false};
    nf_cut_left(&line, 6 + nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT, "Friends join"));
    for (size_t i = 0; i < addresses->count; i++) {
        if (i > 0 && nf_canvas_text_width(ui->canvas, style, addresses->items[i]) + 30 > line.w) {
            break;
        }
        nf_cut_left(&line, i > 0 ? 6 + nf_canvas_text(ui->canvas, line, NF_NOTE_TEXT, "or") : 0);
        nf_cut_left(&line, 6 + nf_canvas_text(ui->canvas, line, style, addresses->items[i]));
    }
}

static void draw_header(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const nf_room_client *client = room->client;
    const nf_seat *host = nf_room_seat(&client->state, client->state.host);
    nf_rect top = nf_cut_top(&area, 42);
    if (client->is_connected) {
        nf_cut_right(&top, 16 + nf_canvas_textf(ui->canvas, top,
                                                nf_aligned(NF_LABEL_TEXT, NF_RIGHT), "%d of %d",
                                                (int)client->state.seats.count, NF_ROOM_SEATS));
    } else {
        nf_cut_right(
            &top,
            16 + nf_canvas_text(ui->canvas, top,
                                nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_GOLD), NF_RIGHT),
                                client->state.you ? "Link lost, trying again…" : "Connecting…"));
    }
    if (host && !nf_room_client_is_host(client)) {
        nf_canvas_textf(ui->canvas, top, NF_TITLE_TEXT, "%s's room", host->name);
    } else {
        nf_canvas_text(ui->canvas, top, NF_TITLE_TEXT, host ? "Your room" : "Room");
    }
    draw_address(room, ui, nf_cut_top(&area, 26));
}

// Off the bottom of `area`. Returns whether there was room for it.
static bool draw_chat_line(const nf_room_view *room, nf_ui *ui, nf_rect *area,
                           const nf_chat_line *line, bool is_first)
{
    const bool is_own = strcmp(line->name, room->client->account.name) == 0;
    const nf_style speaker = {15, NF_BOLD, is_own ? ui->accent : nf_song_color(line->name), NF_LEFT,
                              false};
    const nf_style style = nf_with_color(NF_NOTE_TEXT, *line->name ? NF_TEXT : NF_TEXT_FAINT);
    const float indent =
        *line->name
            ? 8 + fminf(nf_canvas_text_width(ui->canvas, speaker, line->name), SPEAKER_WIDTH)
            : 0;
    const nf_rect room_for_text = {0, 0, area->w - indent, is_first ? area->h : 1000};
    const float height = nf_canvas_paragraph(ui->canvas, room_for_text,
                                             nf_with_color(style, (nf_color){0}), line->text);
    if (height > area->h) {
        return false;
    }
    nf_rect row = nf_cut_bottom(area, height);
    const float line_height =
        nf_canvas_paragraph(ui->canvas, room_for_text, nf_with_color(style, (nf_color){0}), "-");
    nf_canvas_text(ui->canvas, (nf_rect){row.x, row.y, fmaxf(indent - 7, 0), line_height}, speaker,
                   line->name);
    nf_cut_left(&row, indent);
    row.h += 1;
    nf_canvas_paragraph(ui->canvas, row, style, line->text);
    return true;
}

static void draw_chat(const nf_room_view *room, nf_ui *ui, nf_rect card)
{
    const nf_room_client *client = room->client;
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_CARD);
    card = nf_rect_inset(card, 10, 10);
    const nf_rect box = nf_cut_bottom(&card, 34);
    nf_text_box_draw(&room->chat, ui, box);
    if (!*room->chat.text && !*ui->composition.text) {
        const char *hint = room->chat_scroll > 0 ? "There are newer lines below"
                           : client->unsaid.count > 0 && !client->is_connected
                               ? "Your line will go when the link is back"
                               : "Type to chat";
        nf_canvas_text(ui->canvas, nf_rect_inset(box, 14, 0),
                       nf_with_color(NF_NOTE_TEXT, NF_TEXT_FAINT), hint);
    }
    card = nf_rect_inset(card, 8, 0);
    nf_cut_bottom(&card, 6);
    const int last = (int)client->chat.count - 1 - room->chat_scroll;
    for (int i = last; i >= 0 && draw_chat_line(room, ui, &card, &client->chat.items[i], i == last);
         i--) {
    }
}

static void draw_footer(const nf_room_view *room, nf_ui *ui, nf_rect area)
{
    const nf_room_state *state = &room->client->state;
    nf_hint hints[8];
    size_t count = 0;
    if (room->modifiers.is_open) {
        hints[count++] = (nf_hint)NF_HINT_PAIR(LEFT, RIGHT, "Change");
        hints[count++] = (nf_hint)NF_HINT(BACK, "Done");
        hints[count++] = (nf_hint){
            .label = nf_room_client_is_host(room->client)
                         ? "The rate and the rules are for everyone. The rest is your own."
                         : "The host sets the rate and the rules. The rest is your own."};
        nf_footer(ui, &area, hints, count);
        return;
    }
    hints[count++] = (nf_hint)NF_HINT_PAIR(UP, DOWN, "Chart");
    hints[count++] = (nf_hint)NF_HINT(SELECT_MODIFIERS, "Modifiers");
    hints[count++] = (nf_hint)NF_HINT(NEXT, "Player");
    if (nf_room_client_is_host(room->client) && room->selected != state->you &&
        nf_room_seat(state, room->selected)) {
        hints[count++] = (nf_hint)NF_HINT(ROOM_REMOVE, "Remove");
    }
    if (state->standings.count > 0) {
        hints[count++] =
            (nf_hint)NF_HINT(ROOM_STANDINGS, room->shows_standings ? "Seats" : "Standings");
    }
    hints[count++] = (nf_hint)NF_HINT(CONFIG, "Config");
    hints[count++] = (nf_hint)NF_HINT(BACK, *room->chat.text ? "Clear" : "Leave");
    nf_footer(ui, &area, hints, count);
}

void nf_room_draw(const void *state, nf_ui *ui)
{
    const nf_room_view *room = state;
    const nf_room_layout l = nf_room_lay_out(ui);
    draw_header(room, ui, l.header);
    if (room->modifiers.is_open) {
        nf_modifier_panel_draw(&room->modifiers, room->settings, ui, l.players, NF_ROOM_MODIFIER);
    } else {
        nf_room_draw_players(room, ui, l.players);
    }
    draw_chat(room, ui, l.chat);
    nf_room_draw_song(room, ui, l.song);
    draw_footer(room, ui, l.footer);
    nf_dialog_draw(&room->dialog, ui);
}
