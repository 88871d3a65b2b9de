// What keys and clicks do in a room.
#include "screens/room/room.h"

#include "base/utf8.h"
#include "screens/config/config_screen.h"
#include "screens/play/match.h"
#include "screens/select/select_screen.h"

// A match can begin only on this screen, so the player is not ready while they are on another.
static void step_away(nf_room_view *room, int64_t wall_us)
{
    nf_room_unready(room);
    nf_room_restart_preview(room, wall_us);
}

static void open_config(nf_room_view *room, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_room_own_chart(room, room->client->chart);
    step_away(room, wall_us);
    nf_app_select_song(room->app, chart ? chart->path : NULL, chart ? chart->title : NULL);
    const nf_chart lanes = {.keys = chart ? chart->keys : 4,
                            .scratch_lanes = chart ? chart->scratch_lanes : 0};
    nf_app_push(room->app, nf_config_screen(room->app, &lanes));
}

// ---- Questions

static void ask(nf_room_view *room, const char *title, const char *text, nf_hint answer,
                int64_t wall_us)
{
    room->dialog =
        (nf_dialog){title, .answers = {answer, NF_HINT(BACK, "Cancel")}, .opened_us = wall_us};
    nf_set_label(room->dialog.text, text);
}

static void ask_to_leave(nf_room_view *room, int64_t wall_us)
{
    const bool closes = room->lobby->hosting.server && room->client->state.seats.count > 1;
    ask(room, closes ? "Close the room?" : "Leave the room?",
        closes                                ? "It runs in your game, so it closes for everyone."
        : room->client->state.seats.count > 1 ? "You can come back for as long as it is open."
                                              : "Nobody else is here, so it will close.",
        (nf_hint)NF_HINT(CONFIRM, closes ? "Close it" : "Leave"), wall_us);
}

static void ask_to_remove(nf_room_view *room, int64_t wall_us)
{
    const nf_room_state *state = &room->client->state;
    const nf_seat *seat = nf_room_seat(state, room->selected);
    if (!seat || seat->player == state->you) {
        nf_app_notify(room->app, "First select a player, with %s or a click",
                      nf_app_key_name(room->app, NF_ACTION_NEXT).text);
        return;
    }
    char *text = nf_string_printf("%s will not be able to come back under that name.", seat->name);
    ask(room, "Remove this player?", text, (nf_hint)NF_HINT(ROOM_REMOVE, "Remove"), wall_us);
    free(text);
}

static void start(nf_room_view *room, int64_t wall_us)
{
    const nf_room_state *state = &room->client->state;
    const int ready = nf_room_count_ready(state);
    if (ready == 0) {
        nf_app_notify(room->app, "Nobody is ready yet");
    } else if (ready < state->seats.count) {
        const nf_seat *own = nf_room_seat(state, state->you);
        const bool plays = own && own->status == NF_SEAT_READY;
        char text[120];
        snprintf(text, sizeof text, "%d of %d %s ready. %s", ready, (int)state->seats.count,
                 ready == 1 ? "is" : "are",
                 plays ? "The others can watch." : "You are not, so you can only watch.");
        ask(room, plays ? "Start now?" : "Start without you?", text,
            (nf_hint)NF_HINT(ROOM_START, "Start"), wall_us);
    } else {
        nf_room_client_start(room->client);
    }
}

static void on_answer(nf_room_view *room, nf_action answer)
{
    if (!nf_dialog_has_answer(&room->dialog, answer)) {
        return;
    }
    room->dialog = (nf_dialog){0};
    if (answer == NF_ACTION_CONFIRM) {
        nf_app_leave(room->app);
    } else if (answer == NF_ACTION_ROOM_REMOVE) {
        nf_room_client_kick(room->client, room->selected);
    } else if (answer == NF_ACTION_ROOM_START) {
        nf_room_client_start(room->client);
    }
}

// ---- Players and chat

static int count_listed(const nf_room_view *room)
{
    const nf_room_state *state = &room->client->state;
    return (int)(room->shows_standings ? state->standings.count : state->seats.count);
}

static int64_t listed_player(const nf_room_view *room, int row)
{
    const nf_room_state *state = &room->client->state;
    if (row < 0 || row >= count_listed(room)) {
        return 0;
    }
    return room->shows_standings ? state->standings.items[row].player
                                 : state->seats.items[row].player;
}

static void step_player(nf_room_view *room, int direction)
{
    const int count = count_listed(room);
    int row = 0;
    while (row < count && listed_player(room, row) != room->selected) {
        row++;
    }
    room->selected = listed_player(room, (row + direction + count + 1) % (count + 1)); // Or nobody.
}

static void type(nf_room_view *room, const nf_event *event)
{
    const nf_text_box before = room->chat;
    nf_text_box_event(&room->chat, event, nf_app_window(room->app));
    if (strlen(room->chat.text) >= NF_CHAT_SIZE) {
        room->chat = before;
        nf_app_notify(room->app, "A line of chat holds up to %d bytes", NF_CHAT_SIZE - 1);
    }
}

// A pad cannot type, so its button gets ready.
static void confirm(nf_room_view *room, const nf_event *event)
{
    if (*room->chat.text) {
        nf_room_client_say(room->client, room->chat.text);
        room->chat = (nf_text_box){0};
        room->chat_scroll = 0;
    } else if (!event->key) {
        nf_room_toggle_ready(room, event->wall_us);
    }
}

static void on_other_event(nf_room_view *room, const nf_event *event)
{
    enum { PAGE = 3 };
    const nf_ui *ui = nf_app_ui(room->app);
    const bool is_on_chat =
        nf_rect_contains(nf_room_lay_out(ui).chat, ui->pointer_x, ui->pointer_y);
    const int back = PAGE * nf_event_step(event, NF_ACTION_PAGE_DOWN, NF_ACTION_PAGE_UP) -
                     (is_on_chat ? event->steps : 0);
    const int down =
        nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN) + NF_COMPARE(event->steps, 0);
    if (event->type == NF_EVENT_CLICK && event->area == NF_ROOM_PLAYER) {
        room->selected = listed_player(room, event->index);
    } else if (event->type == NF_EVENT_CLICK && event->area == NF_ROOM_CHART) {
        nf_room_choose_chart(room, event->index);
    } else if (back != 0) {
        room->chat_scroll =
            NF_MAX(0, NF_MIN(room->chat_scroll + back, (int)room->client->chat.count - 1));
    } else if (down != 0) {
        nf_room_choose_chart(room, room->client->chart + down);
    } else if (!event->action) {
        type(room, event);
    }
}

static void on_host_action(nf_room_view *room, const nf_event *event)
{
    if (!nf_room_client_is_host(room->client)) {
        nf_app_notify(room->app, "Only the host can do that");
    } else if (event->action == NF_ACTION_ROOM_REMOVE) {
        ask_to_remove(room, event->wall_us);
    } else if (room->client->state.is_playing) {
        nf_app_notify(room->app, "The match is not over yet");
    } else if (event->action == NF_ACTION_ROOM_START) {
        start(room, event->wall_us);
    } else {
        step_away(room, event->wall_us);
        nf_app_push(room->app, nf_song_picker_screen(room->app, nf_room_pick, room));
    }
}

static void copy_address(nf_room_view *room)
{
    const nf_hosting *hosting = &room->lobby->hosting;
    const char *address =
        hosting->server ? hosting->addresses.items[0] : nf_server_label(&room->client->account);
    nf_window_copy(nf_app_window(room->app), address);
    nf_app_notify(room->app, "Copied %s", address);
}

static void on_room_event(nf_room_view *room, const nf_event *event)
{
    const nf_room_state *state = &room->client->state;
    switch (event->action) {
    case NF_ACTION_BACK:
        if (*room->chat.text) {
            room->chat = (nf_text_box){0};
        } else {
            ask_to_leave(room, event->wall_us);
        }
        break;
    case NF_ACTION_CONFIRM:
        confirm(room, event);
        break;
    case NF_ACTION_CONFIG:
        open_config(room, event->wall_us);
        break;
    case NF_ACTION_SELECT_MODIFIERS:
        nf_room_unready(room);
        room->modifiers.is_open = true;
        break;
    case NF_ACTION_NEXT:
    case NF_ACTION_PREVIOUS:
        step_player(room, nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT));
        break;
    case NF_ACTION_ROOM_READY:
        nf_room_toggle_ready(room, event->wall_us);
        break;
    case NF_ACTION_ROOM_WATCH:
        if (state->is_playing) {
            step_away(room, event->wall_us);
            nf_app_push(room->app, nf_watch_match_screen(room->app, room->selected));
        }
        break;
    case NF_ACTION_ROOM_STANDINGS:
        room->shows_standings = !room->shows_standings && state->standings.count > 0;
        break;
    case NF_ACTION_ROOM_COPY_ADDRESS:
        copy_address(room);
        break;
    case NF_ACTION_ROOM_PICK:
    case NF_ACTION_ROOM_START:
    case NF_ACTION_ROOM_REMOVE:
        on_host_action(room, event);
        break;
    default:
        on_other_event(room, event);
    }
}

// A host who changes the rate or the rules picks the same song again with them.
static void on_modifier_event(nf_room_view *room, const nf_event *event)
{
    const nf_room_state *state = &room->client->state;
    const nf_settings *settings = room->settings;
    const nf_catalog_chart *chart = nf_room_own_chart(room, room->client->chart);
    const nf_settings before = *settings;
    nf_modifier_panel_event(&room->modifiers, room->settings, event,
                            nf_room_lay_out(nf_app_ui(room->app)).players, NF_ROOM_MODIFIER);
    room->has_new_rules |= before.values[NF_SET_RATE] != settings->values[NF_SET_RATE] ||
                           strcmp(before.ruleset, settings->ruleset) != 0;
    if (!room->modifiers.is_open && room->has_new_rules) {
        room->has_new_rules = false;
        if (chart && nf_room_client_is_host(room->client) && !state->is_playing) {
            nf_room_pick(room, chart);
        }
    }
}

void nf_room_event(void *state, const nf_event *event)
{
    nf_room_view *room = state;
    nf_room_follow_song(room, event->wall_us);
    if (room->dialog.title) {
        on_answer(room, nf_dialog_event(&room->dialog, event));
    } else if (room->modifiers.is_open) {
        on_modifier_event(room, event);
    } else {
        on_room_event(room, event);
    }
}
